"""Plays any steps file from its tables, as `systems/stepping.py` does in Python. It stands in for a translation.

Every steps file shares this one kernel, so a new file needs no compiling. `compiler/steps_memory.py` has the layout.
Spins are random, so a processor would often guess wrongly at a branch on one. Three methods avoid such branches.

A step's rules are the bits of one word. When a bet is decided, each kind of condition clears the bits of the rules that
it fails, and the lowest bit that is left gives the move. With the rules `up 20`, `won`, `lost` and `even`, a loss
leaves the bits 0101. If the session is not 20 up, that becomes 0100, and the third rule moves.

Dropped positions are bits too. A bet on eight streets is cut into two clusters of four, and each cluster has a row
ready for every choice of streets that may be left. So that bet takes two lookups, whichever streets have won.

A hot or cold bet gives each group a score, and keeps for each score the set of groups that have at most that. A spin
changes a score by one, which flips one bit. The best score also changes by at most one, so the best groups are in one
of three sets.
"""

from typing import Any

from croupier.lab.compiler.constants import WIDEST
from croupier.lab.compiler.kernels.placing import Offers, offer_row
from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import *
from croupier.lab.compiler.steps_memory import *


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
    for positions in range(memory[POSITION_SETS], memory[POSITION_SETS + 1], SET_SIZE):
        memory[positions + SET_DROPPED] = 0
    memory[CURRENT] = FIRST_STEP
    memory[LEVELS_UP] = memory[GAIN_SINCE] = memory[ANY_DROPPED] = 0


@inlined
def at_start(memory: Memory) -> Any:
    return memory[CURRENT] == FIRST_STEP and not memory[LEVELS_UP] and not memory[ANY_DROPPED]


@inlined
def bets(memory: Memory, none: Offers) -> Any:
    step, levels_up = memory[CURRENT], memory[LEVELS_UP]
    offers = none
    if memory[MAY_DROP]:
        for positions in range(memory[POSITION_SETS], memory[POSITION_SETS + 1], SET_SIZE):
            memory[positions + SET_NAMED] = 0
    if memory[step + WAIT_LENGTH] and not wait_is_over(memory, step):
        return none
    for stake in range(memory[step + STAKES], memory[step + STAKES + 1], STAKE_SIZE):
        units = add(memory[stake + STAKE_UNITS], multiply(memory[stake + STAKE_PER_LEVEL], levels_up))
        if not units:
            continue
        bet = memory[stake + STAKE_BET] or memory[memory[stake + STAKE_MEANINGS] + memory[memory[stake + STAKE_CELL]]]
        if not bet:
            memory[OFFERED] = 0
            return none
        if memory[MAY_DROP]:
            offers = offer_clusters(memory, offers, units, bet)
        else:
            offers = offer_row(memory, offers, units, bet)
    return offers


@inlined
def offer_clusters(memory: Memory, offers: Offers, units: int, clusters: int) -> Offers:
    """Offer the positions of a bet that are not dropped."""
    for cluster in range(memory[clusters], memory[clusters + 1], CLUSTER_SIZE):
        positions, bits = memory[cluster + CLUSTER_SET], memory[cluster + CLUSTER_BITS]
        memory[positions + SET_NAMED] |= bits
        dropped = (memory[positions + SET_DROPPED] & bits) >> memory[cluster + CLUSTER_SHIFT]
        row = memory[memory[cluster + CLUSTER_ROWS] + dropped]
        if row:
            offers = offer_row(memory, offers, multiply(units, memory[cluster + CLUSTER_CHIPS]), row)
    return offers


@inlined
def saw(memory: Memory) -> None:
    step, pocket = memory[CURRENT], memory[POCKET]
    if memory[UNITS] or is_watching(memory, step):
        if seldom(memory[IN_PRISON]):
            landed_on, possible, memory[IN_PRISON] = memory[LANDED_ON], memory[POSSIBLE], 0
        else:
            landed_on, possible = pocket, rules_left_by(memory, step, pocket)
        if seldom(memory[UNITS] and not memory[DECIDED]):
            memory[LANDED_ON], memory[POSSIBLE], memory[IN_PRISON] = landed_on, possible, 1
        else:
            make_move(memory, step, possible, landed_on)
    if memory[REMEMBERS]:
        remember(memory, pocket)


@inlined
def won(_memory: Memory) -> int:
    return 0


stake = lost = won


@inlined
def is_watching(memory: Memory, step: int) -> Any:
    return memory[LEVELS_UP] < memory[step + WATCHES_UNDER] and not memory[WAITING] and wait_is_over(memory, step)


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
def rules_left_by(memory: Memory, step: int, pocket: int) -> Any:
    """The rules whose conditions `hit` all hold."""
    possible = memory[step + BY_POCKET + pocket]
    for hit in range(memory[step + HITS], memory[step + HITS + 1], HIT_SIZE):
        fails = covered(memory, hit + HIT_BETS) >> pocket & 1 == memory[hit + HIT_NEGATED]
        possible &= ~(memory[hit + HIT_RULE] * fails)
    return possible


@inlined
def sign(amount: int, against: int) -> Any:
    """0, 1 or 2 for an amount below, at or above another."""
    return (amount >= against) + (amount > against)


