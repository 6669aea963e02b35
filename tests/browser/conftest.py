from contextlib import ExitStack
from itertools import count

import pytest

from tests.browser.chromium import PLAIN_HOST, chromium
from tests.browser.player import Player
from tests.browser.sizes import SMALL_PHONE
from tests.browser.trainee import Trainee
from tests.browser.visiting import open_page, unexpected
from tests.laboratory import EAGER, MARTINGALE, ask
from tests.serving import Server


@pytest.fixture(scope="package")
def browser():
    """For this package only, since Playwright's event loop would be in the way of other tests in this process."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def serve(tmp_path):
    """Starts a real server: `serve(numbers=[0, 12])`."""
    with ExitStack() as running:
        names = count()

        def start(numbers=(), **setup):
            setup = {"allowed_hosts": frozenset({PLAIN_HOST})} | setup
            return running.enter_context(Server(tmp_path / f"rooms-{next(names)}.db", numbers, **setup))

        yield start


@pytest.fixture
def visit(browser, serve):
    """Opens the page, as `open_page` does. The test fails on anything in the console.

    It asks for `serve` so that the pages close before the servers stop.
    """
    pages = []

    def opened(server, fragment="", **options):
        pages.append(open_page(browser, server, fragment, **options))
        return pages[-1]

    yield opened
    lines = [line for page in pages for line in unexpected(page)]
    for page in pages:
        page.context.close()
    assert not lines, "\n".join(lines)


@pytest.fixture
def sit(serve, visit):
    """A guest at the table of a new room, on a new server."""

    def seated(house="french", pace="on-demand", numbers=(), **options):
        return Player.join(visit, serve(numbers, house=house).open_room(house, pace), **options)

    return seated


@pytest.fixture
def study(serve, visit):
    """A trainee at one page of the dealer school, on a new server."""

    def opened(kind, house, level, seed, **options):
        page = visit(
            serve(), f"school={kind}&house={house}&level={level}&seed={seed}", **{"size": SMALL_PHONE} | options
        )
        page.locator(".classroom, .school").wait_for()
        return page, Trainee(page)

    return opened


@pytest.fixture(scope="package")
def lab_server(tmp_path_factory):
    """One server for all the tests of the lab, so that its worker stays warm."""
    path = tmp_path_factory.mktemp("lab") / "rooms.db"
    with Server(
        path, [17], limits=EAGER, allowed_hosts=frozenset({PLAIN_HOST}), addresses=lambda: [PLAIN_HOST]
    ) as running:
        # The tests are patient only for so long, and a worker is slow to start and to compile on a busy machine.
        assert "answer" in ask(running, MARTINGALE | {"systems": ["dalembert"], "sessions": 10})
        for system in ("paroli", "labouchere", {"step": [{"bet": "1 on red"}]}):
            replay = {"kind": "replay", "house": "french", "systems": [system], "file": {"name": "spins.txt"}}
            assert "answer" in ask(running, replay, b"17 4 0 32 9 9 1")
        yield running


@pytest.fixture
def lab(lab_server, visit, tmp_path, monkeypatch):
    """Opens an address of the lab, in a folder of its own for what is downloaded."""
    monkeypatch.chdir(tmp_path)
    return lambda fragment="lab=system", **options: visit(lab_server, fragment, **options)
