"""Text that a report can write in any language of the catalogue.

A report is put together once, from `Remark`s and `Phrase`s. Both are English strings that can also word themselves in
another language. While a page is written, `writing_in` names its language and `worded` translates each of them.

>>> from croupier.remark import Remark
>>> line = joined([Remark("lab.key.start"), shown(0.5, "decimal2")])
>>> with writing_in("fr"):
...     line, worded(line)
('The start 0.50', 'Le départ 0,50')
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, Self

from croupier.catalogue import ENGLISH, formatted, languages
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.text import quoted

_language = ContextVar("language", default=ENGLISH)


class Phrase(str):
    """English text that has no key in the catalogue, with a function that gives it in any language."""

    in_language: Callable[[str], str]

    def __new__(cls, in_language: Callable[[str], str]) -> Self:
        phrase = super().__new__(cls, in_language(ENGLISH))
        phrase.in_language = in_language
        return phrase


def shown(value: Any, kind: str) -> Phrase:
    """A figure or a name, as a placeholder of that type shows it."""
    return Phrase(partial(formatted, value, kind))


def joined(texts: Iterable[str], between: str = " ") -> Phrase:
    parts = tuple(texts)
    return Phrase(lambda language: between.join(formatted(part, "", language) for part in parts))


def right(heading: str) -> Phrase:
    """The heading of a column of figures, which a table sets to the right."""
    return joined([">", heading], "")


def current_language() -> str:
    return _language.get()


def worded(text: str) -> str:
    """The text in the language of the page that is being written. A plain string, such as a name, stays as it is."""
    return text.in_language(current_language()) if isinstance(text, Remark | Phrase) else text


@contextmanager
def writing_in(language: str) -> Iterator[None]:
    if language not in languages():
        raise Refusal("unknown_language", language=quoted(str(language)), languages=languages())
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)
