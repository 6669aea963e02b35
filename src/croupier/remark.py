"""Sentences that can be worded again in another language, as refusals can."""

from typing import Self


class Remark(str):
    """English text, with a `code` that names what it says and the `details` that fill it in.

    Details are written as the English shows them, and one may be a remark itself.

    >>> said = Remark("ruined", "You are ruined in {ruin} of sessions.", ruin="41.2%")
    >>> said, said.code, said.details
    ('You are ruined in 41.2% of sessions.', 'ruined', {'ruin': '41.2%'})
    """

    code: str
    details: dict[str, str | int]

    def __new__(cls, code: str, wording: str, /, **details: str | int) -> Self:
        remark = super().__new__(cls, wording.format_map(details))
        remark.code, remark.details = code, details
        return remark

    def __reduce__(self) -> tuple[object, ...]:
        return str.__new__, (type(self), str(self)), self.__dict__
