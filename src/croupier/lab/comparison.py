"""Several systems' results on the same spins."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar, overload

from croupier.lab.reports.outline import Outline, Reported, frame

if TYPE_CHECKING:
    from pandas import DataFrame

Result = TypeVar("Result")


class Comparison(Reported, Sequence[Result]):
    """One result for each system, in the order given, or for each setting of `vary`.

    It prints and reports them side by side.

    >>> from croupier.lab import replay
    >>> [str(each.final) for each in replay(["flat", "martingale"], [2, 4, 1])]
    ['99.00', '101.00']
    """

    def __init__(self, results: Iterable[Result], side_by_side: Callable[[], Outline]) -> None:
        self._results, self._side_by_side = tuple(results), side_by_side

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        return self._results[index]

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return repr(self._results)

    def to_frame(self) -> "DataFrame":
        """For pandas: a row for each result, with any varied settings and those of its figures that are numbers."""
        rows = [vars(result) for result in self._results]
        names = [
            name for name, value in rows[0].items() if type(value) in (int, float, Decimal, Fraction) and name[0] != "_"
        ]
        columns = {name: [row[name] if type(row[name]) is int else float(row[name]) for row in rows] for name in names}
        # A varied name that is also a figure's, such as `seed`, takes the place of that figure.
        varied = {name: [row["varied"][name] for row in rows] for name in rows[0].get("varied") or {}}
        figures = {name: column for name, column in columns.items() if name not in varied}
        return frame({"system": [row["system"] for row in rows], **varied, **figures})

    def _outline(self) -> Outline:
        return self._side_by_side()
