import asyncio
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from pebble import ProcessExpired

from croupier.rules.refusal import Refusal
from croupier.server.api import downloads
from croupier.server.limits import Limits
from croupier.server.workers import Workers
from tests.serving import Server, wait_until


def test_a_record_is_made_outside_the_server_and_leaves_no_file(tmp_path, monkeypatch, croupier):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(downloads, "write_record", lambda _entries: pytest.fail("the server's process made it"))
    with Server(tmp_path / "rooms.db") as server, ThreadPoolExecutor(6) as pool:
        room = server.open_room()
        room.bet(room.join()[1], "10 on red")
        records = set(pool.map(lambda _: room.get("/record").text, range(6)))
        server.http.headers["Accept-Encoding"] = "identity"
        assert records == {room.get("/record").text} == {croupier("export", room.id, "--db", server.db).out}
        wait_until(lambda: not list(scratch.glob("croupier-*")))


def test_the_pool_is_bounded_and_outlives_its_workers():
    async def use(workers):
        with pytest.raises(ProcessExpired):
            await workers.run(partial(os._exit, 1))
        endless = asyncio.create_task(workers.run(partial(time.sleep, 600)))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="too busy"):
            await workers.run(os.getpid)
        endless.cancel()
        await asyncio.wait([endless])
        return await workers.run(os.getpid)

    with closing(Workers(Limits(workers=1, jobs=1))) as workers:
        assert asyncio.run(use(workers)) != os.getpid()
