"""Plays one session in Python, from the first spin to its ending."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from croupier.lab.play.draws import Luck
from croupier.lab.play.outcomes import Outcome
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Ending, Referee, Ruling, Turn, surrendered
from croupier.lab.play.shortcut import Shortcut
from croupier.lab.systems.running import Running
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal


class Played(NamedTuple):
    """How a session went. The kernels write the same figures in this order, or only the first of them.

    `due` is the house's share as `Placing.due` counts it, for a system that chooses its bets. `peak` and `lowest` are
    the highest and lowest bankroll in hand, the opening one included.
    """

    final: Cents
    spins: int
    staked: Cents
    drawdown: Cents
    losing_run: int
    hit_maximum: bool
    ending: Ending
    due: int
    spins_bet: int
    largest_stake: Cents
    peak: Cents
    lowest: Cents


OnSpin = Callable[[Turn, Outcome, Ruling, Cents], object]


class Player:
    """Plays one plan's sessions, on any spins.

    By default it asks the referee about every spin, and assumes nothing about the system. That is the reference to
    which all the engines are held. A `quick` player gives the same results in less time: it takes a `Shortcut` through
    the ordinary spins of a system in Python, and remembers the rulings on any other system that is pure.
    """

    def __init__(self, plan: Plan, *, quick: bool = False) -> None:
        system, traits = plan.system.in_place(), plan.system.traits
        self._remembers = quick and system is plan.system and traits.pure
        self._remembers &= not (traits.reads_bankroll or traits.throws_dice)
        self.plan, self.referee = plan, Referee(plan, system, follows_peak=traits.reads_peak or not self._remembers)
        self._turn, self._step = lru_cache(1 << 14)(self.referee.turn), lru_cache(1 << 16)(self.referee.step)
        self._shortcut = Shortcut(self.referee, system) if quick and isinstance(system, Running) else None

    def play(self, luck: Luck, limit: int, watch: OnSpin | None = None, path: "array[int] | None" = None) -> Played:
        """Play at most `limit` spins. `watch` is shown each one, and what leaving would then bring is added to `path`.

        A quick player may take one more spin from `luck` than it plays, unless it is watched.
        """
        referee, cost, (outcomes, dice) = self.referee, self.plan.unit.cost, luck
        shortcut = None if watch else self._shortcut
        standing, bankroll = referee.begun(dice), self.plan.bankroll
        peak = lowest = bankroll
        spins = staked = drawdown = losses = losing_run = spins_bet = due = largest = 0
        over = False
        while not (ending := referee.ended(standing, bankroll)) and spins < limit:
            outcome = answer = None
            if shortcut and not standing.held:
                now = (
                    bankroll,
                    peak,
                    lowest,
                    drawdown,
                    losses,
                    losing_run,
                    spins,
                    spins_bet,
                    staked,
                    due,
                    largest,
                    over,
                )
                now, standing, outcome, answer = shortcut.play(standing, luck, limit, now, path)
                bankroll, peak, lowest, drawdown, losses, losing_run, spins, spins_bet, staked, due, largest, over = now
                if outcome is None:
                    continue
            turn = self._turn(standing, CEILING) if self._remembers else None
            if turn is None or turn.need > bankroll:
                turn = referee.turn(standing, bankroll, dice, answer)
            over |= turn.hit_maximum
            if ending := turn.ending:
                break
            outcome = outcome or next(outcomes)
            step = (
                self._step(turn, CEILING, outcome) if self._remembers else referee.step(turn, bankroll, outcome, dice)
            )
            standing, change, net, _ = step
            spins += 1
            bankroll += change
            if turn.units:
                staked += turn.units * cost
                largest = max(largest, turn.units * cost)
                due += turn.due
                spins_bet += 1
            if net:
                losses = losses + 1 if net < 0 else 0
                losing_run = max(losing_run, losses)
            if bankroll > peak:
                peak = bankroll
            else:
                drawdown, lowest = max(drawdown, peak - bankroll), min(lowest, bankroll)
            if path:
                path.append(bankroll + surrendered(standing))
            if watch:
                watch(turn, outcome, step, bankroll)
        if bankroll >= CEILING or max(staked, abs(due)) >= 2**63:
            raise too_rich()
        final, ending = bankroll + surrendered(standing), ending or Ending.SPINS
        return Played(final, spins, staked, drawdown, losing_run, over, ending, due, spins_bet, largest, peak, lowest)

    def bankrolls(self, luck: Luck, limit: int) -> Sequence[Cents]:
        """What leaving would bring, at the start and after each spin."""
        path = array("q", [self.plan.bankroll])
        self.play(luck, limit, path=path)
        return path


def too_rich() -> Refusal:
    return Refusal("too_rich", limit=CEILING // 100)
