/** The form that starts a game: its length, its prizes, and who takes part. */

/** @import { Room } from "../../net/room.js" */
/** @import { Duplicates, GuestView, StartGame } from "../../protocol.js" */

import { plural, t } from "../../core/text.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { field, hint, openForm, select } from "../../ui/controls.js";
import { h, set } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { someNames } from "../naming.js";
import { present } from "../ranking.js";
import { lengthFields } from "./length.js";
import { prizesField } from "./prizes.js";

const RULES = /** @type {const} */ (["won", "held", "raffle"]);

/** @param {Room} room */
export async function openStart(room) {
  const { game } = room.view;
  const length = lengthFields({ minutes: 60, spins: 20, open: "" });
  const rule = select(
    RULES.map((each) => [each, t(`game.prize.${each}`)]),
    game?.prize,
  );
  const chips = amountInput(game?.chips_per_ticket ?? "100");
  const perTicket = field(t("game.per-ticket"), chips);
  const onchange = () => set(perTicket, { hidden: rule.value !== "raffle" });
  onchange();
  const [prizes, seats] = [prizesField(room), await seatList(room)];
  const named = room.view.settings.prizes.filter(Boolean).length;
  const keepExtras = h("input", { type: "checkbox", checked: true });
  const submit = () =>
    room.send({
      type: "start_game",
      ...length.chosen(),
      prize: /** @type {StartGame["prize"]} */ (rule.value),
      ...(perTicket.hidden ? {} : { chips_per_ticket: amountOf(chips) }),
      prizes: prizes.chosen(),
      keep_extras: keepExtras.checked,
      leave_out: seats.leftOut(),
    });
  const control = room.commands.control({ type: "start_game" });
  const sheet = openForm(
    { title: t("game.start"), action: t("game.start-now"), submit, control },
    length.fields,
    field(t("game.prize"), set(rule, { onchange })),
    perTicket,
    h(
      "details",
      { class: "more" },
      h("summary", {}, named ? plural("prizes.named", named) : t("prizes.name")),
      prizes.element,
    ),
    room.view.guests.some(({ extra }) => extra) && h("label", { class: "ticked" }, keepExtras, t("extra.keep")),
    seats.element,
    hint(t("game.start-means")),
  );
  sheet.signal.addEventListener("abort", seats.stop);
}

/** Every seat with a tick box, the likely duplicates first. It follows guests who join meanwhile. @param {Room} room */
async function seatList(room) {
  const leftOut = new Set(room.view.guests.filter(({ unplaced }) => unplaced === "left_out").map(({ id }) => id));
  /** @type {Duplicates} */
  let { groups } = await room.request("/duplicates");
  const stop = room.when(
    () => room.view.guests.length,
    async () => {
      ({ groups } = await room.request("/duplicates").catch(() => ({ groups })));
      room.emit("change");
    },
  );
  /** @param {GuestView} guest @param {GuestView[]} alike */
  const seat = ({ id, label }, alike) => {
    const onchange = () => {
      if (!leftOut.delete(id)) leftOut.add(id);
      room.emit("change");
    };
    const warning = alike.length > 0 && h("span", { class: "hint" }, t("seats.alike", { names: someNames(alike, 2) }));
    const box = h("input", { type: "checkbox", checked: !leftOut.has(id), onchange });
    return h(
      "label",
      { class: "ticked", "data-key": id },
      box,
      h("span", { class: "grow" }, h("bdi", {}, label), warning),
    );
  };
  const render = () => {
    const guests = present(room.view);
    const suspects = groups.map((ids) => guests.filter(({ id }) => ids.includes(id)));
    const marked = suspects.flatMap((group) =>
      group.map((guest) =>
        seat(
          guest,
          group.filter((each) => each !== guest),
        ),
      ),
    );
    const suspected = new Set(groups.flat());
    const others = guests.filter(({ id }) => !suspected.has(id)).map((guest) => seat(guest, []));
    return h(
      "fieldset",
      { class: "seats", hidden: !guests.length },
      h("legend", {}, plural("seats.count", guests.filter(({ id }) => !leftOut.has(id)).length)),
      h("div", {}, marked, others),
      hint(t("seats.hint")),
    );
  };
  return {
    element: rendered(room, render, () => [groups, [...leftOut], present(room.view).map(({ label }) => label)]),
    leftOut: () => present(room.view).flatMap(({ id }) => (leftOut.has(id) ? id : [])),
    stop,
  };
}
