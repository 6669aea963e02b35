import io
import json
import re
from functools import reduce
from pathlib import Path

import pytest

from croupier.game import commands as c
from croupier.game import events as e
from croupier.record.chain import START
from croupier.record.verifying import verify_record
from croupier.record.writing import next_head, write_record
from croupier.store.codec import decode_event
from tests.examples import quick_for
from tests.game.party import DEALER, Party
from tests.record import outsider
from tests.record.evenings import ALL_HOUSES, evening, lines_of, record_of

SEEDS = range(56)


@pytest.mark.parametrize("seed", quick_for(range(len(ALL_HOUSES)), SEEDS))
def test_a_verifier_written_from_the_page_agrees_on_the_head_and_on_every_guests_money(seed):
    party = evening(seed)
    head, money = outsider.verify(record_of(party))
    assert head == reduce(next_head, party.entries, START)
    assert money == {guest.id: guest.worth for guest in party.room.guests.values()}


@pytest.mark.exhaustive
def test_the_evenings_hold_every_line_that_the_page_describes_with_just_those_fields():
    described = {}
    for heading, common in (("the room", ()), ("a table", ("table",)), ("a round", ("table", "round"))):
        section = outsider.PAGE.split(f"### Lines about {heading}")[1].split("\n#")[0]
        for kind, fields in re.findall(r"^\| `(\w+)` \|([^|]*)\|", section, re.MULTILINE)[1:]:
            described[kind] = {"type", "at", "hash", *common, *re.findall(r"`(\w+)`", fields)}
    records = [kept(1)[0], kept(2)[0], kept("2-game")[0], *(record_of(evening(seed)) for seed in SEEDS), kept(3)[0]]
    assert {line["type"]: set(line) for line in map(json.loads, "".join(records).splitlines())} == described


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_record_is_ascii_and_holds_no_secret(seed):
    party = evening(seed)
    record = record_of(party)
    invitations = [entry.event.invitation for entry in party.entries if isinstance(entry.event, e.Invited)]
    assert invitations
    assert record.isascii()
    for secret in (*invitations, *party.vault.only(party.room.sealed).values()):
        assert secret not in record


def test_a_seed_appears_only_once_betting_has_closed():
    party = Party(pace="on-demand")
    guest = party.join()
    party.bet(guest, "10 on red")
    seed = party.vault.open(party.table.commitment)
    assert seed not in record_of(party)
    party.do(guest, c.Spin)
    assert lines_of(party)[-1]["draw"]["seed"] == seed


def test_an_event_with_no_line_leaves_the_head_alone():
    entry = e.Entry(0, e.Invited(invitation="digest"))
    assert next_head("a" * 64, entry) == "a" * 64
    assert list(write_record([entry])) == []


def test_it_says_who_placed_a_bet_and_keeps_both_entries_of_a_correction():
    party = Party()
    guest = party.join()
    party.bet(guest, "10 on 17")
    party.send(c.PlaceBet(table="t1", round=1, guest=guest, slip="5 on 18"), DEALER)
    party.play(17)
    party.send(c.Correct(table="t1", pocket="18"), DEALER)
    lines = lines_of(party)
    assert [line["by"] for line in lines if line["type"] == "staked"] == ["guest", "dealer"]
    assert [(line["pocket"], line["revision"]) for line in lines if line["type"] == "result"] == [("17", 0), ("18", 1)]


def kept(version):
    """A record that a release wrote, and the events that it wrote it from."""
    rows = map(json.loads, Path(__file__).with_name(f"version-{version}-events.jsonl").read_text("utf-8").splitlines())
    entries = [e.Entry(at, decode_event(name, version, json.dumps(body))) for at, name, version, body in rows]
    return Path(__file__).with_name(f"version-{version}.jsonl").read_text("ascii"), entries


@pytest.mark.parametrize(
    ("version", "kinds"), [(1, 22), (2, 19), ("2-houses", 13), ("2-game", 18), (3, 25), ("3-lucky", 19)]
)
def test_released_events_always_write_the_same_lines(version, kinds):
    """Stored heads depend on it. If this fails, undo the change: never write the files again."""
    record, entries = kept(version)
    assert "".join(write_record(entries)) == record
    assert len({json.loads(line)["type"] for line in record.splitlines()}) == kinds
    assert verify_record(io.BytesIO(record.encode())).problem is None


def test_a_record_rises_to_a_later_version_only_when_it_must_and_by_a_line_of_its_own():
    party = Party()
    party.send(c.Close(table="t1"))
    before = record_of(party)
    for command in (c.Reopen, c.Close, c.Reopen):
        party.send(command(table="t1"))
    assert record_of(party).startswith(before)
    assert [line["type"] for line in lines_of(party)[-4:]] == ["version_raised", "reopened", "closed", "reopened"]
    assert [line["version"] for line in lines_of(party) if "version" in line] == [1, 2]
