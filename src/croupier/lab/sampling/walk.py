"""The walking engine, which follows the state graph as one flat array. compiler/kernels/walked.py is its kernel.

A spin is then a few lookups, however slow the system's own code is. Take a system that bets 1 on the colour that came
last. Its node for "red came last" has a COST of 1 and three edges, for red, black and zero. Black's edge says that the
bankroll MOVES_BY -1, that it DECIDES the bet as lost, and that it leads to the node for "black came last".

The array is filled on demand. A node that nobody has asked about costs more than any bankroll, so the kernel stops at
it and leaves that session unplayed. `Walk.explore` then fills the node in, and the session is played again.

A node has these words, followed by an edge for each kind of pocket:

    COST, PLACED   The bankroll that its turn needs, and what it stakes
    OWED, OVER     The house's share of that stake, and whether the system asked for more than the maximum
    STOPS_AT       The highest bankroll at which a session stops here
    LEAVING        What leaving here brings back from prison
    SHORT          Where a bankroll under COST goes: 0 for ruin, or UNEXPLORED. Otherwise it is the start of a row in
                   `shorts`, which has the node for going all in with no units, with one, and so on

An edge leads to one node for a bankroll that is then UNDER_MARK, one for AT_MARK and one for OVER_MARK. The mark is
the earlier peak, unless the graph's is the opening bankroll. If the graph is not blind, each pair of a standing and a
bankroll has its own node.
"""

from typing import NamedTuple

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.figures import Array
from croupier.lab.play.graph import Edge, Graph, Node
from croupier.lab.play.referee import CEILING, surrendered
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal

# These bound the memory, at 64 MB and 16 MB.
_MOST_WORDS, _MOST_SHORTS = 1 << 23, 1 << 21


class Arrays(NamedTuple):
    """What the kernel reads. `edges` has the offset of each pocket's edge from its node."""

    nodes: Array
    edges: Array
    shorts: Array


