/** The guest list. The server reads what is pasted or chosen, and the host sees the result before anybody is added. */

/** @import { Room } from "../../net/room.js" */
/** @import { GuestListView } from "../../protocol.js" */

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

/** @param {Room} room @param {Blob} list @param {() => void} [added] */
async function openPreview(room, list, added) {
  /** @type {GuestListView} */
  const { guests, known, mistakes, notes } = await room.request("/guest-list", list);
  const count = guests.length;
  const table = guestTable(guests);
  const submit = async () => {
    // A batch leaves `guests` once it is accepted, so a second press after a failure adds nobody twice.
    while (guests.length) {
      const batch = guests.slice(0, BATCH).map(({ name, team, extra }) => ({ name, team, extra }));
      await room.send({ type: "list_guests", guests: batch });
      guests.splice(0, BATCH);
    }
    added?.();
    sheet.close();
  };
  const faults = mistakes.map(({ row, said }) => h("li", {}, t("list.mistake", { row, problem: remarkText(said) })));
  const control = room.commands.control({ type: "list_guests" });
  const sheet = openSheet(
    { title: t("list.preview") },
    faults.length > 0 &&
      h("div", { class: "fault", role: "alert" }, t("list.correct"), h("ul", { class: "news" }, faults)),
    notes.map((note) => hint(remarkText(note))),
    known.length > 0 && hint(plural("list.known", known.length)),
    count > 0 && table,
    !faults.length &&
      (count ? form({ action: plural("list.add", count), submit, control }) : hint(t("list.nothing-new"))),
  );
}

/** @param {GuestListView["guests"]} guests */
function guestTable(guests) {
  const head = columns([t("list.row"), t("party.column.guest"), t("party.column.team")], [t("party.column.extra")]);
  const rows = guests.map(({ row, name, team, extra }) =>
    h(
      "tr",
      {},
      h("td", {}, row),
      h("th", { scope: "row" }, h("bdi", {}, name)),
      h("td", {}, h("bdi", {}, team)),
      h("td", { class: "figure" }, cents(extra) ? money(extra) : ""),
    ),
  );
  const scroller = { class: "list-preview", tabindex: 0, role: "group", "aria-label": t("list.title") };
  return h("div", scroller, h("table", { class: "ledger" }, head, h("tbody", {}, rows)));
}
