"""Writes the house's payouts and limits into the general kernel's memory. Every figure comes from asking the rules."""

import mmap
from contextlib import suppress

import numpy as np

from croupier.lab.compiler import memory as m
from croupier.lab.compiler import words as w
from croupier.lab.compiler.answers import Answers
from croupier.lab.compiler.translator.translation import translation_of
from croupier.lab.play.draws import lucky_bounds, packed_aliases
from croupier.lab.play.outcomes import Lucky
from croupier.lab.play.referee import Referee
from croupier.lab.play.unit import Unit
from croupier.lab.systems.format import NUMBERS, pattern_of
from croupier.lab.systems.mistakes import Misuse
from croupier.rules.layout import Kind, Position
from croupier.rules.patterns import Pattern, single
from croupier.rules.settlement import surrender
from croupier.rules.wheel import Pocket, number_of

# Within these, a spin's bets can be added up with no check for overflow.
_MOST_CHIPS, _MOST_UNITS, _MOST_RETURNED = 1 << 16, 1 << 20, 1 << 23
_ROOM_FOR_A_BET = 2048


def is_delicate(unit: Unit, pocket: Pocket) -> bool:
    """Whether what a stake returns on this pocket is out of proportion to it, through prison or an odd cent."""
    (one, held), (two, _) = unit.settle(1, pocket), unit.settle(2, pocket)
    return bool(held) or 2 * one != two


