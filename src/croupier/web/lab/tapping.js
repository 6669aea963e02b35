/** Spins tapped in beside a real wheel. They are kept in the browser, so that a reload loses none. */

/** @import { HouseSummary } from "../protocol.js" */
/** @import { Tapped } from "./storage.js" */

import { numberBadge } from "../cloth/numbers.js";
import { plural, t } from "../core/text.js";
import { wheelName } from "../core/wording.js";
import { button, field, row, select } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { NumberPad } from "../ui/number-pad.js";
import { confirmed } from "../ui/sheet.js";
import { announce } from "../ui/toast.js";
import { wheelsOf } from "./spins-file.js";
import { keepTaps, keptTaps } from "./storage.js";

const SHOWN = 6;

/** @param {HouseSummary[]} houses @param {(tapped: Tapped) => void} changed It is called at once too. */
export function tappingPad(houses, changed) {
  const wheels = wheelsOf(houses);
  const tapped = () => keptTaps() ?? { wheel: houses[0].wheel, pockets: [] };
  const house = () => wheels.find(({ wheel }) => wheel === tapped().wheel) ?? wheels[0];
  const [padPlace, latest] = [h("div"), h("p", { class: "lab-recent lab-tapped" })];
  const menu = select(
    wheels.map(({ wheel }) => [wheel, wheelName(wheel)]),
    house().wheel,
  );

  /** @param {Partial<Tapped>} news */
  function change(news) {
    keepTaps({ ...tapped(), ...news });
    const { pockets } = tapped();
    fill(
      latest,
      h("span", { class: "muted" }, plural("lab.spins", pockets.length)),
      pockets.slice(-SHOWN).map((pocket) => numberBadge(house(), pocket)),
    );
    for (const control of [undo, clear]) set(control, { disabled: !pockets.length });
    for (const [nth, { pockets: its }] of wheels.entries())
      menu.options[nth].disabled = pockets.some((tap) => !its.some(({ pocket }) => pocket === tap));
    changed(tapped());
  }

  function layPad() {
    /** @type {NumberPad} */
    const pad = new NumberPad(/** @type {any} */ (house()), () => {
      if (!pad.picked) return;
      change({ pockets: [...tapped().pockets, pad.picked.pocket] });
      announce(`${pad.picked.pocket} ${t(`pocket.${pad.picked.colour}`)}`);
    });
    fill(padPlace, pad.element);
  }

  const startAgain = async () => {
    const text = plural("lab.tap.clear-means", tapped().pockets.length);
    if (!(await confirmed({ title: t("lab.tap.clear"), text, action: t("lab.tap.clear") }))) return;
    change({ pockets: [] });
    layPad();
  };
  const takeBack = () => {
    change({ pockets: tapped().pockets.slice(0, -1) });
    layPad();
  };
  const [undo, clear] = [button(t("lab.tap.undo"), takeBack), button(t("lab.tap.clear"), startAgain)];
  const onchange = () => {
    change({ wheel: menu.value });
    layPad();
  };
  layPad();
  change({});
  return h(
    "div",
    { class: "form" },
    latest,
    padPlace,
    row(undo, clear),
    field(t("lab.read.wheel"), set(menu, { onchange })),
  );
}
