/** `<roulette-wheel>`: the drawn wheel, following a table by the server's clock. */

/** @import { HouseView, TableView } from "../protocol.js" */
/** @import { Course } from "./course.js" */
/** @import { Motion, Pose } from "./motion.js" */

import { rollBall } from "../sound/ball.js";
import { h, reducedMotion } from "../ui/dom.js";
import { nextCourse, placeOn } from "./course.js";
import { drawLight, drawRotor, drawWheel } from "./drawing.js";
import { BALL } from "./measures.js";

// The trail reaches back to where the ball was this many milliseconds ago.
const EXPOSURE = 22;
// A stretch of motion: so many keyframes, so many milliseconds apart. Handing one over costs the page a frame or two,
// so it is long, and the next is given only when `SPARE` milliseconds of it are left.
const STEPS = 250;
const STEP = 20;
const SPARE = 600;

export class Wheel extends HTMLElement {
  #rotor = h("div", { class: "wheel-rotor" });
  #light = h("div", { class: "wheel-light" });
  #ball = h("div", { class: "wheel-ball", style: { width: `${BALL}%`, height: `${BALL}%` } });
  #trail = h("div", { class: "wheel-trail", style: { width: `${BALL}%`, height: `${BALL}%` } });
  #drawnFor = "";
  #now = Date.now;
  /** @type {Course | undefined} */
  #course;
  #timer = 0;
  /** @type {{ motion: Motion, times: number[], started: number, animations: Animation[] } | undefined} */
  #stretch;
  #hush = () => {};

  /** Follow a table. Call it on every change. @param {HouseView} house @param {TableView} table
   * @param {() => number} now the server's time, in milliseconds */
  show(house, table, now) {
    this.#now = now;
    if (this.#drawnFor !== `${table.id} ${house.wheel}`) this.#build(house, table);
    const before = this.#course;
    this.#course = nextCourse(before, house, table, now(), reducedMotion());
    if (this.#course.motion !== before?.motion) this.#sound(this.#course, table);
    this.#light.hidden = table.phase !== "result" && table.phase !== "choosing";
    this.#light.style.transform = `rotate(${placeOn(house, table.tally.at(-1)) ?? 0}turn)`;
    this.#draw();
  }

  connectedCallback() {
    this.setAttribute("role", "img");
    this.#draw();
  }

  disconnectedCallback() {
    // A wheel that is only being moved is back in the page by then.
    queueMicrotask(() => this.isConnected || this.#hush());
    this.#endStretch();
  }

  /** @param {HouseView} house @param {TableView} table */
  #build(house, table) {
    this.#drawnFor = `${table.id} ${house.wheel}`;
    this.#course = undefined;
    this.#light.replaceChildren(drawLight(house.pockets.length));
    this.#rotor.replaceChildren(drawRotor(house.pockets), this.#light);
    this.replaceChildren(...drawWheel(this.#rotor), this.#trail, this.#ball);
  }

  /** At a live table the real ball is the one to hear. @param {Course} course @param {TableView} table */
  #sound({ running, landing }, table) {
    const now = this.#now();
    this.#hush();
    if (running && table.pace !== "live") this.#hush = rollBall(landing?.knocks.map((time) => (time - now) / 1000));
  }

  #draw = () => {
    if (!this.#course) return;
    const [now, { motion }] = [this.#now(), this.#course];
    const { state } = motion.at(now);
    if (this.dataset.ball !== state) this.dataset.ball = state;
    if (!this.#stillGood(motion, now)) {
      this.#endStretch();
      for (const [part, [transform]] of this.#partsAt(motion, [now])) part.style.transform = transform;
    }
    // However many changes come at once, the keyframes are made once.
    queueMicrotask(this.#play);
  };

  #endStretch() {
    for (const animation of this.#stretch?.animations ?? []) animation.cancel();
    this.#stretch = undefined;
  }

  /** Whether the stretch that is playing is of this motion, keeps the server's time, and has a while to run.
   * @param {Motion} motion @param {number} now */
  #stillGood(motion, now) {
    if (this.#stretch?.motion !== motion || now >= motion.until) return false;
    const { times, started } = this.#stretch;
    const run = now - times[0];
    return Math.abs(run - (performance.now() - started)) < STEP && run < STEPS * STEP - SPARE;
  }

  /** The compositor is given the next stretch as keyframes, so that the page does no work from frame to frame. */
  #play = () => {
    clearTimeout(this.#timer);
    const [now, started, motion] = [this.#now(), performance.now(), this.#course?.motion];
    if (!motion || now >= motion.until || !this.isConnected) return;
    if (!this.#stretch) {
      const times = Array.from({ length: STEPS + 1 }, (_, step) => now + step * STEP);
      const animations = this.#partsAt(motion, times).map(([part, transform]) =>
        Object.assign(part.animate({ transform }, { duration: STEPS * STEP, fill: "both" }), { startTime: started }),
      );
      this.#stretch = { motion, times, started, animations };
    }
    const { times } = this.#stretch;
    const last = Math.min(times[STEPS] - SPARE, motion.until);
    const next = times.find((time) => time > now && (time > last || motion.at(time).state !== this.dataset.ball));
    this.#timer = setTimeout(this.#draw, (next ?? now) - now);
  };

  /** @param {Motion} motion @param {number[]} times @returns {[HTMLElement, string[]][]} */
  #partsAt(motion, times) {
    const { rotor, ball, trail } = transforms(motion, times);
    return [
      [this.#rotor, rotor],
      [this.#ball, ball],
      [this.#trail, trail],
    ];
  }
}

/** How the rotor, the ball and its trail stand at each time. Angles run on past a whole turn. @param {Motion} motion @param {number[]} times */
function transforms(motion, times) {
  /** @type {Record<"rotor" | "ball" | "trail", string[]>} */
  const found = { rotor: [], ball: [], trail: [] };
  let [turn, heading] = [0, 0];
  for (const time of times) {
    const pose = motion.at(time);
    const [[x, y], [lastX, lastY]] = [pose, motion.at(time - EXPOSURE)].map(offset);
    turn = nearest(pose.rotor, turn);
    heading = nearest(Math.atan2(y - lastY, x - lastX) / (2 * Math.PI), heading);
    // The ball is moved and never turned, so that its highlight stays under the lamp.
    const moved = `translate(${x.toFixed(1)}%, ${y.toFixed(1)}%)`;
    const length = Math.hypot(x - lastX, y - lastY) / 100;
    found.rotor.push(`rotate(${turn.toFixed(5)}turn)`);
    found.ball.push(`${moved} scale(${(1 + 0.3 * pose.lift).toFixed(3)})`);
    found.trail.push(`${moved} rotate(${heading.toFixed(4)}turn) scaleX(${length.toFixed(2)})`);
  }
  return found;
}

/** An angle in turns, give or take whole ones, as near as can be to another. @param {number} angle @param {number} to */
function nearest(angle, to) {
  return angle - Math.round(angle - to);
}

/** How far the ball is from the centre, across and down, in hundredths of its own width. @param {Pose} pose */
function offset({ ball, radius }) {
  const [reach, angle] = [(50 * radius) / BALL, 2 * Math.PI * ball];
  return [reach * Math.sin(angle), -reach * Math.cos(angle)];
}

customElements.define("roulette-wheel", Wheel);
