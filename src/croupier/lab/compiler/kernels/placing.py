"""What a system's bets cost and return, as `play/placing.py` works it out in Python. `book.py` writes their rows.

Most spins take a short way. As each bet is offered, its return on the coming pocket is added to a sum, and `added_up`
checks that no limit was near. If one was, the system is asked again, its bets are listed, and they are laid position
by position.
"""

from typing import Any, TypeAlias

from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import *
from croupier.lab.compiler.words import EMPTY_TEXT, MOST_TEXTS, TEXT
from croupier.lab.systems.format import MOST_BETS

# `building.py` supplies these. `general.py` explains two, and ONE_EDGE is set if every bet has the same house edge.
LUCKY = ANY_DELICATE = ONE_EDGE = 1

# A spin's bets so far: the pocket; whether the bets are being listed; the sum of their RETURNS; the sum of what is DUE;
# and the SPOTS that have a bet. The last is CROWDED once a bet is outside its plain range, or two share a spot.
Offers: TypeAlias = tuple[int, int, int, int, int]
CROWDED = -1


@inlined
def scaled(memory: Memory, outcomes: int, cents: int) -> Any:
    """The outcome for any amount, given those for 0 to 4 cents.

    One spin halves a stake at most twice, so every four cents fare alike, and only the rest is rounded.
    """
    return (cents >> 2) * memory[outcomes + 4] + memory[outcomes + (cents & 3)]


@inlined
def is_text(word: int) -> Any:
    return uint64(word - TEXT) < uint64(MOST_TEXTS)


@inlined
def row_of(bet: int) -> Any:
    require(is_text(bet) or uint64(bet) < uint64(EMPTY_TEXT))
    return ROWS + (bet & (MOST_TEXTS - 1)) * BET_ROW


@inlined
def covers_of(memory: Memory, row: int) -> Any:
    """The pockets of a bet. If Python has not yet read its text, the kernel stops to have that done."""
    covers = memory[row + COVERS]
    if seldom(covers < 0):
        memory[WANTED_ROW] = row if covers == UNREAD else 0
        raise ArithmeticError
    return covers


@inlined
def hit(memory: Memory, bet: int) -> Any:
    return covers_of(memory, row_of(bet)) >> memory[POCKET] & 1


@inlined
def no_offers(pocket: int, listing: int) -> Offers:
    return pocket, int64(listing), int64(0), int64(0), int64(0)


@inlined
def offer_row(memory: Memory, offers: Offers, units: int, row: int) -> Offers:
    pocket, listing, sums, due, spots = offers
    if listing:
        count = memory[OFFERED]
        require(count < MOST_BETS)
        memory[OFFERS + 2 * count], memory[OFFERS + 2 * count + 1], memory[OFFERED] = units, row, count + 1
        return offers
    if seldom(units < memory[row + FEWEST] or units > memory[row + PLAIN_MOST] or spots & memory[row + SPOTS]):
        return pocket, listing, sums, due, CROWDED
    sums, due = sums + units * memory[row + RETURNS + pocket], due + units * memory[row + DUE]
    return pocket, listing, sums, due, spots | memory[row + SPOTS]


@inlined
def offer(memory: Memory, offers: Offers, units: int, bet: int) -> Any:
    if seldom(units <= 0):
        require(units == 0)
        return offers
    return offer_row(memory, offers, units, row_of(bet))


@called
def lay(memory: Memory) -> None:
    """Add up the listed bets by position, and give up if one is under its minimum."""
    for nth in range(memory[LAID_COUNT]):
        memory[memory[LAID + nth] + TOTAL] = 0
    memory[LAID_COUNT] = 0
    for nth in range(memory[OFFERED]):
        units, row = memory[OFFERS + 2 * nth], memory[OFFERS + 2 * nth + 1]
        covers_of(memory, row)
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
        units = min(memory[position + TOTAL], memory[position + MOST])
        # Which bets are left out depends on their order, and only Python knows the order of a set.
        require(units <= left or not memory[UNORDERED])
        units = min(units, left)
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
        if ANY_DELICATE and chance >= 0 and memory[DELICATE + pocket]:
            fate = FATES + (pocket * EVEN_CHANCES + chance) * FATE
            change += scaled(memory, fate + PAID, stake) - stake
            memory[HELD + chance] = scaled(memory, fate + JAILED, stake)
            imprisons |= memory[HELD + chance] > 0
        else:
            change = add(change, (multiply(stake, memory[position + RETURNS + pocket] // FULL) >> 1) - stake)
        if LUCKY and memory[position + COVERS] == 1 << pocket:
            change = add(change, multiply(stake, memory[EXTRA]))
    return change, due, imprisons


@inlined
def added_up(memory: Memory, offers: Offers, bankroll: int) -> tuple[int, int, int]:
    """The offers' units, the change in the bankroll and what is due, if they are plainly within every limit.

    Otherwise the units are -1, and the offers must be listed and laid.
    """
    pocket, _, sums, due, spots = offers
    total, cost = sums & (FULL - 1), memory[UNIT]
    spare = (memory[MOST_IN_ALL] - total) | (bankroll - total * cost)
    if (spots | spare) < 0 or (ANY_DELICATE and memory[DELICATE + pocket]):
        return -1, 0, 0
    # RETURNS leaves luck out, so a straight-up bet that wins on a lucky number takes the long way.
    if LUCKY and memory[EXTRA] * (spots >> memory[NUMBERED + pocket] & 1):
        return -1, 0, 0
    due = total * memory[COMMON_DUE] if ONE_EDGE else due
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
