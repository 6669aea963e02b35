"""From cells to a wheel's pockets.

While a file is read, each cell becomes a code of one byte: the `number_of` its pocket, `BLANK` or `INVALID`. The wheel
is chosen at the end, when every pocket has been seen.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from croupier.lab.spins.body import Body
from croupier.lab.spins.cells import POCKETS, content_of, number_in, pocket_in
from croupier.lab.spins.reading import Reading, Undecided, Way, cited
from croupier.lab.spins.rows import pockets_among, values_of
from croupier.lab.spins.series import Bytes, Spins, counts_of, tally
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import HIGHEST, Wheel, commonest_wheel, is_zero, number_of, numbered
from croupier.text import quoted

BLANK, INVALID = 254, 255
_PLENTY = 2000
_SECOND_ZERO = numbered(HIGHEST + 1)
# What programs that keep whole numbers write for the further zeros.
_STAND_INS = {"-1": _SECOND_ZERO} | {
    str(number_of(pocket)): pocket for pocket in POCKETS if number_of(pocket) > HIGHEST
}


class Found(NamedTuple):
    """What a file holds: an array of each spin's index in the wheel's pockets, or a list of each pocket's count."""

    wheel: Wheel
    spins: Bytes | list[int]


class Pockets(dict[str, int]):
    """A cache of each cell's code, which also keeps note of the values that are no pocket."""

    def __init__(self, body: Body, reading: Reading) -> None:
        self._reading, self._grid = reading, body.grid
        self._invalid, self._places = Counter[str](), list[tuple[str, Remark]]()
        self._sample = {value for row in body.sample for value in values_of(row)}

    def __missing__(self, cell: str) -> int:
        pocket, wheel = pocket_in(cell), self._reading.wheel
        if wheel and _STAND_INS.get(cell.strip()) in set(wheel.zeros) - self._sample:
            pocket = _STAND_INS[cell.strip()]
            self._reading.account.append(Remark("spins.read_as", cell=cell.strip(), pocket=pocket))
        elif wheel and pocket and pocket not in wheel.pockets:
            pocket = "0" if wheel.zeros and _are_padded(self._sample) else None
        code = number_of(pocket) if pocket else BLANK if content_of(cell) == "blank" else INVALID
        return self.setdefault(cell, code) if len(self) < 10_000 else code

    def codes(self, cells: Iterable[str]) -> bytes:
        return bytes(map(self.__getitem__, cells))

    def checked(self, value: str, number: int) -> int:
        if self[value] == INVALID:
            self.refuse(value, number)
        return self[value]

    def refuse(self, value: str, number: int) -> None:
        """Note a value that stands where a spin should. The refusal comes later, when the cause is plainer."""
        self._invalid[value[:200]] += 1
        if len(self._places) < 3:
            self._places.append((value, self._grid.place(number)))
        if len(self._invalid) > _PLENTY:
            self._check_invalid(0)

    def on_their_wheel(self, codes: Bytes) -> Found:
        if self._invalid:
            self._check_invalid(len(codes))
        if not len(codes):
            raise Refusal("no_spins.file")
        seen = [numbered(number) for number in np.flatnonzero(tally(codes, len(POCKETS))).tolist()]
        wheel = self._reading.wheel or commonest_wheel(seen)
        if not self._reading.wheel:
            _check_game(seen, len(codes))
            if "0" not in seen and any(map(is_zero, seen)) and _are_padded(cell for cell in self if self[cell] < BLANK):
                names = {"plain": commonest_wheel().name, "wheel": wheel.name}
                advice = Remark("spins.advice.padded_zero", zero=seen[-1], **names)
                ways = [Way("wheel", name) for name in names.values()]
                raise Undecided("padded_zero", zero=seen[-1]).offering(advice, *ways)
        places = np.zeros(len(POCKETS), np.uint8)
        places[list(map(number_of, wheel.pockets))] = range(len(wheel.pockets))
        return Found(wheel, places[codes])

    def _check_invalid(self, spins: int) -> None:
        """Refuse the values that were no pocket, or else warn that they were skipped."""
        (value, place), count = self._places[0], self._invalid.total()
        numbers = [number for number in map(number_in, self._invalid) if number is not None]
        if len(numbers) >= 8 and count > spins / 6:
            raise Refusal("another_game.high", value=cited(value), place=place, highest=f"{max(numbers):g}")
        if self._reading.skip_invalid and len(self._invalid) <= _PLENTY:
            shown = [Remark("spins.value_at", value=cited(value), place=place) for value, place in self._places]
            key = "spins.skipped.many" if count > len(shown) else "spins.skipped"
            self._reading.leave_out(Remark(key, count=count, values=shown))
            return
        cause, advice, ways = self._explained(value, spins)
        if count > 1:
            refusal = Undecided("not_a_pocket.many", value=cited(value), place=place, cause=cause, more=count - 1)
        else:
            refusal = Undecided("not_a_pocket", value=cited(value), place=place, cause=cause)
        raise refusal.offering(advice, *ways)

    def _explained(self, value: str, spins: int) -> tuple[Remark, Remark, list[Way]]:
        """Why a value is no pocket, the advice, and the ways to read the file. Skipping is offered only for a few."""
        count, wheel, parts = self._invalid.total(), self._reading.wheel, value.split()
        out_of_range, skipping = Remark("spins.invalid.range"), Way("skip_invalid", True)
        if wheel and (pocket := pocket_in(value)):
            cause = Remark("spins.invalid.wheel", wheel=wheel.name, pocket=pocket)
            return cause, Remark("spins.advice.no_wheel"), [skipping]
        if pockets_among(parts) == len(parts) > 1:
            return Remark("spins.invalid.several"), Remark("spins.advice.all"), [Way("column", "all"), skipping]
        if len(parts) > 1 and pocket_in(parts[0]) and self._grid.is_spaced:
            return Remark("spins.invalid.note"), Remark("spins.advice.note"), [Way("column", "1"), skipping]
        if count > 2 and set(self._invalid) <= set(_STAND_INS) and not wheel:
            name = commonest_wheel(map(_STAND_INS.__getitem__, self._invalid)).name
            advice = Remark("spins.advice.stand_in", value=quoted(value), pocket=_STAND_INS[value], wheel=name)
            return out_of_range, advice, [Way("wheel", name), skipping]
        # Many different values with pockets in them are spins in another form, which skipping would lose.
        like_spins = sum(bool(pockets_among(values_of([each]))) for each in self._invalid)
        if len(self._invalid) > _PLENTY or like_spins > max(5, spins / 20):
            return out_of_range, Remark("spins.advice.correct"), []
        return out_of_range, Remark("spins.advice.skip"), [skipping]


