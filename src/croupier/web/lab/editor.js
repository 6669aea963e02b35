/** Drawing a system: chips on the cloth for each step, and where a win and a loss lead. */

/** @import { Bettor } from "../cloth/betting.js" */
/** @import { HouseView } from "../protocol.js" */
/** @import { Drawing } from "./drawn-system.js" */
/** @import { Experiment } from "./experiment.js" */

import { enableBetting } from "../cloth/betting.js";
import { valueLook } from "../cloth/chip.js";
import { Cloth } from "../cloth/cloth.js";
import { pressWorth } from "../cloth/hand.js";
import { renderRack, valueOffers } from "../cloth/rack.js";
import { cents, money, plain } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { Live } from "../net/live.js";
import { sound } from "../sound/sound.js";
import { button } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { eachFrame, rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { announce } from "../ui/toast.js";
import { addStep, isUnfinished, ladder, removeStep, setUnits, setWatching, unitsOf } from "./drawn-system.js";
import { onwardField, openRules } from "./editor-rules.js";
import { openGallery, openMovingBets, openOptions, openWait } from "./editor-sheets.js";
import { hasLevels, onlyWatches } from "./moves.js";
import { switcher } from "./parts.js";
import { betsText, readBack } from "./read-back.js";
import { keepDrawing } from "./storage.js";
import { betTitle, refusalOf, sentence } from "./wording.js";

const CHIPS = ["1", "2", "5", "10"];
const [ONE, MOST_UNITS, DRAWING] = [100, 1_000_000_000, 500];

/** A drawing that is being changed. Every change is kept in the browser, and tested, at once. @extends {Live<{ change: void }>} */
export class Editor extends Live {
  index = 0;
  /** What the chip in the hand is worth, in hundredths of a unit. */
  chip = ONE;
  /** Which of the step's chips are on the cloth. @type {"bets" | "per_level"} */
  layer = "bets";
  /** For each change, the old values of the keys that it changed, and the step that was shown. @type {[Partial<Drawing>, number][]} */
  earlier = [];
  #place;

  /**
   * @param {Experiment} experiment @param {Drawing} drawing @param {number} place Among the experiment's systems.
   * @param {HouseView} house With its limits in units.
   */
  constructor(experiment, drawing, place, house) {
    super();
    this.experiment = experiment;
    this.drawing = drawing;
    this.house = house;
    this.#place = place;
  }

  get step() {
    return this.drawing.steps[this.index];
  }

  /** The chips that are on the cloth. */
  get bets() {
    return this.step[this.layer] ?? this.step.bets;
  }

  /** @param {number} index */
  show(index) {
    const shown = Math.min(index, this.drawing.steps.length - 1);
    if (shown !== this.index || !this.drawing.steps[shown].per_level) this.layer = "bets";
    this.index = shown;
    this.emit("change");
  }

  /** @param {() => unknown} edit */
  change(edit) {
    const [before, index] = [structuredClone(this.drawing), this.index];
    edit();
    const changed = Object.entries(before).filter(
      ([key, old]) => JSON.stringify(old) !== JSON.stringify(Object(this.drawing)[key]),
    );
    if (!changed.length) return this.emit("change");
    this.earlier.push([Object.fromEntries(changed), index]);
    this.keep();
  }

  /** Change the chips on the cloth. A watching step that is given a bet stops watching. @param {Record<string, number>} units By bet. */
  lay(units) {
    this.change(() => {
      for (const [name, each] of Object.entries(units)) setUnits(this.bets, name, each);
      if (this.step.watches && this.step.bets.length) setWatching(this.step, false);
    });
  }

  undo() {
    const [old, index] = this.earlier.pop() ?? [{}, this.index];
    Object.assign(this.drawing, old);
    this.index = index;
    this.keep();
  }

  keep() {
    const { experiment, drawing } = this;
    keepDrawing(drawing);
    experiment.systems = experiment.systems.map((each) => (Object(each).id === drawing.id ? drawing : each));
    experiment.systems[this.#place] = drawing;
    experiment.changed(DRAWING);
    this.show(this.index);
  }
}

/** @param {Experiment} experiment @param {Drawing} drawing @param {number} place */
export async function openEditor(experiment, drawing, place) {
  const house = await experiment.houseView();
  if (experiment.signal.aborted) return;
  const unit = cents(experiment.terms.unit ?? "1") || ONE;
  const sheet = openSheet({ title: t("lab.editor"), class: "lab-cloth-sheet" });
  const editor = new Editor(experiment, drawing, place, inUnits(house, unit));
  sheet.signal.addEventListener("abort", () => editor.close());
  editor.signal.addEventListener("abort", () => sheet.close());
  const { cloth, rack } = stepCloth(editor);
  write(/** @type {Element} */ (cloth.querySelector("#cloth-keys")), t("lab.cloth-keys"));
  sheet.signal.addEventListener(
    "abort",
    experiment.run.on("change", () => editor.emit("change")),
  );
  const strip = rendered(editor, () => stepStrip(editor));
  editor.when(
    () => editor.index,
    () =>
      requestAnimationFrame(() =>
        strip.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "center" }),
      ),
  );
  const heading = /** @type {Element} */ (sheet.dialog.querySelector("h2"));
  eachFrame(editor, () => write(heading, drawing.title || t("lab.editor")));
  editor.emit("change");
  sheet.body.append(
    strip,
    h("div", { class: "lab-cloth baize" }, cloth),
    h(
      "div",
      { class: "lab-side" },
      rack,
      rendered(editor, () => stepControls(editor)),
      rendered(editor, () => readBack(drawing, experiment.catalogue)),
    ),
    rendered(editor, () => foot(editor, place, unit)),
  );
}

