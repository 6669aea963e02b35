"""Checks that a system plays the same from a frozen state as it does in plain Python.

Freezing keeps everything about a state but the order of its sets, which in Python depends on how each was built. A
system that depends on that order, by taking `list(self.seen)[0]` for example, would be solved as a different system.
"""

from croupier.lab.play.draws import luck_of
from croupier.lab.play.graph import Graph
from croupier.lab.play.outcomes import Outcome
from croupier.lab.play.referee import Referee, Ruling, Turn
from croupier.lab.play.session import Player
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal

_SPINS, _LONGEST, _STANDINGS_SEEN = 1_000, 100, 500


def check_against_python(graph: Graph) -> None:
    """Refuse a system whose state holds sets, if some sample sessions show that their order matters."""
    plan = graph.plan
    if not any(_holds_a_set(standing.state) for standing in graph.standings[:_STANDINGS_SEEN]):
        return
    player, spins, session = Player(plan), 0, 0
    while spins < _SPINS:
        shadow = _Shadow(graph.referee)
        player.play(luck_of(plan.outcomes, 0, session), min(plan.sampled_spins, _LONGEST), shadow.follow)
        spins, session = spins + shadow.spins + 1, session + 1


def _holds_a_set(frozen: object) -> bool:
    return frozen is set or frozen is frozenset or (isinstance(frozen, tuple) and any(map(_holds_a_set, frozen)))


class _Shadow:
    """One session of the frozen system, which is shown the same spins as the live one."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self._standing, self.spins = referee, referee.begun(None), 0

    def follow(self, turn: Turn, outcome: Outcome, step: Ruling, bankroll: Cents) -> None:
        before = bankroll - step.change
        own_turn = self._referee.turn(self._standing, before)
        if (own_turn.units, dict(own_turn.stakes)) != (turn.units, dict(turn.stakes)):
            raise Refusal("not_repeatable.set_order", system=self._referee.system.name)
        self._standing, self.spins = self._referee.step(own_turn, before, outcome).standing, self.spins + 1
