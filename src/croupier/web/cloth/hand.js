/** What a player's hand does with chips. Each shows at once, and is undone with its reason if it is refused. */

/** @import { Answer, CallBetView, HouseView } from "../protocol.js" */
/** @import { Seat } from "../player/seat.js" */

import { cents, money, plain } from "../core/money.js";
import { t } from "../core/text.js";
import { announce, toast } from "../core/toast.js";
import { betName, refusalText, slipText } from "../core/wording.js";
import { sound } from "../sound/sound.js";

/** @param {HouseView} house @param {string} kind */
export function limitOf(house, kind) {
  return /** @type {HouseView["limits"][number]} */ (house.limits.find((limit) => limit.kind === kind));
}

/**
 * What a press on a position puts down: one chip, or as many as reach its minimum.
 * @param {Seat} seat @param {{ name: string, kind: string }} position
 */
export function pressWorth(seat, { name, kind }) {
  const { value } = seat.chip;
  const short = cents(limitOf(seat.house, kind).minimum) - seat.stakeOn(name);
  return value * Math.max(Math.ceil(short / value), 1);
}

/** @param {Seat} seat @param {{ name: string, kind: string }} position */
export function place(seat, position) {
  const amount = pressWorth(seat, position);
  return heard(seat, seat.bet(`${plain(amount)} on ${position.name}`, { [position.name]: amount }), (answer) =>
    announce(slipText(answer.slip ?? "")),
  );
}

/** A call bet in the chip that is in the hand. It is repeated back. @param {Seat} seat @param {Pick<CallBetView, "name" | "parts">} call */
export function placeCall(seat, { name, parts }) {
  const { value } = seat.chip;
  const amounts = Object.fromEntries(Object.entries(parts).map(([position, chips]) => [position, chips * value]));
  return heard(seat, seat.bet(`${plain(value)} each on ${name}`, amounts), (answer) => repeatBack(seat, answer));
}

/** A bet that the dealer places for a guest is repeated on every screen already. @param {Seat} seat @param {Answer} answer */
export function repeatBack(seat, { slip }) {
  if (slip && seat.room.view.you.role === "guest") toast(slipText(slip));
}

/** @param {Seat} seat @param {string} position */
export function takeBack(seat, position) {
  const said = t("bet.taken-back", { amount: money(seat.stakeOn(position)), bet: betName(position) });
  return heard(seat, seat.send("take_back", { position }, emptied(seat, position)), () => announce(said));
}

/** @param {Seat} seat @param {string} position @param {string} to */
export function move(seat, position, to) {
  const arriving = seat.stakes
    .filter((stake) => stake.position === position)
    .map(({ chips, amount }) => ({ position: to, chips, amount: plain(seat.stakeOn(to, chips) + cents(amount)) }));
  const sent = seat.send("move", { position, to }, [...emptied(seat, position), ...arriving]);
  return heard(seat, sent, () => announce(t("bet.moved", { bet: betName(to) })));
}

/** @param {Seat} seat @param {string} position */
function emptied(seat, position) {
  return seat.stakes.filter((stake) => stake.position === position).map((stake) => ({ ...stake, amount: "0" }));
}

/**
 * Chips are heard going down, and a refusal is heard and shown.
 * @param {Seat} seat @param {Promise<Answer>} sent @param {(answer: Answer) => void} accepted
 */
export function heard(seat, sent, accepted, { typed = false } = {}) {
  if (seat.open) sound.chip();
  return sent.then(accepted, (error) => {
    sound.refuse();
    toast(refusalText(error, { typed }), { refusal: true });
  });
}
