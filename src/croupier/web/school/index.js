/** The dealer school: from its address to one of its pages. */

/** @import { Houses } from "../protocol.js" */

import { loadWords, t } from "../core/text.js";
import { ownRefusal, request } from "../net/http.js";
import { load } from "../ui/loading.js";
import { showProgress } from "./charts.js";
import { showDrill } from "./drill.js";
import { showLobby } from "./lobby.js";
import { showPastTests } from "./past-tests.js";
import { keepSettings, noteEndedTests, progress } from "./progress.js";
import { showShift } from "./shift.js";
import { fetchStudy, LEVELS } from "./study.js";
import { showTest } from "./test.js";
import { showWorksheet } from "./worksheet.js";

const STYLES = [
  "charts/charts.css",
  "school/pages.css",
  "school/classroom.css",
  "school/exhibit.css",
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
  if (!level || (typed !== null && !/^\d{1,9}$/.test(typed))) throw ownRefusal("school_link");
  // A test's paper must not depend on what this browser last studied.
  const isWhole = page !== "test" || (address.has("house") && address.has("level"));
  const seed = typed !== null && isWhole ? Number(typed) : undefined;
  const named = { seed, sitting: Number(address.get("sitting")) || undefined };
  const study = await fetchStudy(name, level);
  if (signal.aborted) return;
  const layout = (settings.house ?? name) === name ? settings.layout : undefined;
  study.layout = layout ?? study.layout;
  keepSettings({ house: name, level, layout });
  noteEndedTests();

  if (page === "test") return showTest(root, study, named, signal);
  if (page === "table") return showShift(root, study, named, signal);
  if (page === "worksheet") return showWorksheet(root, study, address.get("drill") ?? "", seed, signal);
  if (page === "results") return showPastTests(root, houses);
  if (page === "progress") return showProgress(root, study);
  const drill = study.drills.find((each) => each === page);
  if (drill) return showDrill(root, study, drill, named, signal);
  return showLobby(root, study, houses);
}