@inlined
def make_move(memory: Memory, step: int, possible: int, landed_on: int) -> None:
    """Make the move of the first rule that holds, among those that are still possible."""
    net, bankroll, levels_up = memory[NET], memory[BANKROLL], memory[LEVELS_UP]
    memory[GAIN_SINCE] += net
    for test in range(memory[step + THRESHOLDS], memory[step + THRESHOLDS + 1], THRESHOLD_SIZE):
        is_reached = memory[memory[test + THRESHOLD_OF]] >= memory[test + THRESHOLD_BOUND]
        possible &= memory[test + THRESHOLD_RULES + is_reached]
    signs = 9 * sign(net, 0) + 3 * sign(bankroll, memory[PEAK]) + sign(bankroll, memory[OPENING])
    move = memory[step + MOVES] + trailing_zeros(possible & memory[step + BY_SIGNS + signs]) * MOVE_SIZE
    levels_up = max(levels_up * memory[move + MOVE_TIMES] + memory[move + MOVE_PLUS], memory[move + MOVE_LEAST])
    memory[LEVELS_UP], memory[STOPS] = min(levels_up, memory[MOST_LEVELS_UP]), memory[move + MOVE_STOPS]
    # With one step, the processor can read the next bet without waiting for this move to be known.
    if memory[HAS_MORE_STEPS]:
        memory[CURRENT] = memory[move + MOVE_STEP]
    memory[GAIN_SINCE] &= memory[move + MOVE_KEEPS]
    if memory[MAY_DROP]:
        drop_winners(memory, move, landed_on)


@inlined
def drop_winners(memory: Memory, move: int, landed_on: int) -> None:
    """Restart if the next step has fixed positions, and all of them are then dropped."""
    at = memory[memory[CURRENT] + FIXED] + (memory[LEVELS_UP] > 0)
    any_dropped = any_fixed = any_left = 0
    for positions in range(memory[POSITION_SETS], memory[POSITION_SETS + 1], SET_SIZE):
        winners = memory[positions + SET_NAMED] & memory[positions + SET_COVERING + landed_on]
        dropped = memory[positions + SET_DROPPED] & memory[move + MOVE_KEEPS] | winners & memory[move + MOVE_DROPS]
        fixed, memory[positions + SET_DROPPED] = memory[at], dropped
        any_dropped, any_fixed, any_left = any_dropped | dropped, any_fixed | fixed, any_left | fixed & ~dropped
        at += 2
    memory[ANY_DROPPED] = any_dropped
    if seldom(not any_left) and any_fixed:
        restart(memory)


@inlined
def remember(memory: Memory, pocket: int) -> None:
    """Bring every cell up to date."""
    for tracker in range(memory[TRACKERS], memory[TRACKERS + 1], TRACKER_SIZE):
        cell = memory[tracker + TRACKER_CELL]
        memory[cell] = memory[memory[tracker + TRACKER_ONWARD] + memory[cell] * WIDEST + pocket]
    for run in range(memory[RUNS], memory[RUNS + 1], RUN_SIZE):
        cell = memory[run + RUN_CELL]
        memory[cell] = (memory[cell] + 1) * (memory[run + RUN_POCKETS] >> pocket & 1)
    if memory[RANKINGS] != memory[RANKINGS + 1]:
        rank(memory, pocket)


@called
def clear_ranking(memory: Memory, ranking: int) -> None:
    unhit, every_group = memory[ranking + RANK_UNHIT], memory[ranking + RANK_ALL]
    for at in range(memory[ranking + RANK_SCORES], memory[ranking + RANK_SCORES + 1]):
        memory[at] = unhit
    memory[ranking + RANK_BEST] = unhit
    for score in range(memory[ranking + RANK_AT_MOST], unhit):
        memory[score] = 0
    for score in range(unhit, memory[ranking + RANK_AT_MOST + 1]):
        memory[score] = every_group


@inlined
def rescore(memory: Memory, ranking: int, pocket: int, change: int) -> None:
    """Add 1 or -1 to the score of a pocket's group. Only the set of the lower of its two scores changes."""
    entry = memory[ranking + RANK_BY_POCKET] + 2 * pocket
    at, group = memory[entry], memory[entry + 1]
    score = memory[at]
    memory[at] = score + change
    memory[score + (change >> 1)] ^= group


@called
def rank(memory: Memory, pocket: int) -> None:
    """Move each ranking's window on by one spin, and write its best groups into its cells once the window is full."""
    seen = memory[SEEN]
    memory[HISTORY + (seen & (HISTORY_SIZE - 1))], memory[SEEN] = pocket, seen + 1
    for ranking in range(memory[RANKINGS], memory[RANKINGS + 1], RANK_SIZE):
        span, change = memory[ranking + RANK_SPAN], memory[ranking + RANK_STEP]
        if seen >= span:
            rescore(memory, ranking, memory[HISTORY + ((seen - span) & (HISTORY_SIZE - 1))], -change)
        rescore(memory, ranking, pocket, change)
        score = memory[ranking + RANK_BEST]
        memory[ranking + RANK_BEST] = score = score - (memory[score - 1] != 0) + (memory[score] == 0)
        if seen + 1 >= span:
            taken, tied = memory[score], memory[score]
            for cell in range(memory[ranking + RANK_CELLS], memory[ranking + RANK_CELLS + 1]):
                while not tied:
                    score += 1
                    taken, tied = memory[score], memory[score] ^ taken
                memory[cell], tied = 1 + trailing_zeros(tied), tied & (tied - 1)
