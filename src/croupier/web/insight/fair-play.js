/** The draws that this browser has checked, and the room's record. */

/** @import { Room } from "../core/room.js" */
/** @import { Sheet } from "../core/sheet.js" */
/** @import { Note } from "./notes.js" */

import { button, hint } from "../core/controls.js";
import { fill, h, write } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openSheet } from "../core/sheet.js";
import { plural, t } from "../core/text.js";
import { isFault, notesOf } from "./notes.js";
import { save } from "./parts.js";
import { judgeFromRecord } from "./witness.js";

const LISTED = 5;

/** @param {Room} room */
export function openFairPlay(room) {
  if (document.querySelector("dialog.fair-play")) return;
  const sheet = openSheet({ title: t("fair.title"), class: "insight fair-play" });
  fill(sheet.body, draws(room, sheet), record(room, sheet));
}

/** @param {Room} room @param {Sheet} sheet */
function draws(room, sheet) {
  const summary = h("div", { class: "stacked", role: "status" });
  const rounds = h("div");
  let shown = "";
  const draw = () => {
    const notes = notesOf(room.id);
    const live = room.table(room.guest(room.view.you.guest)?.table)?.pace === "live";
    const missed = notes.filter((note) => note.verdict === "awaited" && room.table(note.table)?.round !== note.round);
    const now = JSON.stringify([notes, live, missed.length]);
    if (now === shown) return;
    shown = now;
    const catchUp = async () => {
      await judgeFromRecord(room, missed);
      draw();
      sheet.body.focus();
    };
    fill(summary, findings(notes, live), missed.length > 0 && button(plural("fair.catch-up", missed.length), catchUp));
    const listed = notes.filter((note, age) => age < LISTED || isFault(note));
    fill(
      rounds,
      listed.map((note) => round(note, missed.includes(note))),
    );
  };
  // The witness follows the seat, which listened to the room first, so the notes are already up to date.
  sheet.signal.addEventListener("abort", room.on("change", draw));
  draw();
  return [h("h3", {}, t("fair.draw")), summary, rounds, hint(t("fair.draw.means"))];
}

/** @param {Note[]} notes @param {boolean} live Whether the guest sits at a real wheel. */
function findings(notes, live) {
  const faults = notes.filter(isFault).length;
  const held = notes.filter(({ verdict }) => verdict === "holds").length;
  return [
    live && h("p", {}, t("fair.live")),
    faults > 0 && h("p", { class: "fault" }, plural("fair.faults", faults)),
    held > 0 && h("p", {}, plural("fair.held", held)),
    !live && !held && !faults && h("p", {}, t("fair.none")),
  ];
}

/** @param {Note} note @param {boolean} missed */
function round(note, missed) {
  const { verdict, commitment, seed, pocket = "" } = note;
  const holds = verdict === "holds";
  const tone = isFault(note) ? "loss" : holds ? "gain" : "muted";
  const said = t(`fair.verdict.${missed ? "missed" : verdict}`, { pocket });
  return h(
    "details",
    { class: "checked-round", "data-verdict": verdict, open: isFault(note) },
    h(
      "summary",
      {},
      h("span", {}, t("party.round", { round: note.round })),
      h("span", { class: tone }, said, holds && icon("check")),
    ),
    labelled(t("fair.commitment"), hash(commitment)),
    seed && labelled(t("fair.seed"), hash(seed)),
  );
}

/** @param {Room} room @param {Sheet} sheet */
function record(room, sheet) {
  const head = hash(room.view.head);
  const stop = room.on("change", () => write(head, room.view.head));
  sheet.signal.addEventListener("abort", stop);
  const command = h("div", { class: "stacked", role: "status" });
  const download = async () => {
    const { view } = room;
    const name = `croupier-${room.id}-${view.seq}.jsonl`;
    save(await (await room.respond(`/record?seq=${view.seq}`)).blob(), name);
    fill(command, labelled(t("fair.command"), hash(`croupier verify ${name} --head ${view.head}`)));
  };
  return [
    h("h3", { class: "ruled" }, t("fair.record")),
    hint(t("fair.record.means")),
    labelled(t("fair.head"), head),
    button(t("fair.download"), download),
    command,
  ];
}

/** @param {string} text */
function hash(text) {
  return h("code", { class: "hash" }, text);
}

/** @param {string} label @param {HTMLElement} value */
function labelled(label, value) {
  return h("p", { class: "field" }, h("span", { class: "caption" }, label), value);
}
