"""The server's limits, and the throttle that holds each sender to a rate."""

from dataclasses import dataclass
from time import monotonic

from croupier.server.protocol.refusals import too_fast

_MOST_SENDERS = 20_000


@dataclass(frozen=True, slots=True)
class Rate:
    per_second: float
    burst: int


@dataclass(frozen=True, slots=True)
class Allowance:
    """For one kind of long work: its processes, the `jobs` running or waiting, and what each may take.

    The tables come first when there are too few cores for both, so the processes run with `niceness`.
    """

    workers: int
    jobs: int
    seconds: int
    megabytes: int | None = None
    niceness: int = 19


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
    records: Allowance = Allowance(workers=4, jobs=600, seconds=300)
    # A class of thirty, each of whom has just changed their question.
    lab: Allowance = Allowance(workers=4, jobs=64, seconds=60, megabytes=1000, niceness=10)
    # The next bet of a system takes a millisecond or so, but the first of `best` can take seconds.
    following: Allowance = Allowance(workers=2, jobs=1_000, seconds=30, megabytes=1000, niceness=1)
    upload_bytes: int = 5_000_000
    guest_list_bytes: int = 1_000_000
    unsent_bytes: int = 4 * 1024 * 1024
    patience_seconds: float = 15
    per_link: Rate = Rate(30, 200)
    # Opening rooms.
    per_address: Rate = Rate(5, 300)
    # A thousand guests may share one address. Each joins once, and tries the door two or three times.
    joining_per_address: Rate = Rate(25, 2_000)
    lab_per_address: Rate = Rate(60, 600)
    # Wrong short codes, from one address and from all together.
    guesses_per_address: Rate = Rate(0.2, 100)
    guesses: Rate = Rate(2, 1000)


def weight(size: int) -> int:
    """A long message counts as several, since it is the work of several."""
    return 1 + size // 1000


class Throttle:
    """A token bucket for each sender, kept as the time at which it will be full again."""

    def __init__(self, rate: Rate) -> None:
        self._cost, self._depth = 1 / rate.per_second, rate.burst / rate.per_second
        self._full_at: dict[str, float] = {}

    def check(self, sender: str, requests: int = 1) -> None:
        now = monotonic()
        owed = max(self._full_at.get(sender, now) - now, 0) + requests * self._cost
        if owed > self._depth:
            raise too_fast()
        # Kept in order of use, so that the longest idle is the one to be forgotten.
        self._full_at.pop(sender, None)
        self._full_at[sender] = now + owed
        if len(self._full_at) > _MOST_SENDERS:
            del self._full_at[next(iter(self._full_at))]

    def refund(self, sender: str) -> None:
        """Undo the charge for one request."""
        if sender in self._full_at:
            self._full_at[sender] -= self._cost
