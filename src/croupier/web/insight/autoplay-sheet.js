/** Setting autoplay going. */

/** @import { Seat } from "../player/seat.js" */

import { h, write } from "../core/dom.js";
import { cents, money, plain } from "../core/money.js";
import { openSheet } from "../core/sheet.js";
import { t } from "../core/text.js";
import { Autoplay } from "./autoplay.js";
import { aside } from "./parts.js";
import { latest, total, worded } from "./slips.js";

const MOST_SPINS = 1000;
const USUAL_SPINS = 10;

/** Cents, or NaN. "1,000" is left unread, since it is one in some countries. @param {HTMLInputElement} input */
function amountIn({ value }) {
  const typed = value.replace(/\s/g, "");
  return /^\d{1,12}([.,]\d\d?)?$/.test(typed) ? cents(typed.replace(",", ".")) : Number.NaN;
}

/** @param {Seat} seat @param {HTMLElement} slot Where the Stop button goes. */
export function openAutoplay(seat, slot) {
  const title = t("autoplay.title");
  const slip = latest(seat);
  const stake = total(slip);
  if (slot.hasChildNodes() || !stake)
    return void openSheet(
      { title, class: "insight" },
      aside(t(slot.hasChildNodes() ? "autoplay.running" : "autoplay.how")),
    );

  /** @param {string} name @param {string} value */
  const field = (name, value) => {
    const inputmode = name === "spins" ? "numeric" : "decimal";
    const input = h("input", { type: "text", inputmode, value, autocomplete: "off" });
    return { input, label: h("label", { class: "field" }, t(`autoplay.${name}`), input) };
  };
  const fields = [field("spins", `${USUAL_SPINS}`), field("loss", plain(USUAL_SPINS * stake)), field("goal", "")];
  const [spins, loss, goal] = fields.map(({ input }) => input);
  goal.placeholder = t("autoplay.no-goal");
  const fault = h("p", { class: "fault", role: "alert" });
  /** @param {HTMLInputElement} input @param {string} text */
  const refuse = (input, text) => {
    write(fault, text);
    input.focus();
  };

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const plan = {
      slip,
      spins: /^\s*\d+\s*$/.test(spins.value) ? Number(spins.value) : 0,
      lossLimit: amountIn(loss),
      goal: goal.value.trim() ? amountIn(goal) : Number.POSITIVE_INFINITY,
    };
    if (plan.spins < 1 || plan.spins > MOST_SPINS) return refuse(spins, t("autoplay.bad-spins", { most: MOST_SPINS }));
    if (!(plan.lossLimit >= stake)) return refuse(loss, t("autoplay.bad-loss", { stake: money(stake) }));
    if (!(plan.goal > 0)) return refuse(goal, t("autoplay.bad-goal"));
    sheet.close();
    new Autoplay(seat, slot, plan);
  };
  const sheet = openSheet(
    { title, class: "insight" },
    h(
      "form",
      { class: "stacked", onsubmit },
      h("p", { class: "slip-text" }, t("autoplay.slip", { stake: money(stake), slip: worded(slip) })),
      h(
        "div",
        { class: "autoplay-fields" },
        fields.map(({ label }) => label),
      ),
      aside(t("autoplay.means")),
      fault,
      h("button", { class: "button primary" }, t("autoplay.start")),
    ),
  );
  seat.signal.addEventListener("abort", sheet.close, { signal: sheet.signal });
}
