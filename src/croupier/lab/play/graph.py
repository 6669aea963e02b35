"""The state graph: what the referee rules in each standing of a session, asked once and remembered.

The exact solver and both table engines read this graph, and never ask the referee themselves. It grows on demand, so
a system with endlessly many states costs only as many as are reached. Its system must be pure.

Take a Martingale on red at a single-zero table. Standing 0 is `units = 1`. Its node stakes 1, and has two edges: the 18
red pockets gain 1 and lead back to standing 0, and the other 19 lose 1 and lead to a new standing, `units = 2`. That
one has a number but no node, until somebody asks for it.

The bankroll is no part of a standing. If the system never reads it, one node serves every bankroll that covers the
stake, and a few more serve those that fall short. If it does, each bankroll has a node of its own.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from croupier.lab.play.outcomes import Outcome
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Referee, Ruling, Standing, Turn
from croupier.lab.systems.strategy import Traits
from croupier.rules.money import Cents

# A state that holds this many values takes about twice as long to ask about as a small one.
_LARGE_STATE = 60

# What a system may compare its bankroll with after a spin: its earlier peak, or the opening bankroll.
Mark = Literal["peak", "opening"]


class Edge(NamedTuple):
    """What follows from a turn on these outcomes: the `change` in the bankroll, and the `net` of a bet that it decided.

    It leads to the standing `target`. A graph that has a `mark` has two more targets, for a bankroll that is then at
    that mark or over it.
    """

    outcomes: list[Outcome]
    change: Cents
    net: Cents | None
    target: int
    at_mark: int
    over_mark: int


class Node(NamedTuple):
    """A turn, and all that can follow it. A turn that ends the session has no edges."""

    turn: Turn
    edges: tuple[Edge, ...]


class Graph:
    """The standings found so far, numbered from 0 for the start, and their nodes.

    A system that reads the peak normally has its distance from the peak in each standing, and one that reads the
    bankroll has a node for each bankroll. Either multiplies the nodes. If it only asks which side of one mark the
    bankroll is on, a graph `by_sides` leaves that question to whoever walks it.
    """

    def __init__(self, plan: Plan, *, by_sides: bool = False, follows_peak: bool | None = None) -> None:
        traits = plan.system.traits
        self.plan, self.referee = plan, Referee(plan, follows_peak=follows_peak)
        self.mark = _only_mark(traits) if by_sides else None
        self.blind = not traits.reads_bankroll or self.mark == "opening"
        """Whether one node serves every bankroll that covers its stake."""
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
        # So far under the mark, no spin can bring the bankroll back to it.
        for outcomes, step in () if turn.ending else self._steps(turn, bankroll, CEILING):
            target = self._number(step.standing)
            edge = Edge(outcomes, step.change, step.net, target, target, target)
            can_reach = self.mark == "opening" or (self.mark == "peak" and step.change >= 0)
            edges += self._by_side(turn, bankroll, edge) if can_reach else [edge]
        size = self.plan.system.size_of(turn.standing.state)
        self.work += (1 + len(turn.stakes) / 4 + len(edges)) * (1 + size / _LARGE_STATE)
        return Node(turn, tuple(edges))

    def _by_side(self, turn: Turn, bankroll: Cents, edge: Edge) -> list[Edge]:
        """An edge, split by where it leads if the bankroll lands on the mark, and if it lands just over it."""
        return [
            edge._replace(outcomes=outcomes, at_mark=self._number(at.standing), over_mark=self._number(over.standing))
            for some, at in self._steps(turn, bankroll, edge.change, edge.outcomes)
            for outcomes, over in self._steps(turn, bankroll, edge.change - 1, some)
        ]

    def _steps(
        self, turn: Turn, bankroll: Cents, under_mark: Cents, among: list[Outcome] | None = None
    ) -> Iterator[tuple[list[Outcome], Ruling]]:
        """All that can follow a turn. If there is a mark, the turn is taken with a bankroll so far under it."""
        if self.mark == "peak":
            turn = turn._replace(standing=turn.standing._replace(below=max(under_mark, 0)))
        elif self.mark == "opening":
            bankroll = self.plan.bankroll - under_mark
        return self.referee.steps(turn, bankroll, among)

    def _number(self, standing: Standing) -> int:
        if self.mark == "peak":
            standing = standing._replace(below=0)
        number = self._numbers.setdefault(standing, len(self.standings))
        if number == len(self.standings):
            self.standings.append(standing)
        return number


def _only_mark(traits: Traits) -> Mark | None:
    """The mark that a system compares its bankroll with, if it reads nothing else of its money."""
    if traits.reads_peak:
        return None if traits.reads_bankroll or traits.measures_peak else "peak"
    return "opening" if traits.reads_bankroll and not traits.measures_bankroll else None
