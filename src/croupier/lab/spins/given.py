"""Spins that a program or the page hands over as values, and not as a file.

Nothing is guessed about a list or an array: every item is a spin. A mapping of pocket to count is a tally. Only a
data frame with several columns goes through the reader of files, which finds its column of spins.
"""

import io
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from croupier.lab.spins import headers
from croupier.lab.spins.cells import POCKETS
from croupier.lab.spins.reader import read_spins
from croupier.lab.spins.series import Spins
from croupier.lab.spins.tallies import MOST_SPINS
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket, Wheel, commonest_wheel, wheel_named, wheels
from croupier.text import quoted


def as_spins(given: Iterable[Any], wheel: str | None = None) -> Spins:
    """Spins from pockets, counts or a data frame. Unless it is named, the wheel is the commonest that has them all.

    >>> as_spins([1, 2, "00"]), as_spins({17: 4, 0: 1})
    (<3 spins of a double-zero wheel>, <5 spins of a single-zero wheel>)
    """
    if isinstance(given, Spins):
        if wheel not in (None, given.wheel):
            raise Refusal("other_wheel.read", wheel=given.wheel)
        return given
    if isinstance(given, str | bytes | os.PathLike | io.IOBase):
        raise Refusal("spins_as_text")
    # pandas is no dependency, so its types are known by their attributes.
    if hasattr(given, "columns") and hasattr(given, "iloc"):
        return _from_frame(given, wheel)
    if isinstance(given, Mapping) or _is_series_of_counts(given):
        return _from_counts(given, wheel)
    if _may_be_counts(given):
        raise Refusal("unclear_series")
    if isinstance(given, np.ndarray) and given.ndim == 2 and 1 in given.shape:
        given = given.ravel()
    names = list(map(_name, given))
    chosen, pockets = _on_a_wheel(names, wheel)
    places = {name: chosen.pockets.index(pocket) for name, pocket in pockets.items()}
    return Spins(chosen, np.frombuffer(bytes(map(places.__getitem__, names)), np.uint8))


def _name(value: object) -> str:
    """NumPy and pandas often hold whole numbers as floats."""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def _on_a_wheel(names: Iterable[str], wheel: str | None) -> tuple[Wheel, dict[str, Pocket]]:
    """The wheel, and the pocket that each name stands for."""
    widest = max(wheels().values(), key=lambda each: len(each.pockets)) if wheel is None else wheel_named(wheel)
    pockets = {name: widest.pocket(name) for name in dict.fromkeys(names)}
    return commonest_wheel(pockets.values()) if wheel is None else widest, pockets


def _is_series_of_counts(given: Any) -> bool:
    """Whether a pandas Series is indexed by pocket, as what `value_counts()` and `groupby().size()` give is."""
    if not hasattr(given, "iloc"):
        return False
    name, index = str(given.name), given.index
    if name == "proportion" or headers.says(name, headers.COUNT):
        return True
    is_keyed = index.name is not None and (index.name == given.name or headers.says(str(index.name), headers.SPINS))
    return is_keyed and (index.name == given.name or not headers.says(name, headers.SPINS))


def _may_be_counts(given: Any) -> bool:
    """Whether a pandas Series has pockets for labels, as `Series(Counter(spins))` has, and no telling name.

    Labels that only number the rows are no such sign, and nor are those that a column keeps when rows are left out.
    """
    if not hasattr(given, "iloc") or headers.says(str(given.name), headers.SPINS):
        return False
    index = given.index
    is_plain = index.name is None and (given.name is not None or hasattr(index, "step"))
    return not is_plain and index.is_unique and all(_name(label) in POCKETS for label in index)


def _from_counts(given: Any, wheel: str | None) -> Spins:
    # The keys of a data frame's own `value_counts()` are tuples.
    rows = [(_name(key[0] if isinstance(key, tuple) and len(key) == 1 else key), count) for key, count in given.items()]
    chosen, pockets = _on_a_wheel((name for name, _ in rows), wheel)
    counts = dict.fromkeys(chosen.pockets, 0)
    for name, count in rows:
        if not isinstance(count, Real) or not 0 <= float(count) <= MOST_SPINS or count % 1:
            raise Refusal("bad_tally.count", pocket=pockets[name], value=quoted(str(count)))
        counts[pockets[name]] += int(float(count))
    return Spins(chosen, list(counts.values()))


def _from_frame(frame: Any, wheel: str | None) -> Spins:
    if len(frame.columns) == 1:
        return as_spins(frame.iloc[:, 0], wheel)
    index_is_data = any(frame.index.names) or frame.index.dtype.kind == "M"
    # A column that pandas has only numbered needs a heading that cannot be taken for a spin.
    headed = frame.rename(columns=lambda name: name if isinstance(name, str) else f"column_{name}")
    file = io.StringIO(headed.to_csv(index=index_is_data))
    file.name = "the data frame"
    try:
        return read_spins(file, wheel=wheel)
    except Refusal as refusal:
        raise Refusal("unclear_frame", cause=refusal.cause) from None
