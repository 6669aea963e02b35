"""Turns the state of a system in Python into a hashable value, and back.

The state graph needs states that can be dictionary keys, and `restart` needs fresh copies of the starting state.
Whole numbers, texts and `None` are frozen as they are. Everything else becomes a tuple that starts with its type, so
`[1, True]` becomes `(list, (1, (None, bool, True)))`. Thawing gives a value that behaves as the original did. A list
that was reached by two names is still one list, and a dict keeps its order.

>>> line = [1, 2]
>>> copy = thaw(freeze({"line": line, "same": line, "seen": {3}}))
>>> copy, copy["line"] is copy["same"], copy["line"] is line
({'line': [1, 2], 'same': [1, 2], 'seen': {3}}, True, False)
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Collection, Hashable, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from types import BuiltinFunctionType, FunctionType, ModuleType, NoneType
from typing import Any, TypeAlias

from croupier.lab.systems.mistakes import Misuse
from croupier.remark import Remark

# The names of a state, and their frozen values.
Frozen: TypeAlias = tuple[tuple[str, ...], tuple[Any, ...]]

# This leaves room for a stake that doubles for thousands of spins, but not for a number that would fill the memory.
MOST_DIGITS = 3_000
_LARGEST_NUMBER = 10**MOST_DIGITS

_ATOMS = frozenset({int, str, NoneType})
_DICTS = (dict, Counter, OrderedDict, defaultdict)
MUTABLE = (list, set, deque, *_DICTS)
# In place of a type, these mark a value that cannot change, and a second reference to one that can.
_CONSTANT, _ALIAS = None, "alias"


class NotPlain(Misuse):
    """A value that the state cannot hold."""


def freeze(state: Mapping[str, object]) -> Frozen:
    seen: dict[int, int] = {}
    values = []
    for name, value in state.items():
        try:
            values.append(_frozen(value, seen))
        except OverflowError:
            raise Misuse(Remark("mistake.number_too_large", name=name, digits=MOST_DIGITS)) from None
        except (TypeError, RecursionError) as error:
            kind = error.args[0] if isinstance(error, TypeError) else type(value).__name__
            raise NotPlain(Remark("mistake.not_plain", name=name, kind=kind)) from None
    return tuple(state), tuple(values)


def thaw(frozen: Frozen) -> dict[str, Any]:
    names, values = frozen
    return dict(zip(names, _thawed_items(values, []), strict=True))


def changed_names(before: Frozen, after: Frozen) -> list[str]:
    if before == after:
        return []
    old, new = (dict(zip(*frozen, strict=True)) for frozen in (before, after))
    return [name for name in old | new if name not in old or name not in new or old[name] != new[name]]


def is_plain(value: object) -> bool:
    """Whether the state can hold this value."""
    try:
        freeze({"": value})
    except NotPlain:
        return False
    return True


def is_constant(value: object) -> bool:
    """Whether a value has no parts that can change."""
    if isinstance(value, FunctionType):
        return not value.__closure__
    if isinstance(value, BuiltinFunctionType):
        return isinstance(value.__self__, ModuleType)
    return isinstance(value, int | str | NoneType | float | Fraction | Decimal | bytes | range | Enum | type)


def is_record(value: object) -> bool:
    """Whether a value is an object that holds nothing but its attributes, as a dataclass does."""
    kind = type(value)
    return kind.__new__ is object.__new__ and hasattr(value, "__dict__") and not hasattr(kind, "__slots__")


class Snapshot:
    """A state that can be copied again and again, much faster than it can be thawed."""

    def __init__(self, state: Mapping[str, object]) -> None:
        self.frozen = freeze(state)
        self.values = thaw(self.frozen)
        """The state itself, which nothing may change."""
        changing = {name: value for name, value in self.values.items() if not _is_fixed(value)}
        distinct = len(set(map(id, changing.values()))) == len(changing)
        self._shallow = list(changing.items()) if distinct and all(map(_is_flat, changing.values())) else None

    def copy(self) -> dict[str, Any]:
        if self._shallow is None:
            return thaw(self.frozen)
        state = self.values.copy()
        for name, value in self._shallow:
            state[name] = value.copy()
        return state


def _is_fixed(value: object) -> bool:
    return all(map(_is_fixed, value)) if isinstance(value, tuple | frozenset) else is_constant(value)


def _is_flat(value: Any) -> bool:
    """Whether `value.copy()` shares nothing with the value that could change."""
    return type(value) in MUTABLE and all(map(_is_fixed, value.items() if isinstance(value, dict) else value))


def _frozen(value: Any, seen: dict[int, int]) -> Any:
    """`seen` numbers the mutable values met so far, by their ids. A TypeError names a type that cannot be frozen."""
    kind = type(value)
    if kind in _ATOMS:
        if kind is int and abs(value) >= _LARGEST_NUMBER:
            raise OverflowError
        return value
    if kind not in MUTABLE:
        if kind is tuple or (isinstance(value, tuple) and hasattr(kind, "_make")):
            return kind, _frozen_items(value, seen)
        if kind is frozenset:
            return kind, frozenset(_frozen_items(value, {}))
        # The second test admits the integers of NumPy.
        if is_constant(value) or (isinstance(value, Hashable) and hasattr(value, "__index__")):
            return _CONSTANT, kind, value
        if not is_record(value):
            raise TypeError(kind.__name__)
    if id(value) in seen:
        return _ALIAS, seen[id(value)]
    seen[id(value)] = len(seen)
    if kind is list:
        return kind, _frozen_items(value, seen)
    if kind is set:
        return kind, frozenset(_frozen_items(value, {}))
    if kind is deque:
        return kind, _frozen_items(value, seen), value.maxlen
    entries = value if kind in _DICTS else vars(value)
    factory = _frozen(value.default_factory, seen) if kind is defaultdict else None
    return kind, _frozen_items(entries, {}), _frozen_items(entries.values(), seen), factory


def _frozen_items(items: Collection[Any], seen: dict[int, int]) -> tuple[Any, ...]:
    if set(map(type, items)) == {int} and min(items) > -_LARGEST_NUMBER and max(items) < _LARGEST_NUMBER:
        return tuple(items)
    return tuple([_frozen(item, seen) for item in items])


def _thawed_items(items: Collection[Any], made: list[Any]) -> list[Any]:
    return [_thawed(item, made) if type(item) is tuple else item for item in items]


def _thawed(frozen: tuple[Any, ...], made: list[Any]) -> Any:
    """`made` has the mutable values so far, in the order in which `_frozen` numbered them."""
    kind = frozen[0]
    if kind is _CONSTANT:
        return frozen[2]
    if kind == _ALIAS:
        return made[frozen[1]]
    if kind is frozenset:
        return frozenset(_thawed_items(frozen[1], []))
    if issubclass(kind, tuple):
        return tuple.__new__(kind, _thawed_items(frozen[1], made))
    value: Any = deque(maxlen=frozen[2]) if kind is deque else kind() if kind in MUTABLE else object.__new__(kind)
    made.append(value)
    if kind is list or kind is deque:
        value.extend(_thawed_items(frozen[1], made))
    elif kind is set:
        value.update(_thawed_items(frozen[1], []))
    else:
        _, keys, values, factory = frozen
        if factory:
            value.default_factory = _thawed(factory, made)
        entries = value if kind in _DICTS else vars(value)
        for key, item in zip(_thawed_items(keys, []), _thawed_items(values, made), strict=True):
            entries[key] = item
    return value
