"""Values that stand where a spin should, and are no pocket."""

import math
import re
from collections import Counter

from croupier.lab.spins.cells import colour_in, number_in
from croupier.lab.spins.series import counted
from croupier.rules.refusal import Refusal, quoted

_PLENTY = 2000
_LETTERS = re.compile("(?i)[rbngzv ]{5,}")


class Strays:
    def __init__(self, *, skip: bool) -> None:
        self.skip = skip
        self.count = 0
        self.first: list[tuple[str, str]] = []
        self.values: Counter[str] = Counter()

    def add(self, value: str, place: str) -> None:
        self.count += 1
        if len(self.first) < 3:
            self.first.append((quoted(value.strip()), place))
        if self.count <= _PLENTY:
            self.values[value.strip()] += 1

    @property
    def are_plenty(self) -> bool:
        """Whether reading on could no longer change the refusal."""
        return self.count >= _PLENTY and not self.skip

    def stand_in(self, spins: int) -> str | None:
        """The number that the file may write for 00: programs that keep integers use 37 or -1."""
        for value in ("37", "-1"):
            is_alone = self.values[value] >= 0.9 * self.values.total()
            if is_alone and self.values[value] >= 3 and spins / 100 <= self.count <= spins / 5:
                return value
        return None

    def check(self, spins: int) -> list[str]:
        """Refuse the strays, or warn that they were skipped. `spins` is how many values were pockets."""
        if not self.count:
            return []
        self._check_game(spins)
        value, place = self.first[0]
        if self.skip:
            shown = ", ".join(f'"{value}" ({place})' for value, place in self.first)
            return [f"Skipped {counted(self.count, 'value')} that named no pocket: {shown}{', ...' * (self.count > 3)}"]
        cause = {"00": "a single-zero wheel has no 00", "000": "wheels with three zeros are not supported"}
        more = f"{'At least ' * self.are_plenty}{self.count - 1:,} more like it. " if self.count > 1 else ""
        if stand_in := self.stand_in(spins):
            more += f"If {stand_in} stands for 00, give --wheel double-zero. "
        raise Refusal(
            "not_a_pocket",
            '"{value}" on {place} is not a pocket: {cause}. {more}'
            "Mend the file, or give --skip-invalid to leave it out.",
            value=value,
            place=place,
            cause=cause.get(value, "the numbers run from 0 to 36"),
            more=more,
        )

    def _check_game(self, spins: int) -> None:
        colours = sum(count for value, count in self.values.items() if colour_in(value) or _LETTERS.fullmatch(value))
        if not spins and colours > self.values.total() / 2:
            raise colours_only()
        numbers = [number for number in map(number_in, self.values) if number is not None and math.isfinite(number)]
        if len(numbers) >= 8 and self.count > spins / 6:
            value, place = self.first[0]
            raise Refusal(
                "another_game",
                "These are not roulette spins, but another game's numbers or something else: "
                'from "{value}" on {place}, many are no pocket, and they run up to {highest}.',
                value=value,
                place=place,
                highest=f"{max(numbers):g}",
            )


def colours_only() -> Refusal:
    return Refusal("colours_only", "It holds colours but no numbers, and colours alone do not say which pocket won.")
