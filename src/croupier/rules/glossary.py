"""Bets typed in other words than the notation's own: another language's, or the shorthand of chat bots.

Each file in `glossaries` maps words of the notation to the ways in which one language writes them, separated by `|`.
Spellings are in lower case without accents, and `{}` stands for a number that carries over:

    "red" = "rojo | roja"
    "neighbours {} by {}" = "{} y sus vecinos, {} por lado"

Text is translated only if the notation cannot read it as it stands. So a new glossary never changes the meaning of a
slip that could be read before, and never takes a name that a house has given to its own call bet.

>>> translations("10 a la Primera Docena")
('10 on the 1st dozen',)
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from croupier.rules.vocabulary import folded

FOLDER = Path(__file__).parent / "glossaries"

_FIGURE = "[0-9]+(?:[.,/-][0-9]+)*[km%]?"


class Glossary:
    """One language's spellings, each with its meanings in the notation. An ambiguous spelling has several."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.meanings: dict[str, list[str]] = defaultdict(list)
        for meaning, spellings in entries.items():
            for spelling in spellings.split("|"):
                self.meanings[spelling.strip()].append(meaning)
        longest_first = sorted(self.meanings, key=len, reverse=True)
        any_spelling = "|".join(re.escape(spelling).replace(r"\{\}", _FIGURE) for spelling in longest_first)
        # A spelling neither starts nor ends inside a word or a number.
        self._pattern = re.compile(rf"(?<!\w)(?<![0-9][.,])(?:{any_spelling})(?:(?<!\w)|(?!\w))")

    def translations(self, text: str) -> list[str]:
        """The folded text in the notation's words. There is one translation for each meaning of an ambiguous word."""
        most = max((len(self._meanings_of(found)) for found in self._pattern.findall(text)), default=1)
        return [self._translated(text, choice) for choice in range(most)]

    def spans(self, text: str, index: int) -> bool:
        """Whether one spelling runs across this place in the folded text."""
        return any(found.start() < index < found.end() for found in self._pattern.finditer(text))

    def _translated(self, text: str, choice: int) -> str:
        def meaning(found: re.Match[str]) -> str:
            meanings = self._meanings_of(found[0])
            return meanings[choice % len(meanings)]

        return self._pattern.sub(meaning, text)

    def _meanings_of(self, words: str) -> list[str]:
        if words in self.meanings:
            return self.meanings[words]
        figures = re.findall(_FIGURE, words)
        return [meaning.format(*figures) for meaning in self.meanings[re.sub(_FIGURE, "{}", words)]]


@cache
def _files() -> tuple[Mapping[str, str], ...]:
    return tuple(tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml")))


@cache
def glossaries() -> tuple[Glossary, ...]:
    return tuple(map(Glossary, _files()))


def spellings(meaning: str) -> list[str]:
    """Every language's words for one word of the notation."""
    return [word.strip() for entries in _files() if meaning in entries for word in entries[meaning].split("|")]


@lru_cache(1024)
def translations(typed: str, kept: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Each different text that a glossary makes of what was typed. The names in `kept` are left as they are."""
    text = folded(typed)
    names = [name for name in map(folded, kept) if name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)]
    name = max(names, key=len, default="\0")
    hidden = text.replace(name, "\0")
    found = (" ".join(each.split()) for glossary in glossaries() for each in glossary.translations(hidden))
    return tuple(dict.fromkeys(each.replace("\0", name) for each in found if each != hidden))