/** The cloth on which the step's chips are laid, and its rack. @param {Editor} editor */
function stepCloth(editor) {
  const { house } = editor;
  // The wide French cloth leaves a phone no room beside it.
  const cloth = new Cloth({ house, layout: "american" });
  const holding = () => {
    const laid = editor.bets.filter(({ name }) => cloth.plan.spots.has(name));
    const stakes = Object.fromEntries(laid.map(({ name, units }) => [name, units * ONE]));
    return { open: true, chip: { value: editor.chip, look: valueLook(house, editor.chip) }, stakes };
  };
  /** @param {string} name */
  const stakeOn = (name) => holding().stakes[name] ?? 0;
  /** @param {Record<string, number>} stakes What these positions are to hold. */
  const lay = (stakes) => {
    editor.lay(Object.fromEntries(Object.entries(stakes).map(([name, amount]) => [name, amount / ONE])));
    sound.chip();
    announce(chipsText(editor));
  };
  /** @type {Bettor} */
  const bettor = {
    holding,
    place: (spot) => lay({ [spot.name]: stakeOn(spot.name) + pressWorth(house, holding(), spot) }),
    move: (position, to) => lay({ [position]: 0, [to]: stakeOn(to) + stakeOn(position) }),
    takeBack: (position) => stakeOn(position) && lay({ [position]: 0 }),
    signal: editor.signal,
  };
  enableBetting(cloth, bettor);
  eachFrame(editor, () =>
    cloth.show({ piles: Object.entries(holding().stakes).map(([position, amount]) => ({ position, amount })) }),
  );
  const rack = rendered(editor, () =>
    renderRack("unit-chips", valueOffers(house), { chips: "value", value: editor.chip }, ({ value }) => {
      editor.chip = value;
      editor.emit("change");
    }),
  );
  cloth.rack = rack;
  return { cloth, rack };
}

/** The house with its limits counted in units, and not in money. @param {HouseView} house @param {number} unit In cents. */
function inUnits(house, unit) {
  const limits = house.limits.map((limit) => ({
    ...limit,
    minimum: plain(ONE * Math.ceil(cents(limit.minimum) / unit)),
    maximum: limit.has_maximum ? plain(ONE * Math.floor(cents(limit.maximum) / unit)) : limit.maximum,
  }));
  return { ...house, limits, denominations: CHIPS };
}

/** The chips on the cloth in words, or what to do if there are none. @param {Editor} editor */
function chipsText({ bets, step, layer, experiment }) {
  if (bets.length) return betsText(bets, experiment.catalogue);
  return t(layer === "per_level" ? "lab.lay-per-level" : step.watches ? "lab.step-watches" : "lab.lay-chips");
}

/** @param {Editor} editor */
function stepStrip(editor) {
  const { drawing, experiment, step } = editor;
  const tabs = drawing.steps.map((each, index) => {
    const size = each.watches ? t("lab.watches") : plural("lab.units", unitsOf(each, drawing, experiment.catalogue));
    const face = [t("lab.step", { step: index + 1 }), " ", h("small", {}, size)];
    return button(face, () => editor.show(index), { "aria-pressed": index === editor.index });
  });
  const isBlank = drawing.steps.length === 1 && isUnfinished(step);
  const { wait } = step;
  const waiting =
    wait && plural(wait.negated ? "lab.waits-not" : "lab.waits", wait.length, { bet: betTitle(wait.bet) });
  return h(
    "div",
    { class: "lab-strip" },
    h(
      "div",
      { class: "lab-steps", role: "group", "aria-label": t("lab.steps") },
      tabs,
      isBlank && button(t("lab.gallery"), () => openGallery(editor), { "data-key": "gallery" }),
    ),
    h("p", { class: "lab-bets" }, [waiting, chipsText(editor)].filter(Boolean).join(" ")),
  );
}