class Book:
    """The house's bets and limits, laid out as the integer array that the general kernel reads: see `memory.py`.

    Kernels write to it, so each thread needs its own.
    """

    def __init__(self, referee: Referee) -> None:
        self.plan = plan = referee.plan
        self._pockets, translation = plan.house.wheel.pockets, translation_of(plan.system)
        self._chances = [name for name, spot in plan.house.layout.items() if spot.kind is Kind.EVEN_CHANCE]
        # Most of it is never touched, and so takes no room.
        self.words = np.frombuffer(mmap.mmap(-1, 8 * m.MEMORY_SIZE), np.int64)
        self.write(m.POOL, *translation.pool)
        self.write(m.OPENING, plan.bankroll, plan.goal or 0, plan.unit.cost, plan.unit.cap, plan.unit.gain)
        self.write(m.SIZE, len(self._pockets), plan.floor, plan.restarts, plan.all_in, plan.wait.length)
        self.write(m.ALIASES, *packed_aliases(plan.outcomes))
        self._add_luck()
        self.write(m.SURRENDERS, *(surrender(cents).returned for cents in range(5)))
        for nth, pocket in enumerate(self._pockets):
            self._add_pocket(referee, nth, pocket)
        self.texts: list[str] = [""] * len(NUMBERS)
        """Each text, at its number. The numbers of pockets and positions have rows but no texts."""
        self._numbers: dict[str, int] = {}
        self._positions: dict[str, int] = {}
        self._spots: dict[str, int] = {}
        """A bit for each position. Two share one only when more are in use than there are bits."""
        self._next_part, self._answers = m.PARTS, Answers(self, translation)
        for text in translation.texts:
            self.number_of(text)
        if plan.system.chooses or plan.system.sees:
            self.write(m.MOST_IN_ALL, plan.placing.most_in_all, max(plan.placing.parts.values()))
            for number in NUMBERS:
                self._add_bet(number, number)

    def row_for(self, pattern: Pattern) -> int:
        """The row of a bet that has no name."""
        number = self._new_number("")
        self._add_pattern(number, pattern)
        return m.ROWS + number * m.BET_ROW

    def number_of(self, text: str) -> int:
        """A text's number. It is not read as a bet until the kernel uses it as one."""
        if text not in self._numbers:
            # A bet may yet bring every position with it, and each of those takes a number.
            if len(self.texts) + len(self.plan.house.layout) >= w.MOST_TEXTS:
                raise OverflowError
            self._numbers[text] = self._new_number(text)
            self._refuse(self._numbers[text], m.UNREAD)
        return self._numbers[text]

    def add_wanted(self) -> bool:
        """Supply what the kernel stopped for. False if it gave up for another reason, or there is no room."""
        question, word, row = map(int, self.words[m.WANTED : m.WANTED_ROW + 1])
        self.write(m.WANTED, 0, 0, 0)
        if question:
            return self._answers.add(question, word)
        if not row or m.PARTS + m.PARTS_SIZE - self._next_part < _ROOM_FOR_A_BET:
            return False
        number = (row - m.ROWS) // m.BET_ROW
        self._add_bet(number, self.texts[number])
        return True

    def bits(self, pockets: frozenset[Pocket]) -> int:
        return sum(1 << nth for nth, pocket in enumerate(self._pockets) if pocket in pockets)

    def write(self, at: int, *words: int) -> None:
        self.words[at : at + len(words)] = words

    def _new_number(self, text: str) -> int:
        self.texts.append(text)
        return len(self.texts) - 1

    def _add_luck(self) -> None:
        outcomes, settle, pocket = self.plan.outcomes, self.plan.unit.settle_stakes, self._pockets[0]
        cent = ((pocket, 1),)
        extras = [settle(cent, Lucky(pocket, odds))[0] - settle(cent, pocket)[0] for odds in outcomes.lucky]
        self.write(m.LUCKY_BOUNDS, *lucky_bounds(outcomes), 0)
        self.write(m.EXTRAS, 0, *extras)

    def _add_pocket(self, referee: Referee, nth: int, pocket: Pocket) -> None:
        unit, words = self.plan.unit, self.words
        (one, held), (two, _) = unit.settle(1, pocket), unit.settle(2, pocket)
        words[m.TWO_UNITS + nth], words[m.ODD_CENTS + nth] = two - 2 * unit.cost, 2 * one - two
        words[m.IMPRISONS + nth], words[m.WAITED + nth] = bool(held), -(pocket in self.plan.wait.pockets)
        words[m.WATCHED + nth], words[m.NUMBERED + nth] = referee.watched(pocket), number_of(pocket)
        words[m.DELICATE + nth], words[m.STRAIGHT_UP + nth] = is_delicate(unit, pocket), unit.stakes.get(pocket, 0)
        for name, stake in held:
            words[m.EVEN_STAKES + self._chances.index(name)] = stake
        if self.plan.house.zero == "lose":
            return
        for chance, name in enumerate(self._chances):
            fate = m.FATES + (nth * m.EVEN_CHANCES + chance) * m.FATE
            for at, settle in ((m.PAID, unit.settle_stakes), (m.RELEASED, unit.release)):
                outcomes = [settle(((name, cents),), pocket) for cents in range(5)]
                self.write(
                    fate + at, *(back for back, _ in outcomes), *(sum(dict(kept).values()) for _, kept in outcomes)
                )

    def _refuse(self, number: int, covers: int) -> None:
        """Make the kernel stop at any bet on this row."""
        row = m.ROWS + number * m.BET_ROW
        self.words[row + m.FEWEST], self.words[row + m.COVERS] = 2**62, covers

    def _add_bet(self, number: int, bet: str | int) -> None:
        """A pocket that the wheel lacks cannot be bet on, but `spin.hit` may ask about it."""
        self._refuse(number, m.NO_BET if isinstance(bet, str) else 0)
        with suppress(Misuse):
            self._add_pattern(number, pattern_of(self.plan.house, bet))

    def _add_pattern(self, number: int, pattern: Pattern) -> None:
        parts = [word for position, chips in pattern.parts for word in (self._position(position), chips)]
        self._add_row(number, pattern, parts)

    def _position(self, position: Position) -> int:
        """The row on which a position's chips are added up."""
        if position.name not in self._positions:
            number = self._new_number("")
            self._positions[position.name] = row = m.ROWS + number * m.BET_ROW
            others = sum(name not in self._pockets for name in self._spots)
            bit = number_of(position.name) if position.name in self._pockets else 62 - others % 63
            self._spots[position.name] = 1 << bit
            self._add_row(number, single(position), [row, 1])
            self.words[row + m.EVEN_CHANCE] = (
                self._chances.index(position.name) if position.name in self._chances else -1
            )
        return self._positions[position.name]

    def _add_row(self, number: int, pattern: Pattern, parts: list[int]) -> None:
        row, placing, unit = m.ROWS + number * m.BET_ROW, self.plan.placing, self.plan.unit
        chips: dict[str, int] = {}
        for position, count in pattern.parts:
            chips[position.name] = chips.get(position.name, 0) + count
        self.write(self._next_part, *parts)
        self.write(row + m.COVERS, self.bits(pattern.pockets), self._next_part, len(parts) // 2)
        self._next_part += len(parts)
        if pattern.chips > _MOST_CHIPS:
            self.words[row + m.FEWEST] = 2**62
            return
        most = min(placing.most[name] // count for name, count in chips.items())
        spots = sum({self._spots[name] for name in chips})
        fewest = max(-(-placing.least[name] // count) for name, count in chips.items())
        doubled = tuple((name, 2 * count) for name, count in chips.items())
        returns = [unit.settle_stakes(doubled, pocket)[0] for pocket in self._pockets]
        plain_most = min(most, _MOST_UNITS // pattern.chips, _MOST_RETURNED // max(*returns, 1))
        self.write(row, fewest, plain_most, spots, placing.due(chips), most)
        self.write(row + m.RETURNS, *(each * m.FULL + pattern.chips for each in returns))
