"""Writes a steps file into the general kernel's memory, for kernels/steps.py to play.

Each stage has its run and its bets as `Stage` does. What varies is the place in the state that it depends on, and the
address of its values.
"""

from collections.abc import Iterable

from croupier.lab.compiler import constants as c
from croupier.lab.compiler.book import Book
from croupier.lab.play.referee import CEILING
from croupier.lab.systems.stepping import Stepping
from croupier.rules.patterns import Pattern

# How far above its peak a bet must leave the bankroll for the steps to restart.
_MARGINS = {"new-high": 1, "recovered": 0, None: 4 * CEILING}


def write_steps_tables(book: Book, system: Stepping) -> None:
    words, pockets, free = book.words, book.plan.house.wheel.pockets, c.STAGES + len(system.stages) * c.STAGE
    bets: dict[Pattern | None, int] = {None: -1}
    lists: dict[tuple[int, ...], int] = {}

    def stored(values: Iterable[int]) -> int:
        nonlocal free
        if (listed := tuple(values)) not in lists:
            lists[listed], free = free, free + len(listed)
            words[lists[listed] : free] = listed
        return lists[listed]

    words[c.TRACKER_COUNT], words[c.RUN_COUNT] = len(system.trackers), len(system.runs)
    words[c.MARGIN] = _MARGINS[system.restart]
    words[c.RUN_POCKETS : c.RUN_POCKETS + len(system.runs)] = list(map(book.bits, system.runs))
    for nth, tracker in enumerate(system.trackers):
        for value, onward in enumerate(tracker.onward):
            at = c.TRACKERS + (nth * c.WIDEST + value) * c.WIDEST
            words[at : at + len(pockets)] = [onward[pocket] for pocket in pockets]
    for nth, stage in enumerate(system.stages):
        entries = []
        for units, (source, patterns) in stage.bets:
            bets |= {each: book.row_for(each) for each in dict.fromkeys(patterns) if each and each not in bets}
            entries += [units, source, stored(bets[each] for each in patterns)]
        # A run that has no meaning yet is read from the state's place 1, which is always 0.
        runs, at = stored(1 if place is None else place for place in stage.run.values), c.STAGES + nth * c.STAGE
        words[at : at + c.STAGE] = [
            stage.run.source,
            runs,
            stage.length,
            stored(entries),
            len(stage.bets),
            *stage.onward,
        ]
