/** The fields that choose a system to follow, and its terms. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Catalogue } from "../lab/answers.js" */
/** @import { Choice } from "./session.js" */

import { cents, plain } from "../core/money.js";
import { t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { MOST_SPINS, spinsIn } from "../insight/spins-field.js";
import { checkWhole, keysOf } from "../lab/drawn-system.js";
import { keptDrawings } from "../lab/storage.js";
import { systemTitle } from "../lab/wording.js";
import { amountIn, amountInput } from "../ui/amount-input.js";
import { field, hint, Mistake, pair, select, textInput } from "../ui/controls.js";
import { h, set, write } from "../ui/dom.js";

const USUAL_UNITS = 100;
const USUAL_SPINS = 100;
/** These built-in systems size their bets by the goal. */
const NEED_A_GOAL = ["best", "bold"];
/** The lab's terms that have no field here. They are kept as they were tested. */
const KEPT_TERMS = ["stop_loss", "max_bet", "at_max", "when_short"];

/** @typedef {{ id: string, title: string, summary: string, takesBet: boolean, system: () => Choice["system"] }} Offer */

/**
 * The system's bankroll is the loss limit, so it never makes a bet that could lose more than that in all.
 * @param {Catalogue} catalogue @param {HouseView} house
 * @param {{ given?: Choice, purse?: number }} options `given` fills in the fields. At a table there is a `purse`.
 */
export function choiceFields(catalogue, house, { given, purse = Number.POSITIVE_INFINITY }) {
  const offers = offersOf(catalogue, given);
  const terms = /** @type {Record<string, string | undefined>} */ (given?.terms ?? {});
  const chosenId = given && (typeof given.system === "string" ? given.system : offers[0].id);
  const systems = select(
    offers.map(({ id, title }) => [id, title]),
    chosenId ?? "martingale",
  );
  const offer = () => offers[systems.selectedIndex];
  const outside = house.positions.filter(({ name }) => /^[a-z]/.test(name)).map(({ name }) => name);
  const on = select(
    [...new Set(["red", "black", ...outside, terms.on ?? "red"])].map((name) => [name, betName(name)]),
    terms.on,
  );
  const least = cents(house.limits.find(({ kind }) => kind === "even-chance")?.minimum ?? 100);
  const unit = amountInput(terms.unit ?? least);
  const opening = cents(terms.bankroll ?? USUAL_UNITS * least);
  const bankroll = amountInput(Math.min(opening, purse));
  const gain = terms.goal ? cents(terms.goal) - opening : null;
  const goal = amountInput(gain, { required: false, placeholder: t("autoplay.no-goal") });
  const usualSpins = gain || !Number.isFinite(purse) ? "" : USUAL_SPINS;
  const spins = textInput(String(terms.spins ? Math.min(Number(terms.spins), MOST_SPINS) : usualSpins), {
    inputmode: "numeric",
    required: false,
    placeholder: t("follow.no-limit"),
  });
  const onZero = select(
    ["half", "prison"].map((each) => [each, t(`follow.on-zero.${each}`)]),
    terms.on_zero,
  );
  const kept = Object.fromEntries(KEPT_TERMS.flatMap((name) => (terms[name] ? [[name, terms[name]]] : [])));
  const [summary, onField] = [hint(), field(t("follow.on"), on)];
  const onchange = () => {
    write(summary, offer().summary);
    set(onField, { hidden: !offer().takesBet });
  };
  onchange();

  /** Throws a Mistake or a Refusal. @returns {Choice} */
  function chosen() {
    const { id, title, takesBet, system } = offer();
    const [stake, limit] = [positiveIn(unit), positiveIn(bankroll)];
    if (limit > purse) throw new Mistake(bankroll, t("follow.bad-limit"));
    if (NEED_A_GOAL.includes(id) && !goal.value.trim()) throw new Mistake(goal, t("follow.needs-goal"));
    const optional = {
      ...(takesBet && { on: on.value }),
      ...(goal.value.trim() && { goal: plain(limit + positiveIn(goal)) }),
      ...(spins.value.trim() && { spins: spinsIn(spins) }),
    };
    const always = { unit: plain(stake), bankroll: plain(limit), on_zero: onZero.value };
    return { system: system(), title, terms: { ...kept, ...optional, ...always } };
  }

  const fields = [
    h("div", {}, field(t("follow.system"), set(systems, { onchange })), summary),
    pair(
      onField,
      field(t("follow.unit"), unit),
      field(t(Number.isFinite(purse) ? "autoplay.loss" : "follow.bankroll"), bankroll),
      field(t("follow.gain"), goal),
      field(t("autoplay.spins"), spins),
      house.zero === "choice" && field(t("follow.on-zero"), onZero),
    ),
    Object.keys(kept).length > 0 && hint(t("follow.kept-terms")),
  ];
  return { fields, chosen };
}

/** A drawn system that was given comes first, then this browser's own, and then the built-in ones. @param {Catalogue} catalogue @param {Choice} [given] @returns {Offer[]} */
function offersOf(catalogue, given) {
  const drawn = { summary: "", takesBet: false };
  const isGiven = (/** @type {unknown} */ keys) => JSON.stringify(keys) === JSON.stringify(given?.system);
  const own = keptDrawings()
    .filter((drawing) => !isGiven(keysOf(drawing, catalogue)))
    .map((drawing) => {
      const system = () => {
        checkWhole(drawing);
        return keysOf(drawing, catalogue);
      };
      return { ...drawn, id: drawing.id, title: systemTitle(drawing), system };
    });
  const builtIn = catalogue.systems.map((each) => ({
    id: each.name,
    title: systemTitle(each.name),
    summary: t(`lab.summary.${each.name}`),
    takesBet: each.takes_bet,
    system: () => each.name,
  }));
  if (!given || typeof given.system === "string") return [...own, ...builtIn];
  return [{ ...drawn, id: "given", title: given.title, system: () => given.system }, ...own, ...builtIn];
}

/** @param {HTMLInputElement} input */
function positiveIn(input) {
  const amount = amountIn(input);
  if (!amount) throw new Mistake(input, t("follow.bad-amount"));
  return amount;
}
