import pytest

from croupier.game import commands as c
from croupier.game.handlers.door import MOST_GUESTS
from croupier.game.handlers.tables import MOST_TABLES
from tests.game.party import DEALER, Party, refused


@pytest.mark.parametrize("name", ["Zoë", "李雷", "محمد", "<b>x</b>", "=1+1", "O'Neil; --", "👩‍👩‍👧"])
def test_names_in_any_script_are_kept_as_typed(name):
    party = Party()
    key = party.join(name)
    assert party.room.guests[key].name == name


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", "text_empty"),
        (" \u200b\u3164", "text_empty"),
        ("x" * 41, "text_too_long"),
        ("a\x1b[2J", "control_character"),
        ("a\u202eb", "control_character"),
    ],
)
def test_names_that_cannot_be_shown_are_refused(name, code):
    with refused(code):
        Party().join(name)


def test_guests_whose_names_look_alike_get_different_labels():
    party = Party()
    for name in ("Ann", "ann", "A\u200bnn", "Ann (2)"):
        party.join(name)
    labels = [guest.label for guest in party.room.guests.values()]
    assert labels == ["Ann", "ann (2)", "A\u200bnn (3)", "Ann (2) (2)"]


def test_a_new_invitation_replaces_the_old():
    party = Party(invite=True)
    with refused("wrong_invite"):
        party.join()
    party.send(c.Join(name="Ann", invite="invite-0"))
    party.send(c.Invite())
    with refused("wrong_invite"):
        party.send(c.Join(name="Ben", invite="invite-0"))
    party.send(c.Join(name="Ben", invite="invite-1"))
    assert len(party.room.guests) == 2


def test_only_the_host_admits_anybody_through_a_locked_door():
    party = Party()
    party.send(c.SetRoom(locked=True, opening_purse="50"))
    with refused("door_locked"):
        party.join()
    with refused("door_locked"):
        party.send(c.SeatGuest(name="Ann"), DEALER)
    assert party.purse(party.send(c.SeatGuest(name="Ann"))[0].guest) == 50_00


def test_a_top_up_is_no_win_but_an_adjustment_is():
    party = Party()
    ann = party.join()
    party.send(c.TopUp(guest=ann, amount="200"))
    party.send(c.Adjust(guest=ann, amount="-35", reason="Paid twice"))
    guest = party.room.guests[ann]
    assert (guest.worth, guest.worth - guest.given, party.room.notices[-1].reason) == (1165_00, -35_00, "Paid twice")
    with refused("purse_short"):
        party.send(c.Adjust(guest=ann, amount="-1166", reason="Too much"))
    with refused("text_empty"):
        party.send(c.Adjust(guest=ann, amount="1", reason=" "))


def test_a_removed_guest_is_cashed_out_and_can_do_no_more():
    party = Party()
    ann = party.join()
    party.bet(ann, "10 on red")
    party.send(c.RemoveGuest(guest=ann))
    assert (party.purse(ann), list(party.room.links)) == (1000_00, ["host"])
    with refused("unknown_guest"):
        party.bet(ann, "1 on red")


def test_replacing_a_table_moves_its_guests_over():
    party = Party("french")
    ann = party.join()
    party.bet(ann, "10 on red")
    party.send(c.OpenTable(house="american", pace="timed", replaces="t1"))
    assert (list(party.room.tables), party.room.guests[ann].table, party.purse(ann)) == (["t2"], "t2", 1000_00)


def test_the_evening_ends_with_stakes_prison_and_chips_settled():
    party = Party("en-prison")
    ann, ben = party.join(), party.join("Ben")
    party.do(ann, c.BuyChips, count=10, value="5")
    party.do(ben, c.BuyChips, count=10, value="2")
    party.do(ben, c.Leave, carry=True)
    party.bet(ann, "10 on red")
    party.play(0)
    party.bet(ann, "5 on 17")
    party.send(c.EndEvening())
    assert (party.purse(ann), party.purse(ben), party.room.tables) == (995_00, 990_00, {})
    with refused("evening_ended"):
        party.send(c.TopUp(guest=ann))


def test_guests_and_tables_are_bounded():
    party = Party()
    for _ in range(MOST_TABLES - 1):
        party.send(c.OpenTable(house="french", pace="live"))
    with refused("too_many_tables"):
        party.send(c.OpenTable(house="french", pace="live"))
    for nth in range(MOST_GUESTS):
        party.join(str(nth))
    with refused("room_full"):
        party.join()


def test_those_who_are_removed_free_their_places(monkeypatch):
    monkeypatch.setattr("croupier.game.handlers.door.MOST_GUESTS", 2)
    party = Party()
    ann, _ = party.join(), party.join()
    with refused("room_full"):
        party.join()
    party.send(c.RemoveGuest(guest=ann))
    assert party.join() == "g3"


@pytest.mark.parametrize("unseen", ["\ufe0f", "\U000e0100", "\u034f", "\u180b", "\u200b \u200d"])
def test_what_draws_nothing_makes_no_name(unseen):
    party = Party()
    party.join("Ann")
    other = party.join(f"Ann{unseen}")
    assert party.room.guests[other].label.endswith(" (2)")
    with refused("text_empty"):
        party.join(unseen)


def test_no_two_guests_or_tables_can_be_renamed_alike():
    party = Party()
    _, ben = party.join(), party.join("Ben")
    party.send(c.Rename(guest=ben, name="ann"))
    party.send(c.OpenTable(house="european", pace="live"))
    party.send(c.SetTable(table="t2", name="French"))
    assert (party.room.guests[ben].label, party.room.tables["t2"].name) == ("ann (2)", "French (2)")


def test_guests_may_begin_with_nothing():
    party = Party()
    party.send(c.SetRoom(opening_purse="0"))
    ann = party.join()
    assert party.purse(ann) == 0
    with refused("zero_amount"):
        party.send(c.TopUp(guest=ann))
