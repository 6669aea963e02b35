"""Who gets a place and a prize: admission, extra chips, teams, and prizes that are passed on."""

import pytest

from croupier.game import commands as c
from croupier.game.decide import decide
from croupier.game.draft import Moment
from croupier.game.handlers.contest import spins_left
from croupier.game.room import Link
from croupier.game.standings import final_places, team_standings, unplaced, winners
from tests.game.party import CASHIER, DEALER, Party, refused
from tests.record.evenings import gala, lines_of, rechained, verdict_on


def ids(places):
    return [place.guest for place in places]


def concluded(party):
    party.send(c.EndEvening())
    assert verdict_on(lines_of(party)).problem is None
    return party.room.game


@pytest.mark.parametrize(("prize", "placed"), [("won", {"g1"}), ("held", {"g1"}), ("raffle", {"g1", "g4", "g5", "g6"})])
def test_a_place_takes_a_settled_stake_except_in_a_raffle_for_those_whom_staff_know(prize, placed):
    party = Party("european")
    ann, ben, _ = (party.join(name) for name in ("Ann", "Ben", "Cy"))
    party.send(c.SeatGuest(name="Di"), DEALER)
    party.send(c.StartGame(prize=prize))
    party.send(c.SeatGuest(name="Ed"), DEALER)
    party.send(c.ListGuests(guests=[c.ListEntry("Flo")]))
    party.bet(ann, "10 on red")
    party.bet(ben, "10 on red")
    party.do(ben, c.Undo)
    party.play(2)
    party.send(c.FinishGame())
    party.send(c.SeatGuest(name="Gil"), DEALER)
    assert set(ids(concluded(party).places)) == placed


def test_a_guest_who_is_left_out_plays_for_no_place_until_admitted():
    party = Party("european")
    ann, ben = party.join(), party.join("Ben")
    with refused("unknown_guest"):
        party.send(c.StartGame(leave_out=["g9"]))
    party.send(c.StartGame(leave_out=[ann, ben]))
    party.send(c.Admit(guest=ben), CASHIER)
    for guest in (ann, ben):
        party.bet(guest, "10 on red")
    party.play(1)
    assert unplaced(party.room, party.room.guests[ann]) == "left_out"
    assert ids(concluded(party).places) == [ben]


def test_admission_waits_for_a_running_ball_and_then_clears_prison_and_colour():
    party = Party("en-prison")
    party.send(c.StartGame())
    ann = party.join()
    party.do(ann, c.BuyChips, count=200)
    party.bet(ann, "100 on red")
    party.send(c.Close(table="t1"))
    with refused("ball_running"):
        party.send(c.Admit(guest=ann))
    party.send(c.Result(table="t1", pocket="0"))
    party.send(c.Admit(guest=ann))
    party.send(c.Correct(table="t1", pocket="1"))
    assert (party.purse(ann), party.worth(ann), party.room.guests[ann].marker) == (1000_00, 1000_00, None)
    assert concluded(party).places == ()


def test_a_game_waits_for_nobody_who_is_broke_away_or_disconnected_and_never_beyond_its_countdown():
    party = Party("european", "on-demand")
    ann, broke, away, _, slow = (party.join(name) for name in ("Ann", "Ben", "Cy", "Di", "Ed"))
    party.send(c.StartGame())
    party.send(c.Adjust(guest=broke, amount="-999.50", reason="Spent"))
    party.do(away, c.Leave)
    party.present |= {ann, broke, away}
    party.bet(ann, "1 on red")
    shared = Moment(party.now, party.vault, party.houses, party.present, one_of_several=True)
    assert decide(party.room, c.Spin(table="t1"), Link(ann, "guest", ann), shared).room.tables["t1"].phase == "betting"
    party.do(ann, c.Spin)
    assert party.table.phase == "closed"
    party.finish()
    party.present.add(slow)
    party.bet(ann, "1 on red")
    party.do(ann, c.Spin)
    party.wait(14.9)
    assert party.table.phase == "betting"
    party.wait(0.1)
    assert party.table.phase == "closed"


def test_minutes_added_to_a_game_of_spins_come_after_its_last_spin():
    party = Party("european")
    party.send(c.StartGame(spins=2))
    party.send(c.ExtendGame(minutes=1))
    party.wait(600)
    party.play(1)
    assert spins_left(party.room, party.table) == 1
    party.play(2)
    assert (party.room.game.over, party.room.deadline) == (False, party.now + 60_000)
    party.send(c.ExtendGame(spins=9))
    party.send(c.FinishGame())
    assert party.room.game.over


@pytest.mark.parametrize(("keep", "purse"), [(True, 1300_00), (False, 1000_00)])
def test_extra_chips_can_be_kept_at_a_start_and_are_never_winnings(keep, purse):
    party = Party("european")
    party.send(c.ListGuests(guests=[c.ListEntry("Ann", extra="250")]))
    party.send(c.GiveExtra(guest="g1", amount="500"), CASHIER)
    party.send(c.GiveExtra(guest="g1", amount="-450"), CASHIER)
    with refused("not_that_much"):
        party.send(c.GiveExtra(guest="g1", amount="-301"), CASHIER)
    party.send(c.TopUp(guest="g1"))
    party.send(c.StartGame(keep_extras=keep))
    assert party.purse("g1") == purse
    party.bet("g1", "10 on red")
    party.play(1)
    party.send(c.FinishGame())
    with refused("game_over"):
        party.send(c.GiveExtra(guest="g1", amount="5"), CASHIER)
    assert concluded(party).places[0].amount == 10_00


