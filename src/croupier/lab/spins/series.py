"""A series of spins of one wheel."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket, Wheel
from croupier.text import counted, quoted

Bytes: TypeAlias = NDArray[np.uint8]
_SHOWN = 8
_PIECE = 1 << 16


class Spins:
    """What `read_spins` gives. Iterating yields the pockets, oldest first, and `str()` says what was read."""

    wheel: Wheel
    warnings: tuple[str, ...]

    def __init__(self, wheel: Wheel, places: Bytes, origin: str = "", warnings: Iterable[str] = ()) -> None:
        self.wheel, self.warnings = wheel, tuple(warnings)
        self._places, self._origin = places, origin

    def __iter__(self) -> Iterator[Pocket]:
        return map(self.wheel.pockets.__getitem__, self._places.tobytes())

    def __len__(self) -> int:
        return len(self._places)

    def __str__(self) -> str:
        first = ", ".join(self.wheel.pockets[place] for place in self._places[:_SHOWN])
        origin = f" from {self._origin}" if self._origin else ""
        more = ", ..." if len(self) > _SHOWN else "."
        return f"Read {counted(len(self), 'spin')} of a {self.wheel} wheel{origin}: {first}{more}"

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'spin')} of a {self.wheel} wheel>"


def places_of(spins: Spins) -> Bytes:
    """Each spin's place in `wheel.pockets`. How spins are stored is the lab's own affair, so this is no attribute."""
    return spins._places


def as_spins(pockets: Iterable[int | str], wheel: str | None = None) -> Spins:
    """Spins from numbers or their text. Unless it is named, the wheel has a 00 only if the spins do."""
    if isinstance(pockets, Spins):
        if wheel not in (None, pockets.wheel):
            wording = "These spins were read as a {wheel} wheel's. To change that, give the wheel to read_spins."
            raise Refusal("other_wheel", wording, wheel=pockets.wheel)
        return pockets
    if isinstance(pockets, str | bytes | os.PathLike):
        raise Refusal("spins_as_text", "Give the spins as a list, or read a file with read_spins.")
    # np.loadtxt and pandas often hold whole numbers as floats.
    typed = [str(each).removesuffix(".0") if isinstance(each, float | np.floating) else str(each) for each in pockets]
    different = dict.fromkeys(typed)
    has_double_zero = "00" in map(Wheel.DOUBLE_ZERO.pocket, different)
    seen = Wheel.DOUBLE_ZERO if has_double_zero else Wheel.SINGLE_ZERO
    chosen = seen if wheel is None else named_wheel(wheel)
    places = {text: chosen.pockets.index(chosen.pocket(text)) for text in different}
    return Spins(chosen, np.frombuffer(bytes(map(places.__getitem__, typed)), np.uint8))


def named_wheel(name: str) -> Wheel:
    try:
        return Wheel(name)
    except ValueError:
        raise Refusal(
            "unknown_wheel", 'A wheel is single-zero or double-zero, not "{wheel}".', wheel=quoted(str(name))
        ) from None


def tally(values: NDArray[np.integer], size: int) -> NDArray[np.intp]:
    """How often each number below `size` occurs. In pieces, since NumPy widens what it counts to eight bytes."""
    counts = np.zeros(size, np.intp)
    for start in range(0, len(values), _PIECE):
        counts += np.bincount(values[start : start + _PIECE], minlength=size)
    return counts
