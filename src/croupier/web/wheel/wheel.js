/** `<roulette-wheel>`: the drawn wheel, following a table by the server's clock. It fires `rest` when a ball lands. */

/** @import { HouseView, TableView } from "../protocol.js" */
/** @import { Course } from "./course.js" */

import { h, loadStyle, reducedMotion } from "../core/dom.js";
import { rollBall } from "../sound/ball.js";
import { nextCourse } from "./course.js";
import { drawBowl, drawRotor } from "./drawing.js";
import { BALL } from "./measures.js";

await loadStyle(new URL("wheel.css", import.meta.url));

export class Wheel extends HTMLElement {
  /** Whether this wheel's ball is heard. */
  audible = false;

  #rotor = h("div", { class: "wheel-rotor" });
  #ball = h("div", { class: "wheel-ball" });
  #drawnFor = "";
  #now = Date.now;
  /** @type {Course | undefined} */
  #course;
  #frame = 0;
  #timer = 0;
  #hush = () => {};

  /** Follow a table. Call it on every change. @param {HouseView} house @param {TableView} table
   * @param {() => number} now the server's time, in milliseconds */
  show(house, table, now) {
    this.#now = now;
    if (this.#drawnFor !== `${table.id} ${house.wheel}`) this.#build(house, table);
    const before = this.#course;
    this.#course = nextCourse(before, house, table, now(), reducedMotion());
    if (this.#course.motion !== before?.motion) this.#begin(this.#course, table.round);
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
    this.#rotor.replaceChildren(drawRotor(house.pockets));
    this.#ball.style.width = this.#ball.style.height = `${BALL}%`;
    this.replaceChildren(drawBowl(), this.#rotor, h("div", { class: "wheel-varnish" }), this.#ball);
  }

  /** @param {Course} course @param {number} round */
  #begin({ running, landing, pocket }, round) {
    const now = this.#now();
    this.#hush();
    if (this.audible && running) this.#hush = rollBall(landing?.knocks.map((time) => (time - now) / 1000));
    clearTimeout(this.#timer);
    if (!landing) return;
    // A timer, because a hidden tab gets no frames.
    const rest = () => {
      const left = landing.rests - this.#now();
      if (left > 0) {
        this.#timer = setTimeout(rest, left);
        return;
      }
      this.#draw();
      this.dispatchEvent(new CustomEvent("rest", { bubbles: true, detail: { round, pocket } }));
    };
    this.#timer = setTimeout(rest, landing.rests - now);
  }

  #draw = () => {
    cancelAnimationFrame(this.#frame);
    if (!this.#course) return;
    const [now, { motion }] = [this.#now(), this.#course];
    const { rotor, ball, radius, lift, state } = motion.at(now);
    // The ball is moved and never turned, so that its highlight stays under the lamp. Percentages are of its own size.
    const [reach, angle] = [(50 * radius) / BALL, 2 * Math.PI * ball];
    const [x, y] = [reach * Math.sin(angle), -reach * Math.cos(angle)];
    this.#rotor.style.transform = `rotate(${(rotor % 1).toFixed(5)}turn)`;
    this.#ball.style.transform = `translate(${x.toFixed(1)}%, ${y.toFixed(1)}%) scale(${(1 + 0.3 * lift).toFixed(3)})`;
    if (this.dataset.ball !== state) this.dataset.ball = state;
    if (now < motion.until && this.isConnected) this.#frame = requestAnimationFrame(this.#draw);
  };
}

customElements.define("roulette-wheel", Wheel);
