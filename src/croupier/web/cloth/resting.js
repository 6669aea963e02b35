/** The stacks of call bets that rest on the racetrack. A tap adds to one. A right-click, or dragging it off, takes it back. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Point } from "./plan.js" */

import { cents, sum } from "../core/money.js";
import { h } from "../ui/dom.js";
import { faceValue, stackIcon, valueLooks } from "./chip.js";
import { placeCall, takeBackCall } from "./hand.js";

/** A pointer that moves fewer pixels than this has tapped. */
const STILL = 7;

/** The patch of the racetrack that a call rests on: its series, or its middle number. @param {{ name: string }} call */
function patchOf({ name }) {
  return name.split(" ")[1] ?? name;
}

/** @param {Seat} seat @param {string} patch */
function callsOn(seat, patch) {
  return seat.calls.filter((call) => patchOf(call) === patch);
}

/** Take back whatever rests on a patch. @param {Seat} seat @param {string} patch */
export function takeBackFrom(seat, patch) {
  for (const call of callsOn(seat, patch)) takeBackCall(seat, call);
}

/** A stack for each patch that has calls. @param {Seat} seat @param {Map<string, Point & { size: number }>} places */
export function restingStacks(seat, places) {
  return [...new Set(seat.calls.map(patchOf))].map((patch) => {
    const amount = sum(callsOn(seat, patch).map(({ chip, parts }) => cents(chip) * sum(Object.values(parts))));
    const { x = 0, y = 0, size = 0 } = places.get(patch) ?? {};
    const style = { left: `${x}px`, top: `${y}px`, "font-size": `${size}px` };
    return h(
      "div",
      {
        class: "stack",
        "data-key": patch,
        "data-rests": patch,
        style,
        onpointerdown: (event) => hold(seat, patch, event),
      },
      stackIcon(valueLooks(seat.house, amount), faceValue(amount)),
    );
  });
}

/** Follow a pointer from when it presses a stack until it lets go. @param {Seat} seat @param {string} patch @param {PointerEvent} start */
function hold(seat, patch, start) {
  if (start.button !== 0 || start.ctrlKey) return;
  const stack = /** @type {HTMLElement} */ (start.currentTarget);
  const holding = new AbortController();
  const { signal } = holding;
  let slid = false;

  /** @param {PointerEvent} event */
  function carry({ clientX, clientY }) {
    const [dx, dy] = [clientX - start.clientX, clientY - start.clientY];
    slid ||= Math.hypot(dx, dy) > STILL;
    if (slid && seat.open) stack.style.transform = `translate(${dx}px, ${dy}px)`;
  }

  /** @param {PointerEvent} event */
  function drop({ clientX, clientY }) {
    const call = callsOn(seat, patch).at(-1);
    const onTrack = document.elementsFromPoint(clientX, clientY).some((each) => each.closest("[data-call]"));
    if (slid && !onTrack) takeBackFrom(seat, patch);
    if (!slid && call) placeCall(seat, { ...call, family: call.name === patch ? "series" : "neighbours" });
  }

  function release() {
    holding.abort();
    stack.style.transform = "";
  }

  stack.setPointerCapture(start.pointerId);
  stack.addEventListener("pointermove", carry, { signal });
  stack.addEventListener("pointerup", drop, { signal });
  stack.addEventListener("lostpointercapture", release, { signal });
}
