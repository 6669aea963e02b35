"""What the translator knows of a value, and what all the functions of one translation share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from os.path import commonprefix
from typing import Any

from croupier.lab.compiler import memory as m
from croupier.lab.systems.definition import Definition
from croupier.lab.systems.format import LONGEST_LIST

VARIES: Any = object()


class Unfit(Exception):
    """What is being translated is beyond the translator. The expression or statement in hand is named as the cause."""


class Role(Enum):
    """The objects that a system's methods are handed. They take no room: their attributes are places in the memory."""

    SELF = "self"
    TABLE = "table"
    WAGER = "wager"
    SPIN = "spin"


@dataclass(frozen=True)
class Value:
    """A value: a `constant`, or a tuple of `parts` that is not yet stored, or else what `code` gives.

    `shape` is a guess, such as `number`, `text` or `list:number`, or empty. It only picks what `+` and the like mean:
    the output still checks. But a `bare` value is surely a number, of any size, and one with a `header` is surely a
    sequence. It is `fresh` if nothing else refers to it. `origin` is the attribute that it was read from.
    A list of the state that always has its starting length has that `size`.
    """

    code: str = ""
    shape: str = ""
    bare: bool = False
    header: str = ""
    fresh: bool = False
    origin: str = ""
    size: int | None = None
    parts: tuple["Value", ...] | None = None
    constant: Any = VARIES

    @property
    def known(self) -> bool:
        return self.constant is not VARIES

    @property
    def kind(self) -> str:
        return self.shape.partition(":")[0]

    @property
    def item_shape(self) -> str:
        return self.shape.partition(":")[2]


def known(constant: Any, *, fresh: bool = False) -> Value:
    return Value(shape=_shape_of(constant), bare=type(constant) in (int, bool), fresh=fresh, constant=constant)


def common_shape(shapes: Iterable[str]) -> str:
    return ":".join(commonprefix([shape.split(":") for shape in shapes if shape != "none"]))  # noqa: RUF071


def _shape_of(constant: Any) -> str:
    if type(constant) in (list, tuple, set, frozenset, range):
        items = constant[:1] if isinstance(constant, range) else constant
        return f"{'set' if isinstance(constant, set | frozenset) else 'list'}:{common_shape(map(_shape_of, items))}"
    return {int: "number", bool: "number", str: "text", type(None): "none"}.get(type(constant), "")


@dataclass
class Module:
    """The state's places in the memory, the constants, and what the system was found to do.

    A list of the state is `loose` if another name may refer to it. Assigning to such a one must leave the old list as
    it is, so its place in the state says where it is now. The others are always at home, and those that are never
    `resized` always fill the front of it.
    """

    definition: Definition
    loose: set[str]
    resized: set[str]
    refilled: set[str]
    lines: list[str] = field(default_factory=list)
    functions: dict[object, tuple[str, str, bool] | None] = field(default_factory=dict)
    pool: list[int] = field(default_factory=list)
    texts: dict[str, int] = field(default_factory=lambda: {"": m.EMPTY_TEXT})
    read: set[str] = field(default_factory=set)
    money_reads: int = 0
    """Those of the bankroll or the peak, bar where the one is only held against the other."""
    gap_reads: int = 0
    """Those of the one against the other, bar where `won`, `lost` or `saw` only asks which is the greater."""
    effects: int = 0
    """Rises with each thing translated that changes the state or throws the dice."""
    _stored: dict[int, tuple[object, int]] = field(default_factory=dict)

    def place(self, name: str) -> int:
        return m.STATE + self.definition.fields.index(name)

    def home(self, name: str) -> int:
        return m.HOMES + m.HOME * self.definition.lists.index(name)

    def word(self, constant: Any) -> int:
        """A constant as the memory holds it."""
        if constant is None:
            return m.NONE
        if type(constant) in (int, bool) and m.TAGGED <= constant < 2**63:
            return int(constant)
        if type(constant) is str and len(self.texts) < m.MOST_TEXTS // 2:
            return m.TEXT + self.texts.setdefault(constant, m.EMPTY_TEXT + len(self.texts))
        return m.SEQUENCE + self.header(constant)

    def header(self, constant: Any) -> int:
        if type(constant) not in (list, tuple, set, frozenset, range) or len(constant) > 10 * LONGEST_LIST:
            raise Unfit
        if id(constant) not in self._stored:
            words = [self.word(item) for item in constant]
            at = m.POOL + len(self.pool)
            start, sort = at + m.HEADER, m.LIST if isinstance(constant, list) else m.TUPLE
            self.pool += [start, len(words), start + len(words), sort, *words]
            self._stored[id(constant)] = constant, at
        return self._stored[id(constant)][1]
