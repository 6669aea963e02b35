"""Plays any steps file from its tables, as `systems/stepping.py` does in Python. It stands in for a translation.

Every steps file shares this one kernel, so a new file needs no compiling. `compiler/steps_memory.py` has the layout.

A step's rules are the bits of one word. When a bet is decided, each kind of condition clears the bits of the rules that
it fails, and the lowest bit that is left gives the move. With the rules `up 20`, `won`, `lost` and `even`, a loss
leaves the bits 0101. If the session is not 20 up, that becomes 0100, and the third rule moves.
"""

from typing import Any

from croupier.lab.compiler.constants import WIDEST
from croupier.lab.compiler.kernels.placing import Offers, offer_row
from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import *
from croupier.lab.compiler.steps_memory import *
from croupier.lab.systems.step_rules import HIGHEST_LEVEL


@inlined
def start(memory: Memory) -> None:
    for cell in range(CELLS, memory[CELLS_END]):
        memory[cell] = 0
    for ranking in range(memory[RANKINGS], memory[RANKINGS + 1], RANK_SIZE):
        clear_ranking(memory, ranking)
    memory[SEEN] = memory[IN_PRISON] = 0
    restart(memory)


@inlined
def restart(memory: Memory) -> None:
    memory[CURRENT], memory[LEVEL] = FIRST_STEP, memory[FIRST_LEVEL]
    memory[GAIN_SINCE] = memory[ANY_DROPPED] = 0
    memory[ROUND] += 1


@inlined
def at_start(memory: Memory) -> Any:
    return memory[CURRENT] == FIRST_STEP and memory[LEVEL] == memory[FIRST_LEVEL] and not memory[ANY_DROPPED]


@inlined
def bets(memory: Memory, none: Offers) -> Any:
    step = memory[CURRENT]
    offers = none
    if memory[step + WAIT_LENGTH] and not wait_is_over(memory, step):
        return none
    for stake in range(memory[step + STAKES], memory[step + STAKES + 1], STAKE_SIZE):
        units, row = units_of(memory, stake), row_of_stake(memory, stake)
        if not units:
            continue
        if row == -1:
            memory[OFFERED] = 0
            return none
        if not memory[ANY_DROPPED]:
            offers = offer_row(memory, offers, units, row)
            continue
        for part in range(memory[row + FIRST_PART], parts_end(memory, row), 2):
            if memory[dropped_in(memory[part])] != memory[ROUND]:
                offers = offer_row(memory, offers, multiply(units, memory[part + 1]), memory[part])
    return offers


@inlined
def saw(memory: Memory) -> None:
    step, pocket = memory[CURRENT], memory[POCKET]
    is_watching = memory[LEVEL] <= memory[step + WATCHES_TO]
    if memory[UNITS] or (is_watching and not memory[WAITING] and wait_is_over(memory, step)):
        if not memory[IN_PRISON]:
            note_number(memory, step, pocket)
        memory[IN_PRISON] = memory[UNITS] != 0 and not memory[DECIDED]
        if not memory[IN_PRISON]:
            make_move(memory, ruling(memory, step))
    for tracker in range(memory[TRACKERS], memory[TRACKERS + 1], TRACKER_SIZE):
        cell = memory[tracker + TRACKER_CELL]
        memory[cell] = memory[memory[tracker + TRACKER_ONWARD] + memory[cell] * WIDEST + pocket]
    for run in range(memory[RUNS], memory[RUNS + 1], RUN_SIZE):
        cell = memory[run + RUN_CELL]
        memory[cell] = (memory[cell] + 1) * (memory[run + RUN_POCKETS] >> pocket & 1)
    if memory[RANKINGS] != memory[RANKINGS + 1]:
        rank(memory, pocket)


@inlined
def won(_memory: Memory) -> int:
    return 0


stake = lost = won


@inlined
def units_of(memory: Memory, stake: int) -> Any:
    levels_up = memory[LEVEL] - memory[FIRST_LEVEL]
    return add(memory[stake + STAKE_UNITS], multiply(memory[stake + STAKE_PER_LEVEL], levels_up))


