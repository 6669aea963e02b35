"""The nodes of the state graph, in the form in which the solver follows them."""

from functools import lru_cache
from typing import NamedTuple

from croupier.lab.play.graph import Graph, Node
from croupier.lab.play.outcomes import Outcome
from croupier.lab.play.referee import Ending
from croupier.remark import Remark
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal

# The most that the graph's `work` may come to. It takes a few seconds.
MOST_QUESTIONS = 400_000
# A state of the chain is one number: its bankroll, and in this many bits below that, the number of its standing.
SHIFT = MOST_QUESTIONS.bit_length() + 1


class Transition(NamedTuple):
    """A turn and all that can follow it. If the graph is blind, it holds for any bankroll of `need` or more."""

    number: int
    need: Cents = 0
    staked: Cents = 0
    hit_maximum: bool = False
    ending: Ending = Ending.SPINS
    shifts: tuple[int, ...] = ()
    """What to add to a state to get each state that can follow it."""
    chances: tuple[float, ...] = ()
    verdicts: tuple[int, ...] = ()
    """For each shift: 1 if it decides a bet as won, -1 as lost, and otherwise 0."""
    due: int = 0


def too_large(cause: Remark) -> Refusal:
    return Refusal("too_many_states", cause=cause)


class Transitions:
    """The transition from each state of the chain."""

    def __init__(self, graph: Graph, effort: float) -> None:
        self.graph, self._most_work = graph, effort * MOST_QUESTIONS
        self.floors = [graph.referee.floor(standing) for standing in graph.standings]
        """For each standing, the highest bankroll at which it is stopped."""
        self.made = [Transition(ending, ending=ending) for ending in Ending]
        """Every transition by its number. The first are for states with no turn, one for each ending."""
        self._usual: dict[int, Transition] = {}
        self._by_node: dict[int, Transition] = {}
        self._chance = lru_cache(1 << 12)(self._chance_of)

    def at(self, standing: int, bankroll: Cents) -> Transition:
        if (row := self._usual.get(standing)) and row.need <= bankroll:
            return row
        graph = self.graph
        node = graph.node(standing, bankroll)
        if not graph.blind:
            # A system that may be impure is asked everything twice. One that is random soon gives itself away.
            if not graph.plan.system.traits.pure and graph.node(standing, bankroll) != node:
                raise Refusal("not_repeatable", system=graph.plan.system.name)
            return self._make(standing, node)
        if id(node) not in self._by_node:
            self._by_node[id(node)] = self._make(standing, node)
        if graph.need(standing) <= bankroll:
            self._usual[standing] = self._by_node[id(node)]
        return self._by_node[id(node)]

    def _make(self, standing: int, node: Node) -> Transition:
        graph, turn = self.graph, node.turn
        if graph.work > self._most_work:
            raise too_large(self._cause())
        self.floors += map(graph.referee.floor, graph.standings[len(self.floors) :])
        chances: dict[int, float] = {}
        verdicts: dict[int, int] = {}
        for outcomes, change, net, target, *_ in node.edges:
            if chance := self._chance(tuple(outcomes)):
                shift = (change << SHIFT) + target - standing
                chances[shift] = chances.get(shift, 0) + chance
                verdicts[shift] = (net > 0) - (net < 0) if net else 0
        staked, due = (0, 0) if turn.ending else (turn.units * graph.plan.unit.cost, turn.due)
        onward = tuple(chances), tuple(chances.values()), tuple(verdicts.values())
        self.made.append(Transition(len(self.made), turn.need, staked, turn.hit_maximum, turn.ending, *onward, due))
        return self.made[-1]

    def _chance_of(self, outcomes: tuple[Outcome, ...]) -> float:
        return float(sum(map(self.graph.plan.outcomes.chances.__getitem__, outcomes)))

    def _cause(self) -> Remark:
        traits, count = self.graph.plan.system.traits, len(self.made)
        if traits.pure:
            return Remark("solving.questions", count=count)
        if traits.doubt:
            return Remark("solving.questions.doubt", count=count, name=traits.doubt)
        return Remark("solving.questions.memory", count=count)
