"""Games with prizes, as a program meets them: nobody can win by a trick, and nobody learns a winner early."""

import io
import json
from decimal import Decimal

import pytest

from croupier.record.verifying import verify_record
from tests.server.watching import until, watch
from tests.serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("prizes") / "rooms.db") as server:
        yield server


def play(room, pocket, table="t1"):
    room.do("close", table=table)
    room.do("result", table=table, pocket=str(pocket))
    room.server.skip(5)


def final_places(room):
    room.do("finish_game")
    room.do("reveal", place=1)
    return [(place["guest"], place["amount"]) for place in room.view()["game"]["places"]]


def ended_game(server):
    """Four guests have won 40, 30, 20 and 10, in the order of their joining."""
    room = server.open_room("european")
    tokens = [room.join(name)[1] for name in ("Ann", "Ben", "Cy", "Di")]
    room.do("start_game", spins=1)
    for token, stake in zip(tokens, (40, 30, 20, 10), strict=True):
        room.bet(token, f"{stake} on red")
    play(room, 1)
    return room, tokens


def test_more_seats_taken_during_a_game_win_nothing(server):
    room = server.open_room("european")
    ann, token = room.join()
    room.do("start_game")
    room.bet(token, "10 on dozen 2")
    for dozen in (1, 2, 3):
        room.bet(room.join("Ann")[1], f"1000 on dozen {dozen}")
    play(room, 1)
    room.join("Idle")
    assert final_places(room) == [(ann, "-10.00")]


def test_a_cashier_admits_a_latecomer_once_with_a_fresh_purse(server):
    room = server.open_room("european")
    cashier = room.do("issue_link", role="cashier")["token"]
    room.do("start_game", prize="raffle")
    ben, token = room.join("Ben")
    room.bet(token, "100 on red")
    play(room, 1)
    room.bet(token, "50 on 17")
    assert (room.guest(ben)["unplaced"], room.guest(ben)["tickets"]) == ("waiting", 0)
    room.do("admit", cashier, guest=ben)
    assert [room.guest(ben)[key] for key in ("purse", "staked", "net", "unplaced")] == [
        "1000.00",
        "0.00",
        "0.00",
        "idle",
    ]
    assert room.send("admit", cashier, guest=ben).json()["code"] == "not_waiting"
    room.bet(token, "10 on red")
    play(room, 2)
    history = room.get("/history", token).json()["plays"]
    assert sum(Decimal(entry["net"]) for entry in history) == Decimal(room.guest(ben)["net"]) == -10
    cy, _ = room.join("Cy")
    assert final_places(room) == [(ben, "990.00")]
    assert room.send("admit", guest=cy).json()["code"] == "game_over"


def test_a_leader_cannot_spin_while_a_connected_guest_has_yet_to_bet(server):
    room = server.open_room("european", "on-demand")
    (_, leader), (_, other) = room.join(), room.join("Ben")
    room.do("start_game", spins=5)
    with watch(server, room, other) as socket:
        until(socket, "view")
        room.bet(leader, "1 on red")
        room.do("spin", leader, quick=True)
        assert room.view()["tables"][0]["phase"] == "betting"
        room.bet(other, "1 on red")
        room.do("spin", other)
        assert room.view()["tables"][0]["phase"] == "closed"


def test_losing_a_wrong_numbers_winnings_counts_in_the_standings(server):
    room = server.open_room("european")
    room.do("open_table", house="european", pace="live")
    (ann, cheat), (ben, honest) = room.join(), room.join("Ben")
    room.do("start_game")
    room.bet(cheat, "100 on 17")
    room.bet(honest, "1000 on even")
    play(room, 17)
    room.bet(cheat, "1800 on red; 1800 on odd", table="t2")
    play(room, 2, "t2")
    room.do("correct", pocket="1")
    server.skip(5)
    assert final_places(room) == [(ben, "-1000.00"), (ann, "-3700.00")]
    plays = room.get("/history", cheat).json()["plays"]
    assert sum(Decimal(entry["net"]) for entry in plays) == Decimal(room.guest(ann)["net"]) == -3700


