/** A paper to print: its questions with their pictures, and on a page of its own the key. */

/** @import { Card, Course, Question } from "./course.js" */

import { go } from "../core/route.js";
import { t } from "../core/text.js";
import { button, field, hint, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fetchPaper, newSeed, schoolAddress } from "./course.js";
import { Diagram } from "./diagram.js";
import { showPage } from "./pages.js";
import { shareButton } from "./test.js";
import { answerText, courseTitle, maximumsText, worded } from "./wording.js";

/**
 * @param {HTMLElement} root @param {Course} course @param {string} kind A drill, or "test".
 * @param {number | undefined} seed @param {AbortSignal} signal
 */
export async function showWorksheet(root, course, kind, seed, signal) {
  /** @param {string} drill */
  const another = (drill) => go(`${schoolAddress("worksheet", course, newSeed())}&drill=${drill}`, { replace: true });
  const kinds = [...course.drills, "test"];
  if (seed === undefined || !kinds.includes(kind)) return another(kinds.includes(kind) ? kind : "pictures");
  /** @type {Card[]} */
  const cards =
    kind === "test"
      ? (await fetchPaper("test", course, seed)).cards
      : await fetchPaper("drill", course, seed, [["drill", kind]]);
  if (signal.aborted) return;
  const questions = cards.map(({ question }) => question);
  const picker = select(
    kinds.map((each) => [each, t(`school.title.${each}`)]),
    kind,
  );
  picker.addEventListener("change", () => another(picker.value));
  const title = `${t(`school.title.${kind}`)} · ${courseTitle(course, seed)}`;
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
        kind === "test" && shareButton(course, seed),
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
        questions.map((question) => asked(course, question)),
      ),
    ),
    h(
      "section",
      { class: "card worksheet answer-key" },
      h("h2", {}, `${t("school.worksheet.answers")} · ${title}`),
      h(
        "ol",
        {},
        questions.map((question) => answered(course, question)),
      ),
    ),
  );
}

/** @param {Course} course @param {Question} question */
function asked(course, question) {
  const { house } = course;
  const { prompt, parts, scene, pocket, stacks, chip, colour } = question;
  const posted = maximumsText(question);
  const diagram = (scene === "picture" || scene === "cloth") && new Diagram(course);
  if (diagram) diagram.show({ stacks, chip, pocket, colour, close: scene === "picture" });
  const blanks = parts.map((part) => {
    const options = Object.keys(part.options).map((option) =>
      h("span", { class: "tick", lang: part.language }, answerText(house, part, option)),
    );
    const label = worded(house, part.label);
    return options.length
      ? h("p", {}, t("school.labelled", { label }), " ", options)
      : part.form !== "layout" && blank(label);
  });
  return h(
    "li",
    {},
    h(
      "p",
      {},
      worded(house, prompt),
      scene === "wheel" && ` ${t("school.worksheet.ball-in", { pocket: `${pocket}` })}`,
    ),
    posted && hint(posted),
    // A printer may have no colours.
    colour && stacks.some((stack) => stack.colour !== colour) && hint(t("school.worksheet.dark-faces")),
    diagram && h("div", { class: "figure-frame baize", "data-scene": scene }, diagram.element),
    blanks,
  );
}

/** @param {Course} course @param {Question} question */
function answered({ house }, { parts, steps }) {
  const answers = parts.map((part) => answerText(house, part, part.answer));
  return h(
    "li",
    {},
    h("b", {}, answers.join(t("slip.separator"))),
    steps.map(({ text }) => hint(worded(house, text))),
  );
}

/** A line to write on. @param {string} label */
function blank(label) {
  return h("p", { class: "blank" }, t("school.labelled", { label }));
}
