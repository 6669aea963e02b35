"""Text that people give: names in any script, and reasons."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count

from croupier.rules.refusal import Refusal
from croupier.text import is_control, quoted

LONGEST_NAME = 40
LONGEST_REASON = 200
# Characters that show as nothing, besides the format characters: blank letters, joiners and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)


def checked_text(typed: str, longest: int = LONGEST_NAME) -> str:
    """One line of visible text, with spare spaces removed."""
    text = unicodedata.normalize("NFC", " ".join(typed.split())[: 4 * longest])
    if len(text) > longest:
        raise Refusal("text_too_long", text=quoted(text[:20]), limit=longest)
    if any(map(is_control, text)):
        raise Refusal("control_character")
    if not as_seen(text):
        raise Refusal("text_empty")
    return text


def is_taken(name: str, labels: Iterable[str]) -> bool:
    return as_seen(name[: 4 * LONGEST_NAME]) in map(as_seen, labels)


def is_among(name: str, labels: Iterable[str]) -> bool:
    """Whether one of the labels is this name, perhaps spelt a little differently."""
    return spelling(name[: 4 * LONGEST_NAME]) in map(spelling, labels)


def unique_label(name: str, labels: Iterable[str]) -> str:
    """The name, with a number after it if it looks like a label that is in use."""
    return unique_labels([name], labels)[0]


def unique_labels(names: Iterable[str], labels: Iterable[str]) -> list[str]:
    """A label for each name, which looks like no other.

    >>> unique_labels(["Ann", "Ben", "ANN"], ["Ben"])
    ['Ann', 'Ben (2)', 'ANN (2)']
    """
    taken, made = set(map(as_seen, labels)), []
    for name in names:
        candidates = chain([name], (f"{name} ({nth})" for nth in count(2)))
        made.append(next(label for label in candidates if as_seen(label) not in taken))
        taken.add(as_seen(made[-1]))
    return made


# Every guest who joins is compared with all the others.
@lru_cache(8192)
def as_seen(text: str) -> str:
    """A form of the text that is equal for any two that a reader would take for the same."""
    visible = "".join(each for each in _BLANK.sub("", text) if unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def likeness(name: str) -> str:
    """A looser form than `as_seen`, which ignores accents, digits, punctuation and the order of words.

    >>> likeness("Zoë Martin") == likeness("martin, zoe 2")
    True
    """
    plain = "".join(each for each in unicodedata.normalize("NFKD", as_seen(name)) if not unicodedata.combining(each))
    words = "".join(each if unicodedata.category(each)[0] in "LM" else " " for each in plain).split()
    return " ".join(sorted(words)) or plain


@lru_cache(8192)
def spelling(name: str) -> tuple[str, ...]:
    """A name's `likeness` and its numbers, since "Guest 1" is not another way to write "Guest 2"."""
    return likeness(name), *re.findall(r"\d+", name)
