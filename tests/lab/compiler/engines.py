"""Holds the general kernel to plain Python, session by session."""

from collections import Counter

from croupier import Refusal
from croupier.lab.compiler.constants import ENDING_ROW, UNPLAYED
from croupier.lab.play.draws import luck_of
from croupier.lab.play.session import Player
from croupier.lab.sampling.engines import GeneralEngine


def compare(plan, sessions, spins, *, optimised=False):
    """Count the sessions that the kernel `played` as Python does, that it `left`, and in which Python `raised`.

    Without optimisation, a kernel is compiled in about a tenth of the time.
    """
    player, outcomes = Player(plan), Counter()
    batch = GeneralEngine(Player(plan), optimised=optimised).begin(1, 0, sessions, spins)
    for number, compiled in enumerate(batch.T.tolist()):
        if compiled[ENDING_ROW] != UNPLAYED:
            assert compiled == list(player.play(luck_of(plan.outcomes, 1, number), spins)[: len(compiled)])
            outcomes["played"] += 1
            continue
        try:
            player.play(luck_of(plan.outcomes, 1, number), min(spins, 20))
            outcomes["left"] += 1
        except Refusal:
            outcomes["raised"] += 1
    return outcomes
