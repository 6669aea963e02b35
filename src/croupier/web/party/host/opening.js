/** Opening a room for a party, and choosing a table's house and pace. */

/** @import { Houses, HouseSummary, OpenedRoom, TableView } from "../../protocol.js" */

import { percent } from "../../core/money.js";
import { addressOf, go } from "../../core/route.js";
import { keepToken } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { houseTitle, wheelName, zeroRule } from "../../core/wording.js";
import { newId, request } from "../../net/http.js";
import { field, hint, openForm, select } from "../../ui/controls.js";
import { h, write } from "../../ui/dom.js";
import { paceOf } from "../naming.js";

const PACES = ["timed", "live", "on-demand", "board"];
/** Guests at this house never have to choose between half and prison against a clock. */
const PARTY_HOUSE = "european";

export async function openNewParty() {
  /** @type {Houses} */
  const { houses, key_needed } = await request("/api/houses");
  const [house, pace] = [houseField(houses), paceField()];
  const chosen = () => ({ house: house.list.value, ...pace.chosen() });
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const id = newId();
  const submit = async () => {
    // Asking again for the same after a lost answer makes no second room.
    const body = {
      id: id + Object.values(chosen()).join(),
      ...chosen(),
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
    house.element,
    pace.element,
    key_needed && field(t("host.key"), key),
  );
}

/**
 * A list of houses, over a line that describes the chosen one.
 * @param {HouseSummary[]} houses The server's default comes first.
 * @param {HouseSummary} [present] A table's own house. It is offered first, with "" as its value.
 */
export function houseField(houses, present) {
  /** @type {[string, string][]} */
  const options = houses.map((each) => [each.name, houseTitle(each)]);
  if (present) options.unshift(["", t("host.same-house")]);
  // A default that the operator chose with `serve --house` is respected.
  const first = houses[0]?.name === "french" ? PARTY_HOUSE : houses[0]?.name;
  const list = select(options, present ? "" : first);
  const about = hint();
  const describe = () => {
    const house = houses.find(({ name }) => name === list.value) ?? present ?? houses[0];
    const edge = t("host.edge", { edge: percent(house.house_edge) });
    write(about, [wheelName(house.wheel), t(`host.chips.${house.chips}`), zeroRule(house), edge].join(" · "));
  };
  list.addEventListener("change", describe);
  describe();
  return { list, element: h("div", {}, field(t("host.house"), list), about) };
}

/** A list of paces, over a line that describes the chosen one. @param {TableView} [table] Its pace is offered first. */
export function paceField(table) {
  const list = select(
    PACES.map((each) => [each, t(`pace.${each}`)]),
    table && paceOf(table),
  );
  const about = hint();
  const describe = () => write(about, t(`host.pace.${list.value}`));
  list.addEventListener("change", describe);
  describe();
  return {
    element: h("div", {}, field(t("host.pace"), list), about),
    chosen: () => ({
      pace: /** @type {TableView["pace"]} */ (list.value.replace("board", "live")),
      board: list.value === "board",
    }),
  };
}
