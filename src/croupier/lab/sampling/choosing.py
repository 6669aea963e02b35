"""Chooses the fastest engine that can play a plan, and checks it against plain Python before it is trusted.

Plain Python first plays a few of the run's own sessions, for about a twentieth of a second. That shows most mistakes in
a system before anything is compiled. The engines are then tried in order of speed:

1. A pure system plays trial sessions on the state graph. If the graph stays small, the walking engine plays it, or the
   table engine if the system stakes on one bet and all its standings fit in a table.
2. A system that can be translated is compiled.
3. Anything else runs in plain Python.

If the chosen engine gives another result for any of those first sessions, plain Python plays the run, with a warning.
"""

import time
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.compiler.building import can_compile
from croupier.lab.compiler.translator.translation import translation_of
from croupier.lab.play.best.strategy import Best
from croupier.lab.play.draws import Luck, dice, luck_of, with_luck
from croupier.lab.play.graph import Graph
from croupier.lab.play.plan import Plan
from croupier.lab.play.session import Played, Player
from croupier.lab.sampling.engines import Engine, GeneralEngine, TableEngine, WalkingEngine
from croupier.lab.sampling.lookup import tabulate
from croupier.lab.systems.strategy import Impure
from croupier.remark import Remark

# Recorded spins, each as the place of its pocket on the wheel.
Places: TypeAlias = np.ndarray[Any, np.dtype[np.uint8]]

CHECK_SECONDS = 0.05
# The first session is cut short, in case the system is slow. Each of the next may be twice as long, up to the longest.
_SHORTEST_CHECKED, _LONGEST_CHECKED, _MOST_CHECKED = 16, 4_096, 200
# The graph's `work` that a trial may take: a few tenths of a second if the system can be compiled, and more if not.
_TRIAL_WORK, _TRIAL_WORK_UNCOMPILED = 15_000, 80_000
_GLANCE, _DOUBLINGS_AHEAD = 24, 5
_TRIAL_SESSIONS, _TRIAL_SPINS = 1 << 14, 2_000_000
# A kernel that leaves most of these sessions to Python is of no use.
_COMPILED_TRIAL_SESSIONS, _COMPILED_TRIAL_SPINS = 400, 100


class Checked(NamedTuple):
    """A session as plain Python played it, for at most `limit` spins."""

    limit: int
    played: Played


def engine_for(plan: Plan, limit: int, seed: int = 0, sessions: int = _TRIAL_SESSIONS, share: float = 1) -> Engine:
    """The fastest engine for the seed's sessions of up to `limit` spins. The check gets that `share` of its time."""
    checked = _played_in_python(plan, limit, seed, sessions, share * CHECK_SECONDS)
    engine = _fastest(plan, limit, sessions)
    # A system that is not pure may rightly play one session in two ways.
    if engine.compiled or plan.system.traits.pure:
        for number, (spins, played) in enumerate(checked):
            batch = engine.finish(engine.begin(seed, number, 1, spins), seed, number, spins)
            if batch[:, 0].tolist() != list(played[: len(batch)]):
                return Engine(
                    Player(plan), Remark("simulation.engines_differ", system=plan.system.name, session=number)
                )
    engine.in_python = 0
    return engine


def replaying_engine(plan: Plan, recorded: Places, seed: int) -> GeneralEngine | None:
    """The compiled engine for these recorded spins, if there is one, and it plays the first of them as Python does."""
    if obstacle_to(plan):
        return None
    player, first, pockets = Player(plan), recorded[:_LONGEST_CHECKED], plan.house.wheel.pockets
    engine = GeneralEngine(player, replaying=True)
    coming = with_luck(plan.outcomes, map(pockets.__getitem__, first.data), seed, 0)
    left = len(first)
    for number, played in enumerate(engine.replay(first, seed, 0, _MOST_CHECKED, plan.spins_within(left))):
        if played != player.play(Luck(coming, dice(seed, number)), plan.spins_within(left)):
            return None
        left -= played.spins
    return engine


