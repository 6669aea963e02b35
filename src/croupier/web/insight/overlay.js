/** Figures on the table's own numbers: the slip's net on each, or how often each has come up. One at a time. */

/** @import { OddsView, Statistics } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Slots } from "./index.js" */

import { fraction, percent } from "../core/money.js";
import { recall, remember } from "../core/storage.js";
import { locale, t } from "../core/text.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { followCounts, heat } from "./counts.js";
import { brief, followOdds, size } from "./odds.js";

/** @typedef {"truth" | "counts"} Subject */

// The tones of a net result. One that is barely cold gets its figure's colour, and no frame.
const GAIN = 0.4;
const NO_GAIN = -1e-6;

export class Overlay {
  /** @type {Subject | null} */
  showing = null;
  #following = new AbortController();
  #seat;
  #mark;
  #toggle;
  #figures;

  /** @param {Seat} seat @param {Slots} slots @param {() => void} explain Opens the whole truth. */
  constructor(seat, slots, explain) {
    this.#seat = seat;
    this.#mark = slots.mark;
    this.#toggle = h(
      "button",
      { class: "truth-toggle", type: "button", title: t("truth.title"), onclick: () => this.flip("truth") },
      icon("truth"),
      h("span", {}, t("truth.title")),
    );
    this.#figures = h("button", { class: "truth-figures", type: "button", hidden: true, onclick: explain });
    slots.truth.append(h("span", { "aria-live": "polite" }, this.#figures), this.#toggle);
    this.#show(recall("overlay", null));
  }

  /** @param {Subject} subject */
  flip(subject) {
    this.#show(this.showing === subject ? null : subject);
    remember("overlay", this.showing);
  }

  /** @param {Subject | null} subject */
  #show(subject) {
    this.showing = subject;
    this.#following.abort();
    this.#following = new AbortController();
    set(this.#toggle, { "aria-pressed": subject === "truth" });
    this.#paintOdds(null);
    if (subject === "truth") followOdds(this.#seat, this.#following.signal, (odds) => this.#paintOdds(odds));
    if (subject === "counts") followCounts(this.#seat, this.#following.signal, (found) => this.#paintCounts(found));
  }

  /** @param {Statistics | null} statistics */
  #paintCounts(statistics) {
    if (!statistics) return this.#mark(null);
    this.#paint(statistics.counts, (count, pocket) => ({
      text: count.toLocaleString(locale),
      tone: heat(statistics, pocket),
    }));
  }

  /** @param {OddsView | null} odds */
  #paintOdds(odds) {
    this.#figures.hidden = !odds;
    this.#toggle.closest(".under-cloth")?.toggleAttribute("data-truth", Boolean(odds));
    if (!odds) return this.#mark(null);
    const ahead = t("truth.line.ahead", { share: percent(odds.p_ahead, 1) });
    const loss = t("truth.line.loss", { amount: size(odds.expected_net) });
    fill(this.#figures, h("span", {}, ahead), " ", h("span", {}, loss));
    this.#paint(odds.net_by_pocket, (amount) => ({ text: brief(amount), tone: fraction(amount) > 0 ? GAIN : NO_GAIN }));
  }

  /**
   * @template Figure
   * @param {Record<string, Figure>} figures
   * @param {(figure: Figure, pocket: string) => { text: string, tone: number }} look
   */
  #paint(figures, look) {
    this.#mark(new Map(Object.entries(figures).map(([pocket, figure]) => [pocket, look(figure, pocket)])));
  }
}
