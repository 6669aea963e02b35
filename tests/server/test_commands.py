"""Commands over HTTP: safe to send twice, and refused in one shape."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.serving import Server

SECRET = "a secret of at least thirty-two characters"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "rooms.db") as server:
        yield server


@pytest.fixture
def room(server):
    return server.open_room()


def test_a_round_from_bet_to_payout(room):
    ann, token = room.join()
    assert room.bet(token, "20 on Plein 17; 100 on noir")["slip"] == "20 on 17; 100 on black"
    assert (room.guest(ann)["purse"], room.guest(ann)["staked"]) == ("880.00", "120.00")
    room.do("close")
    room.do("result", pocket="17")
    assert (room.guest(ann)["purse"], room.guest(ann)["staked"]) == ("1800.00", "0.00")
    assert room.view()["tables"][0]["call"] == "Dix-sept, noir, impair et manque"


def test_rebet_is_offered_only_while_the_guest_can_afford_it(room):
    ann, token = room.join()
    room.bet(token, "600 on red")
    room.do("close")
    room.do("result", pocket="17")
    assert room.guest(ann)["can_rebet"] == []
    room.do("top_up", guest=ann, amount="200")
    assert room.guest(ann)["can_rebet"] == [room.table]


def test_a_correction_is_announced_with_both_numbers(room):
    room.do("close")
    room.do("result", pocket="17")
    room.do("correct", pocket="7")
    notice = room.view()["notices"][-1]
    assert (notice["kind"], notice["wrong"], notice["pocket"]) == ("correction", "17", "7")


def test_a_command_sent_again_gets_its_first_answer_even_after_a_restart(server, room):
    ann, token = room.join()
    bet = {"id": "one", "round": 1, "slip": "10 on red"}
    first = room.do("bet", token, **bet)
    room.do("close")
    server.stop()
    server.start()
    server.skip(24 * 3600)
    assert room.do("bet", token, **bet) == first
    assert room.send("bet", token, **bet | {"slip": "11 on red"}).status_code == 409
    assert room.guest(ann)["staked"] == "10.00"


def test_a_late_command_expires_unless_it_was_accepted_in_time(server, room):
    ann, token = room.join()
    bet = {"round": 1, "slip": "10 on red", "expires_at": room.view()["now"] + 600_000}
    first = room.do("bet", token, id="prompt", **bet)
    server.skip(601)
    late = room.send("bet", token, id="late", **bet).json()
    assert (late["code"], late["details"]["now"] > bet["expires_at"]) == ("expired", True)
    assert room.do("bet", token, id="prompt", **bet) == room.do("bet", token, id="prompt", **bet | {"expires_at": 0})
    assert (room.view()["seq"], room.guest(ann)["staked"]) == (first["seq"], "10.00")


def test_copies_that_arrive_together_count_once(room):
    ann, token = room.join()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: room.do("bet", token, id="one", round=1, slip="10 on red"), range(16)))
    assert answers == answers[:1] * 16
    assert room.guest(ann)["staked"] == "10.00"


def test_two_senders_may_use_one_id(room):
    guests = [room.join(), room.join("Ben")]
    for _, token in guests:
        room.bet(token, "10 on red", id="1")
    assert [room.guest(key)["staked"] for key, _ in guests] == ["10.00", "10.00"]


def test_a_refusal_is_not_remembered(room):
    ann, token = room.join()
    bet = {"id": "one", "round": 1, "slip": "1000 on red; 1 on 5"}
    assert room.send("bet", token, **bet).json() == {
        "code": "purse_short",
        "message": "That takes 1001, and the purse holds 1000.",
        "details": {"needed": "1001", "held": "1000"},
    }
    room.do("top_up", guest=ann)
    room.do("bet", token, **bet)


def test_opening_and_joining_with_an_id_are_safe_to_repeat(server):
    room, again = server.open_room(id=SECRET), server.open_room(id=SECRET)
    assert (again.id, again.host) == (room.id, room.host)
    joins = [server.http.post(f"{room.path}/guests", json={"name": "Ann", "id": SECRET}).json() for _ in range(2)]
    assert joins[0] == joins[1]
    assert len(room.view()["guests"]) == 1
    assert server.http.post(f"{room.path}/guests", json={"name": "Ben", "id": SECRET}).status_code == 409
    assert server.http.post("/api/rooms", json={"id": "short"}).status_code == 422


def test_a_bet_that_races_the_close_is_wholly_in_or_wholly_refused(room):
    guests = [room.join(f"Guest {nth}") for nth in range(12)]
    with ThreadPoolExecutor(13) as pool:
        bets = [pool.submit(room.send, "bet", token, round=1, slip="1 on 5; 2 on red") for _, token in guests[:6]]
        bets[0].result()
        closing = pool.submit(room.do, "close")
        bets += [pool.submit(room.send, "bet", token, round=1, slip="1 on 5; 2 on red") for _, token in guests[6:]]
    room.do("result", pocket="5")
    for (key, _), bet in zip(guests, bets, strict=True):
        answer, purse = bet.result().json(), room.guest(key)["purse"]
        if "seq" in answer:
            assert (purse, answer["seq"] < closing.result()["seq"]) == ("1037.00", True)
        else:
            assert (purse, answer["code"]) == ("1000.00", "no_more_bets")


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"round": True, "slip": "1 on red"}, "round"),
        ({"round": "1", "slip": "1 on red"}, "round"),
        ({"round": 1}, "slip"),
        ({"round": 1, "slip": "1 on red", "amount": 5}, "amount"),
        ({"round": 1, "slip": "1 on red", "id": ""}, "id"),
    ],
)
def test_a_malformed_command_names_its_field(room, fields, named):
    response = room.send("bet", room.join()[1], **fields)
    assert (response.status_code, response.json()["code"]) == (422, "invalid_request")
    assert named in response.json()["message"]


@pytest.mark.parametrize("kind", ["tick", "join", "open_room", "reset"])
def test_the_servers_own_commands_cannot_be_sent(room, kind):
    assert room.send(kind).json()["code"] == "invalid_request"


def test_odds_statistics_and_history(room):
    _, token = room.join()
    for pocket in ("1", "2", "2"):
        room.bet(token, "10 on red")
        room.do("close")
        room.do("result", pocket=pocket)
        room.hurry()
    room.do("correct", pocket="3")
    assert room.get("/tables/t1/odds", slip="10 on red").json()["house_edge"] == "1/74"
    counts = room.get("/tables/t1/statistics", last=2).json()["counts"]
    assert {pocket: count for pocket, count in counts.items() if count} == {"2": 1, "3": 1}
    newest = room.get("/history", token, limit=2).json()
    oldest = room.get("/history", token, before=newest["plays"][-1]["seq"]).json()
    assert (newest["more"], oldest["more"]) == (True, False)
    assert [(play["pocket"], play["net"], play["worth"]) for play in newest["plays"] + oldest["plays"]] == [
        ("3", "10.00", "1010.00"),
        ("2", "-10.00", "1000.00"),
        ("1", "10.00", "1010.00"),
    ]


@pytest.mark.parametrize(
    ("kind", "fields", "field"),
    [
        ("bet", {"slip": "1 on red", "round": "1"}, "round"),
        ("set_table", {"countdowns": {"bet": 5}}, "countdowns.bet"),
        ("close", {"close": True}, "close"),
        ("wager", {}, "type"),
    ],
)
def test_a_malformed_command_is_refused_by_its_field(room, kind, fields, field):
    refusal = room.send(kind, **fields).json()
    assert (refusal["code"], refusal["details"]["field"]) == ("invalid_request", field)


def test_a_path_that_is_no_route_says_so(room):
    answer = room.get("/nothing")
    assert (answer.status_code, answer.json()["code"]) == (404, "unknown_route")
