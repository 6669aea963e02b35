"""Plays the ordinary spins of a system in Python at nearly the speed of its own code.

The referee takes about ten microseconds over a spin, and most systems take one or two. But most spins are ordinary:
the bets are well within the limits and the bankroll, and nothing is halved or goes to prison. What such a spin does is
the sum of what each bet does, and the referee needs to be asked that only once for each bet and outcome.

So each `(units, bet)` that a system yields is looked up in a dict for the outcome, which gives one integer. Its bit
fields are, from the top: the house's share, the cents returned, the units, and the bet's load. The load is the share of
its maximum that the bet takes. Adding those integers adds all the fields at once. With a maximum of 1,000 on red and
100 on a number, `2 on red` and `1 on 17` have a load of 0.002 + 0.01, so no limit can have been passed. With a load
over 1, the whole list of bets is fitted to the limits, which is also remembered. A bet that is not ordinary has a huge
load, which sends the spin to the referee.

Only the referee's answers are remembered. The system's own methods are called on every spin, so it may be impure.
"""

from array import array
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from croupier.lab.memo import Memo
from croupier.lab.play.draws import Luck
from croupier.lab.play.outcomes import Outcome, pocket_of
from croupier.lab.play.referee import Answer, Referee, Standing
from croupier.lab.systems.format import MOST_BETS, Spin, System, Wager
from croupier.lab.systems.mistakes import Misuse, raised_in
from croupier.lab.systems.running import Running, stopped
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket, number_of

# The bankroll, peak, lowest point, drawdown, current and longest losing run, spins, spins bet, staked and due,
# the largest stake, and whether a maximum was met.
Figures: TypeAlias = tuple[int, int, int, int, int, int, int, int, int, int, int, bool]

_FULL_LOAD, _HUGE_LOAD, _LOAD_BITS, _FIELD_BITS = 1 << 20, 1 << 40, 60, 90
_LOAD, _FIELD = (1 << _LOAD_BITS) - 1, (1 << _FIELD_BITS) - 1
# Bets of no units do not count toward MOST_BETS, but a generator that yields nothing else must still be stopped.
_MOST_YIELDED = 100 * MOST_BETS


class Ordinary(NamedTuple):
    """What an ordinary spin does. `verdict` is above 0 to call `won`, and below 0 to call `lost`."""

    stake: Cents
    net: Cents
    due: int
    verdict: int
    wager: Wager
    was_cut: bool = False
    """Whether the bet was cut to a maximum."""


class ReusedSpin(Spin):
    """The one `Spin` for a pocket. It remembers which bets it hits, and does not note what it is asked."""

    __slots__ = ("_hits", "number")

    def __init__(self, house: HouseRules, pocket: Pocket) -> None:
        self.staked = self.net = 0
        self.number = number_of(pocket)  # type: ignore[misc]
        self._hits: dict[Any, bool] = Memo(lambda bet: Spin(house, pocket, 0, 0, [], False).hit(bet))

    def hit(self, bet: str | int) -> bool:
        return self._hits[bet]


