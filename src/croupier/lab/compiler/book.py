"""The general kernel's memory: the house's payouts and limits as numbers, all of them found by asking the rules.

A text that a system puts together, such as `f"dozen {n}"`, cannot be read by a kernel. So the kernel stops when it
first meets one, the text is entered here, and the session is played again.
"""

import mmap
from contextlib import suppress

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.compiler import memory as m
from croupier.lab.compiler.translator.translation import translation_of
from croupier.lab.play.draws import GAMMA, packed_aliases
from croupier.lab.play.referee import Referee
from croupier.lab.play.unit import Unit
from croupier.lab.systems.format import NUMBERS, pattern_of
from croupier.lab.systems.mistakes import Misuse
from croupier.rules.layout import Kind, Position
from croupier.rules.patterns import Pattern, single
from croupier.rules.settlement import surrender
from croupier.rules.wheel import Pocket, number_of

_MOST_JOINS, _LONGEST_TEXT = 1 << (c.JOIN_BITS - 1), 200
# So that a spin's bets can be added up with no check for overflow.
_MOST_CHIPS, _MOST_UNITS, _MOST_RETURNED = 1 << 16, 1 << 20, 1 << 23


def is_delicate(unit: Unit, pocket: Pocket) -> bool:
    """Whether what a stake returns on this pocket is out of proportion to it, through prison or an odd cent."""
    (one, held), (two, _) = unit.settle(1, pocket), unit.settle(2, pocket)
    return bool(held) or 2 * one != two


