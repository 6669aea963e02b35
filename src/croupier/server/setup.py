"""What a server is given when it starts: its houses, its clock and randomness, and its limits."""

import hmac
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from croupier.game.draw import digest
from croupier.game.refusals import Forbidden
from croupier.game.room import Milliseconds
from croupier.rules.house import HouseRules
from croupier.rules.house_file import built_in_names, load_house
from croupier.server.limits import Limits
from croupier.server.network import Network


def houses_offered(*first: HouseRules) -> dict[str, HouseRules]:
    """The given houses, then the built-in ones. The first is the default."""
    given = {house.name: house for house in first}
    return given | {name: load_house(name) for name in built_in_names() if name not in given}


def now() -> Milliseconds:
    return time.time_ns() // 1_000_000


def new_seed() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True, slots=True)
class Setup:
    """A server's settings.

    `addresses` gives those by which other devices may reach it directly just now, the likeliest first. `public_url` is
    the origin at which a proxy offers it, and `expects_proxy` is set if there is any reason to think that one does.
    With a `room_key`, only its holders may open rooms or use the lab.
    """

    houses: Mapping[str, HouseRules] = field(default_factory=houses_offered)
    allowed_hosts: frozenset[str] = frozenset()
    addresses: Callable[[], list[str]] = list
    public_url: str | None = None
    expects_proxy: bool = False
    network: Network = field(default_factory=Network)
    room_key: str | None = None
    limits: Limits = field(default_factory=Limits)
    clock: Callable[[], Milliseconds] = now
    new_seed: Callable[[], str] = new_seed

    @property
    def public_host(self) -> str | None:
        return urlsplit(self.public_url or "").hostname

    def offered_addresses(self) -> list[str]:
        """The addresses that an invitation may hold, with the default first."""
        return [self.public_host, *self.addresses()] if self.public_host else self.addresses()

    def check_key(self, key: str | None) -> None:
        if self.room_key and not hmac.compare_digest(digest(key or ""), digest(self.room_key)):
            raise Forbidden("wrong_key")
