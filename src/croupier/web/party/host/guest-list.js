/** The guest list. The server reads what is pasted or chosen, and the host sees the result before anybody is added. */

/** @import { Room } from "../../net/room.js" */
/** @import { GuestListView, ListGuests, ListRow } from "../../protocol.js" */

import { cents, money } from "../../core/money.js";
import { remarkText } from "../../core/remarks.js";
import { plural, t } from "../../core/text.js";
import { button, columns, commandButton, field, form, hint, row } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { openSheet } from "../../ui/sheet.js";
import { complain } from "../../ui/toast.js";
import { present } from "../ranking.js";
import { openCards } from "./cards.js";

/** So many guests fit in one command, however long their names. */
const BATCH = 150;

/** @param {Room} room */
export function openGuestList(room) {
  const pasted = h("textarea", { rows: 6, dir: "auto", required: true, placeholder: t("list.example") });
  const readFile = async () => {
    const [file] = picker.files ?? [];
    if (file) await openPreview(room, file).catch(complain);
    // The same file can then be chosen again, once it has been corrected.
    picker.value = "";
  };
  const picker = h("input", { type: "file", hidden: true, onchange: readFile });
  const readPasted = () =>
    openPreview(room, new Blob([pasted.value]), () => {
      pasted.value = "";
    });
  openSheet(
    { title: t("list.title") },
    rendered(room, () => h("div", {}, listed(room))),
    form(
      { action: t("list.read"), submit: readPasted },
      hint(t("list.how")),
      button(t("list.choose"), () => picker.click()),
      field(t("list.paste"), pasted),
    ),
    picker,
  );
}

/** What there is to do once there is a list. @param {Room} room */
function listed(room) {
  const guests = present(room.view).filter(({ card }) => card);
  if (!guests.length) return null;
  const { locked } = room.view.settings;
  const arrived = guests.filter(({ card }) => card === "claimed").length;
  const attributes = { "data-key": "lock", "aria-pressed": locked };
  return h(
    "div",
    { class: "listed" },
    h("p", { role: "status" }, plural("list.status", guests.length, { arrived })),
    row(
      button(t("cards.title"), () => openCards(room), { class: "button primary" }),
      commandButton(room, t("list.close-door"), { type: "set_room", locked: !locked }, { attributes }),
    ),
    hint(t(locked ? "list.door-closed" : "list.door-open")),
  );
}

/**
 * Show what a list would add and what it would change. Each has its own button, since a longer list need not undo what
 * was changed on the desk.
 * @param {Room} room
 * @param {Blob} list
 * @param {() => void} [taken] Called once nothing is left to do.
 */
async function openPreview(room, list, taken) {
  /** @type {GuestListView} */
  const { guests, known, changed, mistakes, notes } = await room.request("/guest-list", list);
  const control = room.commands.control({ type: "list_guests" });
  /**
   * @template {ListRow} Row
   * @param {Row[]} rows
   * @param {string} action
   * @param {(batch: Row[]) => Omit<ListGuests, "type" | "id">} order
   */
  const offer = (rows, action, order) => {
    const submit = async () => {
      // A batch leaves `rows` once it is accepted, so a second press after a failure adds nobody twice.
      while (rows.length) {
        await room.send({ type: "list_guests", ...order(rows.slice(0, BATCH)) });
        rows.splice(0, BATCH);
      }
      element.remove();
      if (guests.length || changed.length) return;
      taken?.();
      sheet.close();
    };
    const element = h("div", {}, guestTable(room, rows));
    if (!mistakes.length) element.append(form({ action, submit, control }));
    return rows.length > 0 && element;
  };
  const faults = mistakes.map(({ row, said }) => h("li", {}, t("list.mistake", { row, problem: remarkText(said) })));
  const sheet = openSheet(
    { title: t("list.preview") },
    faults.length > 0 &&
      h("div", { class: "fault", role: "alert" }, t("list.correct"), h("ul", { class: "news" }, faults)),
    notes.map((note) => hint(remarkText(note))),
    known.length > 0 && hint(plural("list.known", known.length)),
    offer(changed, plural("list.change", changed.length), (batch) => ({
      guests: [],
      changes: batch.map(({ guest, team, extra }) => ({ guest, team, extra })),
    })),
    offer(guests, plural("list.add", guests.length), (batch) => ({
      guests: batch.map(({ name, team, extra }) => ({ name, team, extra })),
    })),
    !faults.length && !guests.length && !changed.length && hint(t("list.nothing-new")),
  );
}

/** Rows of the list. One that changes a guest shows what they have now too. @param {Room} room @param {(ListRow & { guest?: string })[]} list */
function guestTable(room, list) {
  const head = columns([t("list.row"), t("party.column.guest"), t("party.column.team")], [t("party.column.extra")]);
  const guests = new Map(room.view.guests.map((guest) => [guest.id, guest]));
  /** @param {{ team?: string | null, extra?: string }} entry */
  const texts = ({ team, extra = "0" }) => [team ?? "", cents(extra) ? money(extra) : ""];
  const rows = list.map((entry) => {
    const before = texts(guests.get(entry.guest ?? "") ?? entry);
    const [team, extra] = texts(entry).map((text, nth) =>
      text === before[nth] ? h("bdi", {}, text) : [h("bdi", {}, before[nth] || "–"), " → ", h("bdi", {}, text || "–")],
    );
    return h(
      "tr",
      {},
      h("td", {}, entry.row),
      h("th", { scope: "row" }, h("bdi", {}, entry.name)),
      h("td", {}, team),
      h("td", { class: "figure" }, extra),
    );
  });
  const scroller = { class: "list-preview", tabindex: 0, role: "group", "aria-label": t("list.title") };
  return h("div", scroller, h("table", { class: "ledger" }, head, h("tbody", {}, rows)));
}
