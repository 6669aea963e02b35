"""The traffic, which is the same for every server: guests bet, and the dealer closes and settles each round."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from traffic.phone import Phone
from traffic.servers import Served

POSITIONS = ("red", "black", "odd", "even", "dozen 2", "column 3", "17/20", "7/8/9", *map(str, range(37)))


@dataclass
class Tally:
    """`waits` has the seconds that each accepted bet took to be answered."""

    waits: list[float] = field(default_factory=list)
    refused: int = 0
    rounds: int = 0


class Table:
    room: str
    tokens: list[str]

    def __init__(
        self, dealer: Phone, guests: list[Phone], seed: int, rejoin: Callable[[int], Awaitable[Phone]]
    ) -> None:
        self._rejoin = rejoin
        self._dealer, self._guests, self._round, self._chance = dealer, guests, 1, random.Random(seed)

    @classmethod
    async def open(cls, server: Served, guests: int, seed: int, pace: str = "live", feed: str = "full") -> "Table":
        room, host, tokens = server.open_room(guests, pace)
        dealer = await Phone.open(server.port, room, host)
        phones = [await Phone.open(server.port, room, token, feed) for token in tokens]
        table = cls(dealer, phones, seed, lambda nth: Phone.open(server.port, room, tokens[nth]))
        table.room, table.tokens = room, tokens
        return table

    async def play_round(self, tally: Tally, bets: int, pause: float, every: float = 0) -> None:
        await self.take_bets(tally, bets, every)
        await self._enter_number()
        tally.rounds += 1
        await asyncio.sleep(pause)

    async def take_bets(self, tally: Tally, bets: int, every: float = 0) -> None:
        """Each guest bets `every` so many seconds, from a random start, or else as soon as the last is answered."""
        slips = [[f"10 on {self._chance.choice(POSITIONS)}" for _ in range(bets)] for _ in self._guests]
        starts = [time.perf_counter() + self._chance.random() * every for _ in self._guests]
        await asyncio.gather(*(self._bet(*own, every, tally) for own in zip(self._guests, slips, starts, strict=True)))
        assert await self._dealer.send(type="close")

    async def time_result(self) -> float:
        """The seconds from entering the number until the last phone has its payout."""
        payouts, start = [guest.paid() for guest in self._guests], time.perf_counter()
        await asyncio.gather(self._enter_number(), *payouts)
        return time.perf_counter() - start

    @property
    def received(self) -> list[int]:
        """The bytes that each phone has been sent."""
        return [guest.received for guest in self._guests]

    async def bytes_in_a_round(self, pace: str, next_round: Callable[[], Awaitable[None]]) -> int:
        """What one phone is sent when each guest places five chips. At worst, as here, no two share a frame."""
        before = self._guests[0].received
        for _ in range(5):
            for guest in self._guests:
                assert await guest.send(type="bet", round=self._round, slip=f"10 on {self._chance.choice(POSITIONS)}")
        if pace == "live":
            assert await self._dealer.send(type="close")
            assert await self._dealer.send(type="result", pocket="17")
        for guest in self._guests if pace == "on-demand" else ():
            assert await guest.send(type="spin")
        await next_round()
        self._round += 1
        return self._guests[0].received - before

    async def misbehave(self) -> None:
        """The last guest stops reading. The one before floods, and comes back to flood again whenever it is cut off."""
        stalled, flooder = self._guests.pop(), self._guests.pop()
        stalled.transport.pause_reading()
        try:
            while True:
                flooder.flood(2000, type="bet", round=self._round, slip="10 on red")
                await asyncio.sleep(0.25)
                with suppress(ConnectionError):
                    flooder = await self._rejoin(-2) if flooder.transport.is_closing() else flooder
        finally:
            for phone in (stalled, flooder):
                phone.transport.abort()

    def leave(self) -> None:
        for phone in (self._dealer, *self._guests):
            phone.transport.abort()

    async def _enter_number(self) -> None:
        assert await self._dealer.send(type="result", pocket=str(self._chance.randrange(37)))
        self._round += 1

    async def _bet(self, guest: Phone, slips: list[str], start: float, every: float, tally: Tally) -> None:
        for nth, slip in enumerate(slips):
            late = time.perf_counter() - (start + nth * every) if every else 0
            if late < 0:
                await asyncio.sleep(-late)
            # A bet that was held up by the one before has been waiting since it was due.
            asked = time.perf_counter() - max(late, 0)
            if await guest.send(type="bet", round=self._round, slip=slip):
                tally.waits.append(time.perf_counter() - asked)
            else:
                tally.refused += 1
