/** Opening a room for a party, and choosing a table's house and pace. */

/** @import { Houses, OpenedRoom, TableView } from "../../protocol.js" */

import { percent } from "../../core/money.js";
import { addressOf, go } from "../../core/route.js";
import { keepToken } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { houseTitle, wheelName, zeroRule } from "../../core/wording.js";
import { newId, request } from "../../net/http.js";
import { field, hint, openForm, select } from "../../ui/controls.js";
import { h, write } from "../../ui/dom.js";
import { paceOf } from "../naming.js";

export const PACES = ["timed", "live", "on-demand"];

export async function openNewParty() {
  /** @type {Houses} */
  const { houses, key_needed } = await request("/api/houses");
  const game = gameFields(houses);
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const id = newId();
  const submit = async () => {
    // Asking again for the same after a lost answer makes no second room.
    const body = {
      id: id + Object.values(game.chosen()).join(),
      ...game.chosen(),
      invite: true,
      key: key_needed ? key.value : null,
    };
    /** @type {OpenedRoom} */
    const { room, token } = await request("/api/rooms", { body });
    keepToken(room, "host", token);
    go(addressOf(room, "host"));
  };
  openForm(
    { title: t("front.host"), action: t("host.open-room"), submit },
    game.fields,
    key_needed && field(t("host.key"), key),
  );
}

/**
 * The fields for a house and a pace, each with a line that explains what is chosen.
 * @param {Houses["houses"]} houses
 * @param {TableView} [table] Whose house and pace are offered first.
 */
export function gameFields(houses, table) {
  const house = select(
    houses.map((each) => [each.name, houseTitle(each)]),
    table?.house,
  );
  const pace = select(
    [...PACES, "board"].map((each) => [each, t(`pace.${each}`)]),
    table && paceOf(table),
  );
  const [aboutHouse, aboutPace] = [hint(), hint()];
  const explain = () => {
    const chosen = houses[house.selectedIndex];
    const edge = t("host.edge", { edge: percent(chosen.house_edge) });
    write(aboutHouse, [wheelName(chosen.wheel), t(`host.chips.${chosen.chips}`), zeroRule(chosen), edge].join(" · "));
    write(aboutPace, t(`host.pace.${pace.value}`));
  };
  for (const each of [house, pace]) each.addEventListener("change", explain);
  explain();
  return {
    fields: [
      h("div", {}, field(t("host.house"), house), aboutHouse),
      h("div", {}, field(t("host.pace"), pace), aboutPace),
    ],
    chosen: () => ({
      house: house.value,
      pace: /** @type {TableView["pace"]} */ (pace.value.replace("board", "live")),
      board: pace.value === "board",
    }),
  };
}
