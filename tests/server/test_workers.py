import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import httpx
import psutil
import pytest

from croupier.rules.refusal import Refusal
from croupier.server.api import downloads
from croupier.server.limits import Allowance
from croupier.server.workers import Workers
from tests.laboratory import ENDLESS, body_of, events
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


def with_workers(use, **allowance):
    with closing(Workers(Allowance(**{"workers": 1, "jobs": 1, "seconds": 200, "niceness": 0} | allowance))) as workers:
        return asyncio.run(use(workers))


def test_the_pool_is_bounded_and_outlives_its_workers():
    async def use(workers):
        with pytest.raises(Refusal, match="died"):
            await workers.run(partial(os._exit, 1))
        endless = asyncio.create_task(workers.run(partial(time.sleep, 600)))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="too busy"):
            await workers.run(os.getpid)
        endless.cancel()
        await asyncio.wait([endless])
        return await workers.run(os.getpid)

    assert with_workers(use) != os.getpid()


@pytest.mark.exhaustive
def test_a_worker_that_dies_while_it_is_idle_is_replaced():
    async def use(workers):
        first = await workers.run(os.getpid)
        psutil.Process(first).kill()
        # Until the death is noticed, a job may still be handed to it.
        with suppress(Refusal):
            await workers.run(os.getpid)
        return first, await workers.run(os.getpid)

    assert len(set(with_workers(use))) == 2


@pytest.mark.exhaustive
def test_work_that_takes_too_much_memory_is_stopped():
    async def use(workers):
        with pytest.raises(Refusal, match="over 200 MB"):
            await workers.run(partial(exec, "import time; held = b'x' * 250_000_000; time.sleep(600)", {}))
        return await workers.run(partial(abs, -1))

    assert with_workers(use, megabytes=200) == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("rest", "is_spared"), [("while True: report_progress(0.5)", True), ("time.sleep(600)", False)]
)
def test_cancelled_work_ends_and_its_worker_is_spared_if_it_heeds(rest, is_spared):
    work = partial(exec, f"import time\nfrom croupier.server.workers import *\nreport_progress(0.5)\n{rest}", {})

    async def use(workers):
        before = await workers.run(os.getpid)
        with workers.job() as job:
            running = asyncio.create_task(workers.do(job, work))
            while job.done != 0.5:
                await asyncio.sleep(0.01)
            running.cancel()
            await asyncio.wait([running])
        return before == await workers.run(os.getpid)

    assert with_workers(use) == is_spared


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to a child")
@pytest.mark.parametrize("is_running", [False, True], ids=["starting", "running"])
def test_ctrl_c_twice_stops_the_server_and_its_workers_quietly(tmp_path, is_running):
    command = [sys.executable, "-m", "croupier", "serve", "--no-browser", "--port", "0", "--db", tmp_path / "rooms.db"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as server, ThreadPoolExecutor() as pool:
        try:
            lab, patient = f"{server.stdout.readline().split()[-1]}web/lab", {"trust_env": False, "timeout": 200}
            pool.submit(httpx.get, f"{lab}/catalogue", **patient)
            with httpx.stream("POST", f"{lab}/answers", content=body_of(ENDLESS), **patient) as response:
                news = events(response)
                next(event for event in news if event["done"] or not is_running)
                for _ in range(2):
                    os.killpg(server.pid, signal.SIGINT)
                    time.sleep(0.02)
                # The workers hold the pipes too, so this waits for them.
                assert (server.communicate(timeout=200)[1], server.returncode) == ("", 0)
        finally:
            server.kill()
