"""A question from the page, as the lab's functions and the command line take it."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from croupier.lab.systems.loading import BUILT_IN, Named
from croupier.lab.systems.steps import Steps, read_steps
from croupier.rules.house import HouseRules
from croupier.rules.house_file import built_in_names, load_house
from croupier.rules.library import House
from croupier.rules.refusal import Refusal
from croupier.text import quoted

Json: TypeAlias = dict[str, Any]
Tell: TypeAlias = Callable[[float], None]


@dataclass(frozen=True)
class Asked:
    question: Mapping[str, Any]
    _house: HouseRules | None
    upload: bytes
    tell: Tell

    @property
    def house(self) -> HouseRules:
        assert self._house, "this kind of question names a house"
        return self._house

    @cached_property
    def systems(self) -> list[Named]:
        return [_built_in(each) if isinstance(each, str) else titled(each) for each in self.question["systems"]]

    @property
    def options(self) -> dict[str, Any]:
        """Those that `simulate` and `replay` share."""
        return {"house": House(self.house), "seed": self.question["seed"], **self.question["terms"]}

    def playing_command(self, verb: str, *files: str, **options: object) -> str:
        """A server's own house is in a file, which is named after it."""
        name, systems = self.house.name, [each.name if isinstance(each, Steps) else str(each) for each in self.systems]
        is_built_in = name in built_in_names() and load_house(name) == self.house
        terms = {"house": name if is_built_in else f"{name}.toml", **self.question["terms"], **options}
        return command(verb, [*systems, *files], terms)


def titled(keys: Mapping[str, Any]) -> Steps:
    """A system that was drawn, under the name that its file is downloaded with."""
    steps = read_steps("system.toml", keys)
    words = re.findall(r"\w+", steps.title.lower())
    return replace(steps, name=f"{'-'.join(words)}.toml") if words else steps


def command(verb: str, arguments: Sequence[str], options: Mapping[str, object]) -> str:
    words = ["croupier", verb, *(f"./{each}" if each.startswith("-") else each for each in arguments)]
    for name, value in options.items():
        flag = "--oldest-first" if (name, value) == ("newest_first", False) else f"--{name.replace('_', '-')}"
        if value is True or flag == "--oldest-first":
            words.append(flag)
        elif value is not False and value is not None:
            words += [flag, str(value)]
    return shlex.join(words)


def _built_in(name: str) -> str:
    """The library would take any other name for a file's."""
    if name not in BUILT_IN:
        raise Refusal("unknown_system", 'There is no system called "{system}".', system=quoted(name))
    return name
