"""The checkable draw. docs/record-format.md describes it for those who write their own verifier."""

import hashlib
import hmac
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from croupier.rules.lucky import LuckyNumbers, LuckyRules
from croupier.rules.wheel import Pocket, Wheel

DRAW_VERSION = 1


@dataclass(frozen=True, slots=True)
class Draw:
    """A round's number, with the seed and the version of the method that gave it."""

    seed: str
    pocket: Pocket
    version: int


def digest(secret: str) -> str:
    """The hash that commits to a secret without telling it."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def draw(seed: str, wheel: Wheel, version: int = DRAW_VERSION) -> Draw:
    return Draw(seed, DRAWS[version](seed, wheel.pockets), version)


def _by_fair_byte(seed: str, pockets: tuple[Pocket, ...]) -> Pocket:
    # Bytes from here up would favour the first few pockets, so they are passed over.
    fair = 256 - 256 % len(pockets)
    blocks = (hmac.digest(seed.encode(), f"croupier-draw-1:{block}".encode(), "sha256") for block in count())
    byte = next(byte for block in blocks for byte in block if byte < fair)
    return pockets[byte % len(pockets)]


# A released version stays as it is, since records name it.
DRAWS: Mapping[int, Callable[[str, tuple[Pocket, ...]], Pocket]] = {1: _by_fair_byte}


LUCKY_VERSION = 1


@dataclass(frozen=True, slots=True)
class LuckyDraw:
    """A round's lucky numbers, and the seed that gave them."""

    seed: str
    numbers: LuckyNumbers
    version: int


def draw_lucky(seed: str, wheel: Wheel, rules: LuckyRules) -> LuckyDraw:
    """Its messages differ from those of the pocket's draw, so the two are independent although they share a seed."""
    blocks = (hmac.digest(seed.encode(), f"croupier-lucky-1:{block}".encode(), "sha256") for block in count())
    return LuckyDraw(seed, rules.draw(wheel, lambda limit: int.from_bytes(next(blocks)) % limit), LUCKY_VERSION)


RAFFLE_VERSION = 1


def raffle(seed: str, tickets: Sequence[int]) -> list[int]:
    """Every holder's index, in the order in which they are drawn. One who is drawn takes all their tickets out."""
    holders, drawn = list(range(len(tickets))), []
    for nth in range(len(tickets)):
        block = hmac.digest(seed.encode(), f"croupier-raffle-1:{nth}".encode(), "sha256")
        ends = list(accumulate(tickets[holder] for holder in holders))
        drawn.append(holders.pop(bisect(ends, int.from_bytes(block) % ends[-1])))
    return drawn
