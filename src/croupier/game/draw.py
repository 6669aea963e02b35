"""The checkable draw. docs/record.md describes it for those who write their own verifier."""

import hashlib
import hmac
from dataclasses import dataclass
from itertools import count

from croupier.rules.wheel import Pocket, Wheel

DRAW_VERSION = 1


@dataclass(frozen=True, slots=True)
class Draw:
    seed: str
    pocket: Pocket
    version: int = DRAW_VERSION


def digest(secret: str) -> str:
    """The hash that commits to a secret without telling it."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def draw(seed: str, wheel: Wheel) -> Draw:
    pockets = wheel.pockets
    # Bytes from here up would favour the first few pockets, so they are passed over.
    fair = 256 - 256 % len(pockets)
    blocks = (hmac.digest(seed.encode(), f"croupier-draw-1:{block}".encode(), "sha256") for block in count())
    byte = next(byte for block in blocks for byte in block if byte < fair)
    return Draw(seed, pockets[byte % len(pockets)])
