"""The compiled twin of play/placing.py: what a system's bets cost and return. compiler/book.py writes their rows."""

from typing import TYPE_CHECKING, Any, TypeAlias

from numba import int64, uint64

if TYPE_CHECKING:
    from croupier.lab.compiler.constants import (
        BET_ROW,
        COVERS,
        DELICATE,
        DUE,
        EVEN_CHANCE,
        EVEN_CHANCES,
        FATE,
        FATES,
        FEWEST,
        FIRST_PART,
        FULL,
        HELD,
        JAILED,
        JOIN_BITS,
        JOINS,
        LAID,
        LAID_COUNT,
        MOST,
        MOST_IN_ALL,
        PAID,
        PART_COUNT,
        PLAIN_MOST,
        RELEASED,
        RETURNS,
        ROWS,
        SPOTS,
        STAYING,
        TOTAL,
        WANTED,
    )
    from croupier.lab.compiler.kernels.arithmetic import Memory, add, multiply, require, seldom
    from croupier.lab.compiler.kernels.draws import called, inlined
    from croupier.lab.compiler.memory import EMPTY_TEXT, MOST_TEXTS, OFFERED, OFFERS, POCKET, TEXT, UNIT
    from croupier.lab.play.draws import GAMMA
    from croupier.lab.systems.format import MOST_BETS

# A spin's bets so far. First come its pocket, and whether the bets are to be listed or only added up. Then the sums of
# their RETURNS and of what is due; a number that is negative if any is outside its plain range; and the SPOTS that they
# are on, and that they may share.
Offers: TypeAlias = tuple[int, int, int, int, int, int, int]


@inlined
def scaled(memory: Memory, outcomes: int, cents: int) -> Any:
    """The outcome for any amount, from those for 0 to 4 cents. A spin halves twice at most, so they repeat by fours."""
    return (cents >> 2) * memory[outcomes + 4] + memory[outcomes + (cents & 3)]


@inlined
def is_text(word: int) -> Any:
    return uint64(word - TEXT) < uint64(MOST_TEXTS)


@called
def joined(memory: Memory, text: int, piece: int) -> Any:
    """A text with a number or another text after it. One that is not yet known is left as WANTED."""
    require(is_text(piece) or uint64(piece + FULL) < uint64(2 * FULL))
    key = (text - TEXT) << 32 | (2 * FULL + piece - TEXT if is_text(piece) else piece + FULL)
    slot = int64(uint64(key) * uint64(GAMMA) >> uint64(64 - JOIN_BITS))
    while memory[JOINS + 2 * slot] != key:
        if not memory[JOINS + 2 * slot]:
            memory[WANTED] = key
            raise ArithmeticError
        slot = (slot + 1) & ((1 << JOIN_BITS) - 1)
    return memory[JOINS + 2 * slot + 1]


@inlined
def row_of(bet: int) -> Any:
    require(is_text(bet) or uint64(bet) < uint64(EMPTY_TEXT))
    return ROWS + (bet & (MOST_TEXTS - 1)) * BET_ROW


@inlined
def hit(memory: Memory, bet: int) -> Any:
    covers = memory[row_of(bet) + COVERS]
    require(covers >= 0)
    return covers >> memory[POCKET] & 1


@inlined
def no_offers(pocket: int, listing: int) -> Offers:
    return pocket, int64(listing), int64(0), int64(0), int64(0), int64(0), int64(0)


@inlined
def offer_row(memory: Memory, offers: Offers, units: int, row: int) -> Offers:
    pocket, listing, sums, due, outside, spots, shared = offers
    if listing:
        count = memory[OFFERED]
        require(count < MOST_BETS)
        memory[OFFERS + 2 * count], memory[OFFERS + 2 * count + 1], memory[OFFERED] = units, row, count + 1
        return offers
    return (
        pocket,
        listing,
        sums + units * memory[row + RETURNS + pocket],
        due + units * memory[row + DUE],
        outside | (units - memory[row + FEWEST]) | (memory[row + PLAIN_MOST] - units),
        spots | memory[row + SPOTS],
        shared | (spots & memory[row + SPOTS]),
    )