def check_sheet_zeros(found: Found, reading: Reading) -> None:
    """A spreadsheet turns a typed 00 into 0, so a sheet with many zeros and no 00 is warned of or refused."""
    wheel, spins = found
    counts = counts_of(Spins(wheel, spins))
    zeros, total = counts.get("0", 0), sum(counts.values())
    if not zeros or counts.get(_SECOND_ZERO):
        return
    cause = Remark("spins.many_zeros", zeros=zeros, due=round(total / len(wheel.pockets)))
    if reading.wheel:
        if _SECOND_ZERO in counts:
            reading.warnings.append(Remark("spins.sheet_lacks_00"))
    elif zeros_look_merged(zeros, total, odds=10):
        advice = Remark("spins.advice.merged_zeros", wheel=wheel.name)
        raise Undecided("merged_zeros", cause=cause).offering(advice, Way("wheel", wheel.name))
    elif zeros_look_merged(zeros, total, odds=2):
        reading.warnings.append(Remark("spins.may_have_00", cause=cause, wheel=commonest_wheel([_SECOND_ZERO]).name))


def zeros_look_merged(zeros: int, spins: int, *, odds: float) -> bool:
    """Whether so many zeros are `odds` times likelier if two zeros were counted as one, than on a wheel with one."""
    merged, single = 2 / (HIGHEST + 2), 1 / (HIGHEST + 1)
    return zeros * math.log(merged / single) + (spins - zeros) * math.log((1 - merged) / (1 - single)) > math.log(odds)


def _are_padded(cells: Iterable[str]) -> bool:
    return any(re.fullmatch(r"\D*0+[1-9]\D*", cell) for cell in cells)


def _check_game(seen: list[str], spins: int) -> None:
    """Refuse the numbers of dice, mini roulette and the like, which use every number up to a low highest one."""
    highest = max(map(int, seen))
    # A few numbers typed by hand to try a system out are no other game, so it takes many values to be sure.
    is_plenty = len(seen) >= max(3, 0.7 * highest) and spins * len(seen) >= 240
    if is_plenty and highest <= 32 and ((highest + 1) / (HIGHEST + 1)) ** spins < 1e-9:
        refusal = Undecided("another_game.low", values=spins, highest=highest)
        name = commonest_wheel(seen).name
        raise refusal.offering(Remark("spins.advice.another_game", wheel=name), Way("wheel", name))
