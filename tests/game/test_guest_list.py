import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game import commands as c
from croupier.game.guest_list import read_guest_list
from croupier.game.handlers.door import MOST_GUESTS
from croupier.game.room import Room
from croupier.rules.money import written
from croupier.rules.refusal import Refusal
from tests.examples import examples
from tests.game.party import Party, refused

EMPTY = Room("room")
ANN, BEN = ("Ann Lee", "Owls", 1000_00), ("Ben Roy", None, 0)


def guests(read):
    return [(row.name, row.team, row.extra) for row in read.guests]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, Owls, 1000\nBen Roy",
        "Ann Lee\tOwls\t1,000\r\nBen Roy\t\t\r\n\t\t\r\n",
        'Name,Team,Extra chips\n"Ann Lee",Owls,"1,000"\n\nBen Roy,,\n,,\n',
        "Name,Team,Extra chips\rAnn Lee,Owls,1000\rBen Roy,,-",
        "sep=;\r\nChips;TEAM NAME;Guest name\r\n1.000,00 €;Owls;Ann  Lee\r\n;;Ben\u00a0Roy",
        "Nom;Prénom;Équipe;Jetons en plus\nLee;Ann;Owls;1 000\nRoy;Ben;;0",
        "Spring gala,,,,\n,,,,\nLast Name,First Name,Email,Table,Bonus\nLee,Ann,a@example.org,Owls,1000\nRoy,Ben,,,",
        "Name,First name,Last name,Team,Extra\nAnn Lee,Ann,Lee,Owls,1000\nBen Roy,,,,",
        'Name,Team,Extra chips\nAnn Lee,Owls,1000\nBen Roy,,\nTOTAL:,2,"1,000"',
        "Name;Team;Chips\nAnn Lee;Owls;1000\nBen Roy;;\n;Summe;1000",
        "Who,Team,Chips\nAnn Lee,Owls,1000\nBen Roy",
        "1\tAnn Lee\tOwls\t1000\n2\tBen Roy",
        ",Ann Lee,Owls,1000\n,Ben Roy,,",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text):
    read = read_guest_list(text, EMPTY)
    assert (guests(read), read.mistakes) == ([ANN, BEN], [])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name\nLee, Ann\nRoy, Ben", ["Lee, Ann", "Roy, Ben"]),
        ('"Lee, Ann"\n"Roy, Ben"', ["Lee, Ann", "Roy, Ben"]),
        ("Total\nAnn", ["Total", "Ann"]),
        ("Ann,Owls\nTotal,Sponsors", ["Ann", "Total"]),
        ("Guest 1\nGuest 2", ["Guest 1", "Guest 2"]),
        ("Ann\nGuest\nChips", ["Ann", "Guest", "Chips"]),
        ("Ann,Owls\nGuest,Owls", ["Ann", "Guest"]),
        ("李雷\n=1+1\n<b>", ["李雷", "=1+1", "<b>"]),
    ],
)
def test_no_name_is_split_or_taken_for_a_heading(text, names):
    assert [row.name for row in read_guest_list(text, EMPTY).guests] == names


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Ann\nBen", []),
        ("Ann,5\nBen,7", ["list.read-as-extra"]),
        ("Lee,Ann", ["list.read-as-team"]),
        ("Gala\nName,Email\nAnn,a@example.org", ["list.above-headings", "list.columns-ignored"]),
        ("Ann\nBen\nANN", ["list.repeated"]),
        ("Ann\nBen\nTotal", ["list.total"]),
    ],
)
def test_whatever_is_assumed_or_passed_over_gets_a_note(text, notes):
    assert [note.code for note in read_guest_list(text, EMPTY).notes] == notes


def test_mistakes_are_named_by_the_row_that_a_spreadsheet_shows():
    rows = ["Name,Team,Extra", '"Ann\nLee",,', "", ",Owls,", "Ben,,lots", "Cy,,-5", "D" * 41, "Ed,,1,000", "Flo\x07"]
    read = read_guest_list("\n".join(rows), EMPTY)
    assert guests(read) == [("Ann Lee", None, 0)]
    assert [(row, problem.code.removeprefix("refusal.")) for row, problem in read.mistakes] == [
        (4, "list_no_name"),
        (5, "not_an_amount"),
        (6, "negative_amount"),
        (7, "text_too_long"),
        (8, "list_cells"),
        (9, "control_character"),
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" \n,,\n", "list_empty"),
        ("Name,Team\n", "list_empty"),
        ("PK\x03\x04", "list_not_text"),
        ("a\n" * 5001, "list_too_long"),
        ('Ann\n"Ben' + "\nCy" * 50_000, "list_row"),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_no_list_is_refused(text, code):
    with refused(code):
        read_guest_list(text, EMPTY)


def test_a_list_that_is_brought_again_adds_only_its_new_guests():
    party = Party()
    party.send(c.ListGuests(guests=[c.ListEntry("Ann"), c.ListEntry("Ben")]))
    party.join("Cy")
    read = read_guest_list("ann\nAnn\nBen\nCy", party.room)
    assert ([row.number for row in read.known], [row.number for row in read.guests]) == ([1, 3], [2, 4])
    assert [note.code for note in read.notes] == ["list.in-the-room"] * 2