/** @param {number} factor @returns {(units: number) => number} */
function times(factor) {
  return (units) => Math.min(factor * units, MOST_UNITS);
}

/** @param {Editor} editor */
function stepControls(editor) {
  const { drawing, step, index, bets } = editor;
  /** @param {(units: number) => number} raise */
  const raising = (raise) => () => editor.lay(Object.fromEntries(bets.map(({ name, units }) => [name, raise(units)])));
  /** @type {Editor["layer"][]} */
  const layers = ["bets", "per_level"];
  /** @param {Editor["layer"]} layer */
  const turnTo = (layer) => Object.assign(editor, { layer }).emit("change");
  return h(
    "div",
    { class: "lab-controls" },
    h(
      "div",
      { class: "lab-tools" },
      roundButton("undo", t("action.undo"), () => editor.undo(), {
        disabled: !editor.earlier.length,
        "data-repeats": true,
      }),
      roundButton("double", t("action.double"), raising(times(2)), { disabled: !bets.length, "data-repeats": true }),
      roundButton("clear", t("action.clear"), raising(times(0)), { disabled: !bets.length }),
    ),
    step.per_level &&
      switcher(
        t("lab.layer"),
        layers.map((layer) => [layer, t(`lab.layer.${layer}`)]),
        editor.layer,
        turnTo,
      ),
    onlyWatches(step) ? onwardField(editor, "even") : [onwardField(editor, "won"), onwardField(editor, "lost")],
    addingButtons(editor),
    button(t("lab.moving"), () => openMovingBets(editor)),
    button(t("lab.wait"), () => openWait(editor)),
    button(t("lab.rules"), () => openRules(editor)),
    button(t("lab.options"), () => openOptions(editor)),
    button(t("lab.remove-step"), () => editor.change(() => removeStep(drawing, index)), {
      class: "button lab-remove-step",
      disabled: drawing.steps.length < 2,
    }),
  );
}

/** @param {Editor} editor */
function addingButtons(editor) {
  const { drawing, experiment } = editor;
  const { steps } = drawing;
  const disabled = isUnfinished(steps[steps.length - 1]) || steps.length >= experiment.catalogue.most.steps;
  /** @param {string} name @param {(units: number) => number} raise */
  const adding = (name, raise) => {
    const add = () => {
      editor.change(() => {
        addStep(drawing, raise);
        Object.assign(editor, { index: drawing.steps.length - 1, layer: "bets" });
        if (name === "watching") setWatching(editor.step, true);
      });
      announce(`${t("lab.told.step", { step: editor.index + 1 })} ${chipsText(editor)}`);
    };
    return button(t(`lab.add.${name}`), add, {
      "aria-disabled": disabled,
      disabled,
      "data-repeats": true,
      "data-key": name,
    });
  };
  return h(
    "div",
    { class: "lab-adding", role: "group", "aria-labelledby": "add-a-step" },
    h("span", { id: "add-a-step" }, t("lab.add")),
    adding("double", times(2)),
    adding("triple", times(3)),
    adding("unit", (units) => units + 1),
    adding("same", times(1)),
    adding("empty", times(0)),
    adding("watching", times(0)),
  );
}

/** @param {Editor} editor @param {number} place @param {number} unit In cents. */
function foot(editor, place, unit) {
  const { experiment, drawing } = editor;
  const { units, text } = ladder(drawing, experiment.catalogue);
  const { answer, refusal, busy, improving } = experiment.run;
  const isTested = experiment.systems[place] === drawing && units > 0;
  const tested = isTested && answer?.systems[place];
  const outlook = tested
    ? sentence(tested.said[0], experiment.titles[place])
    : isTested && refusal && refusalOf(refusal);
  const bankroll = cents(experiment.terms.bankroll ?? "100");
  const cost = [
    t(hasLevels(drawing) ? "lab.ladder-at-start" : "lab.ladder", { ladder: text }),
    unit !== ONE && t("lab.ladder-money", { amount: money(units * unit) }),
    units * unit > bankroll && h("span", { class: "loss" }, t("lab.ladder-too-dear", { bankroll: money(bankroll) })),
  ];
  return h(
    "div",
    { class: "lab-foot" },
    h(
      "div",
      {},
      h(
        "p",
        { class: "lab-ladder" },
        cost.filter(Boolean).flatMap((each) => [each, " "]),
      ),
      h("p", { class: tested ? "lab-outlook" : "lab-outlook loss", "aria-busy": busy && !improving }, outlook),
    ),
    button(t("lab.see-answer"), () => editor.close(), { class: "button primary" }),
  );
}
