/** The houses at which a system can be followed beside a real wheel: the server's, and those that a host has made. */

/** @import { HouseDraft, Houses, HouseView } from "../protocol.js" */
/** @import { KnownRoom } from "../core/storage.js" */

import { firstRole, knownRooms } from "../core/storage.js";
import { houseTitle } from "../core/wording.js";
import { houseOf } from "../lab/links.js";
import { lookUp } from "../lab/requests.js";
import { Refusal, request } from "../net/http.js";
import { look } from "../ui/solo.js";

/** So many of the rooms that this browser last visited are searched for their own houses. */
const ROOMS = 5;

/** A house's name, or the keys of its file. @typedef {string | object} House */

/** @param {House} house @returns {Promise<HouseView>} */
export async function viewOf(house) {
  if (typeof house === "string") return lookUp(`house?${new URLSearchParams({ name: house })}`);
  return (await lookUp("house", house)).house;
}

/** @param {string} wheel @returns {Promise<{ title: string, house: House }[]>} */
export async function housesWith(wheel) {
  /** @type {[Houses, HouseDraft[][]]} */
  const [{ houses }, made] = await Promise.all([
    request("/api/houses"),
    Promise.all(knownRooms().slice(0, ROOMS).map(madeIn)),
  ]);
  const distinct = new Map(made.flat().map((draft) => [draft.file, draft]));
  return [
    ...houses.filter((each) => each.wheel === wheel).map((each) => ({ title: houseTitle(each), house: each.name })),
    ...[...distinct.values()]
      .filter(({ house }) => house.wheel === wheel)
      .map(({ house, rules }) => ({ title: house.title, house: rules })),
  ];
}

/** The host's own houses at a room's tables. A room that cannot be read has none. @param {KnownRoom} known */
async function madeIn({ room, tokens }) {
  try {
    const token = tokens[firstRole(tokens)];
    const tables = (token && (await look(room, token))?.tables) || [];
    const houses = await Promise.all(tables.map(({ id }) => houseOf(new URLSearchParams({ room, table: id }))));
    return houses.flatMap((house) => (house && typeof house === "object" ? house : []));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [];
  }
}