def obstacle_to(plan: Plan) -> str | None:
    """Why the plan's system cannot be compiled, if it cannot. It may still have few enough states for the graph."""
    if not can_compile():
        return Remark("simulation.no_numba")
    if isinstance(plan.system, Best):
        return Remark("best.not_compiled")
    return translation_of(plan.system).obstacle


def _played_in_python(plan: Plan, limit: int, seed: int, sessions: int, seconds: float) -> list[Checked]:
    player, deadline, checked = Player(plan), time.thread_time() + seconds, []
    for number in range(min(sessions, _MOST_CHECKED)):
        # A run of very few sessions is checked in full.
        spins = min(limit, _LONGEST_CHECKED, _SHORTEST_CHECKED << number if number < sessions - 1 else limit)
        checked.append(Checked(spins, player.play(luck_of(plan.outcomes, seed, number), spins)))
        if time.thread_time() > deadline:
            break
    return checked


def _fastest(plan: Plan, limit: int, sessions: int) -> Engine:
    player = Player(plan, quick=True)
    if on_graph := _on_graph(player, limit, sessions):
        return on_graph
    if obstacle := obstacle_to(plan):
        return Engine(player, Remark("simulation.in_python", system=plan.system.name, obstacle=obstacle))
    engine = GeneralEngine(player)
    if sessions >= _COMPILED_TRIAL_SESSIONS:
        endings = engine.begin(0, 0, _COMPILED_TRIAL_SESSIONS, min(limit, _COMPILED_TRIAL_SPINS))[c.ENDING_ROW]
        if np.mean(endings == c.UNPLAYED) > 0.5:
            obstacle = Remark("compiler.outgrown")
            return Engine(player, Remark("simulation.in_python", system=plan.system.name, obstacle=obstacle))
    return engine


def _on_graph(player: Player, limit: int, sessions: int) -> Engine | None:
    """One of the two engines that play from the state graph, if a trial finds that it stays small."""
    plan, traits = player.plan, player.plan.system.traits
    if not (can_compile() and traits.pure and traits.few_states and not traits.throws_dice):
        return None
    with suppress(Impure):
        graph = Graph(plan, by_sides=True)
        walker = WalkingEngine(player, graph, limit)
        if _keeps_a_history(walker, limit):
            return None
        if _stays_small(walker, limit, sessions, _TRIAL_WORK) or (
            obstacle_to(plan) and _stays_small(walker, limit, sessions, _TRIAL_WORK_UNCOMPILED)
        ):
            table = tabulate(graph, limit)
            return TableEngine(player, table, walker) if table else walker
    return None


def _keeps_a_history(engine: WalkingEngine, limit: int) -> bool:
    """Whether every one of the first few spins meets new states, as it does if a system remembers the numbers."""
    spins = min(limit, _GLANCE)
    engine.grow(engine.begin(0, 0, 1, spins), 0, 0, spins, _TRIAL_WORK)
    return engine.walk.explored >= _GLANCE and len(engine.walk.graph.standings) > _GLANCE**2


def _stays_small(engine: WalkingEngine, limit: int, sessions: int, most_work: float) -> bool:
    """Whether trial sessions can be played within that much work. It gives up as soon as that seems unlikely."""
    graph, played, spins, wanted = engine.walk.graph, 0, 0, min(sessions, _TRIAL_SESSIONS)
    while played < wanted and spins < _TRIAL_SPINS:
        count, before = max(played, 1), graph.work
        batch = engine.begin(0, played, count, limit)
        engine.grow(batch, 0, played, limit, most_work)
        if np.count_nonzero(batch[c.ENDING_ROW] == c.UNPLAYED) > count // 100:
            return False
        played, spins = played + count, spins + int(batch[c.SPINS_ROW].sum())
        # The sessions double each time. Suppose that the work goes on growing at this rate for a few more doublings.
        doublings = min((wanted // played).bit_length() - 1, _DOUBLINGS_AHEAD)
        if played > 2 and graph.work * (graph.work / max(before, 1)) ** doublings > 2 * most_work:
            return False
    engine.walk.explore_further(min(1.5 * graph.work + 1_000, most_work))
    engine.publish()
    return True
