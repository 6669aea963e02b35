/** Figures on the table's own numbers: the slip's net on each, or how often each has come up. One at a time. */

/** @import { OddsView } from "../protocol.js" */
/** @import { Seat } from "../player/seat.js" */
/** @import { Slots } from "./index.js" */

import { fill, h, set } from "../core/dom.js";
import { fraction, percent } from "../core/money.js";
import { recall, remember } from "../core/storage.js";
import { locale, t } from "../core/text.js";
import { followCounts, heat } from "./counts.js";
import { glyph } from "./glyphs.js";
import { followOdds, net, size } from "./odds.js";

/** @typedef {"truth" | "counts"} Subject */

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
      glyph("truth"),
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
    if (subject === "counts")
      followCounts(this.#seat, this.#following.signal, (found) =>
        this.#paint(found?.counts, (count, pocket) => ({
          text: count.toLocaleString(locale),
          tone: found ? heat(found, pocket) : 0,
        })),
      );
  }

  /** @param {OddsView | null} odds */
  #paintOdds(odds) {
    this.#figures.hidden = !odds;
    if (odds) {
      const ahead = t("truth.line.ahead", { share: percent(odds.p_ahead, 1) });
      const loss = t("truth.line.loss", { amount: size(odds.expected_net) });
      fill(this.#figures, h("span", {}, ahead), " ", h("span", {}, loss));
    }
    // A loss gets no frame: only its figure's colour.
    this.#paint(odds?.net_by_pocket, (amount) => ({ text: net(amount), tone: fraction(amount) > 0 ? 0.4 : -1e-6 }));
  }

  /**
   * @template Figure
   * @param {Record<string, Figure> | undefined} figures
   * @param {(figure: Figure, pocket: string) => { text: string, tone: number }} look
   */
  #paint(figures = {}, look) {
    this.#mark(new Map(Object.entries(figures).map(([pocket, figure]) => [pocket, look(figure, pocket)])));
  }
}
