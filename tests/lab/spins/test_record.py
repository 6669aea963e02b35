"""The spins in a room's record."""

from croupier.game import commands as c
from tests.game.party import HOUSES, Party
from tests.lab.spins.shapes import read, refusal
from tests.record.evenings import record_of


def deal(party, table, *pockets):
    for pocket in pockets:
        while party.room.tables[table].phase != "betting":
            party.wait()
        party.send(c.Close(table=table))
        party.send(c.Result(table=table, pocket=pocket))


def evening():
    party = Party(HOUSES["american"], "live")
    (table,) = party.room.tables
    deal(party, table, "4", "17", "0")
    return party, table


def test_a_record_gives_its_wheel_and_its_numbers_as_corrected():
    party, table = evening()
    party.send(c.Correct(table=table, pocket="26"))
    spins = read(record_of(party).replace("\n", "\r\n").encode("utf-16"))
    assert (list(spins), spins.wheel) == (["4", "17", "26"], "double-zero")
    assert refusal(record_of(party), wheel="single-zero").code == "other_wheel"


def test_a_record_of_two_tables_needs_one_chosen():
    party, first = evening()
    party.send(c.OpenTable(house="french", pace="live"))
    (second,) = set(party.room.tables) - {first}
    deal(party, second, "9")
    assert refusal(record_of(party)).code == "several_tables"
    assert refusal(record_of(party), table="all").code == "several_wheels"
    assert list(read(record_of(party), table=second)) == ["9"]


def test_a_record_that_was_changed_is_refused():
    party, _ = evening()
    assert refusal(record_of(party).replace('"17"', '"18"')).code == "record_faulty"
