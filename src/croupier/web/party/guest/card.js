/** What happens when somebody scans a printed card: it claims a listed guest's seat, or joins a team. */

/** @import { Door, Joined, RoomView } from "../../protocol.js" */

import { addressOf, go } from "../../core/route.js";
import { tokensOf } from "../../core/storage.js";
import { t } from "../../core/text.js";
import { newId, Refusal, request } from "../../net/http.js";
import { button, form } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { complain, toast } from "../../ui/toast.js";
import { showDoor, showJoin, takeSeat } from "./join.js";

/** @param {HTMLElement} root @param {string} room @param {string} card */
export async function showCard(root, room, card) {
  const path = `/api/rooms/${encodeURIComponent(room)}`;
  const held = await heldSeat(path, tokensOf(room).guest);
  const toOwnSeat = () => go(addressOf(room), { replace: true });
  /** @type {Door | Refusal} */
  const door = await request(`${path}/door`, { body: { card } }).catch((refusal) => refusal);

  if (door instanceof Refusal || !door.guest) {
    if (!held) return door instanceof Refusal ? Promise.reject(door) : showJoin(root, room, null, card);
    // Guests scan their own used card to get back to the table. A team's card works for them behind a locked door too.
    if (!(door instanceof Refusal && door.code === "card_used")) {
      const body = { id: newId(), type: "join_team", card };
      await request(`${path}/commands`, { token: held.token, body }).then(() => toast(t("teams.joined")), complain);
    }
    return toOwnSeat();
  }

  // The seat is claimed by a press, so that a scanner's preview of the page does not use the card up.
  const id = newId();
  const submit = async () => {
    /** @type {Joined} */
    const { token } = await request(`${path}/guests`, { body: { id, card } });
    takeSeat(room, token);
  };
  const questions = form(
    { action: t("join.action"), submit },
    h("p", {}, t("join.yours", { name: door.guest })),
    held && [h("p", { class: "fault" }, t("join.held", { name: held.name })), button(t("host.to-seat"), toOwnSeat)],
  );
  showDoor(root, door.name, questions);
}

/** The seat that this browser already has in the room, if its link still works. @param {string} path @param {string} [token] */
async function heldSeat(path, token) {
  if (!token) return null;
  try {
    /** @type {RoomView} */
    const { you, guests } = await request(path, { token });
    return { token, name: guests.find(({ id }) => id === you.guest)?.label ?? "" };
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return null;
    throw error;
  }
}
