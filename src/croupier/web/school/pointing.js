/** Answering on the cloth: by mouse, by a finger that slides and lets go, or by the arrow keys and Enter. */

/** @import { Spot } from "../cloth/plan.js" */
/** @import { Diagram } from "./diagram.js" */

import { over } from "../cloth/cloth.js";
import { ARROWS, spotAt, spotToward, THUMB_SLACK } from "../cloth/finding.js";
import { positionButtons } from "../cloth/keys.js";
import { t } from "../core/text.js";
import { positionName } from "../core/wording.js";
import { h, set } from "../ui/dom.js";

/**
 * @typedef {object} Pointing
 * @property {(spot: Spot) => boolean} among What can be pointed at.
 * @property {(spot: Spot) => void} press
 * @property {() => void} [pressPrison] What a press on a stack in prison does.
 * @property {(spot: Spot | undefined) => void} [point]
 */

/** @param {Diagram} diagram @param {Pointing} pointing @param {AbortSignal} signal It ends the pointing. */
export function pointOn(diagram, { among, press, pressPrison, point }, signal) {
  const { cloth } = diagram;
  const targets = () => cloth.plan.targets.filter((spot) => !spot.call && among(spot) && diagram.shows(spot));
  const spots = () => targets().filter(({ twin }) => !twin);
  /** @param {string} name */
  const spotNamed = (name) => /** @type {Spot} */ (spots().find((spot) => spot.name === name));
  const ring = h("div", { class: "pointed", hidden: true });

  /** @param {Spot} [spot] */
  function preview(spot) {
    diagram.light(spot ? [spot.name] : []);
    set(ring, { hidden: !spot, style: spot && { left: `${spot.x}px`, top: `${spot.y}px` } });
    point?.(spot);
  }

  /** @param {PointerEvent} event */
  function isOnPrison(event) {
    const { x, y } = cloth.pointAt(event);
    const boxes = cloth.state.piles.flatMap((pile) => (pile.imprisoned && cloth.plan.prisons.get(pile.position)) || []);
    const half = cloth.plan.chip / 2;
    return boxes.some((box) => Math.abs(x - box.x) < half && Math.abs(y - box.y) < half);
  }

  /** @param {PointerEvent} event */
  function under(event) {
    if (isOnPrison(event)) return undefined;
    return spotAt({ ...cloth.plan, targets: targets() }, cloth.pointAt(event), THUMB_SLACK);
  }

  /** @param {KeyboardEvent} event @param {string} name */
  function arrow(event, name) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const all = [...buttons.keys()];
    // Scattered stacks are seldom in line, so the keys go through those in turn.
    const next = isScattered
      ? all.at((all.indexOf(name) + dx + dy) % all.length)
      : spotToward(spots(), spotNamed(name), [dx, dy])?.name;
    buttons.get(next ?? name)?.focus();
  }

  const isScattered = !cloth.state.closeUp && spots().length < 36;
  const buttons = positionButtons(spots(), spots()[0].name, {
    press: (name) => press(spotNamed(name)),
    key: arrow,
    point: (name) => preview(name ? spotNamed(name) : undefined),
  });
  for (const [name, button] of buttons)
    set(button, { "data-repeats": true, "aria-label": positionName(spotNamed(name)) });

  let pressing = false;
  const surface = h(
    "div",
    {
      class: "positions",
      role: "application",
      "aria-label": t("school.cloth-keys"),
      // The focus stays on the desk, where Enter means "answer".
      onmousedown: (event) => event.preventDefault(),
      onpointerdown: (event) => {
        pressing = event.button === 0;
        surface.setPointerCapture(event.pointerId);
        preview(under(event));
      },
      onpointermove: (event) => (pressing || event.pointerType === "mouse") && preview(under(event)),
      onpointerup: (event) => {
        const spot = pressing && under(event);
        if (pressing && isOnPrison(event)) pressPrison?.();
        pressing = false;
        if (spot) press(spot);
      },
      onpointerleave: () => preview(),
    },
    [...buttons.values()],
  );
  const place = () => {
    for (const spot of spots()) set(/** @type {HTMLElement} */ (buttons.get(spot.name)), { style: over(spot) });
  };
  place();
  cloth.addEventListener("plan", place, { signal });
  cloth.append(surface, ring);
  signal.addEventListener("abort", () => {
    surface.remove();
    ring.remove();
    diagram.light([]);
  });
  return buttons;
}
