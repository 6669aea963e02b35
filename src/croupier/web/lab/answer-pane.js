/** The part of a screen that follows a run: its answer or why there is none, and how far it has got. */

/** @import { Child } from "../ui/dom.js" */
/** @import { Refusal } from "../net/http.js" */
/** @import { Run } from "./run.js" */

import { percent } from "../core/money.js";
import { t } from "../core/text.js";
import { button, hint } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { announce } from "../ui/toast.js";
import { LabRefusal } from "./requests.js";
import { refusalOf } from "./wording.js";

/** These refusals are temporary, so they come with a button to try again. */
const PASSING = ["unreachable", "server_busy", "too_fast", "too_slow", "worker_died", "server_fault"];

/**
 * The answer, or why there is none. An answer to an earlier question is dimmed, and gone if the later one fails.
 * @template Answer
 * @param {Run<Answer>} run
 * @param {(answer: Answer) => Child} show
 * @param {{ idle?: () => Child, remedy?: (refusal: Refusal) => Child }} [otherwise]
 */
export function answerPane(run, show, { idle, remedy } = {}) {
  const body = h("div", { class: "lab-answer", tabindex: -1 });
  const retry = () => button(t("try-again"), () => run.again());

  const gist = () => body.querySelector(".lab-lead:not([role=alert])")?.textContent ?? "";

  function contents() {
    const { answer, refusal, state } = run;
    if (answer) return show(answer);
    if (state === "cancelled") return h("div", { class: "lab-card" }, h("p", {}, t("lab.cancelled")), retry());
    if (!refusal) return idle?.();
    const isDoubt = refusal instanceof LabRefusal && refusal.code.startsWith("several_") && refusal.ways.length > 0;
    const cause = h("p", { class: isDoubt ? "lab-lead" : "fault", role: "alert" }, refusalOf(refusal));
    const advice = refusal.code === "took_too_long" && hint(t("lab.too-long"));
    return h("div", { class: "lab-card" }, cause, advice, PASSING.includes(refusal.code) && retry(), remedy?.(refusal));
  }

  run.on("outcome", () => {
    const focused = body.contains(document.activeElement);
    const before = gist();
    fill(body, contents());
    if (gist() && gist() !== before) announce(gist());
    if (focused) body.focus({ preventScroll: true });
  });
  run.on("change", () => set(body, { "aria-busy": run.busy && !run.improving }));
  return h("div", {}, fill(body, contents()), progressBar(run));
}

/** The progress bar, which appears only once a run has taken a moment. @param {Run<any>} run */
function progressBar(run) {
  return rendered(run, () => {
    const { state, done, improving } = run;
    const shown = state === "waiting" || state === "running";
    const doing = improving ? "solving" : state === "waiting" ? "waiting" : done ? "sampling" : "working";
    return h(
      "div",
      { class: "lab-progress", hidden: !shown },
      h("span", { role: "status" }, shown && t(`lab.progress.${doing}`)),
      h("progress", {
        value: done || null,
        "aria-label": t("lab.progress.label"),
        title: done ? percent(done, 0) : null,
      }),
      button(t("cancel"), () => run.cancel()),
    );
  });
}
