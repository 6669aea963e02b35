"""The state graph: what the referee rules in each standing of a session, asked once and remembered.

The exact solver and both table engines read this graph, and never ask the referee themselves. It grows on demand, so
a system with endlessly many states costs only as many as are reached. Its system must be pure.

Take a Martingale on red at a single-zero table. Standing 0 is `units = 1`. Its node stakes 1, and has two edges: the 18
red pockets gain 1 and lead back to standing 0, and the other 19 lose 1 and lead to a new standing, `units = 2`. That
one has a number but no node, until somebody asks for it.

The bankroll is no part of a standing. If the system never reads it, one node serves every bankroll that covers the
stake, and a few more serve those that fall short. If it does, each bankroll has a node of its own.
"""

from typing import NamedTuple

from croupier.lab.play.outcomes import Outcome
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Referee, Ruling, Standing, Turn
from croupier.rules.money import Cents

# A state that holds this many values takes about twice as long to ask about as a small one.
_LARGE_STATE = 60


class Edge(NamedTuple):
    """What follows from a turn on these outcomes: the `change` in the bankroll, and the `net` of a bet that it decided.

    It leads to the standing `target`. A graph that is `by_sides` has two more targets, for a bankroll that is then at
    its earlier peak or over it.
    """

    outcomes: list[Outcome]
    change: Cents
    net: Cents | None
    target: int
    at_peak: int
    over_peak: int


class Node(NamedTuple):
    """A turn, and all that can follow it. A turn that ends the session has no edges."""

    turn: Turn
    edges: tuple[Edge, ...]


class Graph:
    """The standings found so far, numbered from 0 for the start, and their nodes.

    A system that reads the peak normally has its distance from the peak in each standing, which multiplies them. If it
    only compares the bankroll with the peak, a graph `by_sides` leaves that to whoever walks it.
    """

    def __init__(self, plan: Plan, *, by_sides: bool = False, follows_peak: bool | None = None) -> None:
        traits = plan.system.traits
        self.plan, self.referee = plan, Referee(plan, follows_peak=follows_peak)
        self.blind = not traits.reads_bankroll
        """Whether one node serves every bankroll that covers its stake."""
        self.by_sides = by_sides and traits.reads_peak and self.blind and not traits.measures_peak
        self.standings: list[Standing] = []
        self.work = 0.0
        """How many questions the system has been asked. Those about a large state count for more."""
        self._numbers: dict[Standing, int] = {}
        self._turns: dict[int, Turn] = {}
        self._nodes: dict[tuple[int, int], Node] = {}
        self._number(self.referee.begun(None))

    def node(self, standing: int, bankroll: Cents) -> Node:
        """The node for a standing, which must not have ended. For a blind system, CEILING stands for enough money."""
        if not self.blind:
            # Whoever asks has a place of its own for each bankroll, so this would never be asked again.
            return self._ask(self.referee.turn(self.standings[standing], bankroll), bankroll)
        # Short of the stake, all that matters is how many units are left to go all in with.
        left = -1 if self.need(standing) <= bankroll else bankroll // self.plan.unit.cost if self.plan.all_in else 0
        if (standing, left) not in self._nodes:
            turn = self._turns[standing] if left < 0 else self.referee.turn(self.standings[standing], bankroll)
            self._nodes[standing, left] = self._ask(turn, bankroll)
        return self._nodes[standing, left]

    def need(self, standing: int) -> Cents:
        """The bankroll that covers a blind system's stake in this standing."""
        if standing not in self._turns:
            self._turns[standing] = self.referee.turn(self.standings[standing], CEILING)
        return self._turns[standing].need

    def _ask(self, turn: Turn, bankroll: Cents) -> Node:
        edges: list[Edge] = []
        # So far below its peak, no spin can bring the bankroll back to it.
        under = _below(turn, CEILING) if self.by_sides else turn
        for outcomes, step in () if turn.ending else self.referee.steps(under, bankroll):
            target = self._number(step.standing)
            edge = Edge(outcomes, step.change, step.net, target, target, target)
            edges += self._by_side(turn, bankroll, edge) if self.by_sides and step.change >= 0 else [edge]
        size = self.plan.system.size_of(turn.standing.state)
        self.work += (1 + len(turn.stakes) / 4 + len(edges)) * (1 + size / _LARGE_STATE)
        return Node(turn, tuple(edges))

    def _by_side(self, turn: Turn, bankroll: Cents, edge: Edge) -> list[Edge]:
        """An edge that loses nothing, split by where it leads at the peak and, if it gains, over the peak."""

        def steps(below: Cents, among: list[Outcome]) -> list[tuple[list[Outcome], Ruling]]:
            return list(self.referee.steps(_below(turn, max(below, 0)), bankroll, among))

        return [
            edge._replace(outcomes=outcomes, at_peak=self._number(at.standing), over_peak=self._number(over.standing))
            for some, at in steps(edge.change, edge.outcomes)
            for outcomes, over in steps(edge.change - 1, some)
        ]

    def _number(self, standing: Standing) -> int:
        if self.by_sides:
            standing = standing._replace(below=0)
        number = self._numbers.setdefault(standing, len(self.standings))
        if number == len(self.standings):
            self.standings.append(standing)
        return number


def _below(turn: Turn, below: Cents) -> Turn:
    return turn._replace(standing=turn.standing._replace(below=below))
