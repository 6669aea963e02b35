"""The seat feed: a phone in a large room is sent its own seat and table, and a bounded summary of the rest."""

import asyncio
import json
import random
from contextlib import suppress

import pytest

from croupier.game import commands as c
from croupier.game.room import HOST
from croupier.rules.refusal import Refusal
from croupier.server.protocol import views
from croupier.server.protocol.crowd import LEADERS
from croupier.server.rooms import seat_feed
from croupier.server.rooms.broadcast import Channel
from croupier.server.rooms.outbox import Outbox
from croupier.store.log import Stored
from tests.game.party import Party
from tests.server.watching import until, watch
from tests.serving import Server


class Phone(Outbox):
    """An outbox that keeps a copy of the room from its frames, as the page does."""

    def __init__(self, link, feed="seat"):
        super().__init__(wire=None, most_unsent=0)
        self.link, self.feed, self.version = link, feed, 2
        self.view, self.received = {}, 0

    def send(self, frame):
        self.received += len(frame)
        frame, view = json.loads(frame), self.view
        if frame["type"] == "view":
            self.view = frame
        elif frame["type"] == "crowd":
            view["crowd"] |= frame["crowd"]
        else:
            assert frame["after"] == view["seq"] < frame["seq"]
            view |= {key: frame[key] for key in ("seq", "settings", "game") if key in frame}
            for key in ("guests", "tables"):
                view[key] = list({each["id"]: each for each in view[key] + frame.get(key, [])}.values())
            view["tables"] = [table for table in view["tables"] if table["id"] not in frame.get("closed_tables", [])]
            for key in ("payouts", "notices"):
                view[key] += frame.get(key, [])


class Evening:
    """A room's channel with a phone for each guest, and no server."""

    def __init__(self):
        self.party, self.phones = Party("european"), {}
        self.channel = Channel(Stored(self.party.room))

    def join(self, feed="seat"):
        guest = self.party.join(f"Guest {len(self.phones)}")
        self.show()
        room = self.party.room
        self.phones[guest] = Phone(room.links[room.guests[guest].link], feed)
        self.channel.admit(self.phones[guest], 0)
        return guest

    def show(self):
        old = self.channel.stored
        self.channel.show(Stored(self.party.room, old.seq + 1, lineage=old.lineage), 0)

    async def summarised(self):
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


@pytest.fixture(autouse=True)
def prompt_summaries(monkeypatch):
    monkeypatch.setattr(seat_feed, "SUMMARY_SECONDS", 0)
    monkeypatch.setattr(seat_feed, "_BATCH_SECONDS", 0)


@pytest.mark.parametrize("seed", range(3))
def test_a_phone_always_has_its_own_seat_and_small_table_as_the_full_view_does(seed):
    async def play():
        evening, chance = Evening(), random.Random(seed)
        party, sizes = evening.party, set()
        party.send(c.OpenTable(house="en-prison", pace="live"))
        for _ in range(90):
            if len(evening.phones) < 7 or chance.random() < 0.1:
                evening.join()
            guest, table = chance.choice(list(evening.phones)), party.room.tables[chance.choice(["t1", "t2"])]
            bet = c.PlaceBet(table=table.id, round=table.round, slip="10 on red", guest=guest)
            choices = [
                *[[bet]] * 3,
                [c.Sit(table=table.id, guest=guest)],
                [c.Leave(table=table.id, guest=guest)],
                [c.Close(table=table.id), c.Result(table=table.id, pocket=chance.choice("012"))],
                [c.Adjust(guest=guest, amount="5", reason="A dispute")],
            ]
            with suppress(Refusal):
                for command in chance.choice(choices):
                    party.send(command)
            party.wait(3)
            evening.show()
            for key, phone in evening.phones.items():
                room, whole = party.room, views.room_view(evening.channel.stored, phone.link, 0)
                company = {each.id for each in room.at(room.guests[key].table)} if room.guests[key].table else set()
                known = company | {key} if len(company) <= 8 else {key}
                wanted = [each for each in whole["guests"] if each["id"] in known or len(room.guests) <= 8]
                assert (phone.view["guests"], phone.view["tables"]) == (wanted, whole["tables"])
                assert all(payout in phone.view["payouts"] for payout in whole["payouts"])
                assert ("table" in phone.view.get("crowd", {})) == (len(company) > 8)
                sizes.add(len(company))
        assert {8, 9} <= sizes

    asyncio.run(play())


def test_what_a_phone_is_sent_does_not_grow_with_the_room_and_ends_in_the_true_summary():
    async def round_among(guests):
        evening = Evening()
        party, bot = evening.party, evening.join("full")
        *others, last = [evening.join() for _ in range(guests - 1)]
        await evening.summarised()
        phone, before = evening.phones[last], evening.phones[last].received
        for guest in (*others, last):
            party.bet(guest, "20 on black" if guest == last else "10 on red")
            evening.show()
        await evening.summarised()
        assert phone.view["crowd"]["table"]["layout"] == ["black", "red"]
        party.play(1)
        evening.show()
        await evening.summarised()
        crowd = phone.view["crowd"]
        assert (crowd["place"], crowd["placed"], crowd["seated"]) == (guests, guests, {"t1": guests})
        assert [(each["place"], each["guest"]["net"]) for each in crowd["leaders"]] == [(1, "10.00")] * LEADERS
        full = evening.phones[bot]
        assert full.view["guests"] == views.room_view(evening.channel.stored, full.link, 0)["guests"]
        return phone.received - before

    assert asyncio.run(round_among(90)) < 1.05 * asyncio.run(round_among(30))


def test_a_raffles_order_reaches_a_phone_only_with_the_last_reveal():
    async def play():
        evening = Evening()
        party, guests = evening.party, [evening.join() for _ in range(LEADERS + 5)]
        party.send(c.StartGame(prize="raffle"))
        for guest in guests:
            party.bet(guest, "10 on red")
        party.play(1)
        party.send(c.FinishGame())
        for place in (3, 2, 1):
            party.send(c.Reveal(place=place))
            evening.show()
            drawn = views.room_view(evening.channel.stored, HOST, 0)["game"]["places"]
            view = evening.phones[drawn[-1]["guest"]].view
            leaders = [each["guest"]["id"] for each in view["crowd"]["leaders"]]
            if place > 1:
                assert (leaders, view["game"]["places"]) == (guests[:LEADERS], drawn[place - 1 : 3])
        assert leaders == [each["guest"] for each in drawn[:LEADERS]]
        assert (view["crowd"]["place"], view["game"]["places"]) == (len(guests), [*drawn[:LEADERS], drawn[-1]])

    asyncio.run(play())


def test_only_a_guest_who_asks_gets_the_seat_feed(tmp_path):
    with Server(tmp_path / "rooms.db") as server:
        room = server.open_room()
        tokens = [room.join(f"Guest {nth}")[1] for nth in range(9)]
        for token, feed in ((tokens[0], None), (room.host, "seat")):
            with watch(server, room, token, feed=feed) as socket:
                view = until(socket, "view")
                assert (len(view["guests"]), "crowd" in view) == (9, False)
        with watch(server, room, tokens[0], feed="seat") as socket:
            assert [guest["id"] for guest in until(socket, "view")["guests"]] == ["g1"]
            room.bet(tokens[1], "5 on 17")
            assert until(socket, "crowd")["crowd"]["table"]["layout"] == ["17"]
            room.do("adjust", guest="g2", amount="5", reason="A dispute")
            assert until(socket, "change")["notices"][0]["name"] == "Guest 1"
