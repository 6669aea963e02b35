/** A round in three taps: close, the number, confirm. The large button never moves, and is always the next call. */

/** @import { Seat } from "../../net/seat.js" */

import { countdown } from "../../cloth/countdown.js";
import { LAST_SPINS } from "../../constants.js";
import { money, sum } from "../../core/money.js";
import { plural, t } from "../../core/text.js";
import { tableTitle } from "../../core/wording.js";
import { button, commandButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { NumberPad } from "../../ui/number-pad.js";
import { framed, rendered } from "../../ui/render.js";
import { announce } from "../../ui/toast.js";
import { until } from "../attending.js";
import { choices } from "./choices.js";
import { owed } from "./owed.js";

/** @param {Seat} seat @param {() => Seat[]} layouts The seats at all the layouts of its wheel. */
export function round(seat, layouts) {
  const { room, house } = seat;
  const live = seat.table.pace === "live";
  // A board's pad stays through the pause after a number, so that the next one can be typed at once.
  const entering = () => live && (seat.table.phase === "closed" || Boolean(seat.table.board && !seat.table.halt));
  /** @param {"launch" | "close" | "result"} type */
  const kind = (type) => ({ type, table: seat.table.id });
  /** The number that has been confirmed but not yet accepted. It stays on the button, whatever is tapped meanwhile. */
  let sent = "";
  const pad = new NumberPad(house, seat.refresh);

  /** The words on the large button, its smaller line, and the command that it gives. @returns {{ call: string, note: string, command?: { type: "close" } | { type: "result", pocket: string } }} */
  function next() {
    const { call, table } = seat;
    if (table.halt) return { call, note: t(`dealer.${table.halt}`) };
    if (live && seat.open && !table.board)
      return {
        call: seat.phrase("close"),
        note: t(`dealer.close.${(layouts()[0] ?? seat).house.closes}`),
        command: { type: "close" },
      };
    if (!entering()) return { call, note: t(live ? `dealer.${table.phase}` : "dealer.automatic") };
    const pocket = sent || pad.picked?.pocket;
    if (!pocket)
      return {
        call,
        note: pad.digits
          ? t("dealer.no-such-pocket", { digits: pad.digits })
          : t(`dealer.enter.${house.marks_first ? "marks" : "calls"}-first.${house.marker}`),
      };
    const note = t(sent ? "dealer.sending" : "dealer.confirm", { pocket });
    return { call: seat.callFor(pocket), note, command: { type: "result", pocket } };
  }

  async function press() {
    const { command } = next();
    if (command?.type !== "result") return command && seat.deal(command);
    sent = command.pocket;
    seat.refresh();
    try {
      // The server takes a board's next number only when the pause after the last one is over.
      const pausing = () => room.table(seat.table.id)?.phase === "result";
      if (pausing()) await until(room, () => !pausing());
      await seat.deal(command);
      if (pad.picked?.pocket === sent) pad.pick("");
    } finally {
      sent = "";
      seat.refresh();
    }
  }

  const large = rendered(seat, () => {
    const { call, note, command } = next();
    const control = room.commands.control(kind(command?.type ?? "close"), Boolean(command));
    return button([h("b", { lang: seat.spoken }, call), " ", h("span", {}, note)], press, {
      class: "next-call",
      ...control,
    });
  });
  const ledger = rendered(
    seat,
    () => {
      const attributes = { class: "dealer-ledger", tabindex: 0, role: "group", "aria-label": t("dealer.owed") };
      return h(
        "div",
        { ...attributes, hidden: entering() },
        h("div", {}, choices(seat, layouts())),
        !seat.table.board && layouts().length === 1 && owed(seat),
        layouts().length > 1 &&
          layouts().map((each) => h("div", { class: "part" }, h("h3", {}, tableTitle(each.table.name)), owed(each))),
      );
    },
    () => [
      entering(),
      layouts().map(({ table, payouts }) => [table.name, table.result, payouts]),
      room.view.guests.map(({ label, choices }) => [label, choices]),
    ],
  );
  const status = rendered(seat, () => h("p", { class: "grow" }, statusOf(seat, layouts())));
  const launch = rendered(seat, () =>
    button(t("dealer.launch"), () => seat.deal({ type: "launch" }), {
      hidden: !live || !seat.open || seat.table.phase !== "betting",
      ...room.commands.control(kind("launch")),
    }),
  );
  const strip = framed(seat, h("div", { class: "dealer-bar" }, status, launch, countdown(seat)), () => ({
    hidden: entering(),
  }));
  framed(seat, pad.element, () => ({ hidden: !entering() }));
  // The focus follows a typed number, so that Enter confirms it.
  pad.listen(seat.signal, () => large.focus());
  seat.when(entering, (now) => now || pad.pick(""));
  seat.when(
    () => seat.call,
    (call) => announce(call, seat.spoken),
  );
  const lastSpins = rendered(seat, () => {
    const { game } = room.view;
    const due = game && !game.over && (game.ends_at || (seat.table.spins_left ?? LAST_SPINS + 1) > LAST_SPINS);
    const attributes = { hidden: !due || seat.table.phase === "closed" };
    return commandButton(
      room,
      t("game.last-spins"),
      { type: "last_spins" },
      { warning: t("game.last-spins-means"), attributes },
    );
  });
  return [ledger, lastSpins, strip, pad.element, large];
}

/** What was last called, and what lies on all the layouts. @param {Seat} seat @param {Seat[]} layouts */
function statusOf(seat, layouts) {
  if (!seat.open) return [];
  const { guests } = seat.room.view;
  const stakes = guests.map((guest) => layouts.flatMap((each) => each.here(guest.stakes)));
  const amount = money(sum(stakes.flat().map((stake) => stake.amount)));
  const players = stakes.filter((own) => own.length).length;
  const held = sum(
    guests.flatMap((guest) => layouts.flatMap((each) => each.here(guest.prison))).map((stake) => stake.amount),
  );
  const facts = [
    players && plural("dealer.staked", players, { amount }),
    held && t("outcome.prison", { amount: money(held) }),
  ];
  return [
    h("i", { lang: seat.spoken }, seat.call),
    h("span", { class: "hint" }, facts.filter(Boolean).join(" · ") || t("dealer.no-bets")),
  ];
}
