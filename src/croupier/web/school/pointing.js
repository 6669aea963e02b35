/** Answering on the cloth: by mouse, by a finger that slides and lets go, or by the arrow keys and Enter. */

/** @import { Spot } from "../cloth/plan.js" */
/** @import { Board } from "./board.js" */

import { over } from "../cloth/cloth.js";
import { spotAt, spotToward } from "../cloth/finding.js";
import { h, set } from "../core/dom.js";
import { t } from "../core/text.js";
import { positionName } from "../core/wording.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SLACK = 16;

/**
 * @typedef {object} Pointing
 * @property {(spot: Spot) => boolean} among What can be pointed at.
 * @property {(spot: Spot) => void} press
 * @property {(spot: Spot | undefined) => void} [point]
 */

/** @param {Board} board @param {Pointing} pointing @param {AbortSignal} signal It ends the pointing. */
export function pointOn(board, { among, press, point }, signal) {
  const targets = () => board.plan.targets.filter((spot) => !spot.call && among(spot) && board.shows(spot));
  const spots = () => targets().filter(({ twin }) => !twin);
  /** @param {string} name */
  const spotNamed = (name) => /** @type {Spot} */ (spots().find((spot) => spot.name === name));
  const ring = h("div", { class: "pointed", hidden: true });

  /** @param {Spot} [spot] */
  function preview(spot) {
    board.light(spot ? [spot.name] : []);
    set(ring, { hidden: !spot, style: spot && { left: `${spot.x}px`, top: `${spot.y}px` } });
    point?.(spot);
  }

  /** @param {PointerEvent} event */
  function under({ clientX, clientY }) {
    const { x, y } = board.cloth.getBoundingClientRect();
    return spotAt({ ...board.plan, targets: targets() }, { x: clientX - x, y: clientY - y }, SLACK);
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

  /** @param {string} name */
  function arrive(name) {
    for (const [each, button] of buttons) set(button, { tabindex: each === name ? 0 : -1 });
    if (buttons.get(name)?.matches(":focus-visible")) preview(spotNamed(name));
  }

  const isScattered = !board.view.close && spots().length < 36;
  const buttons = new Map(
    spots().map((spot, nth) => {
      const { name } = spot;
      const button = h("button", {
        type: "button",
        class: spot.onLine ? "on-line" : null,
        "data-position": name,
        "data-repeats": true,
        "aria-label": positionName(spot),
        tabindex: nth ? -1 : 0,
        // A click that came from a pointer has been dealt with.
        onclick: (event) => event.detail === 0 && !event.pointerType && press(spotNamed(name)),
        onfocus: () => arrive(name),
        onblur: () => preview(),
        onkeydown: (event) => arrow(event, name),
      });
      return [name, button];
    }),
  );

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
  board.element.addEventListener("plan", place, { signal });
  board.cloth.append(surface, ring);
  signal.addEventListener("abort", () => {
    surface.remove();
    ring.remove();
    board.light([]);
  });
  return buttons;
}
