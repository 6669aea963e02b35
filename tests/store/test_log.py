"""What is appended to a log is what is read from it, and damage is never taken for play."""

from itertools import accumulate

import pytest

from croupier.game.draw import digest
from croupier.game.evolve import evolve
from croupier.game.room import Room
from croupier.store import access, batch
from croupier.store.batch import Batch
from croupier.store.database import Database
from croupier.store.failures import StoreFailure
from croupier.store.log import Stored, read_room
from croupier.store.rooms import end_of
from tests.databases import run_sql
from tests.record.evenings import evening


@pytest.fixture
def database(place, monkeypatch):
    monkeypatch.setattr(batch, "SNAPSHOT_EVERY", 60)
    with Database(place, serving=True) as database:
        yield database


def store(database, party, room="room"):
    """Write an evening in groups, and give the room as it stood after each."""
    states = [Stored(Room(room))]
    for start in range(0, len(party.entries), 25):
        group = Batch({room: states[-1]} if start else {}, 0)
        added = party.entries[start : start + 25]
        group.append(states[-1], added, list(accumulate(added, evolve, initial=states[-1].room))[1:], party.vault)
        with database.writing() as connection:
            group.write(connection)
        states.append(group.rooms[room])
    return states[1:]


def read(database, known=None, room="room"):
    with database.reading() as connection:
        return read_room(connection, room, end_of(connection, room), known)


def test_an_evening_reads_back_from_any_starting_point(database, place):
    for seed in range(4):
        party, room = evening(seed), f"room{seed}"
        first, *_, last = store(database, party, room)
        assert 0 <= last.seq - last.snapshot_seq < 60 < last.seq
        assert last.room.guests == party.room.guests
        assert list(database.entries(room, last.seq)) == party.entries
        assert read(database, room=room) == last
        assert read(database, first, room).room == last.room
        run_sql(place, "DELETE FROM snapshots")
        assert read(database, room=room).room == last.room


def test_opening_reads_only_what_follows_the_snapshot(database, place):
    last = store(database, evening(0))[-1]
    run_sql(place, f"DELETE FROM events WHERE seq <= {last.snapshot_seq}")
    assert read(database) == last


def test_a_state_from_another_course_of_the_room_is_passed_over(database):
    last, strays = store(database, evening(0))[-1], store(database, evening(4), "other")
    for stray in strays:
        assert read(database, stray) == last


@pytest.mark.parametrize("change", ["body = replace(body, '00,', '01,')", "body = '{'", "version = 99, body = '{}'"])
def test_a_snapshot_that_is_damaged_or_another_versions_is_passed_over(database, place, change):
    last = store(database, evening(0))[-1]
    run_sql(place, f"UPDATE snapshots SET {change}")
    assert read(database) == Stored(last.room, last.seq, last.head, last.secrets)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE events SET body = replace(body, '100000', '900000') WHERE seq = 1", "event 1 is damaged"),
        ("DELETE FROM events WHERE seq = 30", "event 30 is missing"),
        ("UPDATE events SET version = 99 WHERE seq = 30", "event 30 is from a later version"),
        ("UPDATE events SET type = 'Tipped' WHERE seq = 30", "event 30 is from a later version"),
        ("UPDATE events SET at = 7 WHERE seq = 1", "does not lead to the head"),
        ("UPDATE secrets SET secret = secret || '0'", "a seed or its invitation is missing or damaged"),
    ],
)
def test_a_damaged_log_is_refused_with_its_cause(database, place, damage, cause):
    store(database, evening(0))
    run_sql(place, "DELETE FROM snapshots")
    run_sql(place, damage)
    with pytest.raises(StoreFailure, match=cause):
        read(database)


def test_a_secret_is_kept_only_until_it_is_revealed(database, place):
    party = evening(1)
    states = store(database, party)
    assert len({sealed for stored in states for sealed in stored.secrets}) > len(states[-1].secrets)
    assert {digest(secret) for (secret,) in run_sql(place, "SELECT secret FROM secrets")} == set(party.room.sealed)


def test_an_append_that_fails_leaves_the_batch_as_it_was(database, place):
    party, group = evening(0), Batch({}, 0)
    with pytest.raises(KeyError):
        group.append(Stored(Room("room")), party.entries, [Room("room")] * len(party.entries), party.vault)
    with database.writing() as connection:
        group.write(connection)
    assert run_sql(place, "SELECT * FROM events") == []


def test_only_expired_answers_are_forgotten(database):
    group, expiries = Batch({}, 0), {"old": 99, "new": 101, "for good": None}
    for key, expiry in expiries.items():
        group.remember(key, "room", access.Remembered("", "{}"), expiry)
    with database.writing() as connection:
        group.write(connection)
        assert access.forget_answers(connection, 100) is False
        assert access.remembered(connection, expiries).keys() == {"new", "for good"}
