"""Expected failures: input or a command that is turned down, with a cause that can be worded in any language."""

from typing import Self

from croupier.text import inert, quoted


class Refusal(ValueError):
    """Something was turned down, and nothing changed.

    `code` names the cause, `details` holds its particulars, and `str()` words both in English.

    >>> from croupier import House
    >>> try:
    ...     House.load("european").slip("10 on blak")
    ... except Refusal as refusal:
    ...     refusal.code, refusal.details["nearest"]
    ('unknown_bet', 'black')
    """

    code: str
    details: dict[str, str | int]

    def __init__(self, code: str, wording: str, /, **details: str | int) -> None:
        self.code = code
        self.details = {key: inert(value) if isinstance(value, str) else value for key, value in details.items()}
        super().__init__(wording.format_map(self.details))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).__new__, (type(self), *self.args), self.__dict__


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
            item = error.details["item"] = quoted(self.item)
            nearest = f" The nearest legal bet is {error.details['nearest']}." if "nearest" in error.details else ""
            error.args = (f'"{item}": {error}{nearest}',)
