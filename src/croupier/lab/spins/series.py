"""The spins of one wheel: a series in the order in which they came, or a tally that only counts each pocket."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket, Wheel, is_zero, wheel_named
from croupier.text import counted

Bytes: TypeAlias = NDArray[np.uint8]
_SHOWN = 8
_PIECE = 1 << 16


class Spins:
    """The recorded spins of one wheel, as `read_spins` gives them.

    They are a sequence of pockets, oldest first, which can be indexed, sliced or made a NumPy array. `str()` says
    what was read. `passed_over` has a sentence for each part of the file that could have held spins and was not read.
    """

    wheel: str
    warnings: tuple[str, ...]
    passed_over: tuple[str, ...]

    def __init__(
        self,
        wheel: Wheel,
        spins: Bytes | list[int],
        origin: str = "",
        warnings: Iterable[Remark] = (),
        account: Iterable[Remark] = (),
        passed_over: Iterable[Remark] = (),
        assumes_order: bool = False,
    ) -> None:
        """Hold a series or a tally.

        For a series, `spins` is an array of each spin's index in `wheel.pockets`. For a tally it is a list of each
        pocket's count. `account` says how they were found in the file that `origin` names, and `assumes_order`
        that nothing there gave their order.
        """
        self.wheel, self.warnings, self.passed_over = wheel.name, tuple(warnings), tuple(passed_over)
        self._origin, self._account, self._assumes_order = origin, tuple(account), assumes_order
        self._places = None if isinstance(spins, list) else spins
        counts = spins if isinstance(spins, list) else tally(spins, len(wheel.pockets)).tolist()
        self._counts: dict[Pocket, int] = dict(zip(wheel.pockets, counts, strict=True))

    def __iter__(self) -> Iterator[Pocket]:
        return map(list(self._counts).__getitem__, self._ordered_places().data)

    def __len__(self) -> int:
        return sum(self._counts.values())

    @overload
    def __getitem__(self, index: int) -> Pocket: ...
    @overload
    def __getitem__(self, index: slice) -> "Spins": ...
    def __getitem__(self, index: int | slice) -> "Pocket | Spins":
        wheel, places = wheel_named(self.wheel), self._ordered_places()
        if isinstance(index, slice):
            return Spins(wheel, places[index].copy())
        return wheel.pockets[int(places[index])]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The pockets as text. They can be made numbers unless that would turn a 00 into 0."""
        further_zeros = [
            pocket for pocket, count in self._counts.items() if count and is_zero(pocket) and pocket != "0"
        ]
        if further_zeros and dtype is not None and np.issubdtype(dtype, np.number):
            raise Refusal("zeros_as_numbers", pocket=further_zeros[0])
        return np.array(list(self._counts)).astype(dtype or str)[self._ordered_places()]

    def __str__(self) -> str:
        return str(description_of(self))

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'spin')} of a {self.wheel} wheel>"

    def _ordered_places(self) -> Bytes:
        if self._places is None:
            raise Refusal("tally")
        return self._places


# These are for the rest of the lab. They are functions so that they are no part of the public class.


def places_of(spins: Spins) -> Bytes | None:
    """Each spin's index in its wheel's pockets, or None for a tally."""
    return spins._places


def counts_of(spins: Spins) -> dict[Pocket, int]:
    return spins._counts


def account_of(spins: Spins) -> tuple[Remark, ...]:
    return spins._account


def order_warnings(spins: Spins) -> list[Remark]:
    """The warning that a replay gives if the order was only assumed. An audit's counts do not depend on the order."""
    return [Remark("spins.unclear_order", doubt=Remark("spins.no_order"))] if spins._assumes_order else []


def description_of(spins: Spins) -> Remark:
    """The sentence that says how many spins were read, from where, and how they begin."""
    said = Remark("spins.read", count=len(spins), wheel=spins.wheel)
    if spins._origin:
        said = Remark("spins.read.from", read=said, file=spins._origin)
    if spins._account:
        how, *further = spins._account
        for each in further:
            how = Remark("spins.read.further", first=how, second=each)
        said = Remark("spins.read.how", read=said, how=how)
    if spins._places is None or not len(spins):
        return Remark("spins.read.unordered", read=said)
    key = "spins.read.opening" if len(spins) > _SHOWN else "spins.read.whole"
    return Remark(key, read=said, pockets=list(spins[:_SHOWN]))


def in_order(spins: Spins) -> Spins:
    """The same spins. A tally is refused, since it has no order."""
    spins._ordered_places()
    return spins


def tally(values: NDArray[np.integer], size: int) -> NDArray[np.intp]:
    """How often each number below `size` occurs. It counts in pieces, since NumPy widens each value to eight bytes."""
    pieces = (np.bincount(values[at : at + _PIECE], minlength=size) for at in range(0, len(values), _PIECE))
    return sum(pieces, np.zeros(size, np.intp))