class Book:
    """Each thread needs one of its own."""

    def __init__(self, referee: Referee) -> None:
        self.plan = plan = referee.plan
        self._pockets, translation = plan.house.wheel.pockets, translation_of(plan.system)
        self._chances = [name for name, spot in plan.house.layout.items() if spot.kind is Kind.EVEN_CHANCE]
        # Most of it is never touched, and so takes no room.
        self.words = np.frombuffer(mmap.mmap(-1, 8 * (m.POOL + len(translation.pool))), np.int64)
        self._write(m.POOL, *translation.pool)
        self._write(m.OPENING, plan.bankroll, plan.goal or 0, plan.unit.cost, plan.unit.cap, plan.unit.gain)
        self._write(c.SIZE, len(self._pockets), plan.floor, plan.restarts, plan.all_in, plan.wait.length)
        self._write(c.ALIASES, *packed_aliases(plan.outcomes))
        self._write(c.SURRENDERS, *(surrender(cents).returned for cents in range(5)))
        for nth, pocket in enumerate(self._pockets):
            self._add_pocket(referee, nth, pocket)
        self._texts: list[str] = [""] * len(NUMBERS)
        self._numbers: dict[str, int] = {}
        self._positions: dict[str, int] = {}
        self._spots: dict[str, int] = {}
        """A bit for each position. Two share one only when more are in use than there are bits."""
        self._next_part, self._joins = c.PARTS, 0
        for text in translation.texts:
            self._numbers[text] = len(self._texts)
            self._texts.append(text)
        if plan.system.chooses or plan.system.sees:
            self.words[c.MOST_IN_ALL] = plan.placing.most_in_all
            for number, bet in enumerate([*NUMBERS, *translation.texts]):
                self._add_bet(number, bet)

    def row_for(self, pattern: Pattern) -> int:
        """The row of a bet that has no name."""
        number = self._new_number("")
        self._add_pattern(number, pattern)
        return c.ROWS + number * c.BET_ROW

    def add_wanted(self) -> bool:
        """Enter the text that the kernel stopped for. False if there is none, or no room for it."""
        key, self.words[c.WANTED] = int(self.words[c.WANTED]), 0
        # One bet can bring every position with it.
        room = m.MOST_TEXTS - len(self._texts) > len(self.plan.house.layout) and m.STATE - self._next_part > 2048
        if not key or not room or self._joins >= _MOST_JOINS:
            return False
        first, piece = divmod(key, 1 << 32)
        text = self._texts[first] + (self._texts[piece - 2 * c.FULL] if piece >= 2 * c.FULL else str(piece - c.FULL))
        if len(text) > _LONGEST_TEXT:
            return False
        if text not in self._numbers:
            self._numbers[text] = self._new_number(text)
            self._add_bet(self._numbers[text], text)
        slot = key * GAMMA % 2**64 >> (64 - c.JOIN_BITS)
        while self.words[c.JOINS + 2 * slot]:
            slot = (slot + 1) % (1 << c.JOIN_BITS)
        self._write(c.JOINS + 2 * slot, key, m.TEXT + self._numbers[text])
        self._joins += 1
        return True

    def bits(self, pockets: frozenset[Pocket]) -> int:
        return sum(1 << nth for nth, pocket in enumerate(self._pockets) if pocket in pockets)

    def _write(self, at: int, *words: int) -> None:
        self.words[at : at + len(words)] = words

    def _new_number(self, text: str) -> int:
        self._texts.append(text)
        return len(self._texts) - 1

    def _add_pocket(self, referee: Referee, nth: int, pocket: Pocket) -> None:
        unit, words = self.plan.unit, self.words
        (one, held), (two, _) = unit.settle(1, pocket), unit.settle(2, pocket)
        words[c.TWO_UNITS + nth], words[c.ODD_CENTS + nth] = two - 2 * unit.cost, 2 * one - two
        words[c.IMPRISONS + nth], words[c.WAITED + nth] = bool(held), -(pocket in self.plan.wait.pockets)
        words[c.WATCHED + nth], words[c.NUMBERED + nth] = referee.watched(pocket), number_of(pocket)
        words[c.DELICATE + nth] = is_delicate(unit, pocket)
        for name, stake in held:
            words[c.EVEN_STAKES + self._chances.index(name)] = stake
        if self.plan.house.zero == "lose":
            return
        for chance, name in enumerate(self._chances):
            fate = c.FATES + (nth * c.EVEN_CHANCES + chance) * c.FATE
            for at, settle in ((c.PAID, unit.settle_stakes), (c.RELEASED, unit.release)):
                outcomes = [settle(((name, cents),), pocket) for cents in range(5)]
                self._write(
                    fate + at, *(back for back, _ in outcomes), *(sum(dict(kept).values()) for _, kept in outcomes)
                )

    def _add_bet(self, number: int, bet: str | int) -> None:
        """What is no bet gets a row that the kernel refuses. A pocket that the wheel lacks is never hit."""
        row = c.ROWS + number * c.BET_ROW
        self.words[row + c.FEWEST], self.words[row + c.COVERS] = 2**62, -isinstance(bet, str)
        with suppress(Misuse):
            self._add_pattern(number, pattern_of(self.plan.house, bet))

    def _add_pattern(self, number: int, pattern: Pattern) -> None:
        parts = [word for position, chips in pattern.parts for word in (self._position(position), chips)]
        self._add_row(number, pattern, parts)

    def _position(self, position: Position) -> int:
        """The row on which a position's chips are added up."""
        if position.name not in self._positions:
            number = self._new_number("")
            self._positions[position.name] = row = c.ROWS + number * c.BET_ROW
            others = sum(name not in self._pockets for name in self._spots)
            bit = number_of(position.name) if position.name in self._pockets else 62 - others % 63
            self._spots[position.name] = 1 << bit
            self._add_row(number, single(position), [row, 1])
            self.words[row + c.EVEN_CHANCE] = (
                self._chances.index(position.name) if position.name in self._chances else -1
            )
        return self._positions[position.name]

    def _add_row(self, number: int, pattern: Pattern, parts: list[int]) -> None:
        row, placing, unit = c.ROWS + number * c.BET_ROW, self.plan.placing, self.plan.unit
        chips: dict[str, int] = {}
        for position, count in pattern.parts:
            chips[position.name] = chips.get(position.name, 0) + count
        self._write(self._next_part, *parts)
        self._write(row + c.COVERS, self.bits(pattern.pockets), self._next_part, len(parts) // 2)
        self._next_part += len(parts)
        if pattern.chips > _MOST_CHIPS:
            self.words[row + c.FEWEST] = 2**62
            return
        most = min(placing.most[name] // count for name, count in chips.items())
        spots = sum({self._spots[name] for name in chips})
        fewest = max(-(-placing.least[name] // count) for name, count in chips.items())
        doubled = tuple((name, 2 * count) for name, count in chips.items())
        returns = [unit.settle_stakes(doubled, pocket)[0] for pocket in self._pockets]
        plain_most = min(most, _MOST_UNITS // pattern.chips, _MOST_RETURNED // max(*returns, 1))
        self._write(row, fewest, plain_most, spots, placing.due(chips), most)
        self._write(row + c.RETURNS, *(each * c.FULL + pattern.chips for each in returns))
