"""A series of spins of one wheel."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from croupier.rules.refusal import Refusal, quoted
from croupier.rules.wheel import Pocket, Wheel

Bytes: TypeAlias = NDArray[np.uint8]
_SHOWN = 8


@dataclass(frozen=True, eq=False, repr=False)
class Spins:
    """Spins, oldest first. `str()` says what was read, and `warnings` what was doubtful about it."""

    wheel: Wheel
    indices: Bytes
    """Each spin's place in `wheel.pockets`."""
    origin: str = ""
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.indices.flags.writeable = False

    @classmethod
    def of(cls, pockets: Iterable[int | str], wheel: str | None = None) -> Self:
        """Spins from numbers or their text. Unless it is named, the wheel has a 00 only if the spins do."""
        if isinstance(pockets, cls):
            return pockets if wheel is None else pockets._on(named_wheel(wheel))
        if isinstance(pockets, str | bytes):
            raise Refusal("spins_as_text", "Give the spins as a list, or read a file with read_spins.")
        typed = list(map(str, pockets))
        names = {text: Wheel.DOUBLE_ZERO.pocket(text) for text in dict.fromkeys(typed)}
        seen = Wheel.DOUBLE_ZERO if "00" in names.values() else Wheel.SINGLE_ZERO
        chosen = seen if wheel is None else named_wheel(wheel)
        places = {text: chosen.pockets.index(chosen.pocket(text)) for text in names}
        return cls(chosen, np.frombuffer(bytes(map(places.__getitem__, typed)), np.uint8))

    def _on(self, wheel: Wheel) -> Self:
        places = np.zeros(len(self.wheel.pockets), np.uint8)
        for index in np.flatnonzero(tally(self.indices, len(places))):
            places[index] = wheel.pockets.index(wheel.pocket(self.wheel.pockets[index]))
        return replace(self, wheel=wheel, indices=places[self.indices])

    @cached_property
    def pockets(self) -> tuple[Pocket, ...]:
        return tuple(self)

    def __iter__(self) -> Iterator[Pocket]:
        return map(self.wheel.pockets.__getitem__, self.indices.tobytes())

    def __len__(self) -> int:
        return len(self.indices)

    def __str__(self) -> str:
        first = ", ".join(self.wheel.pockets[index] for index in self.indices[:_SHOWN])
        origin = f" from {self.origin}" if self.origin else ""
        more = ", ..." if len(self) > _SHOWN else "."
        return f"Read {counted(len(self), 'spin')} of a {self.wheel} wheel{origin}: {first}{more}"

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'spin')} of a {self.wheel} wheel>"


def tally(values: NDArray[np.integer], size: int) -> NDArray[np.intp]:
    """How often each number below `size` occurs. In pieces, since NumPy widens what it counts to eight bytes."""
    counts = np.zeros(size, np.intp)
    for start in range(0, len(values), 1 << 16):
        counts += np.bincount(values[start : start + (1 << 16)], minlength=size)
    return counts


def named_wheel(name: str) -> Wheel:
    try:
        return Wheel(name)
    except ValueError:
        raise Refusal(
            "unknown_wheel", 'A wheel is single-zero or double-zero, not "{wheel}".', wheel=quoted(str(name))
        ) from None


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
