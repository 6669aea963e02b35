/** Betting by mouse and by touch. A mouse drags a stack at once; a finger must rest on it, so that a slide always places. */

/** @import { Bettor } from "./betting.js" */
/** @import { Cloth } from "./cloth.js" */
/** @import { Point, Spot } from "./plan.js" */
/** @import { Preview } from "./preview.js" */

import { fill, h, set } from "../ui/dom.js";
import { spotAt, THUMB_SLACK } from "./finding.js";

const LONG_PRESS = 450;
/** After a tap, the bet is named for long enough to be read. */
const LINGER = 1200;
const STILL = 7;
const MOUSE_SLACK = 2;

/** @param {Cloth} cloth @param {Bettor} bettor @param {Preview} preview */
export function betByPointer(cloth, bettor, preview) {
  const held = cloth.appendChild(h("div", { class: "stack held", hidden: true }));
  /** @type {{ id: number, start: Point, from?: Spot, lifted: boolean, slid: boolean, timer: number } | undefined} */
  let press;
  let lingering = 0;

  /** A stack that is touched is that stack, and one that is carried goes where its own centre is. @param {PointerEvent} event */
  function spotOf(event) {
    const { x, y } = cloth.pointAt(event);
    const touched = press ? !press.slid && press.from : stackAt(event);
    if (touched) return touched;
    const grip =
      press?.lifted && press.from && onRim(press.from, press.start)
        ? [press.from.x - press.start.x, press.from.y - press.start.y]
        : [0, 0];
    return spotAt(
      cloth.plan,
      { x: x + grip[0], y: y + grip[1] },
      event.pointerType === "mouse" ? MOUSE_SLACK : THUMB_SLACK,
    );
  }

  /** @param {Spot} spot @param {Point} at */
  const onRim = (spot, at) => Math.hypot(spot.x - at.x, spot.y - at.y) <= cloth.plan.chip / 2;

  /** @param {Spot} spot */
  const ownStacks = (spot) => cloth.querySelectorAll(`.own[data-on="${spot.name}"]:not([data-prison])`);

  /** A stack is wider than a line, and can be picked up by its rim. @param {PointerEvent | MouseEvent} event */
  function stackAt(event) {
    const { x, y } = cloth.pointAt(event);
    /** @param {Spot} spot */
    const away = (spot) => Math.hypot(spot.x - x, spot.y - y);
    const stakes = bettor.holding()?.stakes ?? {};
    const staked = Object.keys(stakes).map((position) => /** @type {Spot} */ (cloth.plan.spots.get(position)));
    const [nearest] = staked.filter((spot) => onRim(spot, { x, y })).sort((a, b) => away(a) - away(b));
    const under = spotAt(cloth.plan, { x, y }, MOUSE_SLACK);
    // Beside the zeros, lines lie closer together than a chip is wide.
    const isBeside = nearest && under?.onLine && away(under) < away(nearest) / 2;
    return (isBeside ? undefined : nearest) ?? (under && stakes[under.name] ? under : undefined);
  }

  function lift() {
    if (!press?.from || !bettor.holding()?.open) return;
    const stacks = [...ownStacks(press.from)];
    press.lifted = true;
    fill(held, stacks[0]?.firstChild?.cloneNode(true));
    for (const stack of stacks) stack.toggleAttribute("data-lifted", true);
    cloth.toggleAttribute("data-holding", true);
    carry(press.start);
  }

  /** @param {Point} point */
  function carry({ x, y }) {
    set(held, { hidden: false, style: { left: `${x}px`, top: `${y}px` } });
  }

  function release() {
    clearTimeout(press?.timer);
    press = undefined;
    held.hidden = true;
    cloth.removeAttribute("data-holding");
    for (const stack of cloth.querySelectorAll("[data-lifted]")) stack.removeAttribute("data-lifted");
  }

  /** @param {PointerEvent} event */
  const point = (event) =>
    preview.show(spotOf(event), event.pointerType === "mouse" ? undefined : cloth.pointAt(event));

  cloth.addEventListener("pointerdown", (event) => {
    if (press || event.button !== 0 || event.ctrlKey || !bettor.holding() || !spotOf(event)) return;
    cloth.setPointerCapture(event.pointerId);
    const timer = event.pointerType === "mouse" ? 0 : setTimeout(lift, LONG_PRESS);
    press = {
      id: event.pointerId,
      start: cloth.pointAt(event),
      from: stackAt(event),
      lifted: false,
      slid: false,
      timer,
    };
    point(event);
  });

  cloth.addEventListener("pointermove", (event) => {
    if (press ? press.id !== event.pointerId : event.pointerType !== "mouse" || !bettor.holding()) return;
    const at = cloth.pointAt(event);
    if (press && !press.slid && Math.hypot(at.x - press.start.x, at.y - press.start.y) > STILL) {
      press.slid = true;
      clearTimeout(press.timer);
      if (event.pointerType === "mouse") lift();
    }
    point(event);
    if (press?.lifted) carry(at);
  });

  cloth.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const carried = press.lifted ? press.from : undefined;
    const spot = spotOf(event);
    release();
    clearTimeout(lingering);
    if (event.pointerType !== "mouse")
      lingering = setTimeout(() => press || preview.show(undefined), carried ? 0 : LINGER);
    if (spot && !bettor.holding()?.stakes[spot.name]) cloth.putChipsAt(spot);
    if (spot && !carried) bettor.place(spot);
    else if (carried && !spot) bettor.takeBack(carried.name);
    else if (carried && spot && !spot.call && spot.name !== carried.name) bettor.move(carried.name, spot.name);
  });

  cloth.addEventListener("pointercancel", () => {
    release();
    preview.show(undefined);
  });
  cloth.addEventListener(
    "pointerleave",
    ({ pointerType }) => press || pointerType !== "mouse" || preview.show(undefined),
  );

  cloth.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A phone takes a long press for a right-click.
    const spot = press ? undefined : stackAt(event);
    if (spot) bettor.takeBack(spot.name);
  });
}