@inlined
def row_of_stake(memory: Memory, stake: int) -> Any:
    return memory[memory[stake + STAKE_ROWS] + memory[memory[stake + STAKE_CELL]]]


@inlined
def parts_end(memory: Memory, row: int) -> Any:
    return memory[row + FIRST_PART] + 2 * memory[row + PART_COUNT]


@inlined
def dropped_in(position: int) -> Any:
    """The address of the round in which a position was last dropped."""
    return DROPPED_IN + (position - ROWS) // BET_ROW


@inlined
def covered(memory: Memory, listed: int) -> Any:
    """The pockets that a list of bets covers now."""
    pockets = 0
    for bet in range(memory[listed], memory[listed + 1], COVER_SIZE):
        pockets |= memory[memory[bet + COVER_POCKETS] + memory[memory[bet + COVER_CELL]]]
    return pockets


@inlined
def wait_is_over(memory: Memory, step: int) -> Any:
    if seldom(memory[step + WAITS_ON] != memory[step + WAITS_ON + 1]):
        return ranked_wait_is_over(memory, step)
    counter = memory[memory[step + WAIT_COUNTERS] + memory[memory[step + WAIT_CELL]]]
    return memory[counter] >= memory[step + WAIT_LENGTH]


@called
def ranked_wait_is_over(memory: Memory, step: int) -> Any:
    pockets, seen, length = covered(memory, step + WAITS_ON), memory[SEEN], memory[step + WAIT_LENGTH]
    if not pockets or seen < length:
        return False
    for spin in range(seen - 1, seen - 1 - length, -1):
        pocket = memory[HISTORY + (spin & (HISTORY_SIZE - 1))]
        if (pockets & ~memory[ZEROS]) >> pocket & 1 == memory[step + WAIT_NEGATED]:
            return False
    return True


@inlined
def note_number(memory: Memory, step: int, pocket: int) -> None:
    """Note which rules the number leaves possible, and which positions it makes winners."""
    possible = -1
    for hit in range(memory[step + HITS], memory[step + HITS + 1], HIT_SIZE):
        fails = covered(memory, hit + HIT_BETS) >> pocket & 1 == memory[hit + HIT_NEGATED]
        possible &= ~(memory[hit + HIT_RULE] * fails)
    memory[POSSIBLE] = possible
    if memory[MAY_DROP]:
        note_winners(memory, step, pocket)


@called
def note_winners(memory: Memory, step: int, pocket: int) -> None:
    end = WINNERS
    for stake in range(memory[step + STAKES], memory[step + STAKES + 1], STAKE_SIZE):
        row = row_of_stake(memory, stake)
        if units_of(memory, stake) and memory[row + COVERS] >> pocket & 1:
            for part in range(memory[row + FIRST_PART], parts_end(memory, row), 2):
                memory[end] = dropped_in(memory[part])
                is_placed = memory[memory[end]] != memory[ROUND]
                end += is_placed & (memory[memory[part] + COVERS] >> pocket & 1)
    memory[WINNERS_END] = end


@inlined
def sign(amount: int) -> Any:
    """0, 1 or 2 for an amount below, at or above zero."""
    return (amount >= 0) + (amount > 0)


@inlined
def ruling(memory: Memory, step: int) -> Any:
    """The address of the move of the first rule that holds."""
    net, bankroll = memory[NET], memory[BANKROLL]
    memory[GAIN_SINCE] += net
    memory[LOSS_SINCE] = -memory[GAIN_SINCE]
    signs = 9 * sign(net) + 3 * sign(bankroll - memory[PEAK]) + sign(bankroll - memory[OPENING])
    possible = memory[POSSIBLE] & memory[memory[step + BY_SIGNS] + signs]
    for test in range(memory[step + THRESHOLDS], memory[step + THRESHOLDS + 1], THRESHOLD_SIZE):
        is_reached = memory[memory[test + THRESHOLD_OF]] >= memory[test + THRESHOLD_LEAST]
        possible &= ~(memory[test + THRESHOLD_RULE] * (is_reached == memory[test + THRESHOLD_NEGATED]))
    return memory[step + MOVES] + trailing_zeros(possible) * MOVE_SIZE


