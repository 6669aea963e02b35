"""A question with its answers and its explanation, as data that the page and the worksheet both show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, TypeAlias

from croupier.rules.house import Direction, Language
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket

Level: TypeAlias = Literal[1, 2, 3]
Scene: TypeAlias = Literal["picture", "cloth", "wheel", "number", "arc"]
Form: TypeAlias = Literal["chips", "amount", "choice", "pockets", "layout", "dolly", "sweep", "throw"]
Answer: TypeAlias = int | Decimal | str | tuple[Pocket, ...] | Mapping[str, int]

COLOURS = ("blue", "yellow", "pink", "orange")


@dataclass(frozen=True, slots=True)
class Text:
    """A key of the school's catalogue, with what fills it.

    A `Decimal` is money. The values called `bet`, `position`, `kind`, `colour` and `phrase` are put into words too.
    """

    key: str
    values: Mapping[str, int | Decimal | str]


def text(key: str, /, **values: int | Decimal | str) -> Text:
    return Text(key, values)


@dataclass(frozen=True, slots=True)
class Stack:
    position: str
    stake: Cents
    colour: str = COLOURS[0]
    imprisoned: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    """One line of an explanation, with the positions or pockets that it lights."""

    text: Text
    lit: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Part:
    """One thing to answer.

    A choice's `options` have their words, or none if they are the dealer's own, which are in `language`. `pitfalls`
    name the mistake behind some wrong answers. A layout is made from a `rack` of so many chips a press.
    """

    label: Text
    form: Form
    answer: Answer
    options: Mapping[str, Text | None] = field(default_factory=dict)
    language: Language | None = None
    pitfalls: Mapping[str, Text] = field(default_factory=dict)
    lit: tuple[str, ...] = ()
    rack: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Throw:
    """A throw at the practice table. Bets close with at most `closing` laps to go, and before the ball drops.

    The `incident` happens soon after the launch. If it is a `mishap`, the throw is a no-spin.
    """

    direction: Direction
    last: Pocket
    pocket: Pocket
    closing: int
    incident: Text | None = None
    mishap: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """`par` is the seconds that a trained dealer may take. A stack's figure counts chips of the value `chip`.

    The `scene` is what the trainee looks at: the cloth around the `pocket`, the whole cloth, the wheel, the bare
    number, or its place among its neighbours. `revealed` are stacks that only the explanation shows. `colour` is the
    guest who is being paid. `maximums` are the posted limits that bear on it, by kind of bet, and for the `round`.
    """

    prompt: Text
    parts: tuple[Part, ...]
    steps: tuple[Step, ...]
    par: int
    scene: Scene
    pocket: Pocket | None = None
    chip: Cents = 100
    stacks: tuple[Stack, ...] = ()
    revealed: tuple[Stack, ...] = ()
    colour: str | None = None
    maximums: Mapping[str, Decimal] = field(default_factory=dict)
    throw: Throw | None = None
