import json
import re
from functools import reduce
from pathlib import Path

import pytest

from croupier.game import commands as c
from croupier.game import events as e
from croupier.game.vault import Vault
from croupier.record.chain import START
from croupier.record.writing import next_head, write_record
from tests.game.party import DEALER, Party
from tests.record import outsider
from tests.record.evenings import evening, lines_of, record_of

SEEDS = range(44)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_verifier_written_from_the_page_agrees_on_the_head_and_on_every_guests_money(seed):
    party = evening(seed)
    head, money = outsider.verify(record_of(party))
    assert head == reduce(next_head, party.entries, START)
    assert money == {guest.id: guest.worth for guest in party.room.guests.values()}


def test_the_evenings_hold_every_line_that_the_page_describes_with_just_those_fields():
    described = {}
    for heading, common in (("the room", ()), ("a table", ("table",)), ("a round", ("table", "round"))):
        section = outsider.PAGE.split(f"### Lines about {heading}")[1].split("\n#")[0]
        for kind, fields in re.findall(r"^\| `(\w+)` \|([^|]*)\|", section, re.MULTILINE)[1:]:
            described[kind] = {"type", "at", "hash", *common, *re.findall(r"`(\w+)`", fields)}
    parties = [a_little_of_everything(), *map(evening, SEEDS)]
    assert {line["type"]: set(line) for party in parties for line in lines_of(party)} == described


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
    party.send(c.Bet(table="t1", round=1, guest=guest, slip="5 on 18"), DEALER)
    party.play(17)
    party.send(c.Correct(table="t1", pocket="18"), DEALER)
    lines = lines_of(party)
    assert [line["by"] for line in lines if line["type"] == "staked"] == ["guest", "dealer"]
    assert [(line["pocket"], line["revision"]) for line in lines if line["type"] == "result"] == [("17", 0), ("18", 1)]


def a_little_of_everything():
    party = Party("en-prison")
    party.vault = Vault({}, lambda: "9b52ca11ece680d4ba9041ff683158db1ca937605bcf94207bc595043a198266", str)
    zoe = party.join("Zoë")
    party.do(zoe, c.BuyChips, count=50, value="2")
    party.bet(zoe, "10 on red; 2 on 17")
    party.send(c.NoSpin(table="t1", reason="floating"))
    party.play(17)
    party.do(zoe, c.Leave, carry=True)
    party.send(c.Adjust(guest=zoe, amount="-900", reason="A ruling"))
    party.send(c.Correct(table="t1", pocket="0"))
    party.do(zoe, c.Redeem)
    party.send(c.OpenTable(house="french", pace="on-demand", replaces="t1"))
    party.send(c.SetTable(table="t2", round_maximum="500"))
    party.send(c.TopUp(guest=zoe))
    party.bet(zoe, "5 on odd")
    party.wait(1.25)
    party.do(zoe, c.Spin)
    party.wait()
    party.do(zoe, c.Choose, position="odd", choice="prison")
    party.send(c.EndEvening())
    return party


def test_released_events_always_write_the_same_lines():
    """Stored heads depend on it. If this fails, undo the change: never write the file again."""
    kept = (Path(__file__).parent / "version-1.jsonl").read_text(encoding="ascii")
    assert record_of(a_little_of_everything()) == kept
    assert len({json.loads(line)["type"] for line in kept.splitlines()}) == 22
