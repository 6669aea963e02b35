"""The spins of one wheel: a series, or a tally that has lost its order."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket, Wheel, commonest_wheel, wheel_named, wheels
from croupier.text import counted

Bytes: TypeAlias = NDArray[np.uint8]
_SHOWN = 8
_PIECE = 1 << 16


class Spins:
    """What `read_spins` gives. Iterating yields the pockets, oldest first, and `str()` says what was read."""

    wheel: str
    warnings: tuple[str, ...]

    def __init__(
        self,
        wheel: Wheel,
        spins: Bytes | list[int],
        origin: str = "",
        warnings: Iterable[str] = (),
        account: Iterable[str] = (),
    ) -> None:
        """Hold a series or a tally.

        `spins` has each spin's place in `wheel.pockets`. For a tally it is a list, with each pocket's count.
        `account` says how they were found in the file that `origin` names.
        """
        self.wheel, self.warnings, self._account = wheel.name, tuple(warnings), tuple(account)
        self._origin = f"{origin} ({'; '.join(self._account)})" if self._account else origin
        self._places = None if isinstance(spins, list) else spins
        counts = spins if isinstance(spins, list) else tally(spins, len(wheel.pockets)).tolist()
        self._counts: dict[Pocket, int] = dict(zip(wheel.pockets, counts, strict=True))

    def __iter__(self) -> Iterator[Pocket]:
        if self._places is None:
            wording = "{origin} is a tally, which has no order: it can be audited, but not replayed."
            raise Refusal("tally", wording, origin=self._origin)
        return map(list(self._counts).__getitem__, self._places.data)

    def __len__(self) -> int:
        return sum(self._counts.values())

    def __str__(self) -> str:
        origin = f" from {self._origin}" if self._origin else ""
        said = f"Read {counted(len(self), 'spin')} of a {self.wheel} wheel{origin}"
        if self._places is None:
            return f"{said}."
        first = ", ".join(list(self._counts)[place] for place in self._places[:_SHOWN])
        return f"{said}: {first}{', ...' if len(self) > _SHOWN else '.'}"

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'spin')} of a {self.wheel} wheel>"


def places_of(spins: Spins) -> Bytes | None:
    """Each spin's place on the wheel, or None for a tally. Storage is the lab's own affair, so it is no attribute."""
    return spins._places


def counts_of(spins: Spins) -> dict[Pocket, int]:
    return spins._counts


def account_of(spins: Spins) -> tuple[str, ...]:
    return spins._account


def in_order(spins: Spins) -> Spins:
    """The spins, unless they are a tally."""
    iter(spins)
    return spins


def as_spins(pockets: Iterable[int | str], wheel: str | None = None) -> Spins:
    """Spins from numbers or their text. Unless it is named, the wheel is the commonest that has them all."""
    if isinstance(pockets, Spins):
        if wheel not in (None, pockets.wheel):
            wording = "These spins were read as a {wheel} wheel's. To change that, give the wheel to read_spins."
            raise Refusal("other_wheel", wording, wheel=pockets.wheel)
        return pockets
    if isinstance(pockets, str | bytes | os.PathLike):
        raise Refusal("spins_as_text", "Give the spins as a list, or read a file with read_spins.")
    # np.loadtxt and pandas often hold whole numbers as floats.
    typed = [str(each).removesuffix(".0") if isinstance(each, float | np.floating) else str(each) for each in pockets]
    largest = max(wheels().values(), key=lambda each: len(each.pockets))
    named = {text: largest.pocket(text) for text in dict.fromkeys(typed)}
    chosen = commonest_wheel(named.values()) if wheel is None else wheel_named(wheel)
    places = {text: chosen.pockets.index(chosen.pocket(text)) for text in named}
    return Spins(chosen, np.frombuffer(bytes(map(places.__getitem__, typed)), np.uint8))


def tally(values: NDArray[np.integer], size: int) -> NDArray[np.intp]:
    """How often each number below `size` occurs. In pieces, since NumPy widens what it counts to eight bytes."""
    pieces = (np.bincount(values[at : at + _PIECE], minlength=size) for at in range(0, len(values), _PIECE))
    return sum(pieces, np.zeros(size, np.intp))
