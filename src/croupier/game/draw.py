"""The checkable draw. docs/record.md describes it for those who write their own verifier."""

import hashlib
import hmac
from collections.abc import Callable, Iterable, Mapping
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


class Vault:
    """A room's unrevealed secrets, by digest. Only digests go into events, so the log gives nothing away."""

    def __init__(self, secrets: Mapping[str, str], new_seed: Callable[[], str], new_invite: Callable[[], str]) -> None:
        self._secrets, self._new_seed, self._new_invite = dict(secrets), new_seed, new_invite

    def seal_seed(self) -> str:
        return self._seal(self._new_seed())

    def seal_invite(self) -> str:
        return self._seal(self._new_invite())

    def open(self, sealed: str) -> str:
        return self._secrets[sealed]

    def only(self, digests: Iterable[str]) -> dict[str, str]:
        return {sealed: self._secrets[sealed] for sealed in digests}

    def _seal(self, secret: str) -> str:
        sealed = digest(secret)
        self._secrets[sealed] = secret
        return sealed
