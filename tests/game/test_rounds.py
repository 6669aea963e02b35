from typing import get_args

import pytest

from croupier.game import commands as c
from croupier.game.draw import digest
from croupier.game.events import Closed
from tests.game.party import DEALER, Party, refused


class TestOnDemand:
    def test_spin_needs_a_stake_and_closes_betting(self):
        party = Party(pace="on-demand", numbers=[17])
        ann = party.join()
        with refused("no_stake"):
            party.do(ann, c.Spin)
        party.bet(ann, "1 on 17")
        party.do(ann, c.Spin)
        assert (party.table.phase, party.purse(ann), party.table.tally) == ("closed", 999_00, ())
        party.wait()
        assert (party.table.phase, party.purse(ann), party.table.tally) == ("result", 1035_00, ("17",))
        party.wait()
        assert (party.table.phase, party.table.round, party.table.deadline) == ("betting", 2, None)

    def test_the_seed_is_committed_to_first_and_told_only_at_the_close(self):
        party = Party(pace="on-demand")
        ann, commitment = party.join(), party.table.commitment
        seed = party.vault.open(commitment)
        party.bet(ann, "1 on red")
        assert seed not in repr((party.room, party.entries))
        closed = party.do(ann, c.Spin)[-1]
        assert isinstance(closed, Closed)
        assert (closed.draw.seed, digest(seed)) == (seed, commitment)
        party.wait()
        party.wait()
        assert party.table.commitment != commitment

    def test_a_quick_spin_is_over_in_under_three_seconds(self):
        party = Party(pace="on-demand")
        ann = party.join()
        party.bet(ann, "1 on red")
        party.do(ann, c.Spin, quick=True)
        party.wait(2.9)
        assert party.table.phase == "result"

    @pytest.fixture
    def two(self):
        party = Party(pace="on-demand")
        ann, ben, _onlooker = party.join(), party.join("Ben"), party.join("Cy")
        party.bet(ann, "1 on red")
        party.bet(ben, "1 on black")
        party.do(ann, c.Spin, quick=True)
        assert party.table.phase == "betting"
        return party, ann, ben

    def test_it_spins_when_all_who_staked_are_ready(self, two):
        party, _, ben = two
        party.do(ben, c.Spin)
        assert (party.table.phase, party.table.quick) == ("closed", False)

    def test_it_spins_a_countdown_after_the_first_is_ready(self, two):
        party, *_ = two
        party.wait(14.9)
        assert party.table.phase == "betting"
        party.wait(0.1)
        assert party.table.phase == "closed"

    def test_the_countdown_stops_when_the_one_who_was_ready_clears(self, two):
        party, ann, _ = two
        party.do(ann, c.Clear)
        assert (party.table.phase, party.table.deadline) == ("betting", None)

    def test_somebody_alone_is_never_timed(self):
        party = Party(pace="on-demand", numbers=[0, 1])
        ann = party.join()
        party.bet(ann, "10 on red")
        assert party.table.deadline is None
        party.do(ann, c.Spin)
        party.wait()
        party.wait()
        party.wait(100_000)
        assert party.table.phase == "choosing"
        party.do(ann, c.Choose, position="red", choice="prison")
        party.do(ann, c.Spin)
        party.wait()
        assert party.purse(ann) == 1000_00


class TestTimed:
    def test_it_rests_until_somebody_is_there(self):
        party = Party(pace="timed")
        ann = party.join()
        party.wait(1000)
        assert (party.table.round, party.table.deadline) == (1, None)
        party.present.add(ann)
        party.wait(0)
        assert party.table.deadline == party.now + 25_000

    def test_a_house_that_closes_at_the_drop_closes_later_in_the_throw_and_draws_only_then(self):
        flights = {}
        for house in ("french", "monte-carlo"):
            party = Party(house, pace="timed", numbers=[1])
            party.bet(party.join(), "1 on red")
            party.wait()
            assert (party.table.phase, party.table.draw) == ("spinning", None)
            party.wait()
            flights[house] = party.table.deadline - party.now
        assert flights == {"french": 5000, "monte-carlo": 3700}

    def test_bets_stay_open_while_the_ball_runs(self):
        party = Party(pace="timed", numbers=[1])
        ann = party.join()
        party.bet(ann, "1 on red")
        party.wait()
        assert party.table.phase == "spinning"
        party.bet(ann, "1 on red")
        party.wait()
        with refused("no_more_bets"):
            party.bet(ann, "1 on red")
        party.wait()
        assert party.purse(ann) == 1002_00

    def test_a_long_outage_plays_no_phantom_rounds(self):
        party = Party(pace="timed")
        ann = party.join()
        party.present.add(ann)
        party.bet(ann, "1 on red")
        party.wait(86_400)
        assert (party.table.phase, party.table.round) == ("spinning", 1)

    def test_the_host_sets_the_countdowns(self):
        party = Party(pace="timed")
        party.send(c.SetTable(table=party.table.id, countdowns={"betting": 7}))
        party.bet(party.join(), "1 on red")
        assert party.table.deadline == party.now + 7000
        with refused("countdown_range"):
            party.send(c.SetTable(table=party.table.id, countdowns={"betting": 0}))

    def test_a_guest_cannot_spin(self):
        party = Party(pace="timed")
        ann = party.join()
        party.bet(ann, "1 on red")
        with refused("not_on_demand"):
            party.do(ann, c.Spin)


@pytest.mark.parametrize("pace", ["on-demand", "timed"])
def test_a_drawn_number_cannot_be_entered_voided_or_changed(pace):
    party = Party(pace=pace)
    for command in (
        c.Launch(table="t1"),
        c.Close(table="t1"),
        c.Result(table="t1", pocket="1"),
        c.NoSpin(table="t1", reason="object"),
        c.Correct(table="t1", pocket="1"),
    ):
        with refused("not_live"):
            party.send(command)


