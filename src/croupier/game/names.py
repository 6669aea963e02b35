"""Text that people give: names in any script, and reasons."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from croupier.rules.refusal import Refusal
from croupier.text import is_control, quoted

LONGEST_NAME = 40
LONGEST_REASON = 200
# What draws nothing, besides the format characters: blank letters, joiners and variation selectors.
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
    if not _as_seen(text):
        raise Refusal("text_empty")
    return text


def is_taken(name: str, labels: Iterable[str]) -> bool:
    return _as_seen(name[: 4 * LONGEST_NAME]) in map(_as_seen, labels)


def unique_label(name: str, labels: Iterable[str]) -> str:
    """The name, with a number after it if it looks like a label that is in use."""
    taken = set(map(_as_seen, labels))
    return next(
        label for label in chain([name], (f"{name} ({nth})" for nth in count(2))) if _as_seen(label) not in taken
    )


def _as_seen(text: str) -> str:
    drawn = "".join(each for each in _BLANK.sub("", text) if unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", drawn).casefold().split())
