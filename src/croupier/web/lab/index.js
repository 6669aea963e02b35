/** The lab's entry: its frame, the server's key, and the way to each of its screens. */

/** @import { Houses } from "../protocol.js" */

import { addressOf, go } from "../core/route.js";
import { remember } from "../core/storage.js";
import { loadWords, t } from "../core/text.js";
import { Refusal, request } from "../net/http.js";
import { button, field, form, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { load } from "../ui/loading.js";
import { lessonScreen } from "./lessons.js";
import { card } from "./parts.js";
import { lookUp, tableOf } from "./requests.js";
import { systemScreen } from "./system-screen.js";
import { tableAudit, wheelScreen } from "./wheel-screen.js";
import { refusalOf } from "./wording.js";

const SCREENS = { system: systemScreen, wheel: wheelScreen, lesson: lessonScreen };
/** The parts of the catalogue that the lab uses. */
const WORDS = ["lab", "steps", "spins", "audit", "simulation", "simulation-reports"];
const STYLES = [
  ...["lab", "question", "answer", "cloth-sheets", "rules", "wheel", "lessons"].map((name) => `lab/styles/${name}.css`),
  "charts/charts.css",
];

/** @param {HTMLElement} root @param {URLSearchParams} address @param {AbortSignal} signal */
export async function showLab(root, address, signal) {
  await load(() => Promise.all(WORDS.map(loadWords)), ...STYLES);
  const names = /** @type {(keyof typeof SCREENS)[]} */ (Object.keys(SCREENS));
  const name = names.find((each) => each === address.get("lab")) ?? "system";
  const tabs = names.map((each) =>
    h("a", { href: `#lab=${each}`, "aria-current": each === name ? "page" : null }, t(`lab.title.${each}`)),
  );
  const room = tableOf(address)?.room;
  const [href, title] = room ? [addressOf(room), t("lab.back-to-table")] : ["#", t("front-page")];
  const back = h("a", { class: "round", href, "aria-label": title, title }, icon("back"));
  const body = h("div", { class: "lab-body" }, h("p", { class: "lab-opening", role: "status" }, t("lab.opening")));
  const head = h(
    "nav",
    { class: "lab-head", "aria-label": t("lab.title") },
    back,
    h("div", { class: "lab-tabs" }, tabs),
  );
  document.title = `${t(`lab.title.${name}`)} · ${t("title")}`;
  fill(root, h("div", { class: "lab baize" }, head, h("h1", { class: "unseen" }, t(`lab.title.${name}`)), body));
  scrollTo(0, 0);
  try {
    if (name === "wheel" && address.has("room")) return void fill(body, tableAudit(address, signal));
    /** @type {[import("./answers.js").Catalogue, Houses]} */
    const [catalogue, { houses }] = await Promise.all([lookUp("catalogue"), request("/api/houses")]);
    if (!signal.aborted) fill(body, await SCREENS[name]({ catalogue, houses, signal }, address));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(body, h("div", { class: "lab-alone" }, error.code === "wrong_key" ? keyCard() : closedCard(error)));
  }
}

function keyCard() {
  const input = textInput("", { autocapitalize: "none", spellcheck: "false" });
  const submit = async () => {
    await request("/web/lab/key", { token: encodeURIComponent(input.value) });
    remember("key", input.value);
    go(location.hash);
  };
  return card(t("front.key"), form({ action: t("lab.enter"), submit }, field(t("lab.key-needed"), input)));
}

/** @param {Refusal} refusal */
function closedCard(refusal) {
  const { command } = refusal.details;
  return card(
    t(refusal.code === "missing_extra" ? "lab.not-installed" : "lab.not-opened"),
    h("p", { role: "alert" }, command ? t("lab.how-to-install") : refusalOf(refusal)),
    command && h("code", { class: "lab-command" }, command),
    button(t("try-again"), () => go(location.hash)),
  );
}