@inlined
def make_move(memory: Memory, move: int) -> None:
    """Moves are random, so this multiplies where it could branch: the processor would often guess a branch wrongly."""
    level, goes_on = (
        memory[LEVEL] * memory[move + MOVE_TIMES] + memory[move + MOVE_PLUS],
        1 - memory[move + MOVE_RESTARTS],
    )
    memory[CURRENT] = memory[move + MOVE_STEP]
    memory[LEVEL] = min(max(level, memory[move + MOVE_LEAST]), HIGHEST_LEVEL)
    memory[GAIN_SINCE] *= goes_on
    memory[STOPS] |= memory[move + MOVE_STOPS]
    if memory[MAY_DROP]:
        memory[ROUND] += 1 - goes_on
        memory[ANY_DROPPED] *= goes_on
        if memory[move + MOVE_DROPS]:
            for winner in range(WINNERS, memory[WINNERS_END]):
                memory[memory[winner]], memory[ANY_DROPPED] = memory[ROUND], 1
        if memory[ANY_DROPPED] and is_emptied(memory, memory[CURRENT]):
            restart(memory)


@called
def is_emptied(memory: Memory, step: int) -> Any:
    """Whether the step has fixed positions, and all of them are dropped."""
    has_any = False
    for stake in range(memory[step + STAKES], memory[step + STAKES + 1], STAKE_SIZE):
        if memory[stake + STAKE_CELL] == CELLS and units_of(memory, stake):
            has_any, row = True, row_of_stake(memory, stake)
            for part in range(memory[row + FIRST_PART], parts_end(memory, row), 2):
                if memory[dropped_in(memory[part])] != memory[ROUND]:
                    return False
    return has_any


@called
def clear_ranking(memory: Memory, ranking: int) -> None:
    scores, buckets, groups = (
        memory[ranking + RANK_SCORES],
        memory[ranking + RANK_BUCKETS],
        memory[ranking + RANK_GROUPS],
    )
    unhit = memory[ranking + RANK_SPAN] if memory[ranking + RANK_STEP] < 0 else 0
    for group in range(groups):
        memory[buckets + memory[scores + group]], memory[scores + group] = 0, unhit
    memory[buckets + unhit], memory[ranking + RANK_LOWEST] = (1 << groups) - 1, unhit


@inlined
def rescore(memory: Memory, ranking: int, pocket: int, change: int) -> None:
    group, buckets = memory[memory[ranking + RANK_GROUP_OF] + pocket], memory[ranking + RANK_BUCKETS]
    if group >= 0:
        at = memory[ranking + RANK_SCORES] + group
        memory[buckets + memory[at]] ^= 1 << group
        memory[at] += change
        memory[buckets + memory[at]] ^= 1 << group
        memory[ranking + RANK_LOWEST] = min(memory[ranking + RANK_LOWEST], memory[at])


@called
def rank(memory: Memory, pocket: int) -> None:
    """Move each ranking's window on by one spin, and write its best groups into its cells."""
    seen = memory[SEEN]
    memory[HISTORY + (seen & (HISTORY_SIZE - 1))], memory[SEEN] = pocket, seen + 1
    for ranking in range(memory[RANKINGS], memory[RANKINGS + 1], RANK_SIZE):
        span, change, buckets = memory[ranking + RANK_SPAN], memory[ranking + RANK_STEP], memory[ranking + RANK_BUCKETS]
        if seen >= span:
            rescore(memory, ranking, memory[HISTORY + ((seen - span) & (HISTORY_SIZE - 1))], -change)
        rescore(memory, ranking, pocket, change)
        if seen + 1 < span:
            continue
        score = memory[ranking + RANK_LOWEST]
        while not memory[buckets + score]:
            score += 1
        memory[ranking + RANK_LOWEST], tied = score, memory[buckets + score]
        for cell in range(memory[ranking + RANK_CELL], memory[ranking + RANK_CELL] + memory[ranking + RANK_CHIPS]):
            while not tied:
                score += 1
                tied = memory[buckets + score]
            memory[cell] = 1 + trailing_zeros(tied)
            tied &= tied - 1
