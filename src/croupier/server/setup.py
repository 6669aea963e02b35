"""What a server is given when it starts: its houses, its clock and randomness, and its limits."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from croupier.game.room import Milliseconds
from croupier.rules.house import HouseRules
from croupier.rules.house_file import built_in_names, load_house


@dataclass(frozen=True, slots=True)
class Rate:
    per_second: float
    burst: int


@dataclass(frozen=True, slots=True)
class Limits:
    """All are well above real use. docs/hosting.md lists them. `connections` counts WebSockets only."""

    message_bytes: int = 64 * 1024
    header_bytes: int = 32 * 1024
    rooms: int = 10_000
    connections: int = 4_000
    sockets: int = 5_000
    connections_per_link: int = 20
    waiting_requests: int = 10_000
    unsent_bytes: int = 4 * 1024 * 1024
    patience_seconds: float = 15
    per_link: Rate = Rate(30, 200)
    # Opening and joining. A whole party may share one address.
    per_address: Rate = Rate(5, 300)


def houses_offered(*first: HouseRules) -> dict[str, HouseRules]:
    """The given houses, then the built-in ones. The first is the default."""
    given = {house.name: house for house in first}
    return given | {name: load_house(name) for name in built_in_names() if name not in given}


def _now() -> Milliseconds:
    return time.time_ns() // 1_000_000


def _new_seed() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True, slots=True)
class Setup:
    """`lan_origin` is how other devices reach this server. With a `room_key`, only its holders may open rooms."""

    houses: Mapping[str, HouseRules] = field(default_factory=houses_offered)
    allowed_hosts: frozenset[str] = frozenset()
    lan_origin: str | None = None
    room_key: str | None = None
    limits: Limits = Limits()
    clock: Callable[[], Milliseconds] = _now
    new_seed: Callable[[], str] = _new_seed
