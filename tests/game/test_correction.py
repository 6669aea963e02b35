from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game import commands as c
from croupier.game.events import Settled
from tests.game.party import DEALER, HOUSES, Party, refused


def correct(party, pocket, **fields):
    return party.send(c.Correct(table="t1", pocket=str(pocket), **fields), DEALER)


def test_the_round_is_paid_again_and_the_open_one_is_handed_back():
    party = Party()
    ann, ben = party.join(), party.join("Ben")
    party.bet(ann, "10 on 17")
    party.bet(ben, "10 on 7")
    party.play(17)
    party.bet(ann, "300 on red")
    correct(party, 7, round=1)
    assert (party.purse(ann), party.purse(ben), party.table.tally) == (990_00, 1350_00, ("7",))
    settled = [entry.event for entry in party.entries if isinstance(entry.event, Settled)]
    assert [(event.round, event.revision, event.pocket) for event in settled] == [(1, 0, "17"), (1, 1, "7")]
    party.wait()
    assert (party.table.phase, party.table.round) == ("betting", 2)


def test_only_the_last_number_can_be_corrected_and_only_until_the_next_close():
    party = Party()
    with refused("nothing_to_correct"):
        correct(party, 1)
    party.play(5)
    party.play(6)
    with refused("too_late_to_correct"):
        correct(party, 1, round=1)
    with refused("same_number"):
        correct(party, 6)
    party.send(c.Close(table="t1"), DEALER)
    with refused("too_late_to_correct"):
        correct(party, 1)


def test_what_was_spent_elsewhere_is_made_good_by_the_bank_for_all_to_see():
    party = Party()
    ann = party.join()
    party.send(c.OpenTable(house="european", pace="live"))
    party.bet(ann, "10 on 17")
    party.play(17)
    party.bet(ann, "1300 on red", table="t2")
    correct(party, 7)
    notice = party.room.notices[-1]
    assert (party.purse(ann), notice.kind, notice.guest, notice.amount) == (0, "shortfall", ann, 310_00)


def test_a_guest_who_has_left_gets_half_of_what_would_be_in_prison():
    party = Party("en-prison")
    ann = party.join()
    party.bet(ann, "10 on red")
    party.play(2)
    party.do(ann, c.Leave)
    correct(party, 0)
    assert (party.purse(ann), party.stakes(ann, "prison")) == (995_00, {})


POCKETS = st.sampled_from(["0", "0", "0", "1", "2", "17", "20", "36"])
CHOICES = st.sampled_from(["half", "prison", None])
SLIPS = st.lists(
    st.tuples(st.integers(1, 3), st.sampled_from(["red", "black", "odd", "0", "17", "17/20", "dozen 1", "final 7"])),
    min_size=1,
    max_size=3,
).map(lambda items: "; ".join(f"{2 * n} {'each ' * ('final' in bet)}on {bet}" for n, bet in items))
ROUNDS = st.tuples(st.lists(SLIPS, min_size=2, max_size=2), POCKETS, CHOICES)


@settings(max_examples=300)
@given(
    house=st.sampled_from(sorted(HOUSES)),
    chips=st.sampled_from([0, 150, 300]),
    rounds=st.lists(ROUNDS, min_size=1, max_size=3),
    mistakes=st.lists(st.tuples(POCKETS, CHOICES, st.none() | SLIPS), min_size=1, max_size=2),
)
def test_a_corrected_round_ends_as_if_the_right_number_had_been_entered(house, chips, rounds, mistakes):
    *earlier, (slips, right, choice) = rounds

    def up_to_the_last_throw():
        party = Party(house)
        guests = [party.join(), party.join("Ben")]
        if chips and party.table.house.chips == "colour":
            party.do(guests[0], c.BuyChips, count=chips, value="2")
        for their_slips, pocket, their_choice in [*earlier, (slips, None, None)]:
            for guest, slip in zip(guests, their_slips, strict=True):
                party.bet(guest, slip)
            if pocket:
                party.play(pocket, their_choice)
        return party

    def outcome(party):
        in_room = party.room.guests.values()
        guests = [(set(guest.balances), guest.last_win, set(guest.last_bets["t1"])) for guest in in_room]
        paid = {guest: Counter(payout.lines) for guest, payout in party.table.result.payouts.items()}
        return guests, party.table.tally, party.table.round, paid

    straight, mended, entered = up_to_the_last_throw(), up_to_the_last_throw(), None
    straight.play(right, choice)
    for pocket, their_choice, slip in [*mistakes, (right, choice, None)]:
        if entered is None:
            mended.land(pocket)
        elif pocket != entered:
            correct(mended, pocket)
        else:
            # The same number twice is refused, so the dealer goes by way of another.
            correct(mended, 33)
            correct(mended, pocket)
        entered = pocket
        mended.finish(their_choice)
        if slip:
            mended.bet("g1", slip)
    assert outcome(mended) == outcome(straight)
