from collections import Counter

import pytest

from croupier.game import commands as c
from croupier.game.decide import decide
from croupier.game.draft import Moment
from croupier.game.draw import digest, raffle
from croupier.game.handlers.contest import spins_left
from croupier.game.room import HOST
from tests.game.party import DEALER, Party, refused
from tests.record.evenings import lines_of, rechained, verdict_on


def gathered(house="european", pace="live", **options):
    party = Party(house, pace, **options)
    return party, *(party.join(name) for name in ("Ann", "Ben", "Cy"))


def places(party):
    return [(place.guest, place.amount) for place in party.room.game.places]


def test_a_start_clears_stakes_prison_and_colour_and_gives_every_purse_afresh():
    party, ann, ben, cy = gathered("en-prison")
    party.bet(ann, "100 on red")
    party.bet(ben, "10 on 0")
    party.play(0)
    party.bet(cy, "50 on 17")
    party.send(c.TopUp(guest=cy))
    party.send(c.StartGame())
    for guest in party.room.guests.values():
        assert (party.purse(guest.id), guest.worth, guest.given, guest.top_ups) == (1000_00, 1000_00, 1000_00, 0)
    with refused("nothing_to_correct"):
        party.send(c.Correct(table="t1", pocket="1"))
    assert verdict_on(lines_of(party)).problem is None


@pytest.mark.parametrize("pace", ["live", "timed"])
@pytest.mark.parametrize("steps", range(4))
def test_a_game_starts_in_any_phase_with_a_whole_round_ahead(pace, steps):
    party, ann, *_ = gathered("monte-carlo", pace, numbers=[0])
    party.bet(ann, "10 on red")
    for command in [c.Launch(table="t1"), c.Close(table="t1"), c.Result(table="t1", pocket="0")][:steps]:
        party.send(command) if pace == "live" else party.wait()
    party.send(c.StartGame(spins=2))
    assert (party.table.phase, party.purse(ann), spins_left(party.room, party.table)) == ("betting", 1000_00, 2)
    assert party.table.deadline == (party.now + 25_000 if pace == "timed" else None)
    assert verdict_on(lines_of(party)).problem is None


def test_a_game_of_spins_waits_for_every_table_and_then_refuses_bets_until_the_next():
    party, ann, ben, _ = gathered()
    party.send(c.OpenTable(house="european", pace="live"))
    party.send(c.StartGame(spins=1))
    party.bet(ann, "10 on red")
    party.play(1)
    with refused("game_over"):
        party.bet(ann, "10 on red")
    assert not party.room.game.over
    party.bet(ben, "10 on red", table="t2")
    party.land(2, "t2")
    party.wait()
    assert party.room.game.over
    for command in (c.Close(table="t1"), c.Launch(table="t2"), c.TopUp(guest=ann), c.ExtendGame(spins=1)):
        with refused("game_over"):
            party.send(command)
    party.send(c.StartGame())
    party.bet(ann, "10 on red")
    assert (party.room.game.number, party.purse(ann), party.purse(ben)) == (2, 990_00, 1000_00)


@pytest.mark.parametrize("pace", ["on-demand", "timed", "live"])
def test_when_time_is_up_the_round_that_has_begun_is_played_and_no_other(pace):
    party, ann, *_ = gathered(pace=pace, numbers=[17])
    party.send(c.StartGame(minutes=0.1))
    party.bet(ann, "10 on 17")
    party.wait(6)
    assert not party.room.game.over
    if pace == "live":
        party.land(17)
    while party.room.deadline:
        party.wait()
    assert (party.room.game.over, party.purse(ann), party.table.tally) == (True, 1350_00, ("17",))


def test_a_game_with_no_round_begun_ends_on_the_minute():
    party, *_ = gathered()
    party.send(c.StartGame(minutes=5))
    party.wait(299.999)
    assert not party.room.game.over
    party.wait(0.001)
    assert party.room.game.over


def test_a_timed_table_counts_down_its_last_three_spins_on_the_clock():
    party, ann, *_ = gathered(pace="timed")
    party.present.add(ann)
    party.send(c.StartGame(minutes=3))
    called = {}
    while not party.room.game.over:
        if party.table.phase == "betting":
            called[party.table.round] = spins_left(party.room, party.table)
        party.wait()
    assert called == {1: None, 2: None, 3: 3, 4: 2, 5: 1}


def test_a_pause_stops_the_clock_and_the_table_and_keeps_the_stakes():
    party, ann, *_ = gathered(pace="timed")
    party.send(c.StartGame(minutes=10))
    party.bet(ann, "10 on red")
    party.wait(20)
    party.send(c.PauseGame())
    assert party.room.deadline is None
    party.wait(3600)
    with refused("game_paused"):
        party.bet(ann, "10 on red")
    party.send(c.ExtendGame(minutes=5))
    party.send(c.ResumeGame())
    assert party.room.game.schedule.ends_at - party.now == 880_000
    assert (party.stakes(ann), party.table.deadline - party.now) == ({"red": 10_00}, 25_000)


def test_the_dealers_call_gives_three_spins_and_never_lengthens_a_game():
    party, *_ = gathered()
    party.send(c.StartGame(minutes=1))
    party.land(5)
    party.send(c.LastSpins(), DEALER)
    party.wait(600)
    party.play(6)
    party.send(c.LastSpins(), DEALER)
    assert spins_left(party.room, party.table) == 2
    party.send(c.ExtendGame(spins=4))
    party.send(c.OpenTable(house="french", pace="live", replaces="t1"))
    party.send(c.OpenTable(house="french", pace="live"))
    assert [spins_left(party.room, table) for table in party.room.tables.values()] == [6, 6]


