/** One session played out on the cloth, spin by spin, forward and back. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Watched, WatchedSession } from "./answers.js" */
/** @import { Experiment } from "./experiment.js" */

import { lineChart } from "../charts/line.js";
import { Cloth } from "../cloth/cloth.js";
import { numberBadge } from "../cloth/numbers.js";
import { cents, money, signed } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { briefSlip } from "../core/wording.js";
import { Live } from "../net/live.js";
import { button, hint, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { answerPane } from "./answer-pane.js";
import { switcher } from "./parts.js";
import { ask } from "./requests.js";
import { Run } from "./run.js";
import { count } from "./wording.js";

const KINDS = /** @type {const} */ (["typical", "best", "worst"]);
const [PACE, RECENT] = [1100, 8];

/** @param {Experiment} experiment */
export async function openWatching(experiment) {
  const house = await experiment.houseView();
  if (experiment.signal.aborted) return;
  const sheet = openSheet({ title: t("lab.watch"), class: "lab-cloth-sheet" });
  // The wide French cloth leaves a phone no room beside it.
  const cloth = new Cloth({ house, layout: "american" });
  /** It changes with the spin that is shown. @type {Live<{ change: void }>} */
  const playback = new Live();
  sheet.signal.addEventListener("abort", () => playback.close());
  /** @type {Run<Watched>} */
  const run = new Run(sheet.signal);
  let kind = /** @type {(typeof KINDS)[number]} */ ("typical");
  let [at, timer] = [0, 0];
  const session = () => run.answer?.[kind];

  /** @param {number} spin From 0. */
  function show(spin) {
    const spins = session()?.spins ?? [];
    at = Math.max(Math.min(spin, spins.length - 1), 0);
    if (at >= spins.length - 1) pause();
    const piles = [...pilesOf(stakesOf(spins[at]?.slip ?? ""), false), ...pilesOf(imprisoned(spins, at, house), true)];
    cloth.show({
      piles: piles.filter(({ position }) => cloth.plan.spots.has(position)),
      pocket: spins[at]?.pocket ?? null,
    });
    playback.emit("change");
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
  }

  /** @param {number} spin */
  const goTo = (spin) => {
    pause();
    show(spin);
  };
  const play = () => {
    if (timer) return goTo(at);
    timer = setInterval(() => show(at + 1), PACE);
    show(at + 1 < (session()?.spins.length ?? 0) ? at + 1 : 0);
  };
  /** @param {number} nth */
  const watch = (nth) => {
    const question = experiment.question("watch");
    run.clear();
    run.ask((following) => ask({ ...question, systems: [question.systems[nth]] }, following));
  };
  /** @param {typeof kind} chosen */
  const choose = (chosen) => {
    kind = chosen;
    goTo(0);
  };

  function transport() {
    const length = session()?.spins.length ?? 0;
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => goTo(Number(target.value) - 1);
    const repeats = { "data-repeats": true };
    return h(
      "div",
      { class: "lab-foot lab-transport" },
      roundButton("back", t("lab.watch.back"), () => goTo(at - 1), { ...repeats, "aria-disabled": at === 0 }),
      button(t(timer ? "lab.watch.pause" : "lab.watch.play"), play, { class: "button primary", disabled: length < 2 }),
      roundButton("back", t("lab.watch.forward"), () => goTo(at + 1), {
        ...repeats,
        class: "round forward",
        "aria-disabled": at >= length - 1,
      }),
      h("input", { type: "range", min: 1, max: Math.max(length, 1), "aria-label": t("lab.watch.spin"), oninput }),
    );
  }

  const foot = rendered(playback, transport);
  // A range's value is no attribute, and must follow its new maximum.
  playback.on("change", () => requestAnimationFrame(() => Object.assign(foot.lastChild ?? {}, { value: at + 1 })));
  run.on("outcome", () => goTo(0));
  sheet.signal.addEventListener("abort", pause);
  const systems = select(experiment.titles.map((title, nth) => [String(nth), title]));
  set(systems, {
    "aria-label": t("lab.system"),
    hidden: experiment.systems.length < 2,
    onchange: () => watch(systems.selectedIndex),
  });
  const kinds = switcher(
    t("lab.watch.which"),
    KINDS.map((each) => [each, t(`lab.watch.${each}`)]),
    kind,
    choose,
  );
  const told = rendered(playback, () =>
    commentary(run.answer?.opening ?? "0", session(), at, house, kind, Boolean(timer)),
  );
  sheet.body.append(
    h("div", { class: "lab-strip lab-which" }, kinds, systems),
    h("div", { class: "lab-cloth baize" }, cloth),
    h(
      "div",
      { class: "lab-side", tabindex: 0, role: "group", "aria-label": t("lab.watch.spin") },
      told,
      answerPane(run, () => null),
    ),
    foot,
  );
  watch(0);
}

/** @param {Record<string, number>} stakes In cents, by position. @param {boolean} imprisoned */
function pilesOf(stakes, imprisoned) {
  return Object.entries(stakes).map(([position, amount]) => ({ position, amount, imprisoned }));
}

/** The cents on each position of a slip that the server wrote. @param {string} slip */
function stakesOf(slip) {
  const items = slip ? slip.split("; ").map((item) => item.split(" on ")) : [];
  return Object.fromEntries(items.map(([amount, position]) => [position, cents(amount)]));
}

/**
 * What lay in prison as a spin began, shared among the even chances that were last bet on.
 * @param {WatchedSession["spins"]} spins @param {number} at @param {HouseView} house
 */
function imprisoned(spins, at, house) {
  const held = cents(spins[at - 1]?.imprisoned ?? 0);
  if (!held) return {};
  const slip =
    spins
      .slice(0, at)
      .filter((spin) => spin.slip)
      .at(-1)?.slip ?? "";
  const chances = house.positions.filter(({ kind }) => kind === "even-chance").map(({ name }) => name);
  const stakes = Object.entries(stakesOf(slip)).filter(([position]) => chances.includes(position));
  const staked = stakes.reduce((total, [, stake]) => total + stake, 0);
  return Object.fromEntries(stakes.map(([position, stake]) => [position, Math.round((stake * held) / staked)]));
}

/**
 * @param {string} opening @param {WatchedSession | undefined} session @param {number} at @param {HouseView} house
 * @param {string} kind @param {boolean} isPlaying
 */
function commentary(opening, session, at, house, kind, isPlaying) {
  if (!session) return h("div", { class: "lab-commentary" });
  const { spins, length, ending, final } = session;
  const outcome = plural(`lab.watch.ends.${ending}`, length, { final: money(final) });
  const spin = spins[at];
  if (!spin) return h("div", { class: "lab-commentary" }, h("p", {}, outcome));
  const net = cents(spin.returned) - cents(spin.stake);
  const wasHeld = cents(spins[at - 1]?.imprisoned ?? 0) > 0;
  const fate = cents(spin.imprisoned) ? "stays" : net ? "freed" : "lost";
  const bets = spin.slip ? briefSlip(spin.slip) : t(wasHeld ? `lab.watch.prison.${fate}` : "lab.watch.watches");
  const recent = spins.slice(Math.max(at - RECENT, 0), at).reverse();
  return h(
    "div",
    { class: "lab-commentary" },
    h(
      "div",
      { "aria-live": isPlaying ? "off" : "polite", "aria-atomic": true },
      h("p", { class: "caption" }, t("lab.watch.nth", { spin: count(at + 1), length: count(length) })),
      h(
        "p",
        { class: "lab-result" },
        numberBadge(house, spin.pocket),
        Boolean(spin.slip || wasHeld) && h("b", { class: net > 0 ? "gain" : net < 0 ? "loss" : "muted" }, signed(net)),
      ),
      h(
        "p",
        { class: "lab-played" },
        spin.step && spin.slip ? t("lab.in-field", { field: t("lab.step", { step: spin.step }), cause: bets }) : bets,
        cents(spin.imprisoned) > 0 && ` ${t("lab.watch.held", { amount: money(spin.imprisoned) })}`,
      ),
      h(
        "p",
        { class: "lab-held" },
        h("span", { class: "caption" }, t("lab.terms.bankroll")),
        " ",
        h("b", {}, money(spin.bankroll)),
      ),
    ),
    lineChart([opening, ...spins.map(({ bankroll }) => bankroll)].map(cents), {
      figure: money,
      label: t("lab.chart.bands"),
      reached: at + 2,
    }),
    h(
      "p",
      { class: "lab-recent" },
      recent.map(({ pocket }) => numberBadge(house, pocket)),
    ),
    h("p", {}, outcome),
    hint(
      t(`lab.watch.about.${kind}`),
      length > spins.length && ` ${t("lab.watch.cut", { spins: count(spins.length) })}`,
    ),
  );
}
