import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from croupier.lab import followed, replay
from croupier.lab.questions import answer_to
from tests.game.party import HOUSES
from tests.laboratory import ENDLESS, MARTINGALE, allowing, ask, asking, outcome
from tests.serving import Server

ASKED = {"system": "martingale", "terms": {}, "spins": "2 4"}


def test_an_answer_does_not_depend_on_what_was_asked_before():
    def stakes(spins):
        return followed.next_bet(ASKED | {"spins": spins}, HOUSES["european"])["stakes"]

    asked = ["2", "2 4", "2 4", "2 4 6", "2 4 1", "2 4", "", "2 4 6 8"]
    assert [stakes(spins)["red"] for spins in asked] == [f"{units}.00" for units in (2, 4, 4, 8, 1, 4, 1, 16)]


@pytest.mark.exhaustive
def test_the_standing_is_the_comparison_that_a_replay_makes():
    placed = answer_to(ASKED | {"kind": "standing", "spins": "2 4 1 2"}, HOUSES["european"], b"", print)
    fair = replay("martingale", [2, 4, 1, 2], house="european").fair_wheel
    assert (placed["spins"], placed["sessions"]) == (4, fair.trials)
    assert (placed["worse"], placed["better"]) == pytest.approx((1 - fair.p_as_good, 1 - fair.p_as_bad))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = allowing(jobs=2)
    limits = replace(limits, following=replace(limits.following, workers=1, seconds=200))
    with Server(tmp_path_factory.mktemp("following") / "rooms.db", room_key="key", limits=limits) as running:
        yield running


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.exhaustive
def test_a_guest_needs_no_key_but_needs_the_hosts_leave_during_a_game(server):
    room = server.open_room(key="key")
    path, guest = f"/web/follow/rooms/{room.id}/tables/{room.table}", bearer(room.join()[1])

    def answer():
        return server.http.post(f"{path}/next", json=ASKED, headers=guest).json()

    assert answer()["stakes"] == {"red": "4.00"}
    assert server.http.post("/web/follow/next", json=ASKED | {"house": "french"}).json()["code"] == "wrong_key"
    room.do("start_game")
    assert answer()["code"] == "no_systems"
    room.do("set_room", systems=True)
    assert answer()["bankroll"] == "97.00"
    with server.http.stream("POST", f"{path}/standing", json=ASKED, headers=guest) as response:
        assert outcome(response)["answer"]["worse"] == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"system": "mine.py"}, "unknown_system"),
        ({"system": "best"}, "needs_goal"),
        ({"spins": "2 00"}, "no_double_zero"),
        ({"spins": "2,4"}, "invalid_request"),
        ({"spins": "1 " * 5001}, "too_many_followed"),
    ],
    ids=lambda each: json.dumps(each)[:24],
)
def test_a_bad_question_is_refused(server, change, code):
    response = server.http.post("/web/follow/next", json=ASKED | {"house": "french"} | change, headers=bearer("key"))
    assert (response.status_code, response.json()["code"]) == (422, code)


@pytest.mark.exhaustive
def test_the_next_bet_comes_while_the_labs_queue_is_full(server):
    with ExitStack() as runs:
        for _ in range(2):
            runs.enter_context(asking(server, ENDLESS, headers=bearer("key")))
        assert ask(server, MARTINGALE, headers=bearer("key"))["refused"]["code"] == "server_busy"
        response = server.http.post("/web/follow/next", json=ASKED | {"house": "french"}, headers=bearer("key"))
        assert response.json()["stakes"] == {"red": "4.00"}
