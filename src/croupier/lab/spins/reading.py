"""What the steps of a reading share: the rows of a file, the user's options, and what there is to tell them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypeAlias

from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel
from croupier.text import quoted

Cells: TypeAlias = Sequence[str]
_MOST_LISTED, _MOST_OFFERED = 12, 40


@dataclass(frozen=True)
class Grid:
    """A file as rows of cells, which can be gone through once. The first of them is `unit` 1, as in "line 1".

    A log's rows have only its labelled numbers, so `log` gives the lines themselves.
    """

    rows: Iterator[Cells]
    unit: str = "line"
    header: Cells = ()
    is_spaced: bool = False
    log: Callable[[], Iterator[str]] | None = None


@dataclass
class Reading:
    """One reading of a file: the options, then the `account` of what was read, and the `warnings`."""

    column: str | None
    table: str | None
    wheel: Wheel | None
    newest_first: bool | None
    skip_invalid: bool
    account: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


class Way(NamedTuple):
    """One way to read a file: an option of `read_spins` with its value, and how many spins that gives, if known."""

    option: str
    value: str | bool
    spins: int | None = None


class Undecided(Refusal):
    """A file that the user can have read by choosing one of its `ways`."""

    ways: Sequence[Way] = ()

    def offering(self, *ways: Way) -> Self:
        self.ways = ways[:_MOST_OFFERED]
        return self


def listed(choices: Iterable[object]) -> str:
    """The first few of a file's columns, sheets or tables, for the user to choose from."""
    every = [f'"{quoted(each)}"' if isinstance(each, str) else str(each) for each in choices]
    more = f" and {len(every) - _MOST_LISTED:,} more" if len(every) > _MOST_LISTED else ""
    return (", ".join(every[:_MOST_LISTED]) or "none") + more
