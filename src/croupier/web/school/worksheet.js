/** A paper to print: its questions with their pictures, and on a page of its own the key. */

/** @import { Question } from "./answers.js" */
/** @import { Study } from "./study.js" */

import { remarkText } from "../core/remarks.js";
import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { button, field, hint, row, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { Wheel } from "../wheel/wheel.js";
import { Diagram } from "./diagram.js";
import { madeUpTable } from "./exhibit.js";
import { showPage } from "./pages.js";
import { fetchPaper, newSeed, schoolAddress } from "./study.js";
import { shareButton } from "./test.js";
import { answerText, maximumsText, studyTitle } from "./wording.js";

/** A call bet is written out position by position, which takes more than one line. */
const MORE_LINES = 3;

/**
 * @param {HTMLElement} root @param {Study} study @param {string} kind A drill, or "test".
 * @param {number | undefined} seed @param {AbortSignal} signal
 */
export async function showWorksheet(root, study, kind, seed, signal) {
  /** @param {string} drill */
  const another = (drill) => go(schoolAddress("worksheet", study, { seed: newSeed(), drill }), { replace: true });
  const kinds = [...study.drills, "test"];
  if (seed === undefined || !kinds.includes(kind)) return another(kinds.includes(kind) ? kind : "pictures");
  const { cards } = await (kind === "test"
    ? fetchPaper("test", study, seed)
    : fetchPaper("drill", study, seed, [["drill", kind]]));
  if (signal.aborted) return;
  const questions = cards.map(({ question }) => question);
  const picker = select(
    kinds.map((each) => [each, t(`school.title.${each}`)]),
    kind,
  );
  picker.addEventListener("change", () => another(picker.value));
  const title = `${t(`school.title.${kind}`)} · ${studyTitle(study, seed)}`;
  root.className = "worksheets";
  showPage(
    root,
    { title: t("school.title.worksheet"), under: t("school.worksheet.means"), wide: true },
    h(
      "div",
      { class: "card worksheet-controls" },
      field(t("school.test.drill"), picker),
      row(
        button(t("school.worksheet.print"), () => print(), { class: "button primary" }),
        button(t("school.test.another"), () => another(kind)),
        kind === "test" && shareButton(study, seed),
      ),
    ),
    h(
      "section",
      { class: "card worksheet" },
      h("h2", {}, title),
      blank(t("school.name")),
      h(
        "ol",
        {},
        questions.map((question) => asked(study, question)),
      ),
    ),
    h(
      "section",
      { class: "card worksheet answer-key" },
      h("h2", {}, `${t("school.worksheet.answers")} · ${title}`),
      h("ol", {}, questions.map(answered)),
    ),
  );
}

/** @param {Study} study @param {Question} question */
function asked(study, question) {
  const { prompt, parts, scene, pocket, stacks, chip, colour } = question;
  const posted = maximumsText(question);
  const diagram = (scene === "picture" || scene === "cloth") && new Diagram(study);
  if (diagram) diagram.show({ stacks, chip, pocket, colour, close: scene === "picture" });
  const blanks = parts.flatMap((part) => {
    const options = Object.keys(part.options).map((option) =>
      h("span", { class: "tick", lang: part.language }, answerText(part, option)),
    );
    const label = remarkText(part.label);
    if (options.length) return h("p", {}, t("school.labelled", { label }), " ", options);
    const lines = Array.from({ length: part.form === "layout" ? MORE_LINES : 0 }, () => h("p", { class: "blank" }));
    return [blank(label), ...lines];
  });
  return h(
    "li",
    {},
    h("p", {}, remarkText(prompt)),
    posted && hint(posted),
    // A printer may have no colours.
    colour && stacks.some((stack) => stack.colour !== colour) && hint(t("school.worksheet.dark-faces")),
    diagram && h("div", { class: "figure-frame baize", "data-scene": scene }, diagram.element),
    scene === "wheel" && pocket && h("div", { class: "figure-frame", "data-scene": scene }, wheelAt(study, pocket)),
    blanks,
  );
}

/** @param {Question} question */
function answered({ parts, steps }) {
  const answers = parts.map((part) => answerText(part, part.answer));
  return h(
    "li",
    {},
    h("b", {}, answers.join(t("slip.separator"))),
    steps.map(({ text }) => hint(remarkText(text))),
  );
}

/** A wheel with the ball at rest. @param {Study} study @param {string} pocket */
function wheelAt({ house }, pocket) {
  // Each is turned by another amount, so that the ball has to be looked for.
  const style = { transform: `rotate(${(0.382 * Number(pocket)) % 1}turn)` };
  const wheel = set(new Wheel(), { style, "aria-label": t("school.ball-in", { pocket }) });
  wheel.show(house, madeUpTable({ phase: "betting", tally: [pocket] }), Date.now);
  return wheel;
}

/** A line to write on. @param {string} label */
function blank(label) {
  return h("p", { class: "blank" }, t("school.labelled", { label }));
}
