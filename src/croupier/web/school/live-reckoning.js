/** The school's reckoning of a real payment, for the dealer of a live table. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Reckoned } from "./answers.js" */

import { clothLayout } from "../cloth/cloth.js";
import { money } from "../core/money.js";
import { t } from "../core/text.js";
import { request } from "../net/http.js";
import { fill, h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { Diagram, stacksOf } from "./diagram.js";
import { litLines } from "./explanation.js";

/**
 * What one guest won with one sort of chips. `chip`, `won` and the stakes are in cents.
 * @typedef {{ text: string, stakes: Record<string, number>, chip: number, colour: string, won: number }} Payment
 */

/** @param {Seat} seat @param {string} pocket @param {string} guest Their name. @param {Payment[]} payments */
export async function openReckoning(seat, pocket, guest, payments) {
  const { room, house, table } = seat;
  /** @type {Reckoned[]} */
  const reckonings = await Promise.all(
    payments.map(({ stakes, chip }) =>
      request(`/web/school/rooms/${room.id}/reckoning`, {
        token: room.token,
        body: { table: table.id, pocket, stakes, chip },
      }),
    ),
  );
  const { body, signal } = openSheet({ title: t("school.live.title", { guest, pocket }) });
  const parts = payments.map(({ text, stakes, chip, colour, won }, nth) => {
    const diagram = new Diagram({ house, layout: clothLayout(seat) });
    const stacks = stacksOf(stakes, colour);
    diagram.show({ stacks, chip, pocket, close: stacks.every(({ position }) => /^\d/.test(position)) });
    return h(
      "div",
      { class: "part live-reckoning" },
      h("div", { class: "baize" }, diagram.element),
      litLines(reckonings[nth].steps, (names) => diagram.light(names), signal),
      chip !== 100 && h("p", {}, t("school.live.total", { chips: won / chip, value: money(chip), won: money(won) })),
      h("p", { class: "gain" }, text),
    );
  });
  fill(body, parts);
}