class Shortcut:
    """The fast part of a quick `Player`."""

    def __init__(self, referee: Referee, running: Running) -> None:
        self._referee, self._running, plan = referee, running, referee.plan
        self._table = referee.table(plan.bankroll, plan.bankroll, None)
        self._sums, self._chips, self._fitted = Memo(self._unpacked), Memo(self._chips_of), Memo(self._within_limits)
        find = self._packed if running.chooses else self._staked
        self._by_outcome = {
            outcome: (Memo(partial(find, outcome)).__getitem__, ReusedSpin(plan.house, pocket_of(outcome)))
            for outcome in plan.outcomes.chances
        }

    def play(
        self, standing: Standing, luck: Luck, limit: int, figures: Figures, path: "array[int] | None" = None
    ) -> tuple[Figures, Standing, Outcome | None, Answer | None]:
        """Play until the session ends, or a spin is not ordinary. The bankroll after each is added to any `path`.

        It returns the figures and the standing. For a spin that is not ordinary it also returns the
        outcome, and what the system asked to bet, since the system must not be asked twice.
        """
        try:
            return self._play(standing, luck, limit, figures, path)
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            raise raised_in(self._running.definition.files, error) from error

    def _play(
        self, standing: Standing, luck: Luck, limit: int, figures: Figures, path: "array[int] | None"
    ) -> tuple[Figures, Standing, Outcome | None, Answer | None]:
        bankroll, peak, lowest, drawdown, losses, losing_run, spins, spins_bet, staked, due, largest, over = figures
        running, table, sums, by_outcome = self._running, self._table, self._sums, self._by_outcome
        plan, system, run = self._referee.plan, standing.state, standing.run
        chooses, sees, wait, waited = running.chooses, running.sees, plan.wait.length, plan.wait.pockets
        floor, goal = plan.floor, self._referee.goal
        ask = system.bets if chooses else system.stake
        won, lost = (getattr(system, name) if running.definition.has(name) else None for name in ("won", "lost"))
        table.bankroll, table._peak, table._dice = bankroll, peak, luck.dice
        unusual = asked = None
        for outcome in islice(luck.pockets, limit - spins):
            look_up, spin = by_outcome[outcome]
            asked = [*islice(ask(table) or (), _MOST_YIELDED)] if chooses else ask(table)
            try:
                if chooses:
                    packed = sum(map(look_up, asked))
                    is_light = packed & _LOAD <= _FULL_LOAD
                    ordinary = sums[packed >> _LOAD_BITS] if is_light else self._heavy(look_up, asked)
                else:
                    ordinary = look_up(asked)
            except TypeError:
                ordinary = None  # The answer cannot be hashed.
            if ordinary is None or ordinary[0] > bankroll or (run < wait and running.at_start(system)):
                unusual = outcome
                break
            stake, net, owed, verdict, wager, was_cut = ordinary
            spins += 1
            if stake:
                table.bankroll = bankroll = bankroll + net
                spins_bet += 1
                staked += stake
                due += owed
                over |= was_cut
                if stake > largest:
                    largest = stake
            if verdict < 0:
                if net:
                    losses += 1
                    if losses > losing_run:
                        losing_run = losses
                    if peak - bankroll > drawdown:
                        drawdown = peak - bankroll
                    if bankroll < lowest:
                        lowest = bankroll
                if lost and lost(table, wager) is not None:
                    raise self._returned("lost")
            elif verdict:
                if net:
                    losses = 0
                if won and won(table, wager) is not None:
                    raise self._returned("won")
            if sees:
                spin.staked, spin.net = stake, net
                if system.saw(table, spin) is not None:
                    raise self._returned("saw")
            if bankroll > peak:
                table._peak = peak = bankroll
            if wait:
                run = min(run + 1, wait) if pocket_of(outcome) in waited else 0
            if path:
                path.append(bankroll)
            if not floor < bankroll < goal or system._session_stopped:
                break
        answer = None if unusual is None else self._answer(system, asked)
        standing = Standing(system, run, below=peak - bankroll, stopped=stopped(system))
        figures = (bankroll, peak, lowest, drawdown, losses, losing_run, spins, spins_bet, staked, due, largest, over)
        return figures, standing, unusual, answer

    def _answer(self, system: System, asked: Any) -> Answer:
        running, house = self._running, self._referee.plan.house
        if not running.chooses:
            return running.units_of(asked), stopped(system)
        try:
            return running.bets_of(asked, house), stopped(system)
        except Refusal:
            running.bets(system, self._table, house)  # Asked again, a generator shows the line of its mistake.
            raise

    def _returned(self, method: str) -> Refusal:
        return self._running.mistake_in(method, Remark("mistake.returns_value", method=method))

    def _staked(self, outcome: Outcome, answer: Any) -> Ordinary | None:
        """What a stake on the bet of `--on` does."""
        unit, units = self._referee.plan.unit, self._running.units_of(answer)
        if not units:
            return Ordinary(0, 0, 0, self._referee.watched(outcome), Wager(0, 0))
        units, was_cut = min(units, unit.cap), units > unit.cap
        returned, held = unit.settle(units, outcome)
        if held or (was_cut and self._referee.plan.restarts):
            return None
        net = returned - units * unit.cost
        return Ordinary(units * unit.cost, net, 0, net, Wager(units, net), was_cut)

    def _heavy(self, look_up: Callable[[Any], int], asked: list[Any]) -> Ordinary | None:
        """What bets with a load over 1 do."""
        pairs, was_cut = self._fitted[tuple(asked)]
        if not pairs or (packed := sum(map(look_up, pairs))) & _LOAD >= _HUGE_LOAD:
            return None
        ordinary: Ordinary = self._sums[packed >> _LOAD_BITS]
        return Ordinary(*ordinary[:-1], True) if was_cut else ordinary

    def _within_limits(self, asked: tuple[Any, ...]) -> tuple[list[tuple[int, str]], bool]:
        """The units that are placed on each position, or none if the referee must decide, and whether any were cut."""
        plan = self._referee.plan
        try:
            wanted = plan.placing.totals(self._running.bets_of(asked, plan.house))
        except (Misuse, Refusal):
            return [], False
        totals = plan.placing.capped(wanted)
        if totals != wanted and plan.restarts:
            return [], True
        return [(units, name) for name, units in totals.items()], totals != wanted

    def _chips_of(self, pair: Any) -> tuple[int, dict[str, int]]:
        """A bet's fields, bar what it returns, and its units on each position."""
        plan = self._referee.plan
        try:
            totals = plan.placing.totals(self._running.bets_of([pair], plan.house))
        except (Misuse, Refusal):
            return _HUGE_LOAD, {}
        if not totals:
            return 1, {}
        units, most = sum(totals.values()), plan.placing.most
        shares = [(1, MOST_BETS), (units, plan.placing.most_in_all), *((totals[name], most[name]) for name in totals)]
        load = max(-(-part * _FULL_LOAD // max(whole, 1)) for part, whole in shares)
        if load > _FULL_LOAD:
            return _HUGE_LOAD, {}
        return ((plan.placing.due(totals) << 2 * _FIELD_BITS) + units << _LOAD_BITS) + load, dict(totals)

    def _packed(self, outcome: Outcome, pair: Any) -> int:
        """What one `(units, bet)` does, as bit fields."""
        unit, (packed, totals) = self._referee.plan.unit, self._chips[pair]
        returned, held = unit.settle_stakes(tuple((name, units * unit.cost) for name, units in totals.items()), outcome)
        # An odd cent is rounded once for each position, so bets that leave one cannot be added up.
        doubled, _ = unit.settle_stakes(tuple((name, 2 * units * unit.cost) for name, units in totals.items()), outcome)
        return _HUGE_LOAD if held or doubled != 2 * returned else int(packed + (returned << _FIELD_BITS + _LOAD_BITS))

    def _unpacked(self, fields: int) -> Ordinary:
        units, returned, due = fields & _FIELD, fields >> _FIELD_BITS & _FIELD, fields >> 2 * _FIELD_BITS
        stake = units * self._referee.plan.unit.cost
        return Ordinary(stake, returned - stake, due, returned - stake, Wager(units, returned - stake))