@inlined
def offer(memory: Memory, offers: Offers, units: int, bet: int) -> Any:
    if seldom(units <= 0):
        require(units == 0)
        return offers
    return offer_row(memory, offers, units, row_of(bet))


@called
def lay(memory: Memory) -> None:
    """Add up the offers by position."""
    for nth in range(memory[LAID_COUNT]):
        memory[memory[LAID + nth] + TOTAL] = 0
    memory[LAID_COUNT] = 0
    for nth in range(memory[OFFERED]):
        units, row = memory[OFFERS + 2 * nth], memory[OFFERS + 2 * nth + 1]
        require(memory[row + PART_COUNT] > 0)
        for part in range(memory[row + FIRST_PART], memory[row + FIRST_PART] + 2 * memory[row + PART_COUNT], 2):
            position = memory[part]
            if not memory[position + TOTAL]:
                memory[LAID + memory[LAID_COUNT]] = position
                memory[LAID_COUNT] += 1
            memory[position + TOTAL] = add(memory[position + TOTAL], multiply(units, memory[part + 1]))
    for nth in range(memory[LAID_COUNT]):
        position = memory[LAID + nth]
        require(
            min(memory[position + TOTAL], memory[position + MOST], memory[MOST_IN_ALL]) >= memory[position + FEWEST]
        )


@called
def as_far_as(memory: Memory, most: int) -> tuple[int, bool]:
    """Cut what is laid to each position's maximum, and to so many units. Gives the units, and whether any were cut."""
    left, cut = most, False
    for nth in range(memory[LAID_COUNT]):
        position = memory[LAID + nth]
        units = min(memory[position + TOTAL], memory[position + MOST], left)
        units = units if units >= memory[position + FEWEST] else 0
        cut |= units != memory[position + TOTAL]
        memory[position + TOTAL], left = units, left - units
    return most - left, cut


@called
def settled(memory: Memory, pocket: int) -> tuple[int, int, bool]:
    """For what is laid: the change in the bankroll, what is due to the house, and whether anything went to prison."""
    change, due, imprisons = 0, 0, False
    for nth in range(EVEN_CHANCES):
        memory[HELD + nth] = 0
    for nth in range(memory[LAID_COUNT]):
        position = memory[LAID + nth]
        stake, chance = memory[position + TOTAL] * memory[UNIT], memory[position + EVEN_CHANCE]
        due = add(due, multiply(memory[position + TOTAL], memory[position + DUE]))
        if chance >= 0 and memory[DELICATE + pocket]:
            fate = FATES + (pocket * EVEN_CHANCES + chance) * FATE
            change += scaled(memory, fate + PAID, stake) - stake
            memory[HELD + chance] = scaled(memory, fate + JAILED, stake)
            imprisons |= memory[HELD + chance] > 0
        else:
            change = add(change, (multiply(stake, memory[position + RETURNS + pocket] // FULL) >> 1) - stake)
    return change, due, imprisons


@inlined
def added_up(memory: Memory, offers: Offers, bankroll: int) -> tuple[int, int, int]:
    """The offers' units, the change in the bankroll and what is due, if they are plainly within every limit.

    Otherwise the units are -1, and the offers must be listed and laid.
    """
    pocket, _, sums, due, outside, _, shared = offers
    total, cost = sums & (FULL - 1), memory[UNIT]
    spare = (memory[MOST_IN_ALL] - total) | (bankroll - total * cost)
    if (outside | spare | -shared | -memory[DELICATE + pocket]) < 0:
        return -1, 0, 0
    return total, (multiply(sums // FULL, cost) >> 1) - total * cost, due


@called
def released(memory: Memory, pocket: int) -> tuple[int, bool]:
    """What comes back from prison, and whether anything stays."""
    change, stays = 0, False
    for nth in range(EVEN_CHANCES):
        fate, held = FATES + (pocket * EVEN_CHANCES + nth) * FATE, memory[HELD + nth]
        change += scaled(memory, fate + RELEASED, held)
        memory[HELD + nth] = scaled(memory, fate + STAYING, held)
        stays |= memory[HELD + nth] > 0
    return change, stays
