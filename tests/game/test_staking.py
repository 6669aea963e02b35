import pytest

from croupier.game import commands as c
from tests.game.party import DEALER, Party, refused


@pytest.fixture
def party():
    return Party("french")


@pytest.fixture
def ann(party):
    return party.join()


def test_a_bet_moves_money_from_the_purse_to_the_layout(party, ann):
    party.bet(ann, "10 on red; 18 on voisins")
    assert party.purse(ann) == 972_00
    assert party.stakes(ann) == {"red": 10_00, "0/2/3": 4_00, "25/26/28/29": 4_00} | dict.fromkeys(
        ["4/7", "12/15", "18/21", "19/22", "32/35"], 2_00
    )


@pytest.mark.parametrize("pocket", ["0", "17", "36"])
def test_a_win_is_paid_with_its_stake(party, ann, pocket):
    party.bet(ann, f"20 on {pocket}")
    party.play(pocket)
    assert party.purse(ann) == 1700_00


def test_a_slip_is_placed_whole_or_not_at_all(party, ann):
    with refused("purse_short"):
        party.bet(ann, "600 on red; 401 on black")
    assert (party.purse(ann), party.stakes(ann)) == (1000_00, {})


def test_small_bets_cannot_add_up_past_the_maximum(party, ann):
    party.bet(ann, "60 on 17")
    party.bet(ann, "39 on 17; 2 on 20")
    for kind, fields in [
        (c.PlaceBet, {"slip": "2 on 17"}),
        (c.PlaceBet, {"slip": "2 each on neighbours 17"}),
        (c.Double, {}),
        (c.Move, {"position": "20", "to": "17"}),
    ]:
        with refused("above_maximum"):
            party.do(ann, kind, **fields)
    party.bet(ann, "1 on 17")
    assert party.stakes(ann) == {"17": 100_00, "20": 2_00}


def test_two_players_share_a_position_each_up_to_the_maximum(party, ann):
    ben = party.join("Ben")
    party.bet(ann, "100 on 17")
    party.bet(ben, "100 on 17")
    party.play(17)
    assert party.purse(ann) == party.purse(ben) == 4500_00


def test_taking_back_part_or_all(party, ann):
    party.bet(ann, "10 on 17/20")
    party.do(ann, c.TakeBack, position="split 20-17", amount="4")
    assert party.stakes(ann) == {"17/20": 6_00}
    with refused("not_that_much"):
        party.do(ann, c.TakeBack, position="17/20", amount="7")
    party.do(ann, c.TakeBack, position="17/20")
    assert party.purse(ann) == 1000_00
    with refused("nothing_there"):
        party.do(ann, c.TakeBack, position="17/20")


def test_a_stake_cannot_be_whittled_below_the_minimum(party, ann):
    party.send(c.SetTable(table=party.table.id, limits={"even-chance": {"minimum": "5"}}))
    party.bet(ann, "6 on red")
    with refused("below_minimum"):
        party.do(ann, c.TakeBack, position="red", amount="2")


def test_undo_reverses_each_change_in_turn(party, ann):
    seen = []
    for kind, fields in [
        (c.PlaceBet, {"slip": "5 on red; 5 on orphelins"}),
        (c.Double, {}),
        (c.Move, {"position": "red", "to": "black"}),
        (c.TakeBack, {"position": "1"}),
        (c.Clear, {}),
    ]:
        seen.append((party.purse(ann), party.stakes(ann)))
        party.do(ann, kind, **fields)
    while seen:
        party.do(ann, c.Undo)
        assert (party.purse(ann), party.stakes(ann)) == seen.pop()
    with refused("nothing_to_undo"):
        party.do(ann, c.Undo)


def test_undo_does_not_reach_into_the_last_round(party, ann):
    party.bet(ann, "5 on red")
    party.play(2)
    with refused("nothing_to_undo"):
        party.do(ann, c.Undo)


def test_rebet_repeats_the_last_round_that_was_played_or_says_why_not(party, ann):
    with refused("nothing_to_rebet"):
        party.do(ann, c.Rebet)
    party.bet(ann, "400 on red; 1 on 5")
    party.play(2)
    party.play(4)
    party.do(ann, c.Rebet)
    assert party.stakes(ann) == {"red": 400_00, "5": 1_00}
    party.play(2)
    with refused("purse_short"):
        party.do(ann, c.Rebet)


def test_a_stake_is_settled_once(party, ann):
    party.bet(ann, "10 on red")
    party.play(1)
    party.play(1)
    assert party.purse(ann) == 1010_00


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (c.PlaceBet, {"slip": "1 on 5"}),
        (c.TakeBack, {"position": "red"}),
        (c.Move, {"position": "red", "to": "black"}),
        *((kind, {}) for kind in (c.Undo, c.Clear, c.Double, c.Rebet)),
    ],
)
def test_nothing_moves_after_the_close_or_slips_into_the_next_round(party, ann, kind, fields):
    party.bet(ann, "10 on red")
    party.send(c.Close(table=party.table.id), DEALER)
    with refused("no_more_bets"):
        party.do(ann, kind, **fields)
    party.send(c.Result(table=party.table.id, pocket="2"), DEALER)
    with refused("no_more_bets"):
        party.do(ann, kind, **fields)
    party.wait()
    with refused("wrong_round"):
        party.do(ann, kind, round=1, **fields)


def test_the_dealer_repeats_an_oral_bet_and_is_named_as_placing_it(party):
    guest = party.send(c.SeatGuest(name="Cy"), DEALER)[0].guest
    (staked,) = party.send(c.PlaceBet(guest=guest, table=party.table.id, round=1, slip="5 on Rouge"), DEALER)
    notice = party.room.notices[-1]
    assert staked.by == "dealer"
    assert (notice.kind, notice.guest, notice.slip) == ("oral_bet", guest, "5 on red")


def test_new_limits_hand_the_stakes_back(party, ann):
    party.bet(ann, "100 on 17")
    party.send(c.SetTable(table=party.table.id, limits={"straight": {"maximum": "50"}}, round_maximum="60"))
    assert party.purse(ann) == 1000_00
    with refused("above_maximum"):
        party.bet(ann, "51 on 17")
    with refused("above_round_maximum"):
        party.bet(ann, "50 on 17; 11 on red")
    party.send(c.SetTable(table=party.table.id, round_maximum="0"))
    party.bet(ann, "50 on 17; 11 on red")
    assert party.purse(ann) == 939_00
