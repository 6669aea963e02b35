"""One session, from the first spin to its ending."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from croupier.lab.play.draws import Luck
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Ending, Referee, Ruling, Turn, surrendered
from croupier.lab.systems.strategy import Strategy
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket


class Played(NamedTuple):
    """How a session went. The kernels write the same figures, in this order, or the first of them.

    `due` is as `Placing` counts it, for a system that chooses its bets.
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


OnSpin = Callable[[Turn, Pocket, Ruling, Cents], object]


class Player:
    """Plays one plan's sessions, on any spins."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.referee = plan, Referee(plan)
        # Lists seldom repeat, and can be long.
        self._remembers = self.referee.blind and not (keeps_lists(plan.system) or plan.translation.throws_dice)
        self._turn, self._step = lru_cache(1 << 14)(self.referee.turn), lru_cache(1 << 16)(self.referee.step)

    def play(self, luck: Luck, limit: int, watch: OnSpin | None = None) -> Played:
        """Play at most `limit` spins. `watch` is shown each one, with the bankroll after it."""
        referee, cost, (pockets, dice) = self.referee, self.plan.unit.cost, luck
        standing, bankroll = referee.start, self.plan.bankroll
        peak, hit_maximum = bankroll, False
        spins = staked = drawdown = losses = losing_run = spins_bet = due = 0
        while not (ending := referee.ended(standing, bankroll)) and spins < limit:
            turn = self._turn(standing, CEILING) if self._remembers else None
            if turn is None or turn.need > bankroll:
                turn = referee.turn(standing, bankroll, dice)
            hit_maximum |= turn.hit_maximum
            if ending := turn.ending:
                break
            pocket = next(pockets)
            step = self._step(turn, CEILING, pocket) if self._remembers else referee.step(turn, bankroll, pocket, dice)
            standing, change, net, _ = step
            spins += 1
            bankroll += change
            if turn.units:
                staked += turn.units * cost
                due += turn.due
                spins_bet += 1
            if net:
                losses = losses + 1 if net < 0 else 0
                if losses > losing_run:
                    losing_run = losses
            if bankroll > peak:
                peak = bankroll
            elif peak - bankroll > drawdown:
                drawdown = peak - bankroll
            if watch:
                watch(turn, pocket, step, bankroll)
        if bankroll >= CEILING or max(staked, abs(due)) >= 2**63:
            raise too_rich()
        ending = ending or Ending.SPINS
        return Played(
            bankroll + surrendered(standing), spins, staked, drawdown, losing_run, hit_maximum, ending, due, spins_bet
        )

    def bankrolls(self, luck: Luck, limit: int) -> Sequence[Cents]:
        """What leaving would bring, at the start and after each spin."""
        path = array("q", [self.plan.bankroll])

        def watch(_turn: Turn, _pocket: Pocket, step: Ruling, bankroll: Cents) -> None:
            path.append(bankroll + surrendered(step.standing))

        self.play(luck, limit, watch)
        return path


def keeps_lists(system: Strategy) -> bool:
    return any(isinstance(value, list) for value in system.settings.values())


def too_rich() -> Refusal:
    wording = (
        "A session's money grew past {limit:,}, which is more than can be counted. Set a lower --max-bet or a --goal."
    )
    return Refusal("too_rich", wording, limit=CEILING // 100)
