import copy
from collections import Counter
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from croupier.game import commands as c
from croupier.game.events import Settled
from croupier.rules.refusal import Refusal
from tests.examples import examples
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


def after_a_wrong_win(other="european"):
    """Ann had 1,000 and bet 100 on 17, which the dealer entered. There is a second table."""
    party = Party()
    party.send(c.OpenTable(house=other, pace="live"))
    ann = party.join()
    party.bet(ann, "100 on 17")
    party.play(17)
    return party, ann


def told(party):
    return [(notice.kind, notice.amount) for notice in party.room.notices if notice.guest]


def test_what_is_owed_is_taken_from_colour_chips_at_another_table():
    party, ann = after_a_wrong_win()
    party.do(ann, c.BuyChips, table="t2", count=40, value="100")
    correct(party, 16)
    party.do(ann, c.CashIn, table="t2")
    assert (party.purse(ann), told(party)) == (900_00, [("owed", 3100_00), ("collected", 3100_00)])


def test_what_rides_on_a_closed_round_is_taken_when_it_comes_back():
    party, ann = after_a_wrong_win()
    party.bet(ann, "1800 on red; 1800 on odd", table="t2")
    party.send(c.Close(table="t2"))
    correct(party, 16)
    assert (party.purse(ann), party.room.guests[ann].owes) == (0, 2700_00)
    party.send(c.Result(table="t2", pocket="12"))
    assert (party.purse(ann), party.room.guests[ann].owes) == (900_00, 0)


def test_only_what_was_really_lost_is_made_good_and_a_later_correction_gives_it_back():
    party, ann = after_a_wrong_win()
    party.bet(ann, "1300 on red", table="t2")
    party.land(2, "t2")
    correct(party, 16)
    assert (party.purse(ann), told(party)[-1]) == (0, ("shortfall", 400_00))
    party.send(c.Correct(table="t2", pocket="1"))
    assert (party.purse(ann), told(party)[-2]) == (2200_00, ("recovered", 400_00))


def test_a_round_that_is_reopened_lets_the_earlier_number_be_corrected_again():
    party, ann = after_a_wrong_win()
    party.send(c.Close(table="t1"))
    party.send(c.Reopen(table="t1"), DEALER)
    correct(party, 16)
    assert party.purse(ann) == 900_00
    with refused("already_settled"):
        party.send(c.Reopen(table="t1"), DEALER)


SPENDING = st.lists(
    st.sampled_from(["buy", "buy", "carry", "stake", "stake", "close", "zero", "win", "lose"]), max_size=7
)


@examples(300)
@given(
    st.sampled_from(["cosmopol", "en-prison", "european"]), SPENDING, st.sampled_from(["0", "1", "2"]), st.booleans()
)
def test_wherever_the_money_has_gone_a_correction_takes_back_all_that_is_left_of_it(other, spending, last, twice):
    party, ann = after_a_wrong_win(other)
    for step in spending:
        with suppress(Refusal):
            if step == "buy":
                party.do(ann, c.BuyChips, table="t2", count=19, value="100")
            elif step == "carry":
                party.do(ann, c.Leave, table="t2", carry=True)
            elif step == "stake":
                party.bet(ann, "1500 on red", table="t2")
            elif step == "close":
                party.send(c.Close(table="t2"))
            else:
                party.land({"zero": 0, "win": 1, "lose": 2}[step], "t2")
                party.wait()

    def at_the_end(party):
        with suppress(Refusal):
            party.send(c.Result(table="t2", pocket=last))
        with suppress(Refusal):
            party.send(c.Redeem(guest=ann, proof=True))
        party.send(c.EndEvening())
        return party.purse(ann)

    uncorrected = copy.copy(party)
    uncorrected.entries = []
    for pocket in (16, 17, 18) if twice else (16,):
        correct(party, pocket)
    # The wrong number paid 3,600. The guest ends with that much less, unless they have lost more than the rest.
    assert at_the_end(party) == max(at_the_end(uncorrected) - 3600_00, 0)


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


@examples(300)
@given(
    house=st.sampled_from(sorted(HOUSES.keys() - {"no-zero"})),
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
