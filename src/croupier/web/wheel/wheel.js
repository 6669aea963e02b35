/** `<roulette-wheel>`: the drawn wheel, following a table by the server's clock. */

/** @import { HouseView, TableView } from "../protocol.js" */
/** @import { Course } from "./course.js" */
/** @import { Pose } from "./motion.js" */

import { h, loadStyle, reducedMotion } from "../core/dom.js";
import { rollBall } from "../sound/ball.js";
import { nextCourse, placeOn } from "./course.js";
import { drawBowl, drawLight, drawRotor } from "./drawing.js";
import { BALL } from "./measures.js";

await loadStyle(new URL("wheel.css", import.meta.url));

// The trail reaches back to where the ball was this many milliseconds ago.
const EXPOSURE = 22;

export class Wheel extends HTMLElement {
  /** Whether this wheel's ball is heard. */
  audible = false;

  #rotor = h("div", { class: "wheel-rotor" });
  #light = h("div", { class: "wheel-light" });
  #ball = h("div", { class: "wheel-ball", style: { width: `${BALL}%`, height: `${BALL}%` } });
  #trail = h("div", { class: "wheel-trail", style: { width: `${BALL}%`, height: `${BALL}%` } });
  #drawnFor = "";
  #now = Date.now;
  /** @type {Course | undefined} */
  #course;
  #frame = 0;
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
  }

  /** @param {HouseView} house @param {TableView} table */
  #build(house, table) {
    this.#drawnFor = `${table.id} ${house.wheel}`;
    this.#course = undefined;
    this.#light.replaceChildren(drawLight(house.pockets.length));
    this.#rotor.replaceChildren(drawRotor(house.pockets), this.#light);
    this.replaceChildren(drawBowl(), this.#rotor, h("div", { class: "wheel-varnish" }), this.#trail, this.#ball);
  }

  /** At a live table the real ball is the one to hear. @param {Course} course @param {TableView} table */
  #sound({ running, landing }, table) {
    const now = this.#now();
    this.#hush();
    if (this.audible && running && table.pace !== "live")
      this.#hush = rollBall(landing?.knocks.map((time) => (time - now) / 1000));
  }

  #draw = () => {
    cancelAnimationFrame(this.#frame);
    if (!this.#course) return;
    const [now, { motion }] = [this.#now(), this.#course];
    const pose = motion.at(now);
    const [[x, y], [lastX, lastY]] = [pose, motion.at(now - EXPOSURE)].map(offset);
    // The ball is moved and never turned, so that its highlight stays under the lamp.
    const moved = `translate(${x.toFixed(1)}%, ${y.toFixed(1)}%)`;
    const [heading, length] = [Math.atan2(y - lastY, x - lastX), Math.hypot(x - lastX, y - lastY) / 100];
    this.#rotor.style.transform = `rotate(${(pose.rotor % 1).toFixed(5)}turn)`;
    this.#ball.style.transform = `${moved} scale(${(1 + 0.3 * pose.lift).toFixed(3)})`;
    this.#trail.style.transform = `${moved} rotate(${heading.toFixed(3)}rad) scaleX(${length.toFixed(2)})`;
    if (this.dataset.ball !== pose.state) this.dataset.ball = pose.state;
    if (now < motion.until && this.isConnected) this.#frame = requestAnimationFrame(this.#draw);
  };
}

/** How far the ball is from the centre, across and down, in hundredths of its own width. @param {Pose} pose */
function offset({ ball, radius }) {
  const [reach, angle] = [(50 * radius) / BALL, 2 * Math.PI * ball];
  return [reach * Math.sin(angle), -reach * Math.cos(angle)];
}

customElements.define("roulette-wheel", Wheel);
