"""A system's constants and starting state: their types, and their form as words."""

import dataclasses
import struct
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Hashable
from enum import Enum, Flag
from types import FunctionType
from typing import Any

from croupier.lab.compiler import memory as m
from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator.values import OPAQUE, SCALARS, Facts, Site, Type, Unfit, only, sites

SORTS: dict[Any, int] = {
    list: w.LIST,
    tuple: w.TUPLE,
    deque: w.DEQUE,
    range: w.RANGE,
    set: w.SET,
    frozenset: w.FROZENSET,
    dict: w.DICT,
    Counter: w.COUNTER,
    defaultdict: w.DEFAULTDICT,
}
LONGEST_CONSTANT = 100_000
# The rest of the pool, and of the texts, is left for those that are made as the system plays.
_MOST_WORDS, _MOST_TEXTS = m.POOL_SIZE // 2, w.MOST_TEXTS // 2
# Longer tuples are typed as lists are, with one type for all their items.
_LONGEST_TYPED_TUPLE = 12


def fields_of(maker: Any) -> tuple[str, ...]:
    """The attributes of a named tuple, a dataclass or an enum's member, in the order of its items."""
    if dataclasses.is_dataclass(maker):
        return tuple(field.name for field in dataclasses.fields(maker))
    return ("name", "value") if issubclass(maker, Enum) else maker._fields


def float_bits(number: float) -> int:
    return int(struct.unpack("q", struct.pack("d", number))[0])


class Pool:
    """A system's constants, as the words from POOL on and the numbered texts. `files` are the user's source files."""

    def __init__(self, facts: Facts, files: Collection[str]) -> None:
        self._facts, self._files = facts, files
        self.words: list[int] = []
        self.texts = {"": w.EMPTY_TEXT}
        self.met_twice: set[int] = set()
        """The ids of the containers that were reached in more than one way."""
        # Each entry holds on to its constant, so that no other can take its id.
        self._sites: dict[int, tuple[object, Site]] = {}
        self._headers: dict[int, int] = {}

    def sort_of(self, kind: type) -> int:
        """The sort of a class's instances, or 0 if they have no words. One with operators of its own has none."""
        if kind in SORTS:
            return SORTS[kind]
        if any(self._is_operator(name, value) for base in kind.__mro__ for name, value in vars(base).items()):
            return 0
        if issubclass(kind, Enum):
            return 0 if issubclass(kind, int | str | float | tuple | Flag) else w.MEMBER
        if issubclass(kind, tuple):
            return w.TUPLE if hasattr(kind, "_fields") else 0
        return w.RECORD if "__dataclass_fields__" in vars(kind) and fields_of(kind) else 0

    def _is_operator(self, name: str, value: object) -> bool:
        """Whether it is a special method that the user wrote. Python 3.14 makes one of its own for annotations."""
        is_users = isinstance(value, FunctionType) and value.__code__.co_filename in self._files
        return is_users and name.startswith("__") and not name.startswith("__annotate")

    def type_of(self, constant: Any, place: Hashable, *, is_outer: bool) -> Type:
        kind = type(constant)
        if kind in SCALARS:
            return only(SCALARS[kind])
        if id(constant) in self._sites:
            self.met_twice.add(id(constant))
            return only(self._sites[id(constant)][1])
        if not (sort := self.sort_of(kind)) or (kind in SORTS and constant and _is_long(constant)):
            return only(OPAQUE)
        items = _items_of(constant)
        is_fixed = kind not in SORTS or (kind is tuple and len(items) <= _LONGEST_TYPED_TUPLE)
        maker = constant.default_factory if kind is defaultdict else None if kind in SORTS else kind
        site = Site(sort, place, len(items) if is_fixed else None, maker, is_outer)
        self._sites[id(constant)] = constant, site
        found: dict[Hashable, set[Any]] = defaultdict(set)
        for nth, item in enumerate(items):
            at: Hashable = nth if is_fixed else None
            if sort & w.DICTS:
                self._facts.put_keys(only(site), self.type_of(item, (site, "keys"), is_outer=is_outer))
                at, item = item if type(item) is str else None, constant[item]
            found[at] |= self.type_of(item, (site, nth if is_fixed else None), is_outer=is_outer)
        for at, kinds in found.items():
            self._facts.put(only(site), frozenset(kinds), at)
        return only(site)

    def word(self, constant: Any) -> int:
        """A constant as the memory holds it. `type_of` must have seen it."""
        if constant is None:
            return w.NONE
        if type(constant) in (int, bool) and w.LEAST_INT <= constant < 2**63:
            return int(constant)
        if type(constant) is float:
            return packed(constant)
        if type(constant) is str and len(self.texts) < _MOST_TEXTS:
            return w.TEXT + self.texts.setdefault(constant, w.EMPTY_TEXT + len(self.texts))
        if id(constant) not in self._sites:
            raise Unfit("value")
        return w.OBJECT + (self._headers.get(id(constant)) or self._stored(constant))

    def _stored(self, constant: Any) -> int:
        site, items, at = self._sites[id(constant)][1], _items_of(constant), len(self.words)
        if at > _MOST_WORDS or (site.sort == w.RECORD and len(getattr(constant, "__dict__", ())) > len(items)):
            raise Unfit("value")
        size = w.KEYED_HEADER if site.sort & w.KEYED else w.HEADER
        values = list(constant.values()) if site.sort & w.DICTS else []
        # The place is taken first, because a container may be inside itself.
        self._headers[id(constant)] = header = m.POOL + at
        self.words += [0] * (size + len(items) + len(values))
        try:
            words = [self.word(each) for each in (*items, *values)]
            head = header_words(header, site.sort, len(items))
            for nth, key in enumerate(items if site.sort & w.KEYED else ()):
                head[w.INDEX + self._slot_of(key)] = nth
                head[w.USED] |= 1 << self._slot_of(key) if self._slot_of(key) < 63 else -(2**63)
        except Unfit:
            del self._headers[id(constant)]
            raise
        if site.sort == w.DEQUE and constant.maxlen is not None:
            head[w.LIMIT] = constant.maxlen
        if site.sort != w.MEMBER and self._facts.may_change(only(site)):
            head[w.STAMP] = 0
        self.words[at : at + size + len(words)] = head + words
        return header

    def _slot_of(self, key: Any) -> int:
        """The same as `slot_of` in kernels/keyed.py."""
        if type(key) in SCALARS and type(key) is not float:
            return self.word(key) % w.SLOTS
        if isinstance(key, Enum):
            return ((self.word(key) - w.OBJECT) >> 3) % w.SLOTS
        if not isinstance(key, tuple):
            raise Unfit("value")
        return sum(self._slot_of(item) * 5**nth for nth, item in enumerate(reversed(key))) % w.SLOTS

    def keeps_order(self, kinds: Type) -> bool:
        """Whether the sets among these types are held in Python's own order. A copy in the state may have another."""
        copied = self._facts.within(self._facts.of("state"))
        return all(site.is_outer and site not in copied for site in sites(kinds, w.SETS))