def test_nobody_can_call_off_a_round_whose_number_may_be_known():
    party = Party(pace="on-demand")
    ann = party.join()
    party.bet(ann, "1 on red")
    party.do(ann, c.Spin)
    for command, code in [
        (c.CloseTable(table="t1"), "table_in_play"),
        (c.SetTable(table="t1", round_maximum="5"), "table_in_play"),
        (c.OpenTable(house="european", pace="live", replaces="t1"), "table_in_play"),
        (c.EndEvening(), "table_in_play"),
        (c.RemoveGuest(guest=ann), "ball_running"),
        (c.Leave(guest=ann, table="t1"), "ball_running"),
    ]:
        with refused(code):
            party.send(command)


class TestLive:
    def test_the_number_is_taken_only_once_and_after_the_close(self):
        party = Party()
        result = c.Result(table="t1", pocket="7")
        with refused("not_closed"):
            party.send(result, DEALER)
        party.send(c.Launch(table="t1"), DEALER)
        party.bet(party.join(), "1 on 7")
        party.land(7)
        with refused("already_settled"):
            party.send(result, DEALER)
        assert party.table.tally == ("7",)

    def test_double_zero_is_its_own_pocket(self):
        party = Party("american")
        ann = party.join()
        party.bet(ann, "1 on 0; 2 on 00; 1 on even")
        party.play("00")
        assert party.purse(ann) == 1068_00

    @pytest.mark.parametrize("reason", get_args(c.NoSpinReason))
    def test_a_no_spin_leaves_the_round_as_it_was(self, reason):
        party = Party("en-prison")
        ann = party.join()
        party.bet(ann, "10 on red")
        party.play(0)
        party.bet(ann, "5 on 7")
        party.send(c.Close(table="t1"), DEALER)
        party.send(c.NoSpin(table="t1", reason=reason), DEALER)
        table = party.table
        assert (table.phase, table.round, table.tally, table.no_spin) == ("betting", 2, ("0",), reason)
        assert (party.stakes(ann), party.stakes(ann, "prison")) == ({"7": 5_00}, {"red": 10_00})


@pytest.mark.parametrize(
    ("house", "numbers", "choice", "purse"),
    [
        ("european", [0], None, 900),
        ("cosmopol", [0], None, 950),
        ("atlantic-city", ["00"], None, 950),
        ("french", [0], "half", 950),
        ("french", [0], None, 950),
        ("french", [0, 1], "prison", 1000),
        ("french", [0, 2], "prison", 900),
        ("french", [0, 0, 1], "prison", 1000),
        ("en-prison", [0, 1], None, 1000),
        ("en-prison", [0, 0], None, 950),
        ("monte-carlo", [0, 0, 1], "prison", 950),
        ("monte-carlo", [0, 0, 0, 1], "prison", 925),
    ],
)
def test_a_hundred_on_red_through_zero(house, numbers, choice, purse):
    party = Party(house)
    ann = party.join()
    party.bet(ann, "100 on red")
    for number in numbers:
        party.play(number, choice)
    assert party.purse(ann) == party.worth(ann) == purse * 100


def test_each_player_chooses_for_each_chance_and_silence_means_half():
    party = Party("french")
    ann, ben = party.join(), party.join("Ben")
    party.bet(ann, "10 on red; 20 on odd")
    party.bet(ben, "30 on red")
    party.land(0)
    party.wait()
    party.do(ann, c.Choose, position="red", choice="prison")
    with refused("nothing_to_choose"):
        party.do(ann, c.Choose, position="red", choice="half")
    party.do(ann, c.Choose, position="odd", choice="half")
    party.wait(19.9)
    assert party.table.phase == "choosing"
    party.wait(0.1)
    assert (party.table.phase, party.purse(ann), party.purse(ben)) == ("betting", 980_00, 985_00)
    assert party.stakes(ann, "prison") == {"red": 10_00}


def test_prison_cannot_be_withdrawn_and_does_not_count_toward_the_maximum():
    party = Party("french")
    ann = party.join()
    party.send(c.TopUp(guest=ann))
    party.bet(ann, "1000 on red")
    party.play(0, "prison")
    with refused("nothing_there"):
        party.do(ann, c.TakeBack, position="red")
    party.bet(ann, "1000 on red")
    party.play(0, "prison")
    assert party.stakes(ann, "prison") == {"red": 2000_00}
    party.do(ann, c.Leave)
    assert party.purse(ann) == 1000_00


def test_a_press_of_spin_can_be_taken_back_while_others_are_awaited():
    party = Party(pace="on-demand")
    ann, ben = party.join(), party.join("Ben")
    for guest in (ann, ben):
        party.bet(guest, "10 on red")
    party.do(ann, c.Spin)
    party.do(ann, c.WithdrawSpin)
    assert (party.table.ready, party.table.deadline) == ({}, None)


def test_the_host_spins_at_once_if_there_is_a_stake():
    party = Party(pace="on-demand")
    with refused("no_stake"):
        party.send(c.Spin(table="t1"))
    party.bet(party.join(), "10 on red")
    party.send(c.Spin(table="t1"))
    assert party.table.phase == "closed"


def test_the_dealer_answers_for_all_who_have_not():
    party = Party()
    guests = [party.join(name) for name in ("Ann", "Ben", "Cy")]
    for guest in guests:
        party.bet(guest, "10 on red")
    party.land(0)
    party.do(guests[0], c.Choose, position="red", choice="half")
    party.send(c.ChooseForAll(table="t1", choice="prison"))
    assert [party.stakes(guest, "prison") for guest in guests] == [{}, {"red": 10_00}, {"red": 10_00}]
