"""From cells to a wheel's pockets. While a file is read, a cell is one byte: `number_of` its pocket, or a mark."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from croupier.lab.spins.body import Body, values_of
from croupier.lab.spins.cells import POCKETS, content_of, number_in, pocket_in
from croupier.lab.spins.reading import Reading, Undecided, Way, listed
from croupier.lab.spins.series import Bytes, Spins, counts_of, tally
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import HIGHEST, Wheel, commonest_wheel, is_zero, number_of, numbered
from croupier.text import counted

BLANK, INVALID = 254, 255
_PLENTY = 2000
_SECOND_ZERO = numbered(HIGHEST + 1)
# What programs that keep whole numbers write for the further zeros.
_STAND_INS = {"-1": _SECOND_ZERO} | {
    str(number_of(pocket)): pocket for pocket in POCKETS if number_of(pocket) > HIGHEST
}


class Found(NamedTuple):
    """Each spin's place on the wheel; or for a tally, a list of each pocket's count."""

    wheel: Wheel
    spins: Bytes | list[int]


class Pockets(dict[str, int]):
    """The code of any cell, worked out once, and a note of the values that are no pocket."""

    def __init__(self, body: Body, reading: Reading) -> None:
        self._reading, self._unit = reading, body.grid.unit
        self._invalid, self._places = Counter[str](), list[tuple[str, str]]()
        self._sample = {value for row in body.sample for value in values_of(row)}

    def __missing__(self, cell: str) -> int:
        pocket, wheel = pocket_in(cell), self._reading.wheel
        if wheel and _STAND_INS.get(cell.strip()) in set(wheel.zeros) - self._sample:
            pocket = _STAND_INS[cell.strip()]
            wording = "with {cell} read as {pocket}"
            self._reading.account.append(Remark("read_as", wording, cell=cell.strip(), pocket=pocket))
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
            self._places.append((value, f"{self._unit} {number:,}"))
        if len(self._invalid) > _PLENTY:
            self._check_invalid(0)

    def on_their_wheel(self, codes: Bytes) -> Found:
        if self._invalid:
            self._check_invalid(len(codes))
        if not len(codes):
            raise no_spins()
        seen = [numbered(number) for number in np.flatnonzero(tally(codes, len(POCKETS))).tolist()]
        wheel = self._reading.wheel or commonest_wheel(seen)
        if not self._reading.wheel:
            _check_game(seen, len(codes))
            if "0" not in seen and any(map(is_zero, seen)) and _are_padded(cell for cell in self if self[cell] < BLANK):
                wording = (
                    "Its numbers are padded (07), and it has {zero} but no 0, so {zero} may be a padded 0. Give "
                    "--wheel {plain} if it is, or --wheel {wheel} if it is the pocket {zero}."
                )
                plain = commonest_wheel().name
                refusal = Undecided("padded_zero", wording, zero=seen[-1], plain=plain, wheel=wheel.name)
                raise refusal.offering(Way("wheel", plain), Way("wheel", wheel.name))
        places = np.zeros(len(POCKETS), np.uint8)
        places[list(map(number_of, wheel.pockets))] = range(len(wheel.pockets))
        return Found(wheel, places[codes])

    def _check_invalid(self, spins: int) -> None:
        (value, place), count = self._places[0], self._invalid.total()
        numbers = [number for number in map(number_in, self._invalid) if number is not None]
        if len(numbers) >= 8 and count > spins / 6:
            wording = (
                "These are not roulette spins, but another game's numbers or something else: from {value} on "
                "{place}, many are no pocket, and they run up to {highest}."
            )
            raise Refusal("another_game", wording, value=listed([value]), place=place, highest=f"{max(numbers):g}")
        if self._reading.skip_invalid and len(self._invalid) <= _PLENTY:
            shown = ", ".join(f"{listed([value])} ({place})" for value, place in self._places) + ", ..." * (count > 3)
            details: dict[str, str | int] = {"count": count, "value": listed([value]), "place": place}
            wording = "Skipped {values} that named no pocket: {shown}"
            self._reading.warnings.append(
                Remark("skipped", wording, values=counted(count, "value"), shown=shown, **details)
            )
            return
        cause, advice = "the numbers run from 0 to 36", "Mend the file, or give --skip-invalid to leave it out."
        ways = [Way("skip_invalid", True)] * (len(self._invalid) <= _PLENTY)
        if pocket := pocket_in(value):
            cause, advice = f"a {self._reading.wheel} wheel has no {pocket}", "Mend the file, or leave --wheel out."
        elif len(list(filter(pocket_in, value.split()))) > 1:
            cause = "the other rows have one number each"
            advice = "Mend the file, or give --column all if these are spins too."
            ways.append(Way("column", "all"))
        elif count > 2 and set(self._invalid) <= set(_STAND_INS) and not self._reading.wheel:
            wheel = commonest_wheel(map(_STAND_INS.__getitem__, self._invalid))
            advice = f"If {value} stands for {_STAND_INS[value]}, give --wheel {wheel}. If not, mend the file."
            ways.insert(0, Way("wheel", wheel.name))
        wording = "{value} on {place} is not a pocket: {cause}. {more}{advice}"
        more = f"{count - 1:,} more like it. " * (count > 1)
        raise Undecided(
            "not_a_pocket", wording, value=listed([value]), place=place, cause=cause, more=more, advice=advice
        ).offering(*ways)


def no_spins() -> Refusal:
    return Refusal("no_spins", "It holds no spins.")


def check_sheet_zeros(found: Found, reading: Reading) -> None:
    """A sheet turns a typed 00 into 0, so one with no 00 leaves room for doubt."""
    (wheel, spins), two = found, commonest_wheel([_SECOND_ZERO])
    counts = counts_of(Spins(wheel, spins))
    zeros, total = counts.get("0", 0), sum(counts.values())
    if not zeros or counts.get(_SECOND_ZERO):
        return
    cause = (
        f"0 came up {zeros:,} times where {total / len(wheel.pockets):,.0f} were due, and a sheet turns a typed 00 "
        "into 0"
    )
    if reading.wheel:
        wording = "The sheet has no 00. If it turned each 00 into 0, both are counted as 0."
        reading.warnings += [Remark("sheet_lacks_00", wording)] * (_SECOND_ZERO in counts)
    elif zeros_look_merged(zeros, total, odds=10):
        wording = (
            "{cause}. Give --wheel {one} if the wheel has no 00. If it has, the two cannot be told apart: type them"
            " into a column that is formatted as text."
        )
        raise Undecided("merged_zeros", wording, cause=cause, one=wheel.name).offering(Way("wheel", wheel.name))
    elif zeros_look_merged(zeros, total, odds=2):
        wording = "{cause}. If the wheel has a 00, give --wheel {two}."
        reading.warnings.append(Remark("many_zeros_in_sheet", wording, cause=cause, two=two.name))


def zeros_look_merged(zeros: int, spins: int, *, odds: float) -> bool:
    """Whether so many zeros are `odds` times likelier if two zeros were counted as one, than on a wheel with one."""
    merged, single = 2 / (HIGHEST + 2), 1 / (HIGHEST + 1)
    return zeros * math.log(merged / single) + (spins - zeros) * math.log((1 - merged) / (1 - single)) > math.log(odds)


def _are_padded(cells: Iterable[str]) -> bool:
    return any(re.fullmatch(r"\D*0+[1-9]\D*", cell) for cell in cells)


def _check_game(seen: list[str], spins: int) -> None:
    """Dice, mini roulette and the like use every number up to a highest one, and none above it."""
    highest = max(map(int, seen))
    # A few numbers typed by hand to try a system out are no other game, so it takes many values to be sure.
    is_plenty = len(seen) >= max(3, 0.7 * highest) and spins * len(seen) >= 240
    if is_plenty and highest <= 32 and ((highest + 1) / (HIGHEST + 1)) ** spins < 1e-9:
        wording = (
            "Its {count} values stop at {highest}, so they look like another game's numbers: roulette's run to 36. "
            "To read them as spins all the same, give --wheel."
        )
        refusal = Undecided("another_game", wording, count=f"{spins:,}", highest=highest)
        raise refusal.offering(Way("wheel", commonest_wheel(seen).name))
