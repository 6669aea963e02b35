"""One evening through prison, with the server killed at every step of it. It must come out as if it never was."""

import httpx
import pytest

from croupier.store import batch, codec
from tests.server.mortal import AFTER_COMMIT, BEFORE_COMMIT, Clock, MortalServer
from tests.serving import Server

START = Clock()()


def zero_zero_twelve(now):
    """The three rounds open at 0, 20 and 40 seconds."""
    return (0, 0, 12, 5)[(now - START) // 20_000]


def evening(server, survive):
    """The room's view after each step. `survive` gets each step through, whatever it does to the server."""
    views = []

    def step(request):
        answer = survive(request).raise_for_status().json()
        views.append(room.view())
        return answer

    def command(kind, **fields):
        step(lambda: room.send(kind, token, id=f"step {len(views)}", **fields))

    def wait(seconds):
        server.skip(seconds)
        step(room.get)

    room = server.open_room("french", "on-demand", id="h" * 32)
    token = step(lambda: server.http.post(f"{room.path}/guests", json={"name": "Ann", "id": "a" * 32}))["token"]
    command("bet", round=1, slip="100 on red; 10 on 0")
    command("spin")
    wait(10)
    wait(10)
    command("choose", position="red", choice="prison")
    for _ in range(2):
        command("spin")
        wait(10)
        wait(10)
    return views


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    with MortalServer(tmp_path_factory.mktemp("calm") / "rooms.db", number_at=zero_zero_twelve) as server:
        return evening(server, lambda request: request())


def test_the_evening_holds_all_that_must_survive(undisturbed):
    guests, tables = ([view[key][0] for view in undisturbed] for key in ("guests", "tables"))
    assert (guests[1]["purse"], guests[1]["staked"]) == ("890.00", "110.00")
    assert (tables[2]["phase"], tables[2]["draw"]["pocket"]) == ("closed", "0")
    assert [choice["stake"] for choice in guests[4]["choices"]] == ["100.00"]
    assert [block["amount"] for block in guests[8]["prison"]] == ["100.00"]
    assert (guests[-1]["purse"], guests[-1]["prison"], tables[-1]["tally"]) == ("1350.00", [], ["0", "0", "12"])


@pytest.mark.exhaustive
@pytest.mark.parametrize("when", [BEFORE_COMMIT, AFTER_COMMIT], ids=["before the commit", "before the answer"])
def test_killed_at_every_step(tmp_path, undisturbed, when):
    def survive(request):
        server.doom(when)
        with pytest.raises(httpx.TransportError):
            request()
        server.stop()
        server.start()
        return request()

    with MortalServer(tmp_path / "rooms.db", number_at=zero_zero_twelve) as server:
        assert evening(server, survive) == undisturbed


def test_a_new_server_builds_no_schema_outside_its_main_thread(tmp_path, monkeypatch):
    """Two threads that build at once spill pydantic's silenced warnings into the log."""
    monkeypatch.setattr(batch, "SNAPSHOT_EVERY", 1)
    codec._adapter.cache_clear()
    with Server(tmp_path / "rooms.db") as server:
        built = codec._adapter.cache_info().misses
        room = server.open_room()
        room.bet(room.join()[1], "10 on red")
        room.do("close")
        room.do("result", pocket="1")
        assert codec._adapter.cache_info().misses == built
