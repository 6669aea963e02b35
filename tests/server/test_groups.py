"""Requests that share a transaction are answered as if each had come alone."""

import pytest
from pydantic import TypeAdapter

from croupier.game.draw import digest
from croupier.game.events import Staked
from croupier.rules.refusal import Refusal
from croupier.server.protocol.incoming import AnyCommand, NewGuest, NewRoom
from croupier.server.rooms import requests
from croupier.server.rooms.transaction import InHand, carry_out
from croupier.server.setup import Setup
from croupier.store import batch, codec
from croupier.store.database import Database

COMMAND = TypeAdapter(AnyCommand)


class Room:
    """A room with one guest, whose requests are carried out in groups without a server."""

    def __init__(self, database):
        self.database = database
        [opened] = self.together(requests.opening(NewRoom(pace="live"), "european"))
        self.id, self.host = opened.stored.room.id, opened.answer["token"]
        [joined] = self.together(requests.joining(self.id, NewGuest(name="Ann")))
        self.guest, self.token = joined.answer["guest"], joined.answer["token"]

    def together(self, *group):
        return carry_out(self.database, Setup(), group, InHand({}, {}, 0))[1]

    def command(self, token, **fields):
        return requests.command(self.id, token, digest(token), COMMAND.validate_python(fields))

    def bet(self, key, slip):
        return self.command(self.token, id=key, type="bet", table="t1", round=1, slip=slip)

    @property
    def stakes(self):
        [seen] = self.together(requests.look(self.id, self.host))
        stacks = seen.stored.room.guests[self.guest].stacks("t1")
        return {account.position: cents // 100 for account, cents in stacks.items()}


@pytest.fixture
def room(tmp_path):
    with Database(str(tmp_path / "rooms.db"), serving=True) as database:
        yield Room(database)


def codes(replies):
    return [reply.code if isinstance(reply, Refusal) else "accepted" for reply in replies]


def test_a_key_that_comes_twice_in_one_group_counts_once(room):
    sent = [("a", "10 on red"), ("b", "20 on odd"), ("a", "10 on red"), ("a", "10 on black"), ("c", "5000 on red")]
    replies = room.together(*(room.bet(*each) for each in sent))
    assert codes(replies)[:4] == ["accepted", "accepted", "accepted", "id_reused"]
    assert isinstance(replies[4], Refusal)
    assert replies[0].answer == replies[2].answer == room.together(room.bet(*sent[0]))[0].answer
    assert replies[1].answer["seq"] == replies[0].answer["seq"] + 1
    assert room.stakes == {"red": 10, "odd": 20}


def test_a_bug_in_storing_one_command_fails_no_other(room, monkeypatch):
    def encode(value):
        assert not (isinstance(value, Staked) and value.slip == "10 on 13")
        return codec.encode(value)

    monkeypatch.setattr(batch, "encode", encode)
    replies = room.together(room.bet("a", "10 on red"), room.bet("b", "10 on 13"), room.bet("c", "20 on odd"))
    assert codes(replies) == ["accepted", "server_fault", "accepted"]
    assert room.stakes == {"red": 10, "odd": 20}


def test_a_link_that_ends_in_a_group_is_not_shown_the_room_after_it(room):
    removal = room.command(room.host, id="a", type="remove_guest", guest=room.guest)
    assert codes(room.together(requests.look(room.id, room.token), removal)) == ["bad_token", "accepted"]


def test_a_fingerprint_is_made_as_the_stored_ones_were():
    bet = {"id": "a", "type": "bet", "table": "t1", "round": 1, "slip": "10 on zéro", "chips": None, "expires_at": 5}
    asked = '{"round": 1, "slip": "10 on z\\u00e9ro", "table": "t1", "type": "bet"}'
    assert COMMAND.validate_python(bet).fingerprint() == digest(asked)
