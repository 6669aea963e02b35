"""The rules of playing a system, one spin at a time. docs/systems.md states them for users.

The referee stands between a system and the house. It asks the system for its bets, fits them to the limits and the
bankroll, has `rules` settle them, and tells the system what happened. All that it remembers between spins is in a
`Standing`, so the same methods serve to play one session and to explore every session that is possible.

For example, a Martingale with 3 left and `units = 4` is given a `Turn` that ends in ruin. With `--when-short all-in`
its turn stakes 3, and `step` on a black pocket gives a `Ruling` with a change of -3 and the standing `units = 6`.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

from croupier.lab.play.outcomes import Outcome, pocket_of
from croupier.lab.play.placing import Totals
from croupier.lab.play.plan import Plan
from croupier.lab.play.unit import Held
from croupier.lab.systems.format import Dice, Spin, Table, TableTerms, Wager
from croupier.lab.systems.mistakes import Misuse
from croupier.lab.systems.strategy import State, Strategy
from croupier.rules.money import Cents
from croupier.rules.settlement import surrender
from croupier.rules.wheel import Pocket, is_zero

# No bankroll may reach this, so that any payout fits in 64 bits. It also stands for "enough for any stake".
CEILING: Cents = 2**55


class Ending(IntEnum):
    """How a session ends. SPINS means that its spins are used up, and also stands for a session that is still going."""

    SPINS = 0
    GOAL = 1
    RUIN = 2
    STOPPED = 3

    @property
    def word(self) -> str:
        return self.name.lower()


class Standing(NamedTuple):
    """All that a session remembers between spins, except its bankroll."""

    state: State
    run: int = 0
    """How many spins running have counted toward `--after`."""
    held: Held = ()
    """The stakes in prison."""
    placed: int = 0
    """While stakes are in prison, the units of the bet that they came from."""
    net: Cents = 0
    """While stakes are in prison, the net of that bet so far."""
    below: Cents = 0
    """How far the bankroll is under its peak, if the peak is being followed."""
    stopped: bool = False


class Turn(NamedTuple):
    """What is decided before a spin: the bet, or that the session ends in ruin."""

    standing: Standing
    units: int = 0
    need: Cents = 0
    """The bankroll that it takes not to be ruined."""
    hit_maximum: bool = False
    waiting: bool = False
    """Whether `--after` makes the system sit this spin out."""
    ending: Ending = Ending.SPINS
    stakes: Held = ()
    """The stake on each position, for a system that chooses its bets."""
    due: int = 0
    """The house's share of those stakes, as `Placing.due` counts it."""


class Ruling(NamedTuple):
    """What a spin did: the `change` in the bankroll, and the `net` of a bet that it decided.

    The system knows no more of the pocket than whether it is in each of the sets that it `asked` about.
    """

    standing: Standing
    change: Cents
    net: Cents | None
    asked: tuple[frozenset[Pocket], ...] = ()


# What a system's `stake` or `bets` returned.
Answer: TypeAlias = tuple[Any, bool]