def header_words(header: int, sort: int, length: int) -> list[int]:
    """The header of a constant that is SHARED, and whose items follow it."""
    head = [0] * (w.KEYED_HEADER if sort & w.KEYED else w.HEADER)
    start = header + len(head)
    head[w.START], head[w.LENGTH], head[w.END], head[w.SORT] = start, length, start + length, sort
    head[w.LIMIT], head[w.STAMP] = -1, w.SHARED
    return head


def _is_long(constant: Any) -> bool:
    return bool(constant[LONGEST_CONSTANT:]) if isinstance(constant, range) else len(constant) > LONGEST_CONSTANT


def _items_of(constant: Any) -> list[Any]:
    if type(constant) in SORTS or isinstance(constant, tuple):
        return list(constant)
    return [getattr(constant, name) for name in fields_of(type(constant))]


def packed(number: float) -> int:
    """The same as `packed` in kernels/floats.py."""
    bits = float_bits(number)
    if number == 0:
        small = 0
    elif abs(number) == float("inf"):
        small = w.PACKED_INFINITY
    elif not 0 < (small := bits % 2**63 - w.EXPONENT_OFFSET) < w.PACKED_INFINITY:
        raise Unfit("value")
    return -(2**63) + 2 * small + (bits < 0)


def unpacked(word: int) -> float:
    small, sign = divmod(word + 2**63, 2)
    size = struct.unpack("d", struct.pack("q", small + w.EXPONENT_OFFSET))[0]
    size = 0.0 if small == 0 else float("inf") if small == w.PACKED_INFINITY else size
    return float(-size if sign else size)
