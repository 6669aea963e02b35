"""The organiser's evening over HTTP: the guest list, its cards, teams and the short code."""

import io
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from croupier.record.verifying import verify_record
from croupier.server.limits import Limits, Rate
from tests.server.watching import until, watch
from tests.serving import UNTHROTTLED, Server

pytestmark = pytest.mark.exhaustive

LIST = "Name;Team;Extra chips\r\nZoë Martin;Owls;250\r\nBen Roy;owls;\r\nCy;;\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = replace(UNTHROTTLED, guesses_per_address=Rate(1e-3, 5))
    with Server(tmp_path_factory.mktemp("organising") / "rooms.db", limits=limits) as server:
        yield server


def preview(room, data, token=None):
    headers = {"Authorization": f"Bearer {token or room.host}"}
    return room.server.http.post(f"{room.path}/guest-list", content=data, headers=headers)


def listed(server):
    room = server.open_room("european", invite=True)
    room.do("list_guests", guests=preview(room, LIST.encode("cp1252")).json()["guests"])
    return room, room.get("/cards").json()


def enter(room, route="guests", **body):
    return room.server.http.post(f"{room.path}/{route}", json=body)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_preview_reads_any_encoding_names_mistakes_and_changes_nothing(server, encoding):
    room = server.open_room()
    seq = room.view()["seq"]
    read = preview(room, f"{LIST};Foxes;5\r\n".encode(encoding)).json()
    assert read["guests"][0] == {"row": 2, "name": "Zoë Martin", "team": "Owls", "extra": "250.00"}
    assert [(each["row"], each["said"]["text"]) for each in read["mistakes"]] == [(5, "The name is missing.")]
    assert room.view()["seq"] == seq


def test_a_preview_is_for_the_host_and_takes_a_wide_file_up_to_its_limit(server):
    room = server.open_room()
    assert preview(room, LIST.encode(), room.join()[1]).status_code == 403
    wide = "Name,Notes\n" + "".join(f"Guest {nth},{'[' * 400}\n" for nth in range(300))
    assert len(preview(room, wide.encode()).json()["guests"]) == 300
    assert preview(room, b"x" * 1_000_001).status_code == 413


def test_a_list_entry_is_checked_like_any_command(server):
    room = server.open_room()
    entries = [{"name": "Ann", "extras": "5"}, {"name": 5}, {"name": " ", "row": 12}]
    refusals = [room.send("list_guests", guests=[entry]).json() for entry in entries]
    assert [each["code"] for each in refusals] == ["invalid_request", "invalid_request", "list_row"]
    assert refusals[-1]["message"].startswith("Row 12: ")


def test_a_card_claims_its_seat_once_even_at_a_locked_door(server):
    room, cards = listed(server)
    card, secret = cards["guests"][0]["card"], "s" * 32
    room.do("set_room", locked=True)
    assert enter(room, "door", card=card).json()["guest"] == "Zoë Martin"
    joined = enter(room, card=card, id=secret).json()
    assert enter(room, card=card, id=secret).json() == joined
    me = room.get("", joined["token"]).json()["guests"][0]
    assert [me[key] for key in ("id", "purse", "net", "team", "table")] == [
        joined["guest"],
        "1250.00",
        "0.00",
        "Owls",
        "t1",
    ]
    refusals = [
        enter(room, card=card),
        enter(room, card=card[::-1]),
        enter(room, name="Di", invite=room.invite),
        enter(room, name="Di", card=cards["teams"][0]["card"]),
    ]
    assert [each.json()["code"] for each in refusals] == ["card_used", "wrong_card", "door_locked", "door_locked"]
    again = room.get("/cards").json()["guests"]
    assert (again[0]["claimed"], again[0]["card"], again[1:]) == (True, None, cards["guests"][1:])


def test_the_door_knows_a_listed_name_however_it_is_typed_until_its_card_is_used(server):
    room, cards = listed(server)

    def is_listed(name):
        return "listed" in enter(room, "door", invite=room.invite, name=name).json()

    assert [is_listed(name) for name in ("zoe martin", "Martin, Zoë", "Zoë", "")] == [True, True, False, False]
    enter(room, card=cards["guests"][0]["card"])
    assert not is_listed("Zoë Martin")


