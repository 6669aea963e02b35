"""The two small languages in a steps file's rules: the conditions after `if`, and the moves after `then`.

This module only reads them. `stepping.py` gives them their meaning.

>>> read_condition("Not up 20")
Condition(word='up', negated=True, number=20, bets='')
>>> written_move(read_move("Restart at 2,  LEVEL + 1", steps=3))
'restart at 2, level +1'
>>> written_move(read_move("go to step 2", steps=3))
2
"""

import difflib
import re
from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.vocabulary import folded
from croupier.text import quoted

# A level that would be higher stays at this. No table takes such a bet.
HIGHEST_LEVEL = 1_000_000_000
MOST_PARTS, LARGEST_FACTOR = 10, 1000

RESULTS = ("won", "lost", "even")
PLAIN_CONDITIONS = (*RESULTS, "new-high", "recovered", "ahead", "behind")
NUMBERED_CONDITIONS = ("up", "down", "level")
WAYS = ("first", "next", "back", "same", "stop")

_NUMBER = "([0-9]{1,9})"
_CONDITION_EXAMPLES = (*PLAIN_CONDITIONS, "up 20", "down 20", "level 5", "hit dozen 1")
_MOVE_EXAMPLES = (*WAYS, "level +1", "level -1", "level *2", "restart", "restart at 2", "drop winners")
# What people often write for a move, each with the move that its refusal suggests.
_LIKELY_MEANT = {
    **dict.fromkeys(("double", "double up"), "level *2"),
    **dict.fromkeys(("increase", "raise", "up"), "level +1"),
    **dict.fromkeys(("decrease", "lower", "down"), "level -1"),
    **dict.fromkeys(("repeat", "stay", "again", "rebet"), "same"),
    **dict.fromkeys(("reset", "start again", "start over"), "restart"),
    **dict.fromkeys(("quit", "end", "leave"), "stop"),
    "triple": "level *3",
    "previous": "back",
}


class Condition(NamedTuple):
    """One condition of a rule. `up`, `down` and `level` have a `number`, and `hit` has `bets`."""

    word: str
    negated: bool = False
    number: int = 0
    bets: str = ""

    def __str__(self) -> str:
        words = ["not" if self.negated else "", self.word, self.bets]
        if self.word in NUMBERED_CONDITIONS:
            words.append(str(self.number))
        return " ".join(filter(None, words))


class Part(NamedTuple):
    """One part of a move. `word` is one of `WAYS`, `step`, `restart`, `add`, `multiply` or `drop winners`.

    `number` is the step to go to or to restart at, counting from 1, or what to add to or multiply the level by.
    """

    word: str
    number: int = 0

    def __str__(self) -> str:
        match self.word:
            case "step":
                return str(self.number)
            case "restart" if self.number > 1:
                return f"restart at {self.number}"
            case "add":
                return f"level {self.number:+}"
            case "multiply":
                return f"level *{self.number}"
        return self.word


def read_condition(text: object) -> Condition:
    typed = " ".join(text.split()) if isinstance(text, str) else ""
    negated = typed.lower().startswith("not ")
    rest = typed[4:] if negated else typed
    if rest.lower().startswith("hit "):
        return Condition("hit", negated, bets=rest[4:])
    words = folded(rest).replace("new high", "new-high")
    if words in PLAIN_CONDITIONS:
        return Condition(words, negated)
    if found := re.fullmatch(f"(up|down|level) ?{_NUMBER}(?: units?)?", words):
        return Condition(found[1], negated, int(found[2]))
    if re.search(",| and ", words):
        raise bad_value(Remark("steps.several-conditions", text=quoted(typed)))
    if re.search(" or ", words):
        raise bad_value(Remark("steps.either-condition", text=quoted(typed)))
    raise _unknown(Remark("steps.no-condition", text=quoted(str(text))), words, _CONDITION_EXAMPLES)


def read_move(text: object, steps: int) -> tuple[Part, ...]:
    """The parts of a move, in a file that has so many steps."""
    pieces = str(text).split(",") if type(text) in (int, str) else [repr(text)]
    parts = tuple(_part(piece, steps) for piece in pieces[: MOST_PARTS + 1])
    if len(parts) > MOST_PARTS or prod(part.number for part in parts if part.word == "multiply") > LARGEST_FACTOR:
        raise bad_value(Remark("steps.large-move", parts=MOST_PARTS, factor=LARGEST_FACTOR))
    return parts


def written_move(parts: tuple[Part, ...]) -> int | str:
    """A move as a file has it, where a step's number alone needs no quotes."""
    if len(parts) == 1 and parts[0].word == "step":
        return parts[0].number
    return ", ".join(map(str, parts))


def _part(typed: str, steps: int) -> Part:
    words = re.sub("(?<=[a-z])-(?=[a-z])", " ", folded(typed))
    if words in (*WAYS, "drop winners"):
        return Part(words)
    if words == "restart":
        return Part("restart", 1)
    if found := re.fullmatch(f"(?:go ?to |(restart at ))?(?:step )?{_NUMBER}", words):
        if not 1 <= int(found[2]) <= steps:
            raise bad_value(Remark("steps.no-step", step=int(found[2]), count=steps))
        return Part("restart" if found[1] else "step", int(found[2]))
    if found := re.fullmatch(f"level ?([-+]) ?{_NUMBER}", words):
        return Part("add", int(found[1] + found[2]))
    if (found := re.fullmatch(f"level ?[*x\u00d7] ?{_NUMBER}", words)) and int(found[1]):
        return Part("multiply", int(found[1]))
    problem = Remark("steps.no-move", text=quoted(typed.strip()))
    if words in _LIKELY_MEANT:
        raise bad_value(Remark("steps.perhaps", problem=problem, nearest=_LIKELY_MEANT[words]))
    raise _unknown(problem, words, _MOVE_EXAMPLES)


def _unknown(problem: Remark, words: str, examples: Iterable[str]) -> Refusal:
    if close := difflib.get_close_matches(words[:40], examples, 1, 0.75):
        return bad_value(Remark("steps.perhaps", problem=problem, nearest=close[0]))
    return bad_value(Remark("steps.one-of", problem=problem, known=list(examples)))


def bad_value(problem: Remark) -> Refusal:
    """What is wrong with a key's value. `steps.mistakes_in` adds the file, the step and the key."""
    return Refusal("bad_value", problem=problem)
