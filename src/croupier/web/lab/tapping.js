/** Spins tapped in beside a real wheel. They are kept in the browser, so that a reload loses none. */

/** @import { HouseSummary } from "../protocol.js" */
/** @import { Tapped } from "./storage.js" */

import { numberBadge } from "../cloth/numbers.js";
import { go } from "../core/route.js";
import { plural, t } from "../core/text.js";
import { wheelName } from "../core/wording.js";
import { button, field, row, select, waitingButton } from "../ui/controls.js";
import { fill, h, set, write } from "../ui/dom.js";
import { load } from "../ui/loading.js";
import { NumberPad } from "../ui/number-pad.js";
import { confirmed } from "../ui/sheet.js";
import { announce } from "../ui/toast.js";
import { wheelsOf } from "./spins-file.js";
import { keepTaps, keptTaps } from "./storage.js";

const SHOWN = 6;

/** @param {HouseSummary[]} houses @param {(tapped: Tapped) => void} changed It is called at once too. */
export function tappingPad(houses, changed) {
  const wheels = wheelsOf(houses);
  /** @returns {Tapped} */
  const tapped = () => keptTaps() ?? { wheel: houses[0].wheel, pockets: [] };
  const house = () => wheels.find(({ wheel }) => wheel === tapped().wheel) ?? wheels[0];
  const [padPlace, latest] = [h("div"), h("p", { class: "lab-recent lab-tapped" })];
  const menu = select(
    wheels.map(({ wheel }) => [wheel, wheelName(wheel)]),
    house().wheel,
  );

  /** @param {Partial<Tapped>} news */
  function change(news) {
    const { wheel, pockets, lucky, following } = { ...tapped(), ...news };
    // A system cannot go on at another wheel, or from a spin that is gone.
    const goesOn = following && wheel === tapped().wheel && following.from <= pockets.length;
    keepTaps({ wheel, pockets, lucky, following: goesOn ? following : undefined });
    write(follow, goesOn ? t("lab.tap.follow-on", { title: following.choice.title }) : t("follow.title"));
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
    change({ pockets: [], following: undefined });
    layPad();
  };
  const takeBack = () => {
    change({ pockets: tapped().pockets.slice(0, -1) });
    layPad();
  };
  const [undo, clear] = [button(t("lab.tap.undo"), takeBack), button(t("lab.tap.clear"), startAgain)];
  const follow = waitingButton("", async () => {
    if (tapped().following) return go("#follow");
    await (await load(() => import("../follow/beside.js"))).chooseSystem(house().wheel);
  });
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
    row(undo, clear, follow),
    field(t("lab.read.wheel"), set(menu, { onchange })),
  );
}
