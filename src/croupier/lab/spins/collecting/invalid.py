"""Values that stand where a spin should, and are no pocket."""

import math
import re
from collections import Counter

from croupier.lab.spins.cells import colour_in, number_in
from croupier.lab.spins.found import Found
from croupier.lab.spins.refusals import colours_only
from croupier.rules.refusal import Refusal
from croupier.text import counted, quoted

_PLENTY = 2000
_SHOWN = 3
_COLOUR_LETTERS = re.compile("(?i)[rbngzv ]{5,}")
_CAUSES = {"00": "a single-zero wheel has no 00", "000": "wheels with three zeros are not supported"}


class InvalidValues:
    def __init__(self, *, skip: bool) -> None:
        self._skip = skip
        self._count = 0
        self._first: list[tuple[str, str]] = []
        self._values: Counter[str] = Counter()

    def add(self, value: str, place: str) -> None:
        self._count += 1
        if self._count <= _SHOWN:
            self._first.append((quoted(value.strip()), place))
        if self._count <= _PLENTY:
            self._values[value.strip()] += 1

    @property
    def are_plenty(self) -> bool:
        """Whether reading on could no longer change the refusal."""
        return self._count >= _PLENTY and not self._skip

    def stand_in(self, spins: int) -> str | None:
        """The number that the file may write for 00: programs that keep integers use 37 or -1."""
        for value in ("37", "-1"):
            is_alone = self._values[value] >= max(3, 0.9 * self._values.total())
            if is_alone and spins / 100 <= self._count <= spins / 5:
                return value
        return None

    def refuse_or_warn(self, found: Found) -> None:
        if not self._count:
            return
        self._refuse_another_game(len(found.codes))
        if not self._skip:
            raise self._not_a_pocket(len(found.codes))
        shown = ", ".join(f'"{value}" ({place})' for value, place in self._first)
        more = ", ..." if self._count > _SHOWN else ""
        found.warnings.append(f"Skipped {counted(self._count, 'value')} that named no pocket: {shown}{more}")

    def _not_a_pocket(self, spins: int) -> Refusal:
        value, place = self._first[0]
        more = ""
        if self._count > 1:
            more += f"{'At least ' if self.are_plenty else ''}{self._count - 1:,} more like it. "
        if stand_in := self.stand_in(spins):
            more += f"If {stand_in} stands for 00, give --wheel double-zero. "
        return Refusal(
            "not_a_pocket",
            '"{value}" on {place} is not a pocket: {cause}. {more}'
            "Mend the file, or give --skip-invalid to leave it out.",
            value=value,
            place=place,
            cause=_CAUSES.get(value, "the numbers run from 0 to 36"),
            more=more,
        )

    def _refuse_another_game(self, spins: int) -> None:
        values = self._values
        colours = sum(count for value, count in values.items() if colour_in(value) or _COLOUR_LETTERS.fullmatch(value))
        if not spins and colours > values.total() / 2:
            raise colours_only()
        numbers = [number for number in map(number_in, values) if number is not None and math.isfinite(number)]
        if len(numbers) >= 8 and self._count > spins / 6:
            value, place = self._first[0]
            raise Refusal(
                "another_game",
                "These are not roulette spins, but another game's numbers or something else: "
                'from "{value}" on {place}, many are no pocket, and they run up to {highest}.',
                value=value,
                place=place,
                highest=f"{max(numbers):g}",
            )
