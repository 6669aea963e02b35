"""The two wheels and their pockets."""

import re
from enum import StrEnum
from typing import Literal, TypeAlias

from croupier.rules.refusal import IllegalBet
from croupier.text import quoted

# A pocket is its printed name, so that "00" can never be taken for 0.
Pocket: TypeAlias = str
Colour: TypeAlias = Literal["red", "black", "green"]

ZEROS = frozenset({"0", "00"})
RED = frozenset(map(str, (1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36)))

_CLOCKWISE = {
    "single-zero": "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 "
    "5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26",
    "double-zero": "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 "
    "00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2",
}
_POCKETS = {name: tuple(order.split()) for name, order in _CLOCKWISE.items()}


class Wheel(StrEnum):
    SINGLE_ZERO = "single-zero"
    DOUBLE_ZERO = "double-zero"

    @property
    def pockets(self) -> tuple[Pocket, ...]:
        """Clockwise from 0."""
        return _POCKETS[self]

    def pocket(self, typed: str | int) -> Pocket:
        """The pocket that a number or its text names. `07` is 7, but `00` is never 0."""
        text = str(typed).strip()
        name = text[1] if re.fullmatch("0[1-9]", text) else text
        if name in self.pockets:
            return name
        if name == "00":
            raise IllegalBet("no_double_zero", "A single-zero wheel has no 00.")
        raise IllegalBet("no_such_pocket", '"{pocket}" is not a pocket: the numbers run to 36.', pocket=quoted(text))

    def around(self, pocket: Pocket, width: int) -> tuple[Pocket, ...]:
        """A pocket with `width` neighbours on each side, clockwise."""
        middle = self.pockets.index(pocket)
        return tuple(self.pockets[(middle + step) % len(self.pockets)] for step in range(-width, width + 1))


def colour(pocket: Pocket) -> Colour:
    if pocket in ZEROS:
        return "green"
    return "red" if pocket in RED else "black"


def rank(pocket: Pocket) -> int:
    """A key that sorts pockets as the layout does: 0, 00, then 1 to 36."""
    return -1 if pocket == "0" else int(pocket)
