/** The dealer school: from its address to one of its pages. */

/** @import { Houses } from "../protocol.js" */

import { loadWords, t } from "../core/text.js";
import { ownRefusal, request } from "../net/http.js";
import { load } from "../ui/loading.js";
import { showProgress } from "./charts.js";
import { fetchCourse, LEVELS } from "./course.js";
import { showDrill } from "./drill.js";
import { showLobby } from "./lobby.js";
import { keepSettings, progress } from "./progress.js";
import { showShift } from "./shift.js";
import { showTest } from "./test.js";
import { showWorksheet } from "./worksheet.js";

const STYLES = [
  "charts/charts.css",
  "school/pages.css",
  "school/classroom.css",
  "school/stage.css",
  "school/diagram.css",
  "school/desk.css",
  "school/explanation.css",
  "school/worksheet.css",
];

/** @param {HTMLElement} root @param {URLSearchParams} address @param {AbortSignal} signal */
export async function showSchool(root, address, signal) {
  /** @type {[Houses, unknown]} */
  const [{ houses }] = await Promise.all([request("/api/houses"), load(() => loadWords("school"), ...STYLES)]);
  if (signal.aborted) return;
  document.title = `${t("school.title")} · ${t("title")}`;
  document.documentElement.className = "at-school";
  const { settings } = progress();
  const page = address.get("school") ?? "";
  const name = address.get("house") ?? (houses.find((each) => each.name === settings.house) ?? houses[0]).name;
  const level = LEVELS.find((each) => each === Number(address.get("level") ?? settings.level ?? 1));
  const typed = address.get("seed");
  // A link that was cut short must not quietly set another paper than the class has.
  if (!level || (typed !== null && !/^\d{1,9}$/.test(typed))) throw ownRefusal("school_link");
  const seed = typed === null ? undefined : Number(typed);
  const course = await fetchCourse(name, level);
  if (signal.aborted) return;
  const layout = (settings.house ?? name) === name ? settings.layout : undefined;
  course.layout = layout ?? course.layout;
  keepSettings({ house: name, level, layout });

  if (page === "test") return showTest(root, course, seed, signal);
  if (page === "table") return showShift(root, course, seed, signal);
  if (page === "worksheet") return showWorksheet(root, course, address.get("drill") ?? "", seed, signal);
  if (page === "progress") return showProgress(root, course);
  if (course.drills.includes(page)) return showDrill(root, course, page, seed, signal);
  return showLobby(root, course, houses);
}
