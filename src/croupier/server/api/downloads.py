"""A room's record for download. A worker writes it to a file, which all who ask for it at once then share."""

import asyncio
import gzip
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from croupier.record.writing import write_record
from croupier.server.workers import Workers
from croupier.store.database import Database


class Wanted(NamedTuple):
    room: str
    seq: int
    compressed: bool


class Downloads:
    def __init__(self, workers: Workers, place: str | None) -> None:
        self._workers, self._place = workers, place
        self._made: dict[Wanted, tuple[TemporaryDirectory[str], asyncio.Task[Path]]] = {}
        self._readers: Counter[Wanted] = Counter()

    @asynccontextmanager
    async def record(self, wanted: Wanted) -> AsyncIterator[Path]:
        if wanted not in self._made:
            folder = TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True)
            writing = self._workers.run(partial(_write, self._place, wanted, Path(folder.name, "record")))
            self._made[wanted] = folder, asyncio.create_task(writing)
        folder, task = self._made[wanted]
        self._readers[wanted] += 1
        try:
            yield await asyncio.shield(task)
        finally:
            self._readers[wanted] -= 1
            if not self._readers[wanted]:
                del self._readers[wanted], self._made[wanted]
                task.cancel()
                folder.cleanup()


def _write(place: str | None, wanted: Wanted, path: Path) -> Path:
    with Database(place) as database, gzip.open(path, "wb", 3) if wanted.compressed else path.open("wb") as file:
        file.writelines(line.encode() for line in write_record(database.entries(wanted.room, wanted.seq)))
    return path
