/** The dealer's screen: the calls on one side, and the cloth for oral bets on the other. A phone shows one at a time. */

/** @import { Room } from "../../net/room.js" */
/** @import { Seat } from "../../net/seat.js" */

import { numberBadge } from "../../cloth/numbers.js";
import { withLucky } from "../../cloth/seated.js";
import { addressOf, go } from "../../core/route.js";
import { t } from "../../core/text.js";
import { stayAwake } from "../../ui/awake.js";
import { button, row } from "../../ui/controls.js";
import { fill, h, set, svg } from "../../ui/dom.js";
import { icon, roundButton } from "../../ui/icons.js";
import { isGeneral, tellRoom } from "../../ui/news.js";
import { rendered } from "../../ui/render.js";
import { closeSheets } from "../../ui/sheet.js";
import { keepSetting, setting } from "../address.js";
import { attend, tablePicker, wheelSeats } from "../attending.js";
import { tableName } from "../naming.js";
import { historyButton } from "../record.js";
import { printButton, standingsTable } from "../standings.js";
import { mishaps } from "./mishaps.js";
import { oralBets } from "./oral.js";
import { round } from "./round.js";

/**
 * @param {HTMLElement} root
 * @param {Room} room
 */
export function showDealer(root, room) {
  document.documentElement.className = "dealing";
  stayAwake(room.signal);
  tellRoom(room, (notice) => isGeneral(notice) && (!notice.table || notice.table === setting("table")));
  /** @type {Seat | null} */
  let before = null;
  /** @param {Seat | null} seat */
  const show = (seat) => {
    // A dealer who picks a guest at another layout is taken there, with that guest still picked.
    const followed = seat && before?.table.wheel === seat.table.wheel && before.guest?.table === seat.table.id;
    if (followed) seat.guestId = before?.guestId ?? null;
    before = seat;
    closeSheets();
    fill(root, seat ? atTable(seat) : idle(room));
  };
  attend(room, show, { dealing: true });
}

/** @param {Seat} seat */
function atTable(seat) {
  /** @param {"calls" | "bets"} side */
  const flipTo = (side) => () => {
    screen.dataset.side = side;
    (side === "bets" ? toCalls : toBets).focus();
  };
  const toBets = button(t("dealer.oral"), flipTo("bets"), {
    class: "button one-side",
    hidden: Boolean(seat.table.board),
  });
  const toCalls = roundButton("back", t("dealer.to-calls"), flipTo("calls"));
  toCalls.classList.add("one-side");
  const [layouts, luck] = [wheelSeats(seat), h("div", { style: { display: "contents" } })];
  withLucky(seat, (lucky) => lucky.onDealersScreen(seat, luck, layouts), layouts);
  const calls = h(
    "section",
    { class: "dealer-calls", "aria-label": t("dealer.calls") },
    h("h2", { class: "unseen" }, t("dealer.calls")),
    h(
      "div",
      { class: "dealer-bar" },
      toDesk(seat.room),
      tablePicker(seat, { height: 2.4 }),
      roundNumber(seat),
      set(fill(historyButton(seat.room), icon("limits")), {
        class: "round",
        "aria-label": t("history.room"),
        title: t("history.room"),
      }),
    ),
    rendered(seat, () => h("div", { class: "dealer-facts" }, facts(seat))),
    luck,
    round(seat, layouts),
    h("div", { class: "dealer-bar" }, mishaps(seat), toBets),
  );
  const screen = h(
    "div",
    { class: "dealer baize", "data-side": seat.guest ? "bets" : "calls", "data-table": seat.table.id },
    h("h1", { class: "unseen" }, t("dealer.title")),
    calls,
    !seat.table.board && oralBets(seat, toCalls),
  );
  return screen;
}

/** @param {Seat} seat */
function roundNumber(seat) {
  return rendered(seat, () => h("span", { class: "caption" }, t("party.round", { round: seat.table.round })));
}

/** What the dealer needs for this throw. @param {Seat} seat */
function facts({ table, house }) {
  const last = table.tally.at(-1);
  const arrow = svg(
    "svg",
    { class: `icon rotor-arrow ${table.direction}`, viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: "M20 12a8 8 0 11-3-6.2M17.6 2v4.4h-4.4" }),
  );
  return [
    arrow,
    h(
      "div",
      { class: "grow" },
      h("div", {}, t(`dealer.rotor.${table.direction}`)),
      h("div", { class: "hint" }, house.fewest_laps ? t("dealer.laps", { laps: house.fewest_laps }) : t("dealer.ball")),
    ),
    last && h("span", { class: "caption" }, t("dealer.last")),
    last && numberBadge(house, last),
  ];
}

/** @param {Room} room */
function toDesk(room) {
  const back = () => go(addressOf(room.id, "host"));
  return room.view.you.role === "host" && roundButton("back", t("host.desk"), back);
}

/** @param {Room} room */
function idle(room) {
  /** @param {string} table */
  const dealAt = (table) => {
    keepSetting("table", table);
    room.emit("change");
  };
  return h(
    "div",
    { class: "hall narrow baize" },
    rendered(room, () => {
      const { settings, tables } = room.view;
      const title = t(settings.ended ? "party.ended" : tables.length ? "dealer.table-closed" : "party.no-tables");
      const others = tables.map((table) =>
        h(
          "li",
          {},
          tableName(room.view, table),
          button(t("host.deal"), () => dealAt(table.id)),
        ),
      );
      return h(
        "div",
        {},
        row(toDesk(room), h("h1", {}, title)),
        others.length > 0 && h("ul", { class: "items card" }, others),
      );
    }),
    h(
      "section",
      { class: "card" },
      rendered(room, () => h("div", {}, standingsTable(room.view))),
      row(printButton(room), historyButton(room)),
    ),
  );
}
