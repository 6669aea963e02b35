"""The general kernel: the rules of `play/referee.py` and `play/session.py` as one loop around a system's methods.

`building.py` supplies the methods, from a translation or from `steps.py`, and the settings below. Code that a setting
rules out is left out of the kernel, so a simple game gets a short loop.
"""

from typing import Any, cast

from croupier.lab.compiler.constants import DUE_ROW, GOAL, LARGEST_STAKE_ROW, RUIN, SPINS, SPINS_BET_ROW, STOPPED
from croupier.lab.compiler.kernels.arithmetic import look_out
from croupier.lab.compiler.kernels.draws import Array, deal, luck_of_spin, lucky_stream, mix, open_streams, wheel_terms
from croupier.lab.compiler.kernels.placing import added_up, as_far_as, lay, no_offers, released, scaled, settled
from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import *
from croupier.lab.play.draws import DIGITS, GAMMA, SECOND_MIX
from croupier.lab.play.referee import CEILING

start = restart = at_start = stake = bets = won = lost = saw = cast(Any, None)
# WAITS is for --after, LUCKY for lucky numbers, and ANY_DELICATE for a game with prison or odd cents. A PLAIN game
# stakes on one bet, with no waiting, prison or odd cents.
PLAIN = REPLAYING = WAITS = LUCKY = ANY_DELICATE = 1
# These are named after the fields of `Strategy` and `Translation`.
CHOOSES = SEES = READS_MONEY = MAY_STOP = THROWS_DICE = BETS_CHANGE_STATE = 1

# The most pockets that are drawn ahead of the play.
STRETCH = 128


@inlined
def is_waiting(memory: Memory, run: int) -> Any:
    """Whether --after makes the system sit out the next spin."""
    return WAITS and run < memory[WAIT] and at_start(memory)


