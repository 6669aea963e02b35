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
import { button, field, select } from "../ui/controls.js";
import { h, set, write } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { eachFrame, rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { announce } from "../ui/toast.js";
import { addStep, betsText, ladder, removeStep, setUnits, unitsOf, waitText } from "./drawn-system.js";
import { openMovingBets, openOptions, openWait } from "./editor-sheets.js";
import { keepDrawing } from "./storage.js";
import { refusalOf, sentence } from "./wording.js";

const CHIPS = ["1", "2", "5", "10"];
const [ONE, MOST_UNITS, DRAWING] = [100, 1_000_000_000, 500];

/** A drawing that is being changed. Every change is kept in the browser, and tested, at once. @extends {Live<{ change: void }>} */
export class Editor extends Live {
  index = 0;
  /** What the chip in the hand is worth, in hundredths of a unit. */
  chip = ONE;
  /** @type {[steps: string, index: number][]} */
  earlier = [];
  #place;

  /** @param {Experiment} experiment @param {Drawing} drawing @param {number} place Among the experiment's systems. */
  constructor(experiment, drawing, place) {
    super();
    this.experiment = experiment;
    this.drawing = drawing;
    this.#place = place;
  }

  get step() {
    return this.drawing.steps[this.index];
  }

  /** @param {number} index */
  show(index) {
    this.index = Math.min(index, this.drawing.steps.length - 1);
    this.emit("change");
  }

  /** @param {() => unknown} edit */
  change(edit) {
    this.earlier.push([JSON.stringify(this.drawing.steps), this.index]);
    edit();
    this.keep();
  }

  undo() {
    const [steps, index] = this.earlier.pop() ?? [JSON.stringify(this.drawing.steps), this.index];
    [this.drawing.steps, this.index] = [JSON.parse(steps), index];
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
  const sheet = openSheet({ title: t("lab.editor"), class: "lab-stage" });
  const editor = new Editor(experiment, drawing, place);
  sheet.signal.addEventListener("abort", () => editor.close());
  editor.signal.addEventListener("abort", () => sheet.close());
  const { cloth, rack } = stepCloth(editor, inUnits(house, unit));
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
    ),
    rendered(editor, () => foot(editor, place, unit)),
  );
}

/** The cloth on which the step's chips are laid, and its rack. @param {Editor} editor @param {HouseView} house */
function stepCloth(editor, house) {
  // The wide French cloth leaves a phone no room beside it.
  const cloth = new Cloth({ house, layout: "american" });
  const holding = () => {
    const laid = editor.step.bets.filter(({ name }) => cloth.plan.spots.has(name));
    const stakes = Object.fromEntries(laid.map(({ name, units }) => [name, units * ONE]));
    return { open: true, chip: { value: editor.chip, look: valueLook(house, editor.chip) }, stakes };
  };
  /** @param {string} name */
  const stakeOn = (name) => holding().stakes[name] ?? 0;
  /** @param {Record<string, number>} stakes What these positions are to hold. */
  const lay = (stakes) => {
    editor.change(() => {
      for (const [name, amount] of Object.entries(stakes)) setUnits(editor.step, name, amount / ONE);
    });
    sound.chip();
    announce(editor.step.bets.length ? betsText(editor.step, editor.experiment.catalogue) : t("lab.lay-chips"));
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

/** @param {Editor} editor */
function stepStrip(editor) {
  const { drawing, experiment, step } = editor;
  const tabs = drawing.steps.map((each, index) => {
    const face = [
      t("lab.step", { step: index + 1 }),
      " ",
      h("small", {}, plural("lab.units", unitsOf(each, experiment.catalogue))),
    ];
    return button(face, () => editor.show(index), { "aria-pressed": index === editor.index });
  });
  const said = [
    step.wait && waitText(step.wait),
    step.bets.length ? betsText(step, experiment.catalogue) : t("lab.lay-chips"),
  ];
  return h(
    "div",
    { class: "lab-strip" },
    h("div", { class: "lab-steps", role: "group", "aria-label": t("lab.steps") }, tabs),
    h("p", { class: "lab-bets" }, said.filter(Boolean).join(" ")),
  );
}

/** @param {Editor} editor */
function stepControls(editor) {
  const { drawing, step, index, experiment } = editor;
  const { steps } = drawing;
  const last = steps[steps.length - 1];
  /** @param {number} units */
  const doubled = (units) => Math.min(2 * units, MOST_UNITS);
  /** @param {string} name @param {(units: number) => number} raise */
  const adding = (name, raise) => {
    const add = () => {
      editor.change(() => {
        addStep(drawing, raise);
        editor.index = steps.length - 1;
      });
      announce(`${t("lab.step", { step: steps.length })}. ${betsText(editor.step, experiment.catalogue)}`);
    };
    const disabled = !last.bets.length || steps.length >= experiment.catalogue.most_steps;
    return button(t(`lab.add.${name}`), add, {
      "aria-disabled": disabled,
      disabled,
      "data-repeats": true,
      "data-key": name,
    });
  };
  /** @param {() => unknown} edit */
  const editing = (edit) => () => editor.change(edit);
  const double = editing(() => {
    step.bets = step.bets.map(({ name, units }) => ({ name, units: doubled(units) }));
  });
  const hasNone = !step.bets.length;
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
      roundButton("double", t("action.double"), double, { disabled: hasNone, "data-repeats": true }),
      roundButton(
        "clear",
        t("action.clear"),
        editing(() => step.bets.splice(0)),
        { disabled: hasNone },
      ),
    ),
    onwardField(editor, "won"),
    onwardField(editor, "lost"),
    h(
      "div",
      { class: "lab-adding", role: "group", "aria-labelledby": "add-a-step" },
      h("span", { id: "add-a-step" }, t("lab.add")),
      adding("double", doubled),
      adding("triple", (units) => Math.min(3 * units, MOST_UNITS)),
      adding("unit", (units) => units + 1),
      adding("same", (units) => units),
      adding("empty", () => 0),
    ),
    button(t("lab.moving"), () => openMovingBets(editor)),
    button(t("lab.wait"), () => openWait(editor)),
    button(
      t("lab.remove-step"),
      editing(() => removeStep(drawing, index)),
      { disabled: steps.length < 2 },
    ),
    button(t("lab.options"), () => openOptions(editor, onwardField(editor, "even"))),
  );
}

/** @param {Editor} editor @param {"won" | "lost" | "even"} result */
function onwardField(editor, result) {
  const { step, index, drawing } = editor;
  const isLast = index === drawing.steps.length - 1;
  /** @type {[string, string][]} */
  const options = ["first", "next", "same", "back", "stop"].map((word) => [
    word,
    t(word === "next" && isLast ? "lab.onward.past-the-last" : `lab.onward.${word}`),
  ]);
  for (const nth of drawing.steps.keys()) options.push([String(nth + 1), t("lab.onward.to", { step: nth + 1 })]);
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target: { value } }) =>
    editor.change(() => {
      editor.step[result] = Number(value) || value;
    });
  return field(t(`lab.after.${result}`), set(select(options, String(step[result])), { name: result, onchange }));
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
    t("lab.ladder", { ladder: text }),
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
