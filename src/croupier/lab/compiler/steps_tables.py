"""Writes a steps file into the general kernel's memory, in the layout that `steps_memory.py` describes."""

from collections.abc import Iterable, Iterator
from itertools import product

from croupier.lab.compiler import steps_memory as s
from croupier.lab.compiler.book import Book
from croupier.lab.compiler.constants import WIDEST
from croupier.lab.play.referee import CEILING
from croupier.lab.systems.moving import Ranking, Tracker, groups_of
from croupier.lab.systems.past import Run, Varying
from croupier.lab.systems.step_rules import HIGHEST_LEVEL, PLAIN_CONDITIONS
from croupier.lab.systems.stepping import Facts, Move, Rule, Step, Stepping, holds
from croupier.rules.patterns import Pattern

_LOOKS_AT = {"up": s.GAIN_SINCE, "down": s.LOSS_SINCE, "level": s.LEVEL}


def write_steps_tables(book: Book, system: Stepping) -> None:
    tables, past = _Tables(book, system), system.past
    zeros = book.bits(frozenset(past.wheel.zeros))
    book.words[s.FIRST_LEVEL : s.ZEROS + 1] = [system.level, system.drops, s.CELLS + past.size, zeros]
    book.words[s.TRACKERS : s.RANKINGS + 2] = [
        *tables.listed([s.CELLS + cell, tables.onward(tracker)] for cell, tracker in past.trackers.values()),
        *tables.listed([s.CELLS + cell, book.bits(pockets)] for pockets, cell in past.runs.items()),
        *tables.listed(tables.ranking(ranking, cell) for ranking, cell in past.rankings.items()),
    ]
    steps = [word for step in system.steps for word in tables.step(step)]
    book.words[s.FIRST_STEP : s.FIRST_STEP + len(steps)] = steps


class _Tables:
    """Turns the parts of a `Stepping` into records of words, and finds room for the tables that they point to."""

    def __init__(self, book: Book, system: Stepping) -> None:
        self._book, self._system, self._wheel = book, system, book.plan.house.wheel
        self._free = s.FIRST_STEP + len(system.steps) * s.STEP_SIZE
        self._addresses: dict[tuple[int, ...], int] = {}
        self._rows: dict[Pattern, int] = {}

    def step(self, step: Step) -> list[int]:
        wait, rules = step.wait, step.rules
        if isinstance(wait, Run):
            waiting = [s.CELLS + wait.cell, self._stored(s.CELLS + cell for cell in wait.counted_in), False]
            waits_on: tuple[Varying, ...] = ()
        else:
            waiting, waits_on = [0, 0, wait.negated], wait.bets
        hits = ([1 << nth, hit.negated, *self._covers(hit.bets)] for nth, rule in enumerate(rules) for hit in rule.hits)
        return [
            self._watches_to(step),
            wait.length,
            *waiting,
            self._stored(self._by_signs(rules)),
            self._stored(word for rule in rules for word in self._move(rule.move)),
            *self.listed(
                [units, per_level, s.CELLS + bet.cell, self._stored(map(self._row, bet.meanings))]
                for units, per_level, bet in step.stakes
            ),
            *self._covers(waits_on),
            *self.listed(hits),
            *self.listed(self._thresholds(rules)),
        ]

    def onward(self, tracker: Tracker) -> int:
        padding = [0] * (WIDEST - len(self._wheel.pockets))
        rows = ([*(row[pocket] for pocket in self._wheel.pockets), *padding] for row in tracker.onward)
        return self.listed(rows)[0]

    def ranking(self, ranking: Ranking, cell: int) -> list[int]:
        groups = groups_of(self._wheel, ranking.kind)
        group_of = {pocket: nth for nth, group in enumerate(groups) for pocket in group.pockets}
        return [
            s.CELLS + cell,
            ranking.chips,
            ranking.span,
            -1 if ranking.hottest else 1,
            len(groups),
            self._stored(group_of.get(pocket, -1) for pocket in self._wheel.pockets),
            self._reserved(len(groups)),
            self._reserved(ranking.span + 1),
            0,
        ]

    def listed(self, records: Iterable[list[int]]) -> tuple[int, int]:
        words = [word for record in records for word in record]
        first = self._stored(words)
        return first, first + len(words)

    def _watches_to(self, step: Step) -> int:
        if not step.stakes:
            return HIGHEST_LEVEL
        return 0 if any(stake.units for stake in step.stakes) else self._system.level

    def _by_signs(self, rules: tuple[Rule, ...]) -> Iterator[int]:
        plain = [[each for each in rule.conditions if each.word in PLAIN_CONDITIONS] for rule in rules]
        for signs in product((-1, 0, 1), repeat=3):
            facts = Facts(*signs)
            yield sum(1 << nth for nth, tests in enumerate(plain) if all(holds(each, facts, 1) for each in tests))

    def _thresholds(self, rules: tuple[Rule, ...]) -> Iterator[list[int]]:
        for nth, rule in enumerate(rules):
            for word, negated, number, _ in rule.conditions:
                if word not in PLAIN_CONDITIONS:
                    least = number if word == "level" else min(number * self._book.plan.unit.cost, 2 * CEILING)
                    yield [1 << nth, negated, _LOOKS_AT[word], least]

    def _move(self, move: Move) -> list[int]:
        return [s.FIRST_STEP + move.step * s.STEP_SIZE, *move[1:]]

    def _covers(self, bets: tuple[Varying, ...]) -> tuple[int, int]:
        def pockets(bet: Varying) -> Iterator[int]:
            return (self._book.bits(pattern.pockets) if pattern else 0 for pattern in bet.meanings)

        return self.listed([s.CELLS + bet.cell, self._stored(pockets(bet))] for bet in bets)

    def _row(self, pattern: Pattern | None) -> int:
        if pattern is None:
            return -1
        if pattern not in self._rows:
            self._rows[pattern] = self._book.row_for(pattern)
        return self._rows[pattern]

    def _stored(self, values: Iterable[int]) -> int:
        """The address of a table with these words. Equal tables are stored once."""
        if (words := tuple(values)) not in self._addresses:
            at = self._addresses[words] = self._reserved(len(words))
            self._book.words[at : at + len(words)] = words
        return self._addresses[words]

    def _reserved(self, size: int) -> int:
        self._free += size
        # No file of the largest size that is read has tables that come near this.
        assert self._free <= s.STEPS_END
        return self._free - size
