/** The draws that this browser has checked, and the room's record. */

/** @import { Room } from "../core/room.js" */
/** @import { Note } from "./witness.js" */

import { fill, h, write } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { openSheet } from "../core/sheet.js";
import { plural, t } from "../core/text.js";
import { complain } from "../core/toast.js";
import { aside, save } from "./parts.js";
import { forget, isFault, judge, notesOf } from "./witness.js";

const LISTED = 5;

/** @param {Room} room */
export function openFairPlay(room) {
  if (document.querySelector("dialog.fair-play")) return;
  const [summary, rounds] = [h("div", { class: "stacked", role: "status" }), h("div")];
  const [head, command] = [
    h("code", { class: "hash", "data-hash": "head" }),
    h("div", { class: "stacked", role: "status" }),
  ];
  const sheet = openSheet(
    { title: t("fair.title"), class: "insight fair-play" },
    h("h3", {}, t("fair.draw")),
    summary,
    rounds,
    aside(t("fair.draw.means")),
    h("h3", { class: "ruled" }, t("fair.record")),
    aside(t("fair.record.means")),
    labelled(t("fair.head"), head),
    h("button", { class: "button", type: "button", onclick: () => download().catch(complain) }, t("fair.download")),
    command,
  );

  async function download() {
    const { seq, head: hash } = room.view;
    const name = `croupier-${room.id}-${seq}.jsonl`;
    save(await (await room.respond(`/record?seq=${seq}`)).blob(), name);
    fill(command, labelled(t("fair.command"), h("code", { class: "hash" }, `croupier verify ${name} --head ${hash}`)));
  }

  /** @param {Note[]} missed */
  async function catchUp(missed) {
    await judgeFromRecord(room, missed);
    draw();
    sheet.body.focus();
  }

  let shown = "";
  function draw() {
    write(head, room.view.head);
    const notes = notesOf(room.id);
    const live = room.table(room.guest(room.view.you.guest)?.table)?.pace === "live";
    const missed = notes.filter((note) => note.verdict === "awaited" && room.table(note.table)?.round !== note.round);
    const now = JSON.stringify([notes, live, missed.length]);
    if (now === shown) return;
    shown = now;
    const faults = notes.filter(isFault);
    const held = notes.filter(({ verdict }) => verdict === "holds").length;
    const button = { class: "button", type: "button", onclick: () => catchUp(missed).catch(complain) };
    fill(
      summary,
      live && h("p", {}, t("fair.live")),
      faults.length > 0 && h("p", { class: "fault" }, plural("fair.faults", faults.length)),
      held > 0 && h("p", {}, plural("fair.held", held)),
      !live && !held && !faults.length && h("p", {}, t("fair.none")),
      missed.length > 0 && h("button", button, plural("fair.catch-up", missed.length)),
    );
    const listed = notes.filter((note, age) => age < LISTED || isFault(note));
    fill(
      rounds,
      listed.map((note) => round(note, missed.includes(note))),
    );
  }
  // The witness follows the seat, which listened to the room first, so the notes are already up to date.
  sheet.signal.addEventListener("abort", room.on("change", draw));
  draw();
}

/** @param {string} label @param {HTMLElement} value */
function labelled(label, value) {
  return h("p", { class: "field" }, h("span", { class: "caption" }, label), value);
}

/** @param {Note} note @param {boolean} missed */
function round(note, missed) {
  const { verdict, commitment, seed, pocket = "" } = note;
  const tone = isFault(note) ? "loss" : verdict === "holds" ? "gain" : "muted";
  return h(
    "details",
    { class: "checked-round", "data-verdict": verdict, open: isFault(note) },
    h(
      "summary",
      {},
      h("span", {}, t("fair.round", { round: note.round })),
      h(
        "span",
        { class: tone },
        t(`fair.verdict.${missed ? "missed" : verdict}`, { pocket }),
        verdict === "holds" && icon("check"),
      ),
    ),
    labelled(t("fair.commitment"), h("code", { class: "hash" }, commitment)),
    seed && labelled(t("fair.seed"), h("code", { class: "hash" }, seed)),
  );
}

/**
 * Rounds that ended while the page was away have their seeds in the record. One whose table closed first has none.
 * @param {Room} room @param {Note[]} missed
 */
async function judgeFromRecord(room, missed) {
  const record = await (await room.respond("/record")).text();
  const lines = (record.match(/^\{"type":"(?:closed|result)".*/gm) ?? []).map((line) => JSON.parse(line));
  for (const note of missed) {
    const [closed, result] = lines.filter(({ table, round }) => table === note.table && round === note.round);
    if (result) judge(note, closed.draw?.seed ?? "", result.pocket);
    else if (!closed && !room.table(note.table)) forget(note);
  }
}