@called
def placed(memory: Memory, bankroll: int, pocket: int) -> tuple[int, int, int, bool, bool]:
    """Have the system list its bets, and lay them within the limits.

    It returns the units placed, or -1 for ruin, then the three results of `settled`, and whether a maximum was met.
    """
    units, over, asking = 0, False, True
    while asking:
        memory[OFFERED] = memory[UNORDERED] = 0
        bets(memory, no_offers(pocket, 1))
        lay(memory)
        units, cut = as_far_as(memory, memory[MOST_IN_ALL])
        over, asking = over or cut, cut and not over and memory[RESTARTS] != 0
        if asking:
            restart(memory)
    if units * memory[UNIT] > bankroll:
        units, _ = as_far_as(memory, bankroll // memory[UNIT]) if memory[ALL_IN] else (0, False)
        if not units:
            return -1, 0, 0, False, over
    change, due, imprisons = settled(memory, pocket)
    return units, change, due, imprisons, over


def play(out: Array, key: int, first: int, most: int, memory: Memory, recorded: Array) -> None:
    """Play session `first + n` into column n of `out`. If it gives up, that was in the first unwritten column.

    A replay takes its spins from `recorded`, each session going on where the last ended, until none are left.

    In each spin, `change` is what the bankroll gains, and `net` is the result of the whole wager, which may have waited
    in prison for several spins. The sign of `verdict` chooses between `won` and `lost`. It is that of `net`, unless
    nothing was staked, when it may be that of what the bet would have won. `run` is the streak that --after awaits.
    """
    left, is_detailed = len(recorded), out.shape[0] > LARGEST_STAKE_ROW
    opening, cost, cap, floor, size = memory[OPENING], memory[UNIT], memory[CAP], memory[FLOOR], memory[SIZE]
    goal = memory[TARGET] if memory[TARGET] else CEILING
    span, least = wheel_terms(size, memory[ALIASES:])
    pockets = scratch()
    for nth in range(STRETCH):
        pockets[nth] = 0
    open_streams(out, key, first, span, least)
    for column in range(out.shape[1]):
        counter, fraction, limit = uint64(out[0, column]), out[1, column], most
        if REPLAYING:
            limit = min(most, left)
        if THROWS_DICE:
            memory[DICE] = int64(mix((key + uint64(first + column) * uint64(GAMMA)) ^ uint64(SECOND_MIX)))
        # A replay's lucky numbers belong to the recorded spins, so one stream runs through all its sessions.
        stream, earlier = lucky_stream(key, 0 if REPLAYING else first + column), memory[RECORDED] - left
        memory[STOPS], memory[BANKROLL], memory[PEAK] = 0, opening, opening
        start(memory)
        bankroll, peak, dealt = opening, opening, 0
        spins = staked = drawdown = losses = losing_run = hit_maximum = run = units = net = due = spins_bet = 0
        imprisoned, waiting, ending = False, False, SPINS
        coming, most_units, lowest = 0, 0, opening
        # One unsigned comparison tests that the bankroll is both above the floor and below the goal.
        while uint64(bankroll - floor - 1) < uint64(goal - floor - 1) if PLAIN else bankroll < goal:
            # Pockets are drawn in batches, which grow with the session so that a short one wastes few.
            if seldom(spins == dealt):
                if spins >= limit:
                    break
                look_out(memory)
                at, stretch = spins & (STRETCH - 1), min(max(spins, DIGITS), STRETCH)
                if REPLAYING:
                    for nth in range(min(stretch, left - spins)):
                        pockets[at + nth] = recorded[uint64(len(recorded) - left + spins + nth)]
                else:
                    counter, fraction = deal(pockets, at, stretch, counter, fraction, size, span, least)
                dealt, coming = min(dealt + stretch, limit), memory[WATCHED + pockets[at]]
            pocket, verdict, change, bonus = pockets[spins & (STRETCH - 1)], coming, 0, 0
            if LUCKY:
                memory[EXTRA] = memory[EXTRAS + luck_of_spin(stream, earlier + spins, memory[LUCKY_BOUNDS:])]
                bonus = memory[EXTRA] * memory[STRAIGHT_UP + pocket]
                verdict += 0 if memory[IMPRISONS + pocket] else bonus
            if READS_MONEY:
                memory[BANKROLL], memory[PEAK] = bankroll, peak
            if not imprisoned:
                if (not PLAIN and bankroll <= floor) or (MAY_STOP and memory[STOPS]):
                    break
                if CHOOSES:
                    dice, units, owed = memory[DICE], -1, 0
                    if not BETS_CHANGE_STATE:
                        units, change, owed = added_up(memory, bets(memory, no_offers(pocket, 0)), bankroll)
                    if seldom(units < 0):
                        if THROWS_DICE:
                            memory[DICE] = dice
                        units, change, owed, imprisoned, over = placed(memory, bankroll, pocket)
                        imprisoned, hit_maximum = imprisoned if ANY_DELICATE else False, hit_maximum | over
                        if units < 0:
                            ending = RUIN
                            break
                    memory[WAITING] = waiting = is_waiting(memory, run)
                    if waiting:
                        units, change, owed, imprisoned = 0, 0, 0, False
                    due, verdict, net = add(due, owed), change, change
                else:
                    units = stake(memory)
                    if seldom(uint64(units) > uint64(cap)):
                        hit_maximum = 1
                        if memory[RESTARTS] and units > 0:
                            restart(memory)
                            units = stake(memory)
                        require(units >= 0)
                        units = min(units, cap)
                    if seldom(units * cost > bankroll):
                        if not memory[ALL_IN] or bankroll < cost:
                            ending = RUIN
                            break
                        units = bankroll // cost
                    if PLAIN:
                        net = change = units * verdict
                    else:
                        waiting = is_waiting(memory, run)
                        units = 0 if waiting else units
                        change = (units * memory[TWO_UNITS + pocket] + (units & 1) * memory[ODD_CENTS + pocket]) >> 1
                        change += units * bonus
                        net, verdict = change, change if units or waiting else verdict
                        if ANY_DELICATE and memory[IMPRISONS + pocket] and units:
                            imprisoned = True
                            for nth in range(EVEN_CHANCES):
                                memory[HELD + nth] = units * memory[EVEN_STAKES + nth]
                staked, spins_bet = add(staked, units), spins_bet + (units != 0)
            else:
                change, imprisoned = released(memory, pocket)
                verdict = net = net + change
            # The next outcome is loaded a spin early, which shortens the stall when its branch is mispredicted.
            spins += 1
            coming = memory[WATCHED + pockets[spins & (STRETCH - 1)]]
            bankroll += change
            if seldom(is_detailed):
                most_units, lowest = max(most_units, units), min(lowest, bankroll)
            memory[UNITS], memory[NET] = units, 0 if imprisoned else net
            if READS_MONEY:
                memory[BANKROLL] = bankroll
            if WAITS:
                run = (run + 1) & memory[WAITED + pocket]
            if not PLAIN:
                peak = max(peak, bankroll)
                drawdown = max(drawdown, peak - bankroll)
                verdict = 0 if imprisoned else verdict
                # A loss lengthens the run and a win ends it. This is arithmetic, since a branch would be mispredicted.
                losses = (losses + (memory[NET] < 0)) * (memory[NET] <= 0)
                losing_run = max(losing_run, losses)
            if verdict > 0:
                if PLAIN:
                    peak, losses = max(peak, bankroll), 0 if units else losses
                won(memory)
            elif verdict < 0:
                if PLAIN:
                    drawdown, losses = max(drawdown, peak - bankroll), losses + (units != 0)
                    losing_run = max(losing_run, losses)
                lost(memory)
            if SEES:
                memory[DECIDED] = 0 if imprisoned else units * cost
                memory[POCKET], memory[NUMBER] = pocket, memory[NUMBERED + pocket]
                saw(memory)
        require(bankroll < CEILING)
        if bankroll >= goal:
            ending = GOAL
        elif ending == SPINS and not imprisoned and (bankroll <= floor or memory[STOPS]):
            ending = STOPPED
        if imprisoned:
            for nth in range(EVEN_CHANCES):
                bankroll += scaled(memory, SURRENDERS, memory[HELD + nth])
        out[0, column], out[1, column], out[2, column] = bankroll, spins, multiply(staked, cost)
        out[3, column], out[4, column], out[5, column], out[6, column] = drawdown, losing_run, hit_maximum, ending
        if CHOOSES or REPLAYING:
            out[DUE_ROW, column] = due
        if is_detailed:
            out[9, column], out[10, column], out[11, column] = most_units * cost, peak, lowest
        if REPLAYING:
            out[SPINS_BET_ROW, column], left = spins_bet, left - spins
            if not (left and spins):
                return
