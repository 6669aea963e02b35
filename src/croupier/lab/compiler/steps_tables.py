"""Writes a steps file into the general kernel's memory, in the layout that `steps_memory.py` describes."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import gcd

from croupier.lab.compiler import steps_memory as s
from croupier.lab.compiler.book import Book
from croupier.lab.compiler.constants import WIDEST
from croupier.lab.play.referee import CEILING
from croupier.lab.systems.moving import Ranking, Tracker, groups_of
from croupier.lab.systems.past import ALWAYS_ZERO, Run, Varying
from croupier.lab.systems.step_rules import HIGHEST_LEVEL, PLAIN_CONDITIONS, Condition
from croupier.lab.systems.stepping import Facts, Hit, Move, Rule, Stake, Step, Stepping, holds
from croupier.rules.layout import Position
from croupier.rules.patterns import Pattern

# A cluster of n positions needs nearly 2 ** n rows. Once a file has so many rows, each further cluster is one position.
_LARGEST_CLUSTER, _MOST_CLUSTERED_ROWS = 4, 400

Parts = tuple[tuple[Position, int], ...]


def write_steps_tables(book: Book, system: Stepping) -> None:
    tables, past = _Tables(book, system), system.past
    zeros = book.bits(frozenset(past.wheel.zeros))
    book.write(s.MOST_LEVELS_UP, HIGHEST_LEVEL - system.level, len(system.steps) > 1, system.drops)
    book.write(s.REMEMBERS, past.size > 1, s.CELLS + past.size, zeros)
    book.write(
        s.TRACKERS,
        *tables.listed([s.CELLS + cell, tables.onward(tracker)] for cell, tracker in past.trackers.values()),
        *tables.listed([s.CELLS + cell, book.bits(pockets)] for pockets, cell in past.runs.items()),
        *tables.private([word for each in past.rankings.items() for word in tables.ranking(*each)]),
        *tables.position_sets,
    )
    book.write(s.FIRST_STEP, *(word for nth in range(len(system.steps)) for word in tables.step(nth)))


class _Tables:
    """Turns the parts of a `Stepping` into records of words, and finds room for the tables that they point to."""

    def __init__(self, book: Book, system: Stepping) -> None:
        self._book, self._system, self._wheel = book, system, book.plan.house.wheel
        self._free = s.FIRST_STEP + len(system.steps) * s.STEP_SIZE
        self._addresses: dict[tuple[int, ...], int] = {}
        self._rows: dict[Parts, int] = {}
        bets = [stake.bet for step in system.steps for stake in step.stakes] if system.drops else []
        named = [spot for bet in bets for pattern in bet.meanings if pattern for spot, _ in pattern.parts]
        positions = list(dict.fromkeys(named))
        self._places = {spot: divmod(nth, s.SET_BITS) for nth, spot in enumerate(positions)}
        """The number of the set, and of the bit, of each position that may be dropped."""
        self._sets = [positions[first : first + s.SET_BITS] for first in range(0, len(positions), s.SET_BITS)]
        self.position_sets = self.private([word for each in self._sets for word in self._position_set(each)])

    def step(self, nth: int) -> list[int]:
        step = self._system.steps[nth]
        wait, rules = step.wait, step.rules
        if isinstance(wait, Run):
            waiting = [s.CELLS + wait.cell, self._stored(s.CELLS + cell for cell in wait.counted_in), False]
            waits_on: tuple[Varying, ...] = ()
        else:
            waiting, waits_on = [0, 0, wait.negated], wait.bets
        hits = [(1 << place, hit) for place, rule in enumerate(rules) for hit in rule.hits]
        fixed = [self._system.fixed_positions(nth, self._system.level + levels_up) for levels_up in (0, 1)]
        return [
            self._watches_under(step),
            wait.length,
            *waiting,
            self._stored(word for rule in rules for word in self._move(rule.move)),
            self._stored(_bits(spot.name in names for spot in each) for each in self._sets for names in fixed),
            *self.listed(map(self._stake, step.stakes)),
            *self._covers(waits_on),
            *self.listed([bit, hit.negated, *self._covers(hit.bets)] for bit, hit in hits if _moves(hit)),
            *self.listed(self._thresholds(rules)),
            *self._by_signs(rules),
            *self._by_pocket(rules),
        ]

    def onward(self, tracker: Tracker) -> int:
        return self.listed(_padded([row[pocket] for pocket in self._wheel.pockets]) for row in tracker.onward)[0]

    def ranking(self, ranking: Ranking, cell: int) -> list[int]:
        groups = groups_of(self._wheel, ranking.kind)
        scores, scores_end = self.private([0] * (len(groups) + 1))
        # The kernel also looks one below the lowest score.
        at_most, at_most_end = self.private([0] * (ranking.span + 2))
        entries = {pocket: (scores + nth, 1 << nth) for nth, group in enumerate(groups) for pocket in group.pockets}
        no_group = (scores + len(groups), 0)
        return [
            ranking.span,
            -1 if ranking.hottest else 1,
            (1 << len(groups)) - 1,
            at_most_end - 1 if ranking.hottest else at_most + 1,
            0,
            self._stored(word for pocket in self._wheel.pockets for word in entries.get(pocket, no_group)),
            s.CELLS + cell,
            s.CELLS + cell + ranking.chips,
            scores,
            scores_end,
            at_most,
            at_most_end,
        ]

    def listed(self, records: Iterable[list[int]]) -> tuple[int, int]:
        words = [word for record in records for word in record]
        first = self._stored(words)
        return first, first + len(words)

    def _watches_under(self, step: Step) -> int:
        if not step.stakes:
            return HIGHEST_LEVEL
        return 0 if any(stake.units for stake in step.stakes) else 1

    def _by_signs(self, rules: tuple[Rule, ...]) -> Iterator[int]:
        plain = [[each for each in rule.conditions if each.word in PLAIN_CONDITIONS] for rule in rules]
        for signs in product((-1, 0, 1), repeat=3):
            yield _bits(all(holds(each, Facts(*signs), 1) for each in tests) for tests in plain)

    def _by_pocket(self, rules: tuple[Rule, ...]) -> list[int]:
        fixed, past = [[hit for hit in rule.hits if not _moves(hit)] for rule in rules], self._system.past.start
        return _padded(
            [_bits(all(hit.holds(past, pocket) for hit in hits) for hits in fixed) for pocket in self._wheel.pockets]
        )

    def _thresholds(self, rules: tuple[Rule, ...]) -> Iterator[list[int]]:
        for nth, rule in enumerate(rules):
            for condition in rule.conditions:
                if condition.word not in PLAIN_CONDITIONS:
                    address, bound, holds_under = self._bound(condition)
                    without = ~(1 << nth)
                    yield [address, bound, *((without, -1) if holds_under == condition.negated else (-1, without))]

    def _bound(self, condition: Condition) -> tuple[int, int, bool]:
        """What a condition looks at, the bound at which it changes, and whether its plain form holds under that."""
        cents = min(condition.number * self._book.plan.unit.cost, 2 * CEILING)
        match condition.word:
            case "up":
                return s.GAIN_SINCE, cents, False
            case "down":
                return s.GAIN_SINCE, 1 - cents, True
        return s.LEVELS_UP, condition.number - self._system.level, False

    def _move(self, move: Move) -> list[int]:
        level = self._system.level
        return [
            s.FIRST_STEP + move.step * s.STEP_SIZE,
            move.least - level,
            move.times,
            level * move.times + move.plus - level,
            0 if move.restarts else -1,
            -1 if move.drops else 0,
            move.stops,
            0,
        ]

    def _covers(self, bets: tuple[Varying, ...]) -> tuple[int, int]:
        def pockets(bet: Varying) -> Iterator[int]:
            return (self._book.bits(pattern.pockets) if pattern else 0 for pattern in bet.meanings)

        return self.listed([s.CELLS + bet.cell, self._stored(pockets(bet))] for bet in bets)

    def _stake(self, stake: Stake) -> list[int]:
        units, per_level, bet = stake
        meanings = [self._bet(pattern.parts) if pattern else 0 for pattern in bet.meanings]
        fixed = meanings[0] if bet.cell == ALWAYS_ZERO else 0
        return [units, per_level, fixed, s.CELLS + bet.cell, self._stored(meanings)]

    def _bet(self, parts: Parts) -> int:
        if not self._system.drops:
            return self._row(parts)
        return self._stored(self.listed(map(self._cluster, self._clusters(parts))))

    def _clusters(self, parts: Parts) -> Iterator[Parts]:
        """The parts in their order, cut wherever a position's bit does not follow that of the one before."""
        cluster: Parts = ()
        for spot, chips in parts:
            if cluster:
                nth, bit = self._places[cluster[-1][0]]
                has_room = len(cluster) < _LARGEST_CLUSTER and len(self._rows) < _MOST_CLUSTERED_ROWS
                if not has_room or self._places[spot] != (nth, bit + 1):
                    yield cluster
                    cluster = ()
            cluster += ((spot, chips),)
        yield cluster

    def _cluster(self, parts: Parts) -> list[int]:
        nth, shift = self._places[parts[0][0]]
        common, every = gcd(*(chips for _, chips in parts)), (1 << len(parts)) - 1

        def left(dropped: int) -> Parts:
            return tuple((spot, chips // common) for bit, (spot, chips) in enumerate(parts) if not dropped >> bit & 1)

        rows = self._stored([*(self._row(left(dropped)) for dropped in range(every)), 0])
        return [self.position_sets[0] + nth * s.SET_SIZE, every << shift, shift, rows, common]

    def _position_set(self, positions: list[Position]) -> list[int]:
        covering = [_bits(pocket in spot.pockets for spot in positions) for pocket in self._wheel.pockets]
        return [0, 0, *_padded(covering)]

    def _row(self, parts: Parts) -> int:
        if parts not in self._rows:
            self._rows[parts] = self._book.row_for(Pattern("", parts))
        return self._rows[parts]

    def _stored(self, values: Iterable[int]) -> int:
        """The address of a table with these words, which the kernel only reads. Equal tables are stored once."""
        if (words := tuple(values)) not in self._addresses:
            self._addresses[words], _ = self.private(list(words))
        return self._addresses[words]

    def private(self, words: list[int]) -> tuple[int, int]:
        """A new list with these words, which the kernel may change."""
        first, self._free = self._free, self._free + len(words)
        # No file of the largest size that is read has tables that come near this.
        assert self._free <= s.STEPS_END
        self._book.write(first, *words)
        return first, self._free


def _moves(hit: Hit) -> bool:
    return any(bet.cell != ALWAYS_ZERO for bet in hit.bets)


def _bits(flags: Iterable[bool]) -> int:
    return sum(1 << nth for nth, flag in enumerate(flags) if flag)


def _padded(by_pocket: list[int]) -> list[int]:
    return by_pocket + [0] * (WIDEST - len(by_pocket))
