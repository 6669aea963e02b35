"""Expected failures: input or a command that is turned down, with a cause that can be worded in any language."""

from typing import Any, Self

from croupier.remark import Remark
from croupier.text import inert, quoted


class Refusal(ValueError):
    """Something was turned down, and nothing changed.

    `code` names the cause, `details` holds its particulars, and `str()` words both in English.
    The sentence is the catalogue's `refusal.CODE`. A code with several sentences has a key for each, such as
    `Refusal("unknown_house.misspelt")`, and the code is the part before the dot.

    >>> from croupier import House
    >>> try:
    ...     House.load("european").slip("10 on blak")
    ... except Refusal as refusal:
    ...     refusal.code, refusal.details["nearest"]
    ('unknown_bet', 'black')
    """

    code: str
    details: dict[str, Any]
    cause: Remark

    def __init__(self, key: str, /, **details: Any) -> None:
        self.code = key.partition(".")[0]
        self.details = {name: _printable(value) for name, value in details.items()}
        self.cause = Remark(f"refusal.{key}", **self.details)
        super().__init__(str(self.cause))

    @property
    def remark(self) -> Remark:
        """The whole message. For an item of a slip, that is the item, the cause and the nearest legal bet."""
        if "item" not in self.details:
            return self.cause
        said = Remark("refused.item", item=self.details["item"], cause=self.cause)
        if "nearest" in self.details:
            return Remark("refused.nearest", cause=said, nearest=self.details["nearest"])
        return said

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).__new__, (type(self), *self.args), self.__dict__


def _printable(value: Any) -> Any:
    """Users' text loses its control characters, so that a message is safe in a terminal."""
    if isinstance(value, list | tuple):
        return [_printable(item) for item in value]
    return inert(value) if isinstance(value, str) else value


class MalformedBet(Refusal):
    """The text cannot be read as a bet."""


class AmbiguousBet(Refusal):
    """The text can be read in more than one way."""


class IllegalBet(Refusal):
    """The bet is understood, but this house does not take it."""


class Quoting:
    """A context in which every refusal is about one item of a slip, and quotes it as it was typed."""

    def __init__(self, item: str) -> None:
        self.item = item

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Refusal):
            error.details["item"] = quoted(self.item)
            error.args = (str(error.remark),)
