/** "Play this at a table": takes the system that was tested, with its terms, to a table of the same house. */

/** @import { Experiment } from "../lab/experiment.js" */
/** @import { Choice } from "./session.js" */

import { cents, plain } from "../core/money.js";
import { addressOf, go } from "../core/route.js";
import { recall, tokensOf } from "../core/storage.js";
import { t } from "../core/text.js";
import { newId, request } from "../net/http.js";
import { field, openForm, select } from "../ui/controls.js";
import { look, openOwnRoom } from "../ui/solo.js";
import { keepForRoom, keptForRoom } from "./kept.js";
import { prepare } from "./session.js";

/** The lab's bankroll when none is given. */
const USUAL_BANKROLL = "100";

/** @param {Experiment} experiment */
export async function playAtTable(experiment) {
  await prepare();
  if (experiment.systems.length === 1) return goToTable(experiment, 0);
  const menu = select(experiment.titles.map((title, nth) => [String(nth), title]));
  const submit = () => goToTable(experiment, menu.selectedIndex);
  openForm({ title: t("lab.play-at-table"), action: t("follow.to-table"), submit }, field(t("follow.system"), menu));
}

/** @param {Experiment} experiment @param {number} nth */
async function goToTable(experiment, nth) {
  const { systems, terms } = experiment.question("follow");
  // The lab raises a single bet to the house's minimum, as the table's form does when it is given no unit.
  const takesBet = experiment.catalogue.systems.some(({ name, takes_bet }) => takes_bet && name === systems[nth]);
  // For any other system the lab may have raised the unit, so the one that it played is passed on.
  const played = !takesBet && { unit: String(experiment.run.answer?.unit ?? experiment.terms.unit ?? 1) };
  const offered = /** @type {Choice} */ ({
    system: systems[nth],
    title: experiment.titles[nth],
    terms: { bankroll: USUAL_BANKROLL, ...terms, ...played },
  });
  const room = (await roomOfOrigin(experiment)) ?? (await newRoom(experiment, cents(offered.terms.bankroll)));
  keepForRoom(room, { ...keptForRoom(room), offered });
  go(addressOf(room));
}

/** The room whose table led to the lab, if the guest still sits there and the house is still the one tested. @param {Experiment} experiment */
async function roomOfOrigin(experiment) {
  const address = new URLSearchParams(location.hash.slice(1));
  const room = address.get("room") ?? "";
  const { guest } = tokensOf(room);
  const view = guest ? await look(room, guest) : null;
  const key = view?.guests.find(({ id }) => id === view.you.guest)?.table;
  const table = view?.tables.find(({ id }) => id === key && id === address.get("table"));
  return table && (experiment.ownHouse || table.house === experiment.house) ? room : null;
}

/** A room of the player's own, with the house that was tested and a purse that holds the bankroll. @param {Experiment} experiment @param {number} bankroll */
function newRoom({ ownHouse, house }, bankroll) {
  return openOwnRoom(ownHouse ? undefined : house, recall("key", "") || undefined, async ({ room, table, token }) => {
    const path = `/api/rooms/${room}`;
    /** @param {object} command */
    const give = (command) => request(`${path}/commands`, { token, body: { id: newId(), ...command } });
    const { settings } = await request(path, { token });
    if (bankroll > cents(settings.opening_purse)) await give({ type: "set_room", opening_purse: plain(bankroll) });
    if (ownHouse)
      await give({
        type: "open_table",
        house: ownHouse.house.name,
        rules: ownHouse.rules,
        pace: "on-demand",
        replaces: table,
      });
  });
}
