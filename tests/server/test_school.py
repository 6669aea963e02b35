from dataclasses import replace

import pytest

from croupier.server.limits import Rate
from tests.serving import UNTHROTTLED, Server

PAPER = {"house": "european", "level": 2, "seed": 7}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("school") / "rooms.db", addresses=lambda: ["192.0.2.7"]) as running:
        yield running


def get(server, path, **query):
    return server.http.get(f"/web/school/{path}", params=PAPER | query)


def test_the_page_has_the_worksheets_questions(server, croupier):
    printed = croupier("drill", "test", "--house", "european", "--level", 2, "--seed", 7, "--json").json["questions"]
    cards = get(server, "test").json()["cards"]
    assert [[part["answer"] for part in card["question"]["parts"]] for card in cards] == [
        question["answers"] for question in printed
    ]


def test_a_card_comes_again_in_another_round(server):
    missed = get(server, "drill", drill="pictures").json()["cards"][4]
    later = get(server, "drill", drill="pictures", seed=8, again=[missed["number"]]).json()["cards"]
    assert (len(later), later.index(missed)) == (10, 1)


def test_a_class_link_is_one_that_other_devices_can_open(server):
    url = f"http://192.0.2.7:{server.port}/#school=test&house=european&level=2&seed=7"
    assert get(server, "test/link").json()["url"] == url


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ({"house": "club.toml"}, "unknown_house"),
        ({"house": "no-zero"}, "no_such_drill"),
        *((query, "invalid_request") for query in ({"level": 4}, {"seed": -1}, {"drill": "x"}, {"again": [1] * 5})),
    ],
)
def test_what_cannot_be_set_is_refused(server, query, code):
    assert get(server, "drill", **{"drill": "zero"} | query).json()["code"] == code


def test_a_live_payment_is_reckoned_for_those_in_the_room(server):
    room = server.open_room("french")
    body = {"table": room.table, "pocket": "17", "stakes": {"17/20": 1500, "17": 1000}, "chip": 500}

    def post(token=room.host, **change):
        headers = {"Authorization": f"Bearer {token}"}
        return server.http.post(f"/web/school/rooms/{room.id}/reckoning", json=body | change, headers=headers)

    assert [(step["lit"], step["text"]["details"]["total"]) for step in post().json()["steps"]] == [
        (["17"], 70),
        (["17/20"], 121),
    ]
    assert post(token="wrong").status_code == 401
    for change in ({"chip": 0}, {"chip": 700}, {"pocket": "00"}, {"stakes": {"1/36": 500}}, {"table": "none"}):
        assert post(**change).status_code in (400, 404, 422)


@pytest.mark.exhaustive
def test_a_class_that_is_throttled_keeps_nobody_out_of_a_party(tmp_path):
    with Server(tmp_path / "rooms.db", limits=replace(UNTHROTTLED, per_address=Rate(0.001, 2.5))) as server:
        assert [get(server, "shift").status_code for _ in range(3)] == [200, 200, 429]
        assert server.open_room().id
