from croupier.game import commands as c
from tests.game.party import CASHIER, Party, refused


def test_a_request_for_chips_keeps_its_place_and_is_answered_once():
    party = Party()
    ann, asked = party.join(), party.now
    for _ in range(2):
        party.send(c.AskForChips(), ann)
        party.wait(1)
    assert party.room.guests[ann].asked_at == asked
    party.send(c.GrantChips(guest=ann, amount="250"), CASHIER)
    for again in (c.GrantChips, c.DeclineChips):
        with refused("not_asking"):
            party.send(again(guest=ann), CASHIER)
    party.send(c.TopUpAll(amount="5"))
    guest = party.room.guests[ann]
    assert (guest.top_ups, guest.topped_up, guest.worth, guest.given) == (2, 255_00, 1255_00, 1255_00)


def test_reactions_are_for_small_tables_and_not_too_often():
    party = Party()
    ann, bravo = party.join(), c.React(reaction="bravo")
    with refused("no_company"):
        party.send(bravo, ann)
    party.join("Ben")
    party.send(bravo, ann)
    party.wait(4.9)
    with refused("too_many_reactions"):
        party.send(bravo, ann)
    party.wait(0.1)
    party.send(bravo, ann)
    for _ in range(7):
        party.join()
    with refused("no_company"):
        party.send(bravo, "g2")


def test_a_call_bet_rests_on_the_racetrack_for_as_long_as_its_stakes_are_whole():
    party = Party("european")
    ann = party.join()

    def resting():
        return {call.name: call.chip for call in party.room.guests[ann].calls}

    party.bet(ann, "5 each on tiers; 1 each on neighbours 0; 1 each on final 7; 3 on 5/8")
    party.do(ann, c.Double)
    assert resting() == {"tiers": 10_00, "neighbours 0": 2_00}
    party.do(ann, c.Undo)
    party.do(ann, c.TakeBack, position="0")
    assert resting() == {"tiers": 5_00}
    party.play(1)
    assert resting() == {}
    party.do(ann, c.Rebet)
    assert resting() == {"tiers": 5_00}


def test_a_call_bet_is_taken_back_whole_and_apart_from_the_chips_that_share_its_positions():
    party = Party("european")
    ann = party.join()

    def standing():
        guest = party.room.guests[ann]
        stakes = {account.position: stake for account, stake in guest.balances if account.zone == "layout"}
        return stakes, [call.name for call in guest.calls]

    party.bet(ann, "1 each on neighbours 17 by 1; 10 on 17; 5 on 25; 5 on 34")
    party.do(ann, c.Move, position="17", to="1", amount="4")
    assert standing() == ({"25": 6_00, "17": 7_00, "34": 6_00, "1": 4_00}, ["neighbours 17 by 1"])
    party.do(ann, c.TakeBack, position="neighbours 17 by 1")
    assert standing() == ({"25": 5_00, "17": 6_00, "34": 5_00, "1": 4_00}, [])
    with refused("not_one_position"):
        party.do(ann, c.TakeBack, position="tiers")
