"""What a session of a steps file remembers of its past spins, for the bets that move and for the waits.

It remembers as little as it can, because the exact solver must visit every state. Everything that a bet or a wait looks
at is one small number in a row of `cells`. For example, a file that has `bet = "1 on latest dozen"` and
`wait = "3 black"` needs three cells:

    cell 0    Always 0. Fixed bets read this one, so that all bets are looked up in the same way.
    cell 1    The latest dozen: 0 before there is one, and then 1, 2 or 3.
    cell 2    How many blacks have just come in a row, up to 3.

Hot and cold bets also need a window of the last spins. Each has one cell for each group that it chooses.
"""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from croupier.lab.systems.moving import MOVING, Memory, Ranking, Tracker, groups_of, meanings, tracker
from croupier.lab.systems.step_bets import ranking_named
from croupier.lab.systems.waits import Wait
from croupier.rules.patterns import Pattern, single
from croupier.rules.wheel import Pocket, Wheel

ALWAYS_ZERO = 0


class Remembered(NamedTuple):
    """The cells, and the last spins for each kind of group that is ranked."""

    cells: tuple[int, ...]
    windows: tuple[tuple[Pocket, ...], ...]


class Varying(NamedTuple):
    """A bet that is `meanings[n]` while its cell holds n. `None` stands for no meaning yet."""

    cell: int
    meanings: tuple[Pattern | None, ...]

    def now(self, past: Remembered) -> Pattern | None:
        return self.meanings[past.cells[self.cell]]


class Run(NamedTuple):
    """A wait for `length` spins in a row. While `cell` holds n, the run is counted in the cell `counted_in[n]`."""

    length: int
    cell: int
    counted_in: tuple[int, ...]


class RankedRun(NamedTuple):
    """A wait on a hot or cold bet. It has too many meanings to count a run for each, so the window is searched."""

    length: int
    negated: bool
    kind: str
    bets: tuple[Varying, ...]


NO_WAIT = Run(0, ALWAYS_ZERO, (ALWAYS_ZERO,))


