"""Expected failures: input or a command that is turned down, with a cause that can be worded in any language."""

import unicodedata
from typing import Self

QUOTED_LENGTH = 120
_UNPRINTABLE = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Refusal(ValueError):
    """Something was turned down, and nothing changed.

    `code` names the cause, `details` holds its particulars, and `str()` words both in English.
    """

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


def is_control(character: str) -> bool:
    """Whether a character would steer a terminal, or reorder the text around it, instead of being shown."""
    return unicodedata.category(character) in _UNPRINTABLE or character in _DIRECTION_CONTROLS


def inert(text: str) -> str:
    """The text with its control characters spelled out, so that it is safe to print."""
    if text.isprintable():
        return text
    return "".join(ascii(character)[1:-1] if is_control(character) else character for character in text)


def quoted(text: str) -> str:
    """A user's text, made inert and cut to a length that suits a message."""
    return inert(text if len(text) <= QUOTED_LENGTH else text[:QUOTED_LENGTH] + "...")
