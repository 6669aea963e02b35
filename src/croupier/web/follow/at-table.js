/** Following a system at a table: the sheet that starts a session, and the bar that tells of it. */

/** @import { Slots } from "../insight/index.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Choice } from "./session.js" */
/** @import { Progress } from "./tracker.js" */

import { t } from "../core/text.js";
import { openTool } from "../insight/parts.js";
import { ownRefusal, request } from "../net/http.js";
import { field, form, hint, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { confirmed } from "../ui/sheet.js";
import { choiceFields } from "./choosing.js";
import { keepForRoom, keptForRoom } from "./kept.js";
import { showOutlines } from "./outlines.js";
import { Playing } from "./playing.js";
import { askNext, prepare } from "./session.js";
import { figures, heading, nextBet, openAccount, reason } from "./telling.js";
import { isAllowed, newProgress, sourceAt, Tracker } from "./tracker.js";

/** One seat's means of following a system. It has one session at a time. */
export class Following {
  /** @type {{ tracker: Tracker, playing: Playing } | undefined} */
  #current;
  #seat;
  #slots;

  /** @param {Seat} seat @param {Slots} slots */
  static async at(seat, slots) {
    await prepare();
    return new Following(seat, slots);
  }

  /** @param {Seat} seat @param {Slots} slots */
  constructor(seat, slots) {
    this.#seat = seat;
    this.#slots = slots;
  }

  get isUnderWay() {
    return Boolean(this.#current && !this.#current.tracker.isOver);
  }

  /** Take up what the browser has kept for this room: a session, and any system that the lab has sent here. */
  async resume() {
    const { progress, offered } = keptForRoom(this.#seat.room.id);
    keepForRoom(this.#seat.room.id, { progress });
    if (progress && !this.#seat.signal.aborted) this.#begin(progress);
    if (offered) await this.open(offered);
  }

  /** Open the sheet that starts a session. @param {Choice} [given] */
  async open(given = this.#current?.tracker.progress.choice) {
    const seat = this.#seat;
    const sheet = openTool(seat, { title: t("follow.title") });
    if (!isAllowed(seat)) return void fill(sheet.body, hint(t("refusal.no_systems")));
    if (!this.#current && this.#slots.stop.querySelector(":not([aria-disabled])[type=button]"))
      return void fill(sheet.body, hint(t("autoplay.running")));
    fill(sheet.body, h("p", { role: "status" }, t("follow.working")));
    const source = sourceAt(seat);
    const catalogue = await request(`${source.path}/catalogue`, source).catch((error) => {
      sheet.close();
      throw error;
    });
    const purse = seat.inHand("value") + seat.staked;
    const { fields, chosen } = choiceFields(catalogue, seat.house, { given, purse });
    const way = select(["hand", "autoplay"].map((each) => [each, t(`follow.way.${each}`)]));
    const submit = async () => {
      const choice = chosen();
      const { ending, why } = await askNext(source, choice);
      if (ending) throw ownRefusal("follow_ended", { why });
      if (sheet.signal.aborted) return;
      if (seat.prison.length || seat.choices.length || (seat.staked && !seat.open)) throw ownRefusal("follow_later");
      this.#current?.tracker.session.close();
      if (seat.staked) await seat.send({ type: "clear" });
      // The sheet goes first, or the Stop button could not take the focus.
      sheet.close();
      const playing = this.#begin(newProgress(seat, choice));
      if (way.value === "autoplay") playing.start();
    };
    const notes = [t("follow.means"), seat.staked && t("follow.clears"), this.isUnderWay && t("follow.replaces")];
    fill(
      sheet.body,
      form(
        { action: t("autoplay.start"), submit },
        ...fields,
        field(t("follow.way"), way),
        hint(notes.filter(Boolean).join(" ")),
      ),
    );
  }

  /** @param {Progress} progress */
  #begin(progress) {
    const [seat, { cloth, stop }] = [this.#seat, this.#slots];
    const keep = () => keepForRoom(seat.room.id, { progress: tracker.progress });
    /** @type {Tracker} */
    const tracker = new Tracker(seat, progress, keep);
    const playing = new Playing(seat, stop, tracker);
    const { signal } = tracker.session;
    this.#current = { tracker, playing };
    keep();
    showOutlines(cloth, () => tracker.missing, signal);
    const bar = rendered(seat, () => this.#bar(tracker, playing));
    cloth.closest(".salon")?.before(bar);
    signal.addEventListener("abort", () => {
      bar.remove();
      this.#current = undefined;
    });
    seat.refresh();
    return playing;
  }

  /** @param {Tracker} tracker @param {Playing} playing */
  #bar(tracker, playing) {
    const { session, progress, differs, isOver } = tracker;
    const close = async () => {
      playing.stop();
      const question = { title: t("follow.end"), text: t("follow.end-means"), action: t("follow.end") };
      if (!isOver && progress.spins.length && !(await confirmed(question))) return;
      keepForRoom(this.#seat.room.id, {});
      session.close();
    };
    const warning = progress.broken ? t(`follow.broken.${progress.broken}`) : differs && t("follow.differs");
    const why = warning || (session.next?.ending === "ruin" ? t("autoplay.ended.loss") : reason(session));
    const text = h(
      "button",
      { class: "follow-text", type: "button", title: t("follow.account"), onclick: () => openAccount(session) },
      h(
        "span",
        { "aria-live": playing.isAutomatic ? "off" : "polite" },
        heading(session),
        " ",
        h("span", { class: "follow-why", "data-warning": Boolean(warning) || isOver }, why),
        " ",
        !progress.broken && h("span", { class: "follow-bet" }, nextBet(session)),
      ),
      " ",
      h("span", { class: "follow-figures" }, figures(session)),
    );
    const isOff = isOver || differs || playing.isAutomatic;
    return h(
      "section",
      { class: "follow-bar", "aria-label": t("follow.title") },
      text,
      roundButton("close", t("follow.end"), close),
      roundButton("play", t("follow.play-on"), () => playing.start(), { disabled: isOff }),
    );
  }
}