def test_the_record_verifies_after_a_listed_guests_purse_and_extra_chips_were_lowered(server):
    room, cards = listed(server)
    room.do("set_room", opening_purse="400")
    [change] = preview(room, LIST.replace("250", "20").encode()).json()["changed"]
    room.do("list_guests", guests=[], changes=[{key: change[key] for key in ("guest", "team", "extra")}])
    me = room.get("", enter(room, card=cards["guests"][0]["card"]).json()["token"]).json()["guests"][0]
    assert (me["purse"], me["net"]) == ("420.00", "0.00")
    assert verify_record(io.BytesIO(room.get("/record").content)).problem is None


def test_cards_outlast_a_new_invitation_are_never_stored_and_can_be_renewed(server):
    room, cards = listed(server)
    zoe, ben, _ = (each["card"] for each in cards["guests"])
    room.do("invite")
    room.do("renew_card", guest="g2")
    assert [enter(room, "door", card=card).status_code for card in (zoe, ben)] == [200, 403]
    assert enter(room, card=room.get("/cards").json()["guests"][1]["card"]).json()["guest"] == "g2"
    assert enter(listed(server)[0], card=zoe).json()["code"] == "wrong_card"
    with closing(sqlite3.connect(server.db)) as database:
        assert zoe not in "".join(database.iterdump()) + room.get("/record").text + room.get().text


def test_the_teams_standings_are_sent_with_a_result_and_not_with_a_bet(server):
    room, cards = listed(server)
    tokens = [
        enter(room, name="Di", card=each["card"]).json()["token"] for each in (cards["guests"][0], *cards["teams"])
    ]
    with watch(server, room) as socket:
        assert until(socket, "view")["teams"] == []
        for token, slip in zip(tokens, ("30 on red", "5 on black"), strict=True):
            room.bet(token, slip)
            assert "teams" not in until(socket, "change")
        room.do("close")
        room.do("result", pocket="1")
        teams = until(socket, "change", lambda frame: "teams" in frame)["teams"]
    assert teams == room.view()["teams"] == [{"place": 1, "team": "Owls", "members": 2, "average": "12.50"}]


def test_seats_with_like_names_are_marked_unless_staff_made_them_all(server):
    room = server.open_room()
    for name in ("Zoë Martin", "Ben", "martin zoe 2", "Benjamin"):
        room.join(name)
    room.do("list_guests", guests=[{"name": "Cy"}, {"name": "Cy"}])
    assert room.get("/duplicates").json() == {"groups": [["g1", "g3"]]}


def test_a_short_code_leads_in_until_the_invitation_ends_and_only_wrong_ones_are_throttled(server):
    def look_up(code):
        return server.http.post("/api/codes", json={"code": code}).json()

    assert server.open_room().get("/invitation").json()["code"] is None
    room = server.open_room(invite=True)
    code = room.get("/invitation").json()["code"]
    for typed in [code, f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')} "] * 4:
        assert look_up(typed) == {"room": room.id, "invite": room.invite}
    room.do("invite")
    new = room.get("/invitation").json()["code"]
    assert (look_up(code)["code"], look_up(new)["room"]) == ("unknown_code", room.id)
    room.do("end_evening")
    answers = [look_up(guess)["code"] for guess in (new, "%", "ÀÉÎÕÜÇÑß", *(f"0000-000{nth}" for nth in range(4)))]
    assert answers == ["unknown_code"] * 6 + ["too_many_guesses"]


def test_a_night_of_guessing_from_any_number_of_addresses_is_hopeless():
    rate = Limits().guesses
    assert (rate.burst + rate.per_second * 12 * 3600) / 2**40 < 1e-7


def test_a_layout_is_told_when_its_shared_wheel_closes_if_its_own_house_differs(server):
    room = server.open_room("monte-carlo", "timed")
    room.do("open_table", house="european", pace="timed", wheel_of="t1")
    assert [table.get("closes") for table in room.view()["tables"]] == [None, "at-the-drop"]