class Referee:
    """Applies a plan's rules to its system, or to `system` if that is given.

    A session starts with `begun`. Before each spin, ask whether it has `ended`, then take a `turn`, and then `step`.
    """

    def __init__(self, plan: Plan, system: Strategy | None = None, *, follows_peak: bool | None = None) -> None:
        self.plan, self.system, unit = plan, system or plan.system, plan.unit
        self.goal = plan.goal or CEILING
        self._follows_peak = self.system.traits.reads_peak if follows_peak is None else follows_peak
        self._terms = TableTerms(plan.bankroll, unit.cost, unit.cap, unit.gain, plan.goal)
        self._settle, self._settle_stakes = lru_cache(1 << 14)(unit.settle), lru_cache(1 << 14)(unit.settle_stakes)
        self._kinds_under, self._covered = lru_cache(1 << 10)(self._by_outcome), lru_cache(1 << 10)(self._by_cover)

    def begun(self, dice: Dice | None) -> Standing:
        state, stops = self.system.begun(Table(self._terms, self.plan.bankroll, self.plan.bankroll, dice))
        return Standing(state, stopped=stops)

    def ended(self, standing: Standing, bankroll: Cents) -> Ending | None:
        if bankroll >= self.goal:
            return Ending.GOAL
        return Ending.STOPPED if bankroll <= self.floor(standing) else None

    def floor(self, standing: Standing) -> Cents:
        """The highest bankroll at which a session with this standing is stopped."""
        return -1 if standing.held else CEILING if standing.stopped else self.plan.floor

    def turn(self, standing: Standing, bankroll: Cents, dice: Dice | None = None, answer: Answer | None = None) -> Turn:
        """The bet for the next spin. If the system has been asked already, pass its `answer`."""
        if standing.held:
            return Turn(standing)
        plan, system, cost = self.plan, self.system, self.plan.unit.cost
        table, state = self.table(bankroll, bankroll + standing.below, dice), standing.state
        units, totals, hit_maximum, stops = self._asked(state, table, answer)
        if hit_maximum and plan.restarts:
            state = system.restarted(state, table)
            units, totals, _, stops_now = self._asked(state, table, None)
            stops |= stops_now
        if plan.all_in and units * cost > bankroll:
            totals = totals and plan.placing.as_far_as(totals, bankroll // cost)
            units = (sum(totals.values()) if system.chooses else bankroll // cost) or units
        if stops or state is not standing.state:
            standing = standing._replace(state=state, stopped=stops)
        ending = Ending.RUIN if units * cost > bankroll else Ending.SPINS
        if standing.run < plan.wait.length and system.at_start(state):
            return Turn(standing, 0, units * cost, hit_maximum, True, ending)
        stakes = tuple([(name, each * cost) for name, each in totals.items()])
        due = plan.placing.due(totals) if totals else 0
        return Turn(standing, units, units * cost, hit_maximum, False, ending, stakes, due)

    def step(self, turn: Turn, bankroll: Cents, outcome: Outcome, dice: Dice | None = None) -> Ruling:
        """Settle the turn's bet, or what is in prison, and tell the system."""
        state, run, held, placed, net, below, stopped = turn.standing
        plan, system, unit, pocket = self.plan, self.system, self.plan.unit, pocket_of(outcome)
        run = min(run + 1, plan.wait.length) if pocket in plan.wait.pockets else 0
        change = verdict = 0
        if held:
            change, held = unit.release(held, outcome)
        elif placed := turn.units:
            returned, held = self._settle_stakes(turn.stakes, outcome) if turn.stakes else self._settle(placed, outcome)
            change = returned - placed * unit.cost
        elif not (turn.waiting or system.chooses):
            verdict = self.watched(outcome)
        net += change
        wager = Wager(0, 0) if held else Wager(placed, net)
        table = self.table(bankroll + change, bankroll + below, dice)
        if verdict := verdict or wager.net:
            state, stops = system.move(state, verdict > 0, table, wager)
            stopped |= stops
        asked: list[frozenset[Pocket]] = []
        if system.sees:
            spin = Spin(plan.house, pocket, wager.units * unit.cost, wager.net, asked, turn.waiting)
            state, stops = system.saw(state, table, spin)
            stopped |= stops
        below = max(below - change, 0) if self._follows_peak else 0
        standing = Standing(state, run, held, placed if held else 0, net if held else 0, below, stopped)
        return Ruling(standing, change, wager.net if wager.units else None, tuple(asked))

    def steps(
        self, turn: Turn, bankroll: Cents, among: list[Outcome] | None = None
    ) -> Iterator[tuple[list[Outcome], Ruling]]:
        """All that can follow a turn, each with the outcomes that lead to it.

        The system is asked about one outcome, and its answer then holds for all the others that it did not tell apart.
        `among` limits this to some outcomes, on which the stakes must all fare alike.
        """
        held = turn.standing.held
        kinds = self._kinds_under(held or turn.stakes, bool(held)) if self.system.chooses else self.kinds
        for kind in [among] if among else kinds:
            left = kind
            while left:
                step, alike, first = self.step(turn, bankroll, left[0]), left, pocket_of(left[0])
                for pockets in step.asked:
                    if len(alike) > 1:
                        alike = [each for each in alike if (pocket_of(each) in pockets) == (first in pockets)]
                yield alike, step
                left = [each for each in left if each not in alike] if len(alike) < len(left) else []

    def watched(self, outcome: Outcome) -> Cents:
        """The net that moves a system which staked nothing: one unit's, unless that would have gone to prison."""
        returned, held = self._settle(1, outcome)
        return 0 if held else returned - self.plan.unit.cost

    def table(self, bankroll: Cents, peak: Cents, dice: Dice | None) -> Table:
        return Table(self._terms, bankroll, peak if self._follows_peak else None, dice)

    @cached_property
    def kinds(self) -> list[list[Outcome]]:
        """The outcomes, grouped so that no stake on the bet of `--on`, and no wait, can tell two in a group apart."""
        unit, outcomes, waited = self.plan.unit, self.plan.outcomes.chances, self.plan.wait.pockets
        imprisonable = {held for outcome in outcomes for held in unit.settle(4, outcome)[1]}
        groups: dict[object, list[Outcome]] = {}
        for outcome in outcomes:
            released = tuple(unit.release((held,), outcome) for held in sorted(imprisonable))
            effect = (unit.settle(1, outcome), unit.settle(2, outcome), released, pocket_of(outcome) in waited)
            groups.setdefault(effect, []).append(outcome)
        return list(groups.values())

    def _by_outcome(self, stakes: Held, imprisoned: bool) -> list[list[Outcome]]:
        """The outcomes, grouped by what they do to these stakes and to the wait."""
        settle, waited = self.plan.unit.release if imprisoned else self._settle_stakes, self.plan.wait.pockets
        groups: dict[object, list[Outcome]] = {}
        for kind in self._covered(tuple([name for name, _ in stakes])):
            groups.setdefault((settle(stakes, kind[0]), pocket_of(kind[0]) in waited), []).extend(kind)
        return list(groups.values())

    def _by_cover(self, positions: tuple[str, ...]) -> list[list[Outcome]]:
        """The outcomes, grouped by which of these positions cover them, and by what they pay."""
        house = self.plan.house
        sets = [self.plan.wait.pockets, *(house.layout[name].pockets for name in positions)]
        groups: dict[object, list[Outcome]] = {}
        for outcome in self.plan.outcomes.chances:
            pocket, odds = (outcome, None) if isinstance(outcome, str) else outcome
            groups.setdefault((is_zero(pocket), odds, *[pocket in each for each in sets]), []).append(outcome)
        return list(groups.values())

    def _asked(self, state: State, table: Table, answer: Answer | None) -> tuple[int, Totals, bool, bool]:
        """The system's bet within the maximums: its units, and their positions if the system chose them.

        After those come whether the bet was cut to fit, and whether the system stopped.
        """
        plan, system = self.plan, self.system
        if not system.chooses:
            units, stops = answer or system.stake(state, table)
            return min(units, plan.unit.cap), {}, units > plan.unit.cap, stops
        bets, stops = answer or system.bets(state, table, plan.house)
        try:
            wanted = plan.placing.totals(bets)
        except Misuse as misuse:
            raise system.not_taken(state, misuse.problem) from None
        totals = plan.placing.capped(wanted)
        return sum(totals.values()), totals, totals != wanted, stops


def surrendered(standing: Standing) -> Cents:
    """What leaving the table brings back from prison."""
    return sum(surrender(stake).returned for _, stake in standing.held)