def test_time_that_ran_out_while_the_server_was_down_leaves_the_host_a_minute():
    party, *_ = gathered()
    party.send(c.StartGame(minutes=1))
    back = party.now + 600_000
    room = decide(party.room, c.Tick(), HOST, Moment(back, party.vault, party.houses, awake_since=back)).room
    assert (room.game.over, room.game.schedule.ends_at) == (False, back + 60_000)


@pytest.mark.parametrize(
    "length", [{"spins": 0}, {"minutes": -1}, {"minutes": float("nan")}, {"spins": 1, "minutes": 1}]
)
def test_an_impossible_length_starts_nothing(length):
    party, *_ = gathered()
    with refused("game_length"):
        party.send(c.StartGame(**length))


def played(prize):
    """Ann wins 100, Ben loses 200 and is topped up, and Cy sits it out."""
    party, ann, ben, _ = gathered()
    party.send(c.StartGame(spins=1, prize=prize, chips_per_ticket="500"))
    party.bet(ann, "100 on red")
    party.bet(ben, "200 on black")
    party.send(c.TopUp(guest=ben))
    party.play(1)
    return party


@pytest.mark.parametrize(
    ("prize", "expected"),
    [
        ("won", [("g1", 100_00), ("g2", -200_00)]),
        ("held", [("g2", 1800_00), ("g1", 1100_00)]),
    ],
)
def test_the_prize_rule_orders_the_places(prize, expected):
    party = played(prize)
    party.send(c.Reveal(place=3))
    assert places(party) == expected


def test_a_raffle_gives_a_ticket_each_and_one_for_every_so_many_chips_and_keeps_its_seed_until_it_is_drawn():
    party = played("raffle")
    seed = party.vault.open(party.room.game.commitment)
    assert seed not in str(party.entries)
    party.send(c.Reveal(place=3))
    assert {place.guest: place.tickets for place in party.room.game.places} == {"g1": 3, "g2": 4}
    assert seed not in str(lines_of(party))
    party.send(c.Reveal(place=1))
    assert (party.room.game.seed, verdict_on(lines_of(party)).raffles) == (seed, 1)


def test_the_raffle_draws_in_proportion_to_tickets():
    draws = [raffle(digest(str(nth)), [1, 3, 6]) for nth in range(3000)]
    assert all(sorted(order) == [0, 1, 2] for order in draws)
    firsts = Counter(order[0] for order in draws)
    assert [firsts[holder] / 3000 for holder in range(3)] == pytest.approx([0.1, 0.3, 0.6], abs=0.03)


def test_the_last_number_can_be_corrected_until_the_podium_begins():
    party = played("won")
    party.send(c.Correct(table="t1", pocket="2"))
    with refused("game_not_over"):
        party.send(c.Reveal(place=3))
    party.wait()
    party.send(c.Reveal(place=2))
    party.send(c.Reveal(place=3))
    assert (places(party)[0], party.room.game.shown) == (("g2", 200_00), 2)
    for command in (c.Correct(table="t1", pocket="1"), c.Adjust(guest="g1", amount="5", reason="Late")):
        with refused("standings_final"):
            party.send(command)


def test_a_latecomer_has_a_place_only_if_their_chips_are_counted():
    party = played("held")
    party.join("Di")
    with refused("not_an_amount"):
        party.send(c.CountChips(name="Ed", amount="lots"), DEALER)
    party.send(c.CountChips(name="Ed", amount="5000"), DEALER)
    party.send(c.Reveal(place=1))
    assert [guest for guest, _ in places(party)] == ["g5", "g2", "g1"]


def test_a_restore_reseals_the_raffle_and_the_end_of_the_evening_draws_it():
    party = played("raffle")
    first = party.room.game.commitment
    party.send(c.Restore())
    party.send(c.EndEvening())
    assert first != party.room.game.commitment == digest(party.room.game.seed)
    assert (party.room.game.shown, verdict_on(lines_of(party)).problem) == (1, None)


@pytest.mark.parametrize(
    ("forge", "problem"),
    [
        (lambda line: line["places"].reverse(), "Place 1"),
        (lambda line: line["places"][1].update(amount="1.00"), "Place 2"),
        (lambda line: line["places"].append(line["places"][0]), "twice"),
        (lambda line: line.update(seed="another"), "committed"),
    ],
)
def test_forged_standings_do_not_verify(forge, problem):
    party = played("won")
    party.send(c.Reveal(place=1))
    lines = lines_of(party)
    forge(lines[-1])
    assert problem in verdict_on(rechained(lines)).problem


def test_a_board_takes_a_number_with_no_closing_and_never_a_bet():
    party = Party()
    party.send(c.OpenTable(house="european", pace="live", board=True, replaces="t1"))
    ann = party.join()
    party.send(c.Result(table="t2", pocket="8"), DEALER)
    with refused("already_settled"):
        party.send(c.Result(table="t2", pocket="8"), DEALER)
    party.wait()
    for act in (lambda: party.bet(ann, "1 on red"), lambda: party.do(ann, c.Sit)):
        with refused("board_only"):
            act()
    assert (party.table.tally, party.room.guests[ann].table) == (("8",), None)
    with refused("not_live"):
        party.send(c.OpenTable(house="european", pace="timed", board=True))


def test_a_board_has_a_last_ball_when_time_runs_out_but_the_host_need_not_wait_for_it():
    party = Party()
    party.send(c.OpenTable(house="european", pace="live", board=True, replaces="t1"))
    party.send(c.StartGame(minutes=1))
    party.wait()
    assert spins_left(party.room, party.table) == 1
    party.send(c.FinishGame())
    assert party.room.game.over
