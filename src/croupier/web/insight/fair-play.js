/** The draws that this browser has checked, and the room's record. */

/** @import { Room } from "../net/room.js" */
/** @import { Sheet } from "../ui/sheet.js" */
/** @import { Note } from "./notes.js" */

import { known, plural, t } from "../core/text.js";
import { button, hint } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { save } from "../ui/download.js";
import { icon } from "../ui/icons.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { judgeFromRecord } from "./commitments.js";
import { isFault, notesOf } from "./notes.js";

const LISTED = 5;

/** @param {Room} room */
export function openFairPlay(room) {
  if (document.querySelector("dialog.fair-play")) return;
  const sheet = openSheet({ title: t("fair.title"), class: "insight fair-play" });
  fill(sheet.body, draws(room, sheet), record(room));
}

/** @param {Room} room @param {Sheet} sheet */
function draws(room, sheet) {
  /** @param {Note} note */
  const undone = (note) => note.verdict === "awaited" && (note.restores ?? 0) !== room.view.settings.restores;
  const render = () => {
    const notes = notesOf(room.id);
    const live = room.table(room.guest(room.view.you.guest)?.table)?.pace === "live";
    const missed = notes.filter(
      (note) => note.verdict === "awaited" && !undone(note) && room.table(note.table)?.round !== note.round,
    );
    const catchUp = async () => {
      await judgeFromRecord(room, missed);
      room.emit("change");
      sheet.body.focus();
    };
    const listed = notes.filter((note, age) => age < LISTED || isFault(note));
    return h(
      "div",
      { class: "stacked" },
      h(
        "div",
        { class: "stacked", role: "status" },
        findings(notes, live),
        missed.length > 0 && button(plural("fair.catch-up", missed.length), catchUp),
      ),
      h(
        "div",
        {},
        listed.map((note) => round(note, undone(note) ? "restored" : missed.includes(note) ? "missed" : note.verdict)),
      ),
    );
  };
  const notes = rendered(room, render, () => [notesOf(room.id), room.view.tables.map(({ round }) => round)]);
  return [h("h3", {}, t("fair.draw")), notes, hint(t("fair.draw.means"))];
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

/** @param {Note} note @param {string} state Its verdict, or why it has none. */
function round(note, state) {
  const { verdict, commitment, seed, pocket = "" } = note;
  const holds = verdict === "holds";
  const tone = isFault(note) ? "loss" : holds ? "gain" : "muted";
  const [key, particular] = [`fair.verdict.${state}`, `fair.verdict.${state}.${note.covers}`];
  const said = t(known(particular) ? particular : key, { pocket });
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

/** @param {Room} room */
function record(room) {
  const head = rendered(room, () => hash(room.view.head));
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
