"""A run to wait for, as `--after` and a step's `wait` write it: `3 black`, `6 not dozen 1`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket
from croupier.text import quoted

LONGEST_WAIT = 1000


@dataclass(frozen=True, slots=True)
class Wait:
    """A run to wait for: `length` spins in a row that are in the bet `name`, or that are not if it is `negated`.

    `pockets` are those that add to the run, unless the bet is `moving`.
    """

    length: int = 0
    name: str = ""
    pockets: frozenset[Pocket] = frozenset()
    negated: bool = False
    moving: bool = False


def waiting(wait: Wait, bets: Sequence[str], seen: int) -> Remark:
    """Say what is being waited for. `bets` are what the wait's bet means just now, and `seen` is the run so far."""
    if wait.negated:
        return Remark("follow.why.waiting-not", count=wait.length, bets=bets, seen=seen)
    return Remark("follow.why.waiting", count=wait.length, bets=bets, seen=seen)


def parts_of_wait(text: str, option: str) -> tuple[int, bool, str]:
    """Split a text such as `6 not dozen 1` into its length, whether it is negated, and its bet."""
    found = re.fullmatch(r"\s*([0-9]{1,9})\s+(not\s+)?(\S.*)", text, re.DOTALL | re.IGNORECASE)
    if not found:
        raise Refusal("not_a_run", option=option, text=quoted(text))
    if not 1 <= (length := int(found[1])) <= LONGEST_WAIT:
        raise Refusal("out_of_range.run", option=option, least=1, most=LONGEST_WAIT, value=str(length))
    return length, bool(found[2]), found[3]