class Past:
    """The cells of one steps file. Ask for each `bet` and `wait` first, which adds the cells that it needs."""

    def __init__(self, wheel: Wheel) -> None:
        self.wheel, self.size = wheel, 1
        self.trackers: dict[Memory, tuple[int, Tracker]] = {}
        self.runs: dict[frozenset[Pocket], int] = {}
        """The cell that counts each run, by the pockets that add to it."""
        self.rankings: dict[Ranking, int] = {}
        """The first cell of each. It holds 1 plus the number of the best group, or 0 until the window is full."""
        self.windows: dict[str, int] = {}
        """The number of spins to keep for each kind of group."""
        self._longest: dict[int, int] = {}
        self._stand_ins: dict[str, dict[Pocket, Pocket]] = {}

    def bet(self, name: str) -> tuple[Varying, ...]:
        """The parts of the moving bet that has this name."""
        if ranking := ranking_named(name):
            if ranking not in self.rankings:
                self.rankings[ranking] = self._new_cells(ranking.chips)
                self._keep(ranking.kind, ranking.span)
            groups = (None, *map(single, groups_of(self.wheel, ranking.kind)))
            return tuple(Varying(self.rankings[ranking] + nth, groups) for nth in range(ranking.chips))
        if (memory := MOVING[name].memory) not in self.trackers:
            self.trackers[memory] = (self._new_cells(1), tracker(self.wheel, memory))
        return (Varying(self.trackers[memory][0], meanings(self.wheel, name)),)

    def wait(self, wait: Wait) -> Run | RankedRun:
        if not wait.moving:
            return Run(wait.length, ALWAYS_ZERO, (self._run(wait.pockets, wait.length),))
        bets = self.bet(wait.name)
        if ranking := ranking_named(wait.name):
            self._keep(ranking.kind, wait.length)
            return RankedRun(wait.length, wait.negated, ranking.kind, bets)
        cells = [
            self._run(self._adding_to_run(meaning.pockets, wait.negated), wait.length) if meaning else ALWAYS_ZERO
            for meaning in bets[0].meanings
        ]
        return Run(wait.length, bets[0].cell, tuple(cells))

    @property
    def start(self) -> Remembered:
        return Remembered((0,) * self.size, ((),) * len(self.windows))

    def is_over(self, wait: Run | RankedRun, past: Remembered) -> bool:
        """Whether the last spins are the run that is waited for."""
        return self.run_so_far(wait, past) >= wait.length

    def run_so_far(self, wait: Run | RankedRun, past: Remembered) -> int:
        """How many of the last spins belong to the run that is waited for."""
        if isinstance(wait, Run):
            return past.cells[wait.counted_in[past.cells[wait.cell]]]
        window = past.windows[list(self.windows).index(wait.kind)]
        chosen = [pattern.pockets for bet in wait.bets if (pattern := bet.now(past))]
        if not chosen:
            return 0
        adding = self._adding_to_run(frozenset().union(*chosen), wait.negated)
        return len(list(takewhile(adding.__contains__, reversed(window[-wait.length :]))))

    def after(self, past: Remembered, pocket: Pocket) -> Remembered:
        cells = list(past.cells)
        for cell, machine in self.trackers.values():
            cells[cell] = machine.onward[cells[cell]][pocket]
        for pockets, cell in self.runs.items():
            cells[cell] = min(cells[cell] + 1, self._longest[cell]) if pocket in pockets else 0
        windows = {
            kind: (*window, self._stand_ins[kind][pocket])[-length:]
            for (kind, length), window in zip(self.windows.items(), past.windows, strict=True)
        }
        for ranking, cell in self.rankings.items():
            if len(window := windows[ranking.kind]) >= ranking.span:
                cells[cell : cell + ranking.chips] = self._ranked(ranking, window[-ranking.span :])
        return Remembered(tuple(cells), tuple(windows.values()))

    def effect(self, pocket: Pocket) -> tuple[object, ...]:
        """A value that is equal for two pockets if they are remembered alike."""
        return (
            *(row[pocket] for _, machine in self.trackers.values() for row in machine.onward),
            *(pocket in pockets for pockets in self.runs),
            *(stand_ins[pocket] for stand_ins in self._stand_ins.values()),
        )

    def _ranked(self, ranking: Ranking, window: tuple[Pocket, ...]) -> list[int]:
        counts = Counter(window)
        hits = [counts[min(group.pockets)] for group in groups_of(self.wheel, ranking.kind)]
        best_first = sorted(range(len(hits)), key=hits.__getitem__, reverse=ranking.hottest)
        return [1 + group for group in best_first[: ranking.chips]]

    def _keep(self, kind: str, length: int) -> None:
        """A window holds one pocket of each group as a stand-in for all, and one zero for those in no group."""
        self.windows[kind] = max(self.windows.get(kind, 0), length)
        grouped = {pocket: min(group.pockets) for group in groups_of(self.wheel, kind) for pocket in group.pockets}
        self._stand_ins[kind] = {pocket: grouped.get(pocket, "0") for pocket in self.wheel.pockets}

    def _adding_to_run(self, covered: frozenset[Pocket], negated: bool) -> frozenset[Pocket]:
        """For a wait on a moving bet, a zero always counts as a miss."""
        hits = covered.difference(self.wheel.zeros)
        return frozenset(self.wheel.pockets) - hits if negated else hits

    def _run(self, pockets: frozenset[Pocket], length: int) -> int:
        if pockets not in self.runs:
            self.runs[pockets] = self._new_cells(1)
        cell = self.runs[pockets]
        self._longest[cell] = max(self._longest.get(cell, 0), length)
        return cell

    def _new_cells(self, count: int) -> int:
        self.size += count
        return self.size - count
