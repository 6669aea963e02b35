"""The general kernel: play/referee.py and play/session.py as one compiled loop around a translated system."""

from typing import TYPE_CHECKING, Any, cast

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.play.draws import BITS, DIGITS
    from croupier.lab.play.referee import CEILING
    from croupier.lab.sampling.constants import GOAL, IMPRISONS, ODD_CENTS, RUIN, SPINS, TWO_UNITS, WAITED, WATCHED
    from croupier.lab.sampling.kernels.arithmetic import add, multiply
    from croupier.lab.sampling.kernels.draws import FRACTION, Array, draw, fair_bounds, inlined, open_streams

    # The compiler supplies these. A PLAIN game has no waiting, prison or odd cents, so they are compiled away.
    start = at_start = stake = won = lost = cast(Any, None)
    PLAIN = 1


@inlined
def scaled(outcomes: "Array", cents: int) -> Any:
    """The outcome for any amount, from those for 0 to 4 cents. A spin halves twice at most, so they repeat by fours."""
    return (cents >> 2) * outcomes[4] + outcomes[cents & 3]


def play(
    out: "Array",
    key: int,
    first: int,
    limit: int,
    lists: "Array",
    held: "Array",
    options: "Array",
    pockets: "Array",
    even_chances: "Array",
    releases: "Array",
    surrenders: "Array",
) -> None:
    """Play session `first + n` into column n of `out`. If it raises, the session in hand is the first not written."""
    opening, goal, cost, cap, gain = options[0], options[1], options[2], options[3], options[4]
    restarts, all_in, wait = options[5], options[6], options[7]
    terms, stop, size = (goal, cost, cap, gain), goal if goal else CEILING, pockets.shape[1]
    span, least = fair_bounds(size)
    open_streams(out, key, first, span, least)
    for column in range(out.shape[1]):
        counter, fraction = uint64(out[0, column]), out[1, column] * size
        state, bankroll, peak = start(lists), opening, opening
        spins = staked = drawdown = losses = losing_run = hit_maximum = run = units = net = 0
        imprisoned, waiting, ending = False, False, SPINS
        coming = pockets[WATCHED, uint64(fraction) >> uint64(BITS)]
        while bankroll < stop and spins < limit:
            if not imprisoned:
                units = stake(state, lists, bankroll, terms)
                if uint64(units) > uint64(cap):
                    hit_maximum = 1
                    if restarts and units > 0:
                        state = start(lists)
                        units = stake(state, lists, bankroll, terms)
                    if units < 0:
                        raise ArithmeticError
                    units = min(units, cap)
                if units * cost > bankroll:
                    if not all_in or bankroll < cost:
                        ending = RUIN
                        break
                    units = bankroll // cost
                waiting = not PLAIN and run < wait and at_start(state, lists)
            # Each pocket is drawn a spin early. The processor then learns at once when it has guessed a win wrongly.
            pocket, verdict, spins = uint64(fraction) >> uint64(BITS), coming, spins + 1
            if spins & (DIGITS - 1) == 0:
                counter, fraction = draw(counter, span, least)
            fraction = (fraction & FRACTION) * size
            coming = pockets[WATCHED, uint64(fraction) >> uint64(BITS)]
            run = (run + 1) & pockets[WAITED, pocket]
            if waiting:
                continue
            if PLAIN:
                staked = add(staked, units)
                net = change = units * verdict
            elif imprisoned:
                change, imprisoned = 0, False
                for nth in range(len(held)):
                    change += scaled(releases[nth, pocket, 0], held[nth])
                    held[nth] = scaled(releases[nth, pocket, 1], held[nth])
                    imprisoned |= held[nth] > 0
                verdict = net = net + change
            else:
                staked = add(staked, units)
                net = change = (units * pockets[TWO_UNITS, pocket] + (units & 1) * pockets[ODD_CENTS, pocket]) >> 1
                verdict = net if units else verdict
                if pockets[IMPRISONS, pocket] and units:
                    imprisoned = True
                    for nth in range(len(held)):
                        held[nth] = units * even_chances[nth]
            bankroll += change
            if not PLAIN:
                peak = max(peak, bankroll)
                drawdown = max(drawdown, peak - bankroll)
            if imprisoned:
                continue
            if verdict > 0:
                peak = max(peak, bankroll)
                state, losses = won(state, lists, bankroll, terms, units, net), 0 if units else losses
            elif verdict < 0:
                drawdown = max(drawdown, peak - bankroll)
                state, losses = lost(state, lists, bankroll, terms, units, net), losses + (units != 0)
                losing_run = max(losing_run, losses)
        if bankroll >= CEILING:
            raise ArithmeticError
        if bankroll >= stop:
            ending = GOAL
        if imprisoned:
            for nth in range(len(held)):
                bankroll += scaled(surrenders, held[nth])
        out[0, column], out[1, column], out[2, column], out[3, column] = (
            bankroll,
            spins,
            multiply(staked, cost),
            drawdown,
        )
        out[4, column], out[5, column], out[6, column] = losing_run, hit_maximum, ending
