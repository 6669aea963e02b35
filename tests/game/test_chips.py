from dataclasses import replace

import pytest

from croupier.game import commands as c
from tests.game.party import HOUSES, Party, refused


def buying(house="european", count=20, value="5"):
    party = Party(house)
    ann = party.join()
    party.do(ann, c.BuyChips, count=count, value=value)
    return party, ann


def test_colour_is_bet_first_and_paid_in_colour():
    party, ann = buying()
    party.bet(ann, "10 on 17")
    party.bet(ann, "3 on black", chips="value")
    party.play(17)
    assert (party.rack(ann), party.purse(ann)) == (450_00, 903_00)


def test_colour_stakes_are_whole_chips():
    party, ann = buying()
    with refused("not_whole_chips"):
        party.bet(ann, "7 on red")
    with refused("rack_short"):
        party.bet(ann, "105 on red")


def test_half_a_chip_is_paid_in_value():
    party, ann = buying("cosmopol")
    party.bet(ann, "15 on red")
    party.play(0)
    assert (party.rack(ann), party.purse(ann)) == (90_00, 902_50)


def test_what_the_set_cannot_pay_is_paid_in_value():
    party, ann = buying(count=100, value="1")
    party.bet(ann, "10 on 17")
    party.play(17)
    assert (party.rack(ann), party.purse(ann)) == (300_00, 1050_00)
    with refused("set_short"):
        party.do(ann, c.BuyChips, count=1)


def test_one_colour_a_player_and_one_player_a_colour():
    party = Party(replace(HOUSES["european"], colour_sets=5))
    guests = [party.join(f"Guest {nth}") for nth in range(6)]
    for guest in guests[:4]:
        party.do(guest, c.BuyChips, count=1)
    with refused("colour_taken"):
        party.do(guests[4], c.BuyChips, count=1, colour="blue")
    party.do(guests[4], c.BuyChips, count=1)
    assert len({party.room.guests[guest].marker.colour for guest in guests[:5]}) == 5
    with refused("one_colour"):
        party.do(guests[0], c.BuyChips, count=1, value="2")
    with refused("colours_gone"):
        party.do(guests[5], c.BuyChips, count=1)
    party.bet(guests[5], "1 on red")
    party.do(guests[0], c.CashIn)
    party.do(guests[5], c.BuyChips, count=1, colour="blue")
    assert party.rack(guests[5]) == 1_00


@pytest.mark.parametrize("value", ["0.50", "101", "1.50"])
def test_the_value_is_within_the_straight_up_limits(value):
    with refused("chip_value"):
        buying(count=1, value=value)


def test_a_value_chip_house_sells_no_colour():
    with refused("value_chips_only"):
        buying("french")


def test_colour_is_good_at_one_table_and_is_cashed_in_on_moving():
    party, ann = buying()
    party.bet(ann, "10 on red")
    party.send(c.OpenTable(house="european", pace="live"))
    with refused("no_colour"):
        party.bet(ann, "5 on red", table="t2", chips="colour")
    party.do(ann, c.Sit, table="t2")
    guest = party.room.guests[ann]
    assert (party.purse(ann), guest.marker, guest.table) == (1000_00, None, "t2")


def test_cashing_in_leaves_prison_where_it_is():
    party, ann = buying("en-prison")
    party.bet(ann, "10 on red")
    party.play(0)
    party.do(ann, c.CashIn)
    assert (party.purse(ann), party.stakes(ann, "prison")) == (990_00, {"red": 10_00})
    party.play(1)
    assert party.purse(ann) == 1000_00


@pytest.mark.parametrize(("house", "proof", "purse"), [("european", False, 920), ("cosmopol", True, 1000)])
def test_chips_carried_off_free_the_colour_and_are_redeemed_at_the_minimum_or_on_proof(house, proof, purse):
    party, ann = buying(house)
    party.do(ann, c.Leave, carry=True)
    party.do(party.join("Ben"), c.BuyChips, count=1, colour="blue")
    assert party.purse(ann) == 900_00
    party.send(c.Redeem(guest=ann, proof=proof))
    assert party.purse(ann) == purse * 100
    with refused("nothing_to_redeem"):
        party.do(ann, c.Redeem)


def test_proof_counts_only_where_the_house_takes_it():
    party, ann = buying("european")
    party.do(ann, c.Leave, carry=True)
    with refused("no_proof_here"):
        party.send(c.Redeem(guest=ann, proof=True))