class Walk:
    """The array, for sessions of up to `limit` spins. It is changed in place, so only one thread may use it."""

    def __init__(self, graph: Graph, limit: int) -> None:
        self.graph, self._limit, plan = graph, limit, graph.plan
        self._pockets = {pocket: nth for nth, pocket in enumerate(plan.outcomes.chances)}
        self._kinds = [0] * len(self._pockets)
        """Each pocket's kind. Pockets share a kind until some node tells them apart."""
        self._nodes, self._shorts = np.zeros((64, c.NODE + c.EDGE), np.int64), np.zeros(1, np.int64)
        self._edges = np.full(len(self._pockets), c.NODE, np.int64)
        self._places: list[tuple[int, Cents]] = []
        """Each node's standing and bankroll. CEILING stands for any bankroll that covers the stake."""
        self._numbers: dict[tuple[int, Cents], int] = {}
        self._tried: set[int] = set()
        self._number(0, CEILING if graph.blind else plan.bankroll)

    @property
    def arrays(self) -> Arrays:
        return Arrays(self._nodes[: len(self._places)].ravel(), self._edges, self._shorts)

    @property
    def explored(self) -> int:
        """How many nodes have been asked about."""
        return len(self._tried)

    def explore(self, offsets: Array, bankrolls: Array, most_work: float) -> bool:
        """Fill in the nodes at which sessions stopped with these bankrolls. It returns whether anything was added."""
        unit, added = self.graph.plan.unit.cost, False
        for number, left in set(zip((offsets // self._stride).tolist(), (bankrolls // unit).tolist(), strict=True)):
            if self.graph.work > most_work or self._nodes.size > _MOST_WORDS:
                break
            added |= self._fill(number)
            if self._nodes[number, c.SHORT] and left * unit < self._nodes[number, c.COST] < CEILING:
                added |= self._fill_short(number, left)
        return added

    def explore_further(self, most_work: float) -> None:
        """Fill in nodes that no session has needed yet, the earliest found first. A small graph is then complete."""
        referee = self.graph.referee
        for number, (standing, bankroll) in enumerate(self._places):
            if self.graph.work > most_work or self._nodes.size > _MOST_WORDS:
                break
            if not referee.ended(self.graph.standings[standing], min(bankroll, referee.goal - self.graph.blind)):
                self._fill(number)

    @property
    def _stride(self) -> int:
        return int(self._nodes.shape[1])

    def _number(self, standing: int, bankroll: Cents) -> int:
        """The number of a place's node, which is added as unexplored if it is new."""
        number = self._numbers.setdefault((standing, bankroll), len(self._places))
        if number == len(self._places):
            self._places.append((standing, bankroll))
            if number == len(self._nodes):
                self._nodes = np.concatenate([self._nodes, np.zeros_like(self._nodes)])
            held = self.graph.standings[standing]
            self._nodes[number, : c.NODE] = (
                CEILING,
                0,
                0,
                0,
                self.graph.referee.floor(held),
                surrendered(held),
                c.UNEXPLORED,
            )
        return number

    def _fill(self, number: int) -> bool:
        """A node stays unexplored if the system fails there, or if its sums could overflow. Python plays those."""
        if number in self._tried:
            return False
        self._tried.add(number)
        (standing, bankroll), plan = self._places[number], self.graph.plan
        try:
            turn, edges = node = self.graph.node(standing, bankroll)
        except Refusal:
            return False
        stake = turn.units * plan.unit.cost
        largest = max(turn.need, abs(turn.due) >> 8, *(edge.change for edge in edges))
        if largest * self._limit >= CEILING // 2:
            return False
        by_kind = [self._edge_words(edge, bankroll) for edge in self._by_kind(node)]
        words = self._nodes[number]
        words[[c.COST, c.PLACED, c.OWED, c.OVER]] = turn.need, stake, turn.due, turn.hit_maximum
        words[c.SHORT] = c.UNEXPLORED if plan.all_in and bankroll == CEILING else 0
        words[c.NODE : c.NODE + c.EDGE * len(by_kind)] = [word for edge in by_kind for word in edge]
        return True

    def _fill_short(self, number: int, left: int) -> bool:
        """Fill in the node for going all in from this one with so many units."""
        unit = self.graph.plan.unit.cost
        if self._nodes[number, c.SHORT] == c.UNEXPLORED:
            if len(self._shorts) + (length := int(self._nodes[number, c.COST]) // unit) > _MOST_SHORTS:
                return False
            self._nodes[number, c.SHORT] = len(self._shorts)
            self._shorts = np.concatenate([self._shorts, np.zeros(length, np.int64)])
        short = self._number(self._places[number][0], left * unit)
        if filled := self._fill(short):
            self._shorts[self._nodes[number, c.SHORT] + left] = short * self._stride
        return filled

    def _edge_words(self, edge: Edge, bankroll: Cents) -> list[int]:
        after = CEILING if self.graph.blind else bankroll + edge.change
        decides = -2 if not edge.net else 0 if edge.net > 0 else -1
        targets = [self._number(target, after) * self._stride for target in (edge.target, edge.at_mark, edge.over_mark)]
        return [edge.change, decides, *targets]

    def _by_kind(self, node: Node) -> list[Edge]:
        """A node's edge for each kind of pocket.

        If it tells two pockets of one kind apart, that kind is split first.
        """
        if not node.edges:
            return []
        taken = [node.edges[0]] * len(self._pockets)
        for edge in node.edges:
            for outcome in edge.outcomes:
                taken[self._pockets[outcome]] = edge
        pairs = [(kind, edge[1:]) for kind, edge in zip(self._kinds, taken, strict=True)]
        by_pair = dict(zip(pairs, taken, strict=True))
        if len(by_pair) * c.EDGE > self._stride - c.NODE:
            self._split([kind for kind, _ in by_pair])
            self._kinds = [*map([*by_pair].index, pairs)]
            self._edges = c.NODE + c.EDGE * np.array(self._kinds, np.int64)
        return list(by_pair.values())

    def _split(self, old_kinds: list[int]) -> None:
        """Give every node an edge for each new kind, copied from the kind that it was part of."""
        old, new = self._stride, c.NODE + c.EDGE * len(old_kinds)
        edges = self._nodes[:, c.NODE :].reshape(len(self._nodes), -1, c.EDGE)[:, old_kinds]
        edges[..., c.UNDER_MARK :] = edges[..., c.UNDER_MARK :] // old * new
        self._nodes = np.ascontiguousarray(np.hstack([self._nodes[:, : c.NODE], edges.reshape(len(edges), -1)]))
        self._shorts = self._shorts // old * new
