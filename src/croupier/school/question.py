"""A question with its answers and its explanation, as data that the page and the worksheet both show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, TypeAlias

from croupier.catalogue import sentence
from croupier.rules.house import Direction
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket

Level: TypeAlias = Literal[1, 2, 3]
Scene: TypeAlias = Literal["picture", "cloth", "wheel", "number", "arc"]
Form: TypeAlias = Literal["chips", "amount", "choice", "pockets", "layout", "marker", "sweep", "throw"]
Answer: TypeAlias = int | Decimal | str | tuple[Pocket, ...] | Mapping[str, int]

COLOURS = ("blue", "yellow", "pink", "orange")


@dataclass(frozen=True, slots=True)
class Text:
    """A sentence of the catalogue, as its key and its raw values. The page or the worksheet puts it into words."""

    code: str
    details: Mapping[str, "Detail"]

    def in_language(self, language: str) -> str:
        return sentence(self.code, self.details, language)


Detail: TypeAlias = int | Decimal | str | tuple[str, ...] | Text


def text(key: str, /, **details: Detail) -> Text:
    """The catalogue's sentence `school.KEY`."""
    return Text(f"school.{key}", details)


@dataclass(frozen=True, slots=True)
class Stack:
    """One guest's chips on one position, or in its prison."""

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

    `options` maps each choice to its text. A choice with no text is something that the dealer says, in `language`.
    `pitfalls` maps some wrong answers to the mistake behind them. `lit` are the positions that the part is about.
    For a layout, `rack` lists how many chips the trainee may lay with one press.
    """

    label: Text
    form: Form
    answer: Answer
    options: Mapping[str, Text | None] = field(default_factory=dict)
    language: str | None = None
    pitfalls: Mapping[str, Text] = field(default_factory=dict)
    lit: tuple[str, ...] = ()
    rack: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Throw:
    """A throw at the practice table. `last` is the number before, and `pocket` the one that comes up.

    The closing call is in time while the ball has from `earliest` down to `latest` laps to go before it drops. With no
    `latest`, it is in time until the ball rests. The `incident` happens soon after the launch. If there is a `mishap`,
    the incident makes the throw a no-spin.
    """

    direction: Direction
    last: Pocket
    pocket: Pocket
    earliest: float
    latest: float | None
    incident: Text | None = None
    mishap: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """A question, with the parts to answer in turn and the steps that explain the answers.

    `par` is the seconds that a trained dealer may take. The figure on a stack counts chips of the value `chip`.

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
