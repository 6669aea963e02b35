"""Wheels and their pockets. Each wheel is a file in `wheels`, which docs/architecture.md describes."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from croupier.rules.refusal import IllegalBet, Refusal
from croupier.text import quoted

# A pocket is its printed name, so that "00" can never be taken for 0.
Pocket: TypeAlias = str
Colour: TypeAlias = Literal["red", "black", "green"]

FOLDER = Path(__file__).parent / "wheels"
HIGHEST = 36
RED = frozenset(map(str, (1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36)))


@dataclass(frozen=True, slots=True)
class Wheel:
    """A wheel with the head of its layout. Every wheel has 1 to 36, and they differ in their order and their zeros.

    `pockets` run clockwise. `head` has the rows of zeros on the cloth, the farthest from 1, 2 and 3 first.
    `touching_zero` names the positions that cover a zero and more. `series` has the position of each chip in each.
    """

    name: str
    pockets: tuple[Pocket, ...]
    head: tuple[tuple[Pocket, ...], ...]
    touching_zero: tuple[str, ...]
    series: Mapping[str, tuple[str, ...]]

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    @property
    def zeros(self) -> tuple[Pocket, ...]:
        return tuple(sorted(filter(is_zero, self.pockets), key=rank))

    def pocket(self, typed: str | int) -> Pocket:
        """The pocket that a number or its text names. `07` is 7, but `00` is never 0."""
        text = str(typed).strip()
        name = text[1] if re.fullmatch("0[1-9]", text) else text
        if name in self.pockets:
            return name
        if name == "00":
            raise IllegalBet("no_double_zero", wheel=self.name, pocket=name)
        if re.fullmatch("0{1,9}", name):
            raise IllegalBet("no_such_zero", wheel=self.name, pocket=name)
        raise IllegalBet("no_such_pocket", pocket=quoted(text))

    def around(self, pocket: Pocket, width: int) -> tuple[Pocket, ...]:
        """A pocket with `width` neighbours on each side, clockwise."""
        middle = self.pockets.index(pocket)
        return tuple(self.pockets[(middle + step) % len(self.pockets)] for step in range(-width, width + 1))


@cache
def wheels() -> Mapping[str, Wheel]:
    """Every wheel by name, the commonest first."""
    files = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in FOLDER.glob("*.toml")}
    return {
        name: Wheel(
            name,
            tuple(keys["pockets"].split()),
            tuple(tuple(row.split()) for row in keys.get("head", ())),
            tuple(keys.get("touching_zero", "").split()),
            {series: tuple(chips.split()) for series, chips in keys.get("series", {}).items()},
        )
        for name, keys in sorted(files.items(), key=lambda file: file[1]["place"])
    }


def wheel_named(name: str) -> Wheel:
    if name not in wheels():
        raise Refusal("unknown_wheel", wheel=quoted(str(name)), wheels=", ".join(wheels()))
    return wheels()[name]


def commonest_wheel(pockets: Iterable[Pocket] = ()) -> Wheel:
    """The first wheel that has all these pockets, or else the one with the most."""
    wanted, every = set(pockets), wheels().values()
    largest = max(every, key=lambda wheel: len(wheel.pockets))
    return next((wheel for wheel in every if wanted.issubset(wheel.pockets)), largest)


def is_zero(pocket: Pocket) -> bool:
    return pocket[0] == "0"


def colour(pocket: Pocket) -> Colour:
    if is_zero(pocket):
        return "green"
    return "red" if pocket in RED else "black"


def rank(pocket: Pocket) -> int:
    """A key that sorts pockets as the layout does: 0, 00, 000, then 1 to 36."""
    return int(pocket) or len(pocket) - HIGHEST


def number_of(pocket: Pocket) -> int:
    """A pocket as a whole number, for programs that keep no text: 37 is 00, and 38 is 000."""
    return int(pocket) if pocket == "0" or not is_zero(pocket) else HIGHEST + len(pocket) - 1


def numbered(number: int) -> Pocket:
    return str(number) if number <= HIGHEST else "0" * (number - HIGHEST + 1)