@pytest.mark.usefixtures("forked_workers")
def test_only_the_host_learns_a_winner_before_the_reveal(server):
    room, (guest, *_) = ended_game(server)
    television = room.do("issue_link", role="television")["token"]
    with watch(server, room, guest) as phone, watch(server, room, television) as screen, watch(server, room) as desk:
        for socket in (phone, screen, desk):
            until(socket, "view")
        room.do("reveal", place=3)
        sent = [until(socket, "change", lambda frame: "game" in frame)["game"] for socket in (phone, screen, desk)]
    known = sent.pop()
    assert [place["guest"] for place in known["places"]] == ["g1", "g2", "g3", "g4"]
    for game in (*sent, *(room.get("", token).json()["game"] for token in (guest, television))):
        assert game["seed"] is None
        assert [(place["place"], place["guest"]) for place in game["places"]] == [(3, "g3")]
        assert "Ann" not in json.dumps(game)
    record = room.get("/record", guest).content
    assert known["seed"].encode() not in record
    assert b"places" not in record
    assert verify_record(io.BytesIO(record), room.view()["head"]).problem is None
    assert room.get("/games", guest).json() == {"games": []}
    room.do("reveal", place=1)
    assert room.get("", guest).json()["game"] == room.view()["game"]
    assert known["seed"].encode() in room.get("/record", guest).content


def test_a_guest_who_is_removed_after_the_reveal_leaves_the_podium(server):
    room, _ = ended_game(server)
    room.do("reveal", place=1)
    room.do("remove_guest", guest="g1")
    game = room.view()["game"]
    assert [place["guest"] for place in game["places"]] == ["g2", "g3", "g4"]
    assert [prize["winner"]["name"] for prize in game["prizes"]] == ["Ben", "Cy", "Di"]


def test_every_games_standings_stay_even_if_it_was_never_finished(server):
    room, (ann, *_) = ended_game(server)
    room.do("start_game", minutes=30)
    room.bet(ann, "5 on red")
    play(room, 2)
    room.do("start_game")
    games = room.get("/games").json()["games"]
    assert [[(place["name"], place["amount"]) for place in game["places"]] for game in games] == [
        [("Ann", "40.00"), ("Ben", "30.00"), ("Cy", "20.00"), ("Di", "10.00")],
        [("Ann", "-5.00")],
    ]


def test_spins_added_to_a_game_on_the_clock_come_after_it(server):
    room = server.open_room("european")
    room.do("start_game", minutes=60)
    ends_at = room.view()["game"]["ends_at"]
    room.do("extend_game", spins=5)
    assert room.view()["game"]["ends_at"] == ends_at
    server.skip(3600)
    assert room.view()["tables"][0]["spins_left"] == 5


def test_closing_the_only_table_keeps_a_games_spins_for_the_next(server):
    room = server.open_room("european")
    room.do("start_game", spins=4)
    play(room, 1)
    room.do("close_table")
    assert not room.view()["game"]["over"]
    room.do("open_table", house="french", pace="live")
    assert room.view()["tables"][0]["spins_left"] == 3


def test_with_real_chips_a_guest_who_was_never_counted_takes_no_place(server):
    room = server.open_room("european", board=True)
    ann, _ = (room.do("seat_guest", name=name)["guest"] for name in ("Ann", "Ben"))
    room.do("start_game", prize="held")
    room.do("count_chips", guest=ann, amount="300")
    room.do("end_evening")
    assert [place["guest"] for place in room.view()["game"]["places"]] == [ann]


def test_a_broke_guest_can_ask_for_chips_away_from_any_table(server):
    room = server.open_room("european")
    ann, token = room.join()
    room.bet(token, "1000 on red")
    play(room, 2)
    room.do("leave", token)
    room.do("ask_for_chips", token)
    room.do("grant_chips", guest=ann, amount="200")
    assert (room.guest(ann)["table"], room.guest(ann)["purse"]) == (None, "200.00")


def test_a_rounds_gain_counts_what_was_lost_from_prison(server):
    room = server.open_room("en-prison")
    _, token = room.join()
    for _ in range(2):
        room.bet(token, "100 on red")
        play(room, 0)
    room.do("leave", token)
    assert [entry["gain"] for entry in room.get("/history", token).json()["plays"]] == ["-100.00", "0.00"]


def test_a_historys_totals_cover_the_pages_that_were_not_sent(server, monkeypatch):
    monkeypatch.setattr("croupier.server.api.queries._TOTALS_PAGE", 2, raising=False)
    room = server.open_room("european")
    ann, token = room.join()
    for pocket in (1, 2, 3, 5):
        room.bet(token, "10 on red")
        play(room, pocket)
    room.do("adjust", guest=ann, amount="-5", reason="A dispute")
    history = room.get("/history", token, limit=1, totals=True).json()
    assert (len(history["plays"]), history["more"]) == (1, True)
    assert history["totals"] == {"rounds": 4, "staked": "40.00", "returned": "60.00", "net": room.guest(ann)["net"]}