def test_teams_rank_by_the_average_of_those_who_played_and_nobody_changes_sides():
    party = Party("european")
    teams = ["Owls", "OWLS", "Owls", "Foxes", "Larks"]
    party.send(c.ListGuests(guests=[c.ListEntry("Guest", team) for team in teams]))
    party.send(c.StartGame())
    for guest, slip in (("g1", "50 on red"), ("g2", "10 on black"), ("g4", "20 on red"), ("g5", "1 on black")):
        party.bet(guest, slip)
    with refused("team_fixed"):
        party.do("g2", c.JoinTeam, card=party.card("Foxes"))
    party.play(1)
    with refused("team_fixed"):
        party.do("g2", c.JoinTeam, card=party.card("Foxes"))
    party.do("g3", c.JoinTeam, card=party.card("Foxes"))
    running = team_standings(party.room)
    assert [(each.place, each.team, each.average) for each in running] == [
        (1, "Owls", 20_00),
        (1, "Foxes", 20_00),
        (3, "Larks", -1_00),
    ]
    with refused("team_exists"):
        party.send(c.RenameTeam(team="Larks", name="owls"))
    assert concluded(party).teams == running


def seven_guests(prize):
    party = Party("european")
    guests = [party.join() for _ in range(7)]
    party.send(c.StartGame(spins=1, prize=prize, prizes=["Trip", "Hamper", "Wine", "Book", "Mug"]))
    for nth, guest in enumerate(guests):
        party.bet(guest, f"{70 - nth} on red")
    party.play(1)
    return party


@pytest.mark.parametrize(("prize", "order"), [("won", [0, 1, 2, 4, 5]), ("raffle", [0, 1, 2, 5, 4])])
def test_not_here_passes_a_revealed_prize_on_once(prize, order):
    party = seven_guests(prize)
    with refused("podium_place"):
        party.send(c.Reveal(place=6))
    party.send(c.Reveal(place=4))
    drawn = ids(party.room.game.places)
    party.send(c.NotHere(guest=drawn[3]))
    for guest in (drawn[3], drawn[0], drawn[6]):
        with refused("no_prize"):
            party.send(c.NotHere(guest=guest))
    party.send(c.SetPrizes(prizes=["For the next game"]))
    game = concluded(party)
    assert (ids(winners(game)), ids(final_places(game))) == ([drawn[nth] for nth in order], drawn)
    assert verdict_on(lines_of(party)).games[0].winners == ids(winners(game))


def test_a_prize_that_nobody_is_there_to_take_goes_to_nobody():
    party = seven_guests("raffle")
    party.send(c.Reveal(place=1))
    while left := winners(party.room.game):
        party.send(c.NotHere(guest=left[0].guest))
    assert lines_of(party)[-1]["to"] is None
    assert len(concluded(party).withdrawals) == 7


def test_the_figures_of_a_whole_gala():
    game = gala().room.game
    assert [(place.guest, place.amount) for place in game.places] == [
        ("g2", 50_00),
        ("g4", 30_00),
        ("g7", 20_00),
        ("g6", -5_00),
        ("g1", -10_00),
    ]
    assert [(each.team, each.average) for each in game.teams] == [("Red foxes", 40_00), ("Owls", -10_00)]
    assert ids(winners(game)) == ["g7", "g6"]


def first(lines, kind):
    return next(line for line in lines if line["type"] == kind)


@pytest.mark.parametrize(
    ("forge", "problem"),
    [
        (lambda lines: first(lines, "raffle_drawn")["places"].pop(0), "not those of the guests who took part"),
        (lambda lines: first(lines, "admitted").update(guest="g1"), "in the game already"),
        (lambda lines: first(lines, "game_started")["guests"].remove("g3"), "does not name a guest"),
        (lambda lines: first(lines, "game_started").update(rules=1), "version 1 of the game's rules"),
        (lambda lines: first(lines, "standings_fixed")["teams"].reverse(), "teams' standings"),
        (lambda lines: lines.remove(first(lines, "standings_fixed")), "before the standings are final"),
        (lambda lines: first(lines, "prize_passed").update(to="g1"), "Prize 2 was not passed"),
    ],
)
def test_a_forged_gala_does_not_verify(forge, problem):
    lines = lines_of(gala())
    forge(lines)
    assert problem in verdict_on(rechained(lines)).problem


def test_a_restore_adds_no_removal_to_the_record_of_an_evening_that_has_ended():
    party = gala()
    party.send(c.EndEvening())
    party.send(c.Restore(removed=("g1",)))
    assert verdict_on(lines_of(party)).problem is None