def listed(*entries):
    party = Party()
    party.send(c.ListGuests(guests=[c.ListEntry(*entry) for entry in entries]))
    return party


def test_a_corrected_list_changes_the_teams_and_extra_chips_of_those_who_have_not_arrived():
    party = listed(("Ann", "Owls", "500"), ("Ben", "Owls", "50"), ("Cy", "Owls"), ("Di", "Owls"))
    party.send(c.IssueLink(role="guest", guest="g4"))
    read = read_guest_list("Name,Team,Extra\nAnn,Foxes,200\nBen,,80\nCy,OWLS,\nDi,Foxes,9", party.room)
    assert ([row.name for row in read.known], read.guests) == (["Cy", "Di"], [])
    changes = [c.ListChange(key, row.team, written(row.extra)) for key, row in read.changed.items()]
    for _ in range(2):
        party.send(c.ListGuests(guests=[], changes=changes))
        assert [(guest.team, guest.worth, guest.given) for guest in party.room.attending[:2]] == [
            ("Foxes", 1200_00, 1200_00),
            (None, 1080_00, 1080_00),
        ]


@pytest.mark.parametrize("text", ["Ann\nAnn", "Name,Team\nAnn,Foxes\nAnn,Owls", "Name,Chips\nAnn,5\nAnn,7"])
def test_a_missing_column_or_another_order_of_namesakes_changes_nobody(text):
    read = read_guest_list(text, listed(("Ann", "Owls", "5"), ("Ann", "Foxes", "7")).room)
    assert (len(read.known), read.changed) == (2, {})


def test_a_name_that_is_spelt_another_way_is_pointed_out():
    read = read_guest_list("Name\nZoë Hall\nGuest 2\nLee, Ann", listed(["Zoe Hall"], ["Guest 1"], ["Ann Lee"]).room)
    assert [(note.code, note.details["other"]) for note in read.notes] == [
        ("list.respelt", "Zoe Hall"),
        ("list.respelt", "Ann Lee"),
    ]


def test_a_new_opening_purse_reaches_listed_guests_who_have_not_arrived_until_a_game_starts():
    party = listed(("Ann", None, "500"), ["Ben"], ["Cy"])
    party.send(c.TopUp(guest="g2", amount="30"))
    party.send(c.IssueLink(role="guest", guest="g3"))
    for purse, worths in (("5000", [5500_00, 5030_00, 1000_00]), ("100", [600_00, 130_00, 1000_00])):
        party.send(c.SetRoom(opening_purse=purse))
        assert [guest.worth for guest in party.room.attending] == worths
        assert [guest.given for guest in party.room.attending] == worths
    party.send(c.StartGame())
    party.send(c.SetRoom(opening_purse="9000"))
    assert [guest.worth for guest in party.room.attending] == [600_00, 100_00, 100_00]


def test_a_list_is_taken_whole_or_not_at_all():
    party = Party()
    with refused("list_row") as raised:
        party.send(c.ListGuests(guests=[c.ListEntry("Ann", "Owls"), c.ListEntry("Ben", extra="lots")]))
    assert str(raised.value).startswith('Row 2: "lots"')
    party.join()
    with refused("room_full"):
        party.send(c.ListGuests(guests=[c.ListEntry("Ann")] * MOST_GUESTS))
    assert (len(party.room.guests), party.room.settings.teams) == (1, {})
    read = read_guest_list("".join(f"Guest {nth}\n" for nth in range(MOST_GUESTS)), party.room)
    assert [row for row, _ in read.mistakes] == [MOST_GUESTS]


_WORDS = st.from_regex(r"[A-Zé李][a-z\"';,]{0,5}( [A-Z]x){0,2}", fullmatch=True)


@examples(100)
@given(
    st.lists(st.tuples(_WORDS, st.none() | _WORDS, st.integers(0, 10**6)), min_size=1, max_size=4),
    st.permutations(range(3)),
    st.sampled_from("\t;,"),
)
def test_whatever_a_spreadsheet_writes_is_read_back(rows, order, separator):
    file = io.StringIO()
    cells = [("Name", "Team", "Extra chips"), *rows]
    csv.writer(file, delimiter=separator).writerows([row[nth] for nth in order] for row in cells)
    assert guests(read_guest_list(file.getvalue(), EMPTY)) == [(name, team, 100 * extra) for name, team, extra in rows]


@examples(200)
@given(st.lists(st.sampled_from([*'\n\n\r\t;,," 1-', "Name", "Team", "First", "Ann", "sep=", "\ud800"])).map("".join))
def test_no_text_gives_a_traceback_or_a_guest_who_cannot_be_listed(text):
    try:
        read = read_guest_list(text, EMPTY)
    except Refusal:
        return
    assert read.guests or read.mistakes
    if read.guests:
        Party().send(c.ListGuests(guests=[c.ListEntry(row.name, row.team) for row in read.guests]))
