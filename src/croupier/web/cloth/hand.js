/** What a player's hand does with chips. Each shows at once, and is undone with its reason if it is refused. */

/** @import { Answer, CallBetView, HouseView, RestingCallView } from "../protocol.js" */
/** @import { Chip, Seat } from "../net/seat.js" */
/** @import { Holding } from "./betting.js" */

import { cents, money, plain, sum } from "../core/money.js";
import { refusalText } from "../core/remarks.js";
import { t } from "../core/text.js";
import { betName, briefSlip, slipText } from "../core/wording.js";
import { sound } from "../sound/sound.js";
import { announce, isQuiet, toast, withdraw } from "../ui/toast.js";
import { colourLook, valueLook } from "./chip.js";

/** @param {HouseView} house @param {string} kind */
export function limitOf(house, kind) {
  return /** @type {HouseView["limits"][number]} */ (house.limits.find((limit) => limit.kind === kind));
}

/** @param {Seat} seat @returns {Holding} */
export function holdingOf(seat) {
  const { chip, rack, house, open } = seat;
  const look = chip.chips === "colour" && rack ? colourLook(rack.colour) : valueLook(house, chip.value);
  /** @type {Holding["stakes"]} */
  const stakes = {};
  for (const { position, amount } of seat.stakes) stakes[position] = (stakes[position] ?? 0) + cents(amount);
  return { open, chip: { value: chip.value, look }, stakes };
}

/**
 * What a press on a position puts down: one chip, or as many as reach its minimum.
 * @param {HouseView} house @param {Holding} holding @param {{ name: string, kind: string }} position
 */
export function pressWorth(house, { chip, stakes }, { name, kind }) {
  const short = cents(limitOf(house, kind).minimum) - (stakes[name] ?? 0);
  return chip.value * Math.max(Math.ceil(short / chip.value), 1);
}

/** @param {Seat} seat @param {{ name: string, kind: string, call?: CallBetView }} position */
export async function place(seat, position) {
  const amount = pressWorth(seat.house, holdingOf(seat), position);
  if (position.call) return placeCall(seat, position.call, amount);
  const answer = await answered(seat, seat.bet(`${plain(amount)} on ${position.name}`, { [position.name]: amount }));
  if (answer?.slip) announce(slipText(answer.slip));
}

/** @param {Seat} seat @param {Parameters<Seat["bet"]>} bet */
export async function placeSlip(seat, ...bet) {
  repeatBack(seat, await answered(seat, seat.bet(...bet)));
}

/** A call bet in the chip that is in the hand. @param {Seat} seat @param {CallBetView} call */
export function placeCall(seat, { name, parts, family }, value = seat.chip.value) {
  const amounts = Object.fromEntries(Object.entries(parts).map(([position, chips]) => [position, chips * value]));
  const resting = family === "series" || family === "neighbours" ? { name, parts, chip: value } : undefined;
  return placeSlip(seat, `${plain(value)} each on ${name}`, amounts, resting);
}

/** @param {Seat} seat @param {string} slip @param {() => void} accepted Called before the bet is repeated back. */
export async function placeTyped(seat, slip, accepted) {
  const answer = await answered(seat, seat.bet(slip), { typed: true });
  if (answer) accepted();
  repeatBack(seat, answer);
}

/** @param {Seat} seat @param {"undo" | "clear" | "double" | "rebet"} edit */
export async function editStakes(seat, edit) {
  /** @param {number} times */
  const all = (times) => seat.stakes.map((stake) => ({ ...stake, amount: plain(times * cents(stake.amount)) }));
  const expected = { double: all(2), clear: all(0), undo: [], rebet: [] }[edit];
  const answer = await answered(seat, seat.send({ type: edit }, expected));
  if (answer) announce(t("meter.said", { amount: money(seat.staked) }));
  return answer;
}

/** Take back the stack on a position. @param {Seat} seat @param {string} position */
export async function takeBack(seat, position) {
  const amount = visibleOn(seat, position);
  const { left } = lifted(seat, position, amount);
  const sent = seat.send({ type: "take_back", position, ...partly(seat, position, amount) }, left);
  if (await answered(seat, sent)) announce(t("bet.taken-back", { amount: money(amount), bet: betName(position) }));
}

/** Take back a call bet that rests on the racetrack. @param {Seat} seat @param {RestingCallView} call */
export async function takeBackCall(seat, { name, chip, parts }) {
  const amount = money(cents(chip) * sum(Object.values(parts)));
  const sent = seat.send({ type: "take_back", position: name });
  if (await answered(seat, sent)) announce(t("bet.taken-back", { amount, bet: betName(name) }));
}

/** @param {Seat} seat @param {string} position @param {string} to */
export async function move(seat, position, to) {
  const amount = visibleOn(seat, position);
  const { taken, left } = lifted(seat, position, amount);
  const arriving = taken.map(({ chips, worth }) => ({
    position: to,
    chips,
    amount: plain(seat.stakeOn(to, chips) + worth),
  }));
  const sent = seat.send({ type: "move", position, to, ...partly(seat, position, amount) }, [...left, ...arriving]);
  if (await answered(seat, sent)) announce(t("bet.moved", { bet: betName(to) }));
}

/**
 * The cents that a hand picks up from a position: the stack that is seen there, without the chips of call bets, which
 * rest on the racetrack. Where only those are staked, it picks them up.
 * @param {Seat} seat @param {string} position
 */
function visibleOn(seat, position) {
  const called = sum(seat.calls.map(({ chip, parts }) => cents(chip) * (parts[position] ?? 0)));
  const staked = seat.stakeOn(position);
  return staked > called ? staked - called : staked;
}

/** A command's `amount`, which is left out for the whole stake. @param {Seat} seat @param {string} position @param {number} amount */
function partly(seat, position, amount) {
  return amount < seat.stakeOn(position) ? { amount: plain(amount) } : {};
}

/**
 * What is taken and what is left when an amount is lifted from a position. The server takes value chips first.
 * @param {Seat} seat @param {string} position @param {number} amount
 */
function lifted(seat, position, amount) {
  const value = Math.min(seat.stakeOn(position, "value"), amount);
  /** @type {{ chips: Chip["chips"], worth: number }[]} */
  const taken = [
    { chips: "value", worth: value },
    { chips: "colour", worth: amount - value },
  ];
  const left = taken.map(({ chips, worth }) => ({
    position,
    chips,
    amount: plain(seat.stakeOn(position, chips) - worth),
  }));
  return { taken, left };
}

/** A bet that the dealer places for a guest is repeated on every screen already. @param {Seat} seat @param {Answer | void} answer */
function repeatBack(seat, answer) {
  if (answer?.slip && seat.room.view.you.role === "guest") toast(briefSlip(answer.slip), { topic: "own bet" });
}

/**
 * A command's answer, with the sound of chips. A refusal is sounded and shown, and gives nothing.
 * @param {Seat} seat @param {Promise<Answer>} sent
 */
function answered(seat, sent, { typed = false } = {}) {
  withdraw("refusal");
  if (seat.open && !seat.room.commands.offline) sound.chip();
  return sent.catch((error) => {
    if (isQuiet(error)) return;
    sound.refuse();
    toast(refusalText(error, { typed }), { refusal: true });
  });
}
