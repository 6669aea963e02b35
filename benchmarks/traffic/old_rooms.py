"""How long it takes to open a room that is not in memory, and to list many."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic_core import to_json

from croupier.game import commands as c
from croupier.game.decide import decide
from croupier.game.draft import Moment
from croupier.game.room import HOST, Room
from croupier.game.vault import Vault
from croupier.server.protocol.incoming import NewRoom
from croupier.server.protocol.views import room_view
from croupier.server.rooms.requests import RoomRequest, opening
from croupier.server.rooms.transaction import InHand, carry_out
from croupier.server.setup import Setup
from croupier.store.batch import SNAPSHOT_EVERY, Batch
from croupier.store.database import Database
from croupier.store.log import Stored

_EVENTS_A_ROUND = 4


def opening_times(*sizes: int) -> list[tuple[float, int]]:
    """For a room of each number of rounds: the median seconds, and how many events lay beyond its snapshot."""
    with TemporaryDirectory() as folder, Database(str(Path(folder, "rooms.db")), serving=True) as database:
        setup = Setup(clock=lambda: 0)
        rooms = [_Dealt(database, setup, rounds).stored for rounds in sizes]
        turns = [[_open(database, setup, stored.room.id) for stored in rooms] for _ in range(25)]
    medians = map(statistics.median, zip(*turns, strict=True))
    return [(median, stored.seq - stored.snapshot_seq) for median, stored in zip(medians, rooms, strict=True)]


def listing_times(*sizes: int) -> list[float]:
    """For a database of each number of rooms, the median seconds of the whole `croupier rooms` command."""
    with TemporaryDirectory() as folder:
        for size in sizes:
            with Database(f"{folder}/{size}.db", serving=True) as database:
                for _ in range(size // 100):
                    group = [opening(NewRoom(), "french") for _ in range(100)]
                    carry_out(database, Setup(), group, InHand({}, {}, 0))
        turns = [[_list(f"{folder}/{size}.db") for size in sizes] for _ in range(5)]
    return list(map(statistics.median, zip(*turns, strict=True)))


def _list(place: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "croupier", "rooms", "--db", place], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def _open(database: Database, setup: Setup, room: str) -> float:
    start = time.perf_counter()
    rooms, _ = carry_out(database, setup, [RoomRequest(room)], InHand({}, {}, 0))
    to_json(room_view(rooms[room], HOST, 0))
    return time.perf_counter() - start


class _Dealt:
    """The log ends one event short of a snapshot. A guest bets in the last 1,000 rounds, and in one in ten before."""

    def __init__(self, database: Database, setup: Setup, rounds: int) -> None:
        self._database, self._setup, self._now, self._batch = database, setup, 0, Batch({}, 0)
        self.stored = Stored(Room(f"rounds-{rounds}"))
        self._do(c.OpenRoom(house="european", pace="live"))
        self._do(c.SetRoom(opening_purse="1000000"))
        self._do(c.SeatGuest(name="Ann"))
        last = (SNAPSHOT_EVERY - 1) // _EVENTS_A_ROUND
        for number in range(1, rounds + 1):
            if number % 10 == 0 or number > rounds - 1000:
                self._do(c.PlaceBet(table="t1", round=number, guest="g1", slip="10 on red"))
            self._do(c.Close(table="t1"))
            self._do(c.Result(table="t1", pocket=str(number % 37)))
            self._now += 5000
            self._do(c.Tick())
            if (rounds - last - number) % 2000 == 0:
                self._write()
        while self.stored.seq - self.stored.snapshot_seq < SNAPSHOT_EVERY - 1:
            self._do(c.PlaceBet(table="t1", round=rounds + 1, guest="g1", slip="10 on red"))
        self._write()

    def _do(self, command: c.Command) -> None:
        vault = Vault({}, str, str)
        draft = decide(self.stored.room, command, HOST, Moment(self._now, vault, self._setup.houses))
        self.stored = self._batch.append(self.stored, draft.entries, draft.rooms, vault)

    def _write(self) -> None:
        with self._database.writing() as connection:
            self._batch.write(connection)
        self.stored = self._batch.rooms[self.stored.room.id]
        self._batch = Batch({self.stored.room.id: self.stored}, self._now)
