"""The rules of playing a system, one spin at a time, as pure functions."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from croupier.lab.play.plan import Plan
from croupier.lab.play.unit import Held
from croupier.lab.systems.definition import State
from croupier.lab.systems.format import Table, Wager
from croupier.rules.money import Cents
from croupier.rules.settlement import surrender
from croupier.rules.wheel import Pocket

# No bankroll may reach this, so that any payout fits in 64 bits. It also stands for "enough for any stake".
CEILING: Cents = 2**55


class Ending(IntEnum):
    """How a session ends. One that is still going will end on its SPINS, unless something comes first."""

    SPINS = 0
    GOAL = 1
    RUIN = 2

    @property
    def word(self) -> str:
        return self.name.lower()


class Standing(NamedTuple):
    """All that a session remembers between spins, bar its bankroll.

    `run` counts toward `--after`. While stakes are `held` in prison, `placed` and `net` tell of their bet so far.
    """

    state: State
    run: int = 0
    held: Held = ()
    placed: int = 0
    net: Cents = 0


class Turn(NamedTuple):
    """What is settled before a spin. It takes a bankroll of `need`, and `waiting` sits the spin out."""

    standing: Standing
    units: int = 0
    need: Cents = 0
    hit_maximum: bool = False
    waiting: bool = False
    ending: Ending = Ending.SPINS


class Step(NamedTuple):
    """What a spin did: the `change` in the bankroll, and the `net` of a bet that it decided."""

    standing: Standing
    change: Cents
    net: Cents | None


class Referee:
    """Before a spin, ask whether the session has `ended`, and if spins are left take a `turn`. Then `step`."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.start = plan, Standing(plan.system.start)
        self.blind = not plan.translation.reads_bankroll
        """Whether the system is known to ignore the bankroll, so that a turn holds for any that can cover it."""
        self._goal = plan.goal or CEILING
        self._gain = plan.unit.gain
        self._settle = lru_cache(1 << 14)(plan.unit.settle)

    def ended(self, bankroll: Cents) -> Ending | None:
        return Ending.GOAL if bankroll >= self._goal else None

    def turn(self, standing: Standing, bankroll: Cents) -> Turn:
        if standing.held:
            return Turn(standing)
        plan, system, unit = self.plan, self.plan.system, self.plan.unit
        table = self._table(bankroll)
        units = system.stake(standing.state, table)
        hit_maximum = units > unit.cap
        if hit_maximum and plan.restarts:
            standing = Standing(system.start, standing.run)
            units = system.stake(system.start, table)
        units = min(units, unit.cap)
        if plan.all_in and units * unit.cost > bankroll:
            units = max(bankroll // unit.cost, 1)
        waiting = standing.run < plan.wait.length and standing.state == system.start
        ending = Ending.RUIN if units * unit.cost > bankroll else Ending.SPINS
        return Turn(standing, 0 if waiting else units, units * unit.cost, hit_maximum, waiting, ending)

    def step(self, turn: Turn, bankroll: Cents, pocket: Pocket) -> Step:
        state, run, held, placed, net = turn.standing
        unit, wait = self.plan.unit, self.plan.wait
        run = min(run + 1, wait.length) if pocket in wait.pockets else 0
        if turn.waiting:
            return Step(Standing(state, run), 0, None)
        if held:
            change, held = unit.release(held, pocket)
        elif placed := turn.units:
            returned, held = self._settle(placed, pocket)
            change = returned - placed * unit.cost
        else:
            state = self._moved(state, self.watched(pocket), bankroll, Wager(0, 0))
            return Step(Standing(state, run), 0, None)
        net += change
        if held:
            return Step(Standing(state, run, held, placed, net), change, None)
        return Step(Standing(self._moved(state, net, bankroll + change, Wager(placed, net)), run), change, net)

    def watched(self, pocket: Pocket) -> Cents:
        """The net that moves a system which staked nothing: one unit's, unless that would have gone to prison."""
        returned, held = self._settle(1, pocket)
        return 0 if held else returned - self.plan.unit.cost

    def kinds(self) -> list[list[Pocket]]:
        """The pockets, grouped so that no session can tell two in a group apart."""
        unit, pockets = self.plan.unit, self.plan.house.wheel.pockets
        imprisonable = {held for pocket in pockets for held in unit.settle(4, pocket)[1]}
        groups: dict[object, list[Pocket]] = {}
        for pocket in pockets:
            released = tuple(unit.release((held,), pocket) for held in sorted(imprisonable))
            effect = (unit.settle(1, pocket), unit.settle(2, pocket), released, pocket in self.plan.wait.pockets)
            groups.setdefault(effect, []).append(pocket)
        return list(groups.values())

    def _moved(self, state: State, net: Cents, bankroll: Cents, wager: Wager) -> State:
        return self.plan.system.move(state, net > 0, self._table(bankroll), wager) if net else state

    def _table(self, bankroll: Cents) -> Table:
        return Table(bankroll, self.plan.unit.cost, self.plan.unit.cap, self._gain, self.plan.goal)


def surrendered(standing: Standing) -> Cents:
    """What leaving the table brings back from prison."""
    return sum(surrender(stake).returned for _, stake in standing.held)
