/** The racetrack: the series, and any number with its neighbours. Pointing at either lights the layout. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Cloth } from "./cloth.js" */
/** @import { CallBetView } from "../protocol.js" */
/** @import { Point } from "./plan.js" */
/** @import { Patch } from "./track.js" */

import { recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { button } from "../ui/controls.js";
import { fill, h, patch, set, svg, write } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { eachFrame } from "../ui/render.js";
import { callCost, covered, neighbours, openCalls } from "./calls.js";
import { placeCall } from "./hand.js";
import { points } from "./print.js";
import { restingStacks, takeBackFrom } from "./resting.js";
import { planTrack } from "./track.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** As on the layout, red is round and black is square. @param {Point} centre @param {string} colour @param {number} size */
function plate({ x, y }, colour, size) {
  const half = size * (colour === "black" ? 0.76 : 0.85);
  const rx = colour === "black" ? 0.25 * half : half;
  return svg("rect", { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx });
}

/** @param {Seat} seat @param {Cloth} cloth */
export function racetrack(seat, cloth) {
  const { house } = seat;
  const series = house.call_bets.filter((call) => call.family === "series");
  const hint = h("p", { class: "track-hint", "aria-hidden": true });
  const oval = svg("svg", { role: "toolbar", "aria-label": t("track.label") });
  const resting = h("div", { class: "resting" });
  const frame = h("div", { class: "track" }, oval, resting);
  /** Where a call bet's chips rest, by its series or its middle number. @type {Map<string, Point & { size: number }>} */
  let places = new Map();
  const figure = h("output", { "aria-live": "polite" });
  let width = house.neighbour_widths.find((each) => each === recall("neighbours", 2)) ?? house.neighbour_widths[0];

  /** @param {CallBetView} [call] */
  function light(call) {
    const pockets = call && seat.open ? covered(house, call) : [];
    cloth.light(pockets);
    write(hint, call && seat.open ? `${betName(call.name)} · ${callCost(seat, call)}` : "");
    for (const patch of oval.children)
      patch.classList.toggle("lit", pockets.includes(patch.getAttribute("data-call") ?? ""));
  }

  /** @param {Patch} patch @param {() => CallBetView} call @param {string} look @param {string} text @param {number} size */
  function renderPatch({ name, outline, centre }, call, look, text, size) {
    return svg(
      "g",
      {
        class: look,
        role: "button",
        tabindex: -1,
        "data-call": name,
        "data-repeats": true,
        "aria-label": betName(call().name),
        onpointerenter: () => light(call()),
        onpointerleave: () => light(),
        onfocus: (event) => event.target.matches(":focus-visible") && light(call()),
        onblur: () => light(),
        onclick: () => seat.guest && placeCall(seat, call()),
      },
      svg("polygon", { points: points(outline) }),
      look !== "sector" && plate(centre, look, size),
      svg("text", { ...centre, dy: "0.35em", "font-size": size.toFixed(1) }, text),
    );
  }

  /** On a phone the racetrack hides the layout, so it shows which numbers have the guest's inside bets. */
  function markStaked() {
    const inside = seat.stakes.filter(({ position }) => /^\d/.test(position));
    const staked = new Set(inside.flatMap(({ position }) => position.split("/")));
    for (const patch of oval.children)
      patch.classList.toggle("staked", staked.has(patch.getAttribute("data-call") ?? ""));
  }

  function restChips() {
    patch(resting, h("div", { class: "resting" }, restingStacks(seat, places)));
  }

  function render() {
    const room = { width: frame.clientWidth, height: frame.clientHeight };
    write(figure, String(width));
    if (!room.width || !room.height) return;
    const plan = planTrack(house, new Map(series.map((call) => [call.name, covered(house, call)])), room);
    const size = Math.max(0.47 * plan.pocket, 13);
    fill(
      oval,
      plan.sectors.map((patch, nth) => renderPatch(patch, () => series[nth], "sector", t(`track.${patch.name}`), size)),
      plan.numbers.map((patch, nth) =>
        renderPatch(patch, () => neighbours(house, patch.name, width), house.pockets[nth].colour, patch.name, size),
      ),
    );
    oval.firstElementChild?.setAttribute("tabindex", "0");
    const chip = Math.max(0.9 * plan.pocket, 26);
    const upright = room.height > room.width;
    places = new Map(plan.numbers.map(({ name, inner }) => [name, { ...inner, size: 0.85 * chip }]));
    for (const { name, centre } of plan.sectors) {
      const label = oval.querySelector(`[data-call="${name}"] text`)?.getBoundingClientRect().width ?? 0;
      const beside = upright ? { y: centre.y + 0.6 * (size + chip) } : { x: centre.x - 0.5 * label - 0.6 * chip };
      places.set(name, { ...centre, ...beside, size: chip });
    }
    markStaked();
    restChips();
    set(frame, { "data-legend": series.length ? null : t("track.neighbours") });
  }

  // Not on the oval itself, which Chromium would then make a stop for the Tab key.
  frame.addEventListener("keydown", (event) => {
    const all = /** @type {SVGElement[]} */ ([...oval.children]);
    const here = all.indexOf(/** @type {SVGElement} */ (event.target));
    if (event.key === "Enter" || event.key === " ") all[here].dispatchEvent(new Event("click"));
    else if (event.key === "Delete" || event.key === "Backspace") takeBackFrom(seat, all[here].dataset.call ?? "");
    else if (event.key in ARROWS) {
      set(all[here], { tabindex: -1 });
      set(all[(here + ARROWS[event.key] + all.length) % all.length], { tabindex: 0 }).focus();
    } else return;
    event.preventDefault();
  });
  let pointer = "";
  frame.addEventListener("pointerdown", ({ pointerType }) => {
    pointer = pointerType;
  });
  frame.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const under = /** @type {Element} */ (event.target).closest("[data-call], [data-rests]");
    // A phone reports a long press as a right-click, but a stack that is only held stays where it is.
    if (pointer === "mouse")
      takeBackFrom(seat, under?.getAttribute("data-rests") ?? under?.getAttribute("data-call") ?? "");
  });
  const watcher = new ResizeObserver(render);
  watcher.observe(frame);
  seat.signal.addEventListener("abort", () => watcher.disconnect());
  let rested = "";
  eachFrame(seat, () => {
    markStaked();
    if (rested !== JSON.stringify(seat.calls)) restChips();
    rested = JSON.stringify(seat.calls);
    if (!seat.open && hint.textContent) light();
  });

  /** @param {number} by */
  function widen(by) {
    if (house.neighbour_widths.includes(width + by)) width += by;
    remember("neighbours", width);
    render();
  }

  return h(
    "div",
    { class: "racetrack" },
    frame,
    h(
      "div",
      { class: "track-side" },
      h(
        "div",
        { class: "track-width", role: "group", "aria-label": t("track.neighbours") },
        h("span", { class: "caption", "aria-hidden": true }, t("track.neighbours")),
        roundButton("minus", t("track.minus"), () => widen(-1), { "data-repeats": true }),
        figure,
        roundButton("plus", t("track.plus"), () => widen(1), { "data-repeats": true }),
      ),
      button(t("calls.title"), () => openCalls(seat, cloth)),
    ),
    hint,
  );
}
