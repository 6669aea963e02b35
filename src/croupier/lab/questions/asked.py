"""A question from the page, as the lab's functions and the command line take it."""

import re
import shlex
import sys
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from croupier.lab.questions.answers import StepsFile
from croupier.lab.questions.minimums import Fitted, fitted
from croupier.lab.systems.loading import Named, only_built_in
from croupier.lab.systems.steps import Steps, read_steps, write_steps
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.house_file import built_in_names, load_house
from croupier.rules.library import House

Tell: TypeAlias = Callable[[float], None]

_NEEDS_NO_QUOTES = re.compile(r"[\w./:=+-]+", re.ASCII)
# cmd.exe has no single quotes, so on Windows they are kept for the characters that PowerShell would expand.
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["$`]' if sys.platform == "win32" else r'["$`!\\]')


@dataclass(frozen=True)
class Asked:
    """A question with its house, the file that came with it, and a way to report progress."""

    question: Mapping[str, Any]
    _house: HouseRules | None
    upload: bytes
    tell: Tell

    @property
    def house(self) -> HouseRules:
        assert self._house, "this kind of question names a house"
        return self._house

    @property
    def systems(self) -> list[Named]:
        return self._fitted.systems

    @property
    def terms(self) -> dict[str, Any]:
        return self._fitted.terms

    @property
    def notes(self) -> list[Remark]:
        return self._fitted.notes

    @property
    def files(self) -> list[StepsFile]:
        """The files of built-in systems that were changed to suit the table, which the command names."""
        return [{"name": steps.name, "text": write_steps(steps)} for steps in self._fitted.files]

    @property
    def options(self) -> dict[str, Any]:
        """The options that `simulate` and `replay` share."""
        return {"house": House(self.house), "seed": self.question["seed"], **self.terms}

    def playing_command(self, verb: str, *files: str, **options: object) -> str:
        """The command for this question. A house that is not built in is named by the file that the page offers."""
        name, systems = self.house.name, [each.name if isinstance(each, Steps) else str(each) for each in self.systems]
        is_built_in = name in built_in_names() and load_house(name) == self.house
        terms = {"house": name if is_built_in else f"{name}.toml", **self.terms, **options}
        return command(verb, [*systems, *files], terms)

    @cached_property
    def _fitted(self) -> Fitted:
        systems = [only_built_in(each) if isinstance(each, str) else titled(each) for each in self.question["systems"]]
        return fitted(self.house, systems, self.question["terms"], self.question.get("vary", {}).get("unit"))


def titled(keys: Mapping[str, Any]) -> Steps:
    """A system that was drawn, under the name that its file is downloaded with.

    The name ends in a checksum of the contents. So a command never names another system with a like title, or an
    earlier download of the same one.
    """
    steps = read_steps("system.toml", keys)
    words = re.findall(r"\w+", steps.title.lower()) or ["system"]
    checksum = zlib.crc32(write_steps(steps).encode(errors="replace")) & 0xFFFFFF
    return replace(steps, name=f"{'-'.join(words)}-{checksum:06x}.toml")


def command(verb: str, arguments: Sequence[str], options: Mapping[str, object]) -> str:
    words = ["croupier", verb, *(f"./{each}" if each.startswith("-") else each for each in arguments)]
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if name == "newest_first" and value is False:
            words.append("--oldest-first")
        elif value is True:
            words.append(flag)
        elif isinstance(value, list):
            words += [word for each in value for word in (flag, each)]
        elif value is not False and value is not None:
            words += [flag, str(value)]
    return " ".join(map(_shell_word, words))


def _shell_word(word: str) -> str:
    """Double quotes mean the same to Windows' shells and to POSIX ones, unless they hold a character such as `$`."""
    if _NEEDS_NO_QUOTES.fullmatch(word):
        return word
    return shlex.quote(word) if _SPECIAL_IN_DOUBLE_QUOTES.search(word) else f'"{word}"'
