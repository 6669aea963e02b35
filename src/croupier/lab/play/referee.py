"""The rules of playing a system, one spin at a time, as pure functions."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from croupier.lab.play.placing import Totals
from croupier.lab.play.plan import Plan
from croupier.lab.play.unit import Held
from croupier.lab.systems.format import Dice, Spin, Table, TableTerms, Wager
from croupier.lab.systems.mistakes import Misuse
from croupier.lab.systems.strategy import State
from croupier.rules.money import Cents
from croupier.rules.settlement import surrender
from croupier.rules.wheel import Pocket, is_zero

# No bankroll may reach this, so that any payout fits in 64 bits. It also stands for "enough for any stake".
CEILING: Cents = 2**55


class Ending(IntEnum):
    """How a session ends. One that is still going will end on its SPINS, unless something comes first."""

    SPINS = 0
    GOAL = 1
    RUIN = 2
    STOPPED = 3

    @property
    def word(self) -> str:
        return self.name.lower()


class Standing(NamedTuple):
    """All that a session remembers between spins, bar its bankroll.

    `run` counts toward `--after`. While stakes are `held` in prison, `placed` and `net` tell of their bet so far.
    `below` is how far the bankroll is under its peak, if that is followed.
    """

    state: State
    run: int = 0
    held: Held = ()
    placed: int = 0
    net: Cents = 0
    below: Cents = 0
    stopped: bool = False


class Turn(NamedTuple):
    """What is settled before a spin. It takes a bankroll of `need`, and `waiting` sits the spin out.

    A system that chooses its bets also has its `stakes`, and what is `due` to the house on them as `Placing` counts it.
    """

    standing: Standing
    units: int = 0
    need: Cents = 0
    hit_maximum: bool = False
    waiting: bool = False
    ending: Ending = Ending.SPINS
    stakes: Held = ()
    due: int = 0


class Ruling(NamedTuple):
    """What a spin did: the `change` in the bankroll, and the `net` of a bet that it decided.

    The system knows no more of the pocket than whether it is in each of the sets that it `asked` about.
    """

    standing: Standing
    change: Cents
    net: Cents | None
    asked: tuple[frozenset[Pocket], ...] = ()


class Referee:
    """Before a spin, ask whether the session has `ended`, and if spins are left take a `turn`. Then `step`."""

    def __init__(self, plan: Plan, *, follows_peak: bool | None = None) -> None:
        self.plan, self.start, unit = plan, Standing(plan.system.start), plan.unit
        self.blind = not plan.translation.reads_bankroll
        """Whether the system is known to ignore the bankroll, so that a turn holds for any that can cover it."""
        self.goal = plan.goal or CEILING
        self._follows_peak = plan.translation.reads_peak if follows_peak is None else follows_peak
        self._terms = TableTerms(plan.bankroll, unit.cost, unit.cap, unit.gain, plan.goal)
        self._settle, self._settle_stakes = lru_cache(1 << 14)(unit.settle), lru_cache(1 << 14)(unit.settle_stakes)
        self._kinds_under, self._covered = lru_cache(1 << 10)(self._by_outcome), lru_cache(1 << 10)(self._by_cover)

    def ended(self, standing: Standing, bankroll: Cents) -> Ending | None:
        if bankroll >= self.goal:
            return Ending.GOAL
        return Ending.STOPPED if bankroll <= self.floor(standing) else None

    def floor(self, standing: Standing) -> Cents:
        """The highest bankroll at which a session that stands so is stopped."""
        return -1 if standing.held else CEILING if standing.stopped else self.plan.floor

    def turn(self, standing: Standing, bankroll: Cents, dice: Dice | None = None) -> Turn:
        if standing.held:
            return Turn(standing)
        plan, system, cost = self.plan, self.plan.system, self.plan.unit.cost
        table, state = self._table(bankroll, bankroll + standing.below, dice), standing.state
        units, totals, hit_maximum, stops = self._asked(state, table)
        if hit_maximum and plan.restarts:
            state = system.restarted(state, table)
            units, totals, _, stops_now = self._asked(state, table)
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

    def step(self, turn: Turn, bankroll: Cents, pocket: Pocket, dice: Dice | None = None) -> Ruling:
        state, run, held, placed, net, below, stopped = turn.standing
        plan, system, unit = self.plan, self.plan.system, self.plan.unit
        run = min(run + 1, plan.wait.length) if pocket in plan.wait.pockets else 0
        change = verdict = 0
        if held:
            change, held = unit.release(held, pocket)
        elif placed := turn.units:
            returned, held = self._settle_stakes(turn.stakes, pocket) if turn.stakes else self._settle(placed, pocket)
            change = returned - placed * unit.cost
        elif not (turn.waiting or system.chooses):
            verdict = self.watched(pocket)
        net += change
        wager = Wager(0, 0) if held else Wager(placed, net)
        table = self._table(bankroll + change, bankroll + below, dice)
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
        self, turn: Turn, bankroll: Cents, among: list[Pocket] | None = None
    ) -> Iterator[tuple[list[Pocket], Ruling]]:
        """All that can follow a turn, each with the pockets that lead to it.

        It can be kept to pockets `among` which the stakes all fare alike.
        """
        held, system = turn.standing.held, self.plan.system
        kinds = self._kinds_under(held or turn.stakes, bool(held)) if system.chooses else self.kinds
        for kind in [among] if among else kinds:
            left = kind
            while left:
                step, alike = self.step(turn, bankroll, left[0]), left
                for pockets in step.asked:
                    alike = [pocket for pocket in alike if (pocket in pockets) == (left[0] in pockets)]
                yield alike, step
                left = [pocket for pocket in left if pocket not in alike] if len(alike) < len(left) else []

    def watched(self, pocket: Pocket) -> Cents:
        """The net that moves a system which staked nothing: one unit's, unless that would have gone to prison."""
        returned, held = self._settle(1, pocket)
        return 0 if held else returned - self.plan.unit.cost

    @cached_property
    def kinds(self) -> list[list[Pocket]]:
        """The pockets, grouped so that no stake on the unit, and no wait, can tell two in a group apart."""
        unit, pockets = self.plan.unit, self.plan.house.wheel.pockets
        imprisonable = {held for pocket in pockets for held in unit.settle(4, pocket)[1]}
        groups: dict[object, list[Pocket]] = {}
        for pocket in pockets:
            released = tuple(unit.release((held,), pocket) for held in sorted(imprisonable))
            effect = (unit.settle(1, pocket), unit.settle(2, pocket), released, pocket in self.plan.wait.pockets)
            groups.setdefault(effect, []).append(pocket)
        return list(groups.values())

    def _by_outcome(self, stakes: Held, imprisoned: bool) -> list[list[Pocket]]:
        """The same for these stakes alone."""
        settle = self.plan.unit.release if imprisoned else self._settle_stakes
        groups: dict[object, list[Pocket]] = {}
        for kind in self._covered(tuple([name for name, _ in stakes])):
            groups.setdefault((settle(stakes, kind[0]), kind[0] in self.plan.wait.pockets), []).extend(kind)
        return list(groups.values())

    def _by_cover(self, positions: tuple[str, ...]) -> list[list[Pocket]]:
        house = self.plan.house
        sets = [self.plan.wait.pockets, *(house.layout[name].pockets for name in positions)]
        groups: dict[object, list[Pocket]] = {}
        for pocket in house.wheel.pockets:
            groups.setdefault((is_zero(pocket), *[pocket in each for each in sets]), []).append(pocket)
        return list(groups.values())

    def _asked(self, state: State, table: Table) -> tuple[int, Totals, bool, bool]:
        """Within the maximums: the units, and where a system chose to put them. Then whether they were cut to fit,
        and whether the system stopped.
        """
        plan, system = self.plan, self.plan.system
        if not system.chooses:
            units, stops = system.stake(state, table)
            return min(units, plan.unit.cap), {}, units > plan.unit.cap, stops
        bets, stops = system.bets(state, table, plan.house)
        try:
            wanted = plan.placing.totals(bets)
        except Misuse as misuse:
            raise system.not_taken(state, str(misuse)) from None
        totals = plan.placing.capped(wanted)
        return sum(totals.values()), totals, totals != wanted, stops

    def _table(self, bankroll: Cents, peak: Cents, dice: Dice | None) -> Table:
        return Table(self._terms, bankroll, peak if self._follows_peak else None, dice)


def surrendered(standing: Standing) -> Cents:
    """What leaving the table brings back from prison."""
    return sum(surrender(stake).returned for _, stake in standing.held)
