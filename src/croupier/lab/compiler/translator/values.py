"""What the translator knows about a value: the code that gives it, and every type that it may have when it runs.

Types are inferred by a points-to analysis. A container's type is the `Site` where it was made, and `Facts` records what
has been put into each site's containers, each variable and each attribute. A system is translated again and again until
a pass learns nothing new. The types then cover all that can happen, so the code checks only what they leave open.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from croupier.lab.compiler import words as w


class Unfit(Exception):
    """What is being translated cannot keep Python's meaning. `reason` is the end of a key in the catalogue."""

    def __init__(self, reason: str = "construct") -> None:
        self.reason = reason


class Unreachable(Exception):
    """By the types known so far, the code in hand either never runs or raises. The kernel gives up if it gets there."""


class Scalar(Enum):
    """A type that has no parts. OPAQUE is anything that has no word, such as a function."""

    INT, BOOL, FLOAT, TEXT, NONE, OPAQUE = range(6)


INT, BOOL, FLOAT, TEXT, NONE, OPAQUE = Scalar
SCALARS: dict[type, Scalar] = {int: INT, bool: BOOL, float: FLOAT, str: TEXT, type(None): NONE}


class Site(NamedTuple):
    """The type of all the containers of one sort that are made at one place."""

    sort: int
    place: Hashable
    size: int | None = None
    """The length of a tuple or a record, if it is fixed."""
    maker: Any = None
    """The class of a named tuple, a dataclass or an enum, or the factory of a defaultdict."""
    is_outer: bool = False
    """Whether these are objects that Python made before any session, outside the state."""


Type: TypeAlias = frozenset[Scalar | Site]
NOTHING: Type = frozenset()
INTEGERS: Type = frozenset({INT, BOOL})
NUMBERS: Type = INTEGERS | {FLOAT}
_VARIES: Any = object()


def only(kind: Scalar | Site) -> Type:
    return frozenset({kind})


def sites(kinds: Type, sorts: int = -1) -> list[Site]:
    return [each for each in kinds if isinstance(each, Site) and each.sort & sorts]


class Role(Enum):
    """The objects that a system's methods are given. Their attributes are fixed places in the memory."""

    SELF = "self"
    TABLE = "table"
    WAGER = "wager"
    SPIN = "spin"


@dataclass(frozen=True)
class Value:
    """The result of an expression. It is a `constant`, the `parts` of a tuple, the `bounds` of a range, or `code`.

    `code` is a name that is assigned once. It holds a word, or any 64-bit integer if the type allows only integers.
    """

    type: Type
    code: str = ""
    constant: Any = _VARIES
    parts: tuple["Value", ...] | None = None
    bounds: tuple[str, str, str] | None = None
    """The first number, the length and the step."""
    is_fresh: bool = False
    """Whether it is a container that was just made, to which nothing else refers."""
    field: str = ""
    """The attribute of the state that it was read from."""
    bits: str = ""
    """For a float that was just worked out, a name for its own 64 bits, so that its word need not be unpacked."""

    @property
    def is_known(self) -> bool:
        return self.constant is not _VARIES

    @property
    def is_integer(self) -> bool:
        return self.type <= INTEGERS

    @property
    def sorts(self) -> int:
        """The sorts of container that it may be."""
        return sum({site.sort for site in sites(self.type)})

    def may_be(self, *kinds: Scalar) -> bool:
        return not self.type.isdisjoint(kinds)

    def misfit(self) -> Exception:
        """What to raise when it has no type that an operation takes. A variable that is None so far may gain one."""
        if self.type <= {NONE}:
            return Unreachable()
        return Unfit("iterator" if hasattr(self.constant, "run") else "construct")


def scalar(constant: object) -> Value:
    """A constant that is not a container."""
    return Value(only(SCALARS.get(type(constant), OPAQUE)), constant=constant)


NO_VALUE = scalar(None)


class Facts:
    """Sets that only grow as the passes go on. Most are types, and the others say what happens to a site or a name."""

    def __init__(self) -> None:
        self._sets: dict[Hashable, frozenset[Any]] = {}
        self._places: dict[Hashable, int] = {}
        self.growth = 0

    def place(self, *key: Hashable) -> int:
        """A number for a place in the system, which is the same in every pass."""
        return self._places.setdefault(key, len(self._places))

    def of(self, *key: Hashable) -> frozenset[Any]:
        return self._sets.get(key, NOTHING)

    def widen(self, members: Iterable[Any], *key: Hashable) -> None:
        if (wider := self.of(*key).union(members)) != self.of(*key):
            self._sets[key] = wider
            self.growth += 1

    def put(self, containers: Type, items: Type, at: Hashable = None) -> None:
        """Note items, or a dict's values. `at` is a position in a tuple or a record, or a key that is a text."""
        for site in sites(containers):
            self.widen(items, site, "items")
            self.widen(items, site, "at", at)

    def put_keys(self, dicts: Type, keys: Type) -> None:
        for site in sites(dicts, w.DICTS):
            self.widen(keys, site, "keys")

    def items(self, containers: Type, sorts: int = -1, at: Hashable = None) -> Type:
        """The type of what `put` has noted for the containers of those sorts."""
        if at is None:
            return NOTHING.union(*(self.of(site, "items") for site in sites(containers, sorts)))
        return NOTHING.union(*(self.of(site, "at", each) for site in sites(containers, sorts) for each in (at, None)))

    def members(self, containers: Type) -> Type:
        """The type of what a loop over them gives."""
        keys = (self.of(site, "keys") for site in sites(containers, w.DICTS))
        return self.items(containers, w.SEQUENCES | w.SETS).union(*keys)

    def within(self, kinds: Type) -> Type:
        """Those types, and those of everything inside them at any depth."""
        while (wider := kinds | self.items(kinds) | self.members(kinds)) != kinds:
            kinds = wider
        return kinds

    def may_change(self, kinds: Type) -> bool:
        """Whether the system changes such a container, or one inside it."""
        return not self.within(kinds).isdisjoint(self.of("changed"))
