"""While a file is being read, each cell is one byte, its code: 0 to 36 for those numbers, or one of these."""

import re
from collections.abc import Iterable

import numpy as np

from croupier.lab.spins.cells import is_blank, pocket_in
from croupier.lab.spins.series import Bytes
from croupier.rules.wheel import Pocket, Wheel

DOUBLE_ZERO = 37
PADDED = 40  # Added to 01 to 09, since padding changes what 00 may mean.
BLANK = 254
INVALID = 255

_PADDED = re.compile(r"\D*0[1-9]\D*")
_MOST_REMEMBERED = 10_000


class Coder(dict[str, int]):
    """The code of any cell, worked out once. This is what makes a long file quick to read."""

    def __init__(self, *, takes_double_zero: bool = True, stand_in: str | None = None) -> None:
        """`stand_in` is a number that the file writes for 00."""
        self._takes_double_zero, self._stand_in = takes_double_zero, stand_in

    def codes(self, cells: Iterable[str]) -> bytes:
        return bytes(map(self.__getitem__, cells))

    def __missing__(self, cell: str) -> int:
        code = self._code(cell)
        if len(self) < _MOST_REMEMBERED:
            self[cell] = code
        return code

    def _code(self, cell: str) -> int:
        pocket = "00" if cell.strip() == self._stand_in else pocket_in(cell)
        if pocket is None:
            return BLANK if is_blank(cell) else INVALID
        if pocket == "00":
            return DOUBLE_ZERO if self._takes_double_zero else INVALID
        return int(pocket) + PADDED if _PADDED.fullmatch(cell) else int(pocket)


def as_array(codes: bytes) -> Bytes:
    return np.frombuffer(codes, np.uint8)


def places_on(wheel: Wheel, codes: Bytes) -> Bytes:
    """Each code's place in `wheel.pockets`. On a single-zero wheel, a 00 that has come this far is a padded 0."""
    places = {pocket: place for place, pocket in enumerate(wheel.pockets)}
    return np.array([places.get(_pocket_of(code), places["0"]) for code in range(PADDED + 10)], np.uint8)[codes]


def _pocket_of(code: int) -> Pocket:
    return "00" if code == DOUBLE_ZERO else str(code % PADDED)
