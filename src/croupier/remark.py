"""Sentences that carry their own data, so that the page or a report can word them in another language."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, Self

from croupier.catalogue import ENGLISH, sentence


class Remark(str):
    """A sentence from the catalogue. It is the English text, with its key as `code` and its values as `details`.

    The values are raw: `catalogue` formats each by the type that its placeholder names.

    >>> said = Remark("refusal.room_full", limit=1000)
    >>> said, said.code, said.details
    ('A room admits at most 1,000 guests.', 'refusal.room_full', {'limit': 1000})
    """

    code: str
    details: dict[str, Any]

    def __new__(cls, code: str, /, **details: Any) -> Self:
        remark = super().__new__(cls, sentence(code, details))
        remark.code, remark.details = code, details
        return remark

    def __reduce__(self) -> tuple[object, ...]:
        return str.__new__, (type(self), str(self)), self.__dict__

    def in_language(self, language: str) -> str:
        return str(self) if language == ENGLISH else sentence(self.code, self.details, language)

    def as_json(self) -> Any:
        """The form in which the page is sent a remark, which `server/protocol` describes as `Said`."""
        details = {name: json_value(value) for name, value in self.details.items()}
        return {"code": self.code, "details": details, "text": str(self)}


def json_value(value: Any, remarks: Callable[[Remark], Any] = Remark.as_json) -> Any:
    """A detail of a remark in JSON's types. `remarks` converts the remarks inside it."""
    if isinstance(value, Remark):
        return remarks(value)
    if isinstance(value, list | tuple):
        return [json_value(item, remarks) for item in value]
    if isinstance(value, Decimal | Fraction):
        return float(value)
    return value.item() if hasattr(value, "item") else value  # NumPy's numbers are not JSON.
