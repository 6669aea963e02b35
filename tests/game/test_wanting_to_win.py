"""Players who want to win, and use every command that a guest has to do it.

They take more seats, stay idle, hurry the wheel, change teams and stake the winnings of a wrong number. A referee who
knows only the bets and the true numbers works out what each seat deserves, and the final standings must be just that.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game import commands as c
from croupier.game import events as e
from croupier.rules.refusal import Refusal
from tests.examples import examples
from tests.game.party import CASHIER, DEALER, Party
from tests.record import outsider
from tests.record.evenings import lines_of, record_of, verdict_on

RED = {str(number) for number in outsider.RED}


class Evening:
    """Tables t1 and t2 share a live wheel, t3 has a live wheel of its own, and t4 spins on demand."""

    def __init__(self, random):
        self.random, self.party, self.seen = random, Party("european"), Counter()
        for more in ({"pace": "live", "wheel_of": "t1"}, {"pace": "live"}, {"pace": "on-demand"}):
            self.party.send(c.OpenTable(house="european", **more))
        self.party.send(c.ListGuests(guests=[c.ListEntry("Ann", "Owls", "300"), c.ListEntry("Ben", "Foxes")]))
        self.party.join("Cy")
        self.party.present |= {"g1", "g2", "g3"}
        self.prize = random.choice(["won", "held", "raffle"])
        self.party.send(c.StartGame(prize=self.prize))
        # The referee's notes: who is in the game with what, and the bets and the number of each table's rounds.
        self.opening = {"g1": 1300_00, "g2": 1000_00, "g3": 1000_00}
        self.bets, self.numbers = {}, {}

    def send(self, command, by):
        with suppress(Refusal):
            before = self.party.room
            for event in self.party.send(command, by):
                self.note(event, before)

    def note(self, event, before):
        self.seen[type(event)] += 1
        match event:
            case e.Settled():
                self.numbers[event.table, event.round] = event.pocket
                if not event.revision:
                    self.bets[event.table, event.round] = [
                        (each.guest, each.position, each.stake) for each in event.lines
                    ]
            case e.Admitted():
                self.opening[event.guest] = 1000_00
                self.bets = {key: [bet for bet in bets if bet[0] != event.guest] for key, bets in self.bets.items()}
            case e.TeamSet() if event.guest in self.opening:
                assert event.guest not in self.results(), "a guest changed sides after playing"
            case e.Closed(table="t4") if (
                before.tables["t4"].deadline is None or before.tables["t4"].deadline > self.party.now
            ):
                for guest in self.party.present:
                    could_bet = before.guests[guest].table == "t4" and self.party.purse(guest) >= 1_00
                    assert not could_bet or before.guests[guest].stacks("t4"), "the wheel was hurried"

    def results(self):
        """What each guest in the game has won, had every number been entered rightly and every debt been paid."""
        won = Counter()
        for key, bets in self.bets.items():
            number = self.numbers[key]
            for guest, position, stake in bets:
                pays = {"17": 36 * (number == "17"), "red": 2 * (number in RED)}[position]
                won[guest] += stake * (pays - 1)
        return {guest: amount for guest, amount in won.items() if guest in self.opening}

    def stake(self, guest, table, slip):
        self.send(c.PlaceBet(table=table, round=self.party.room.tables[table].round, slip=slip), guest)

    def spin(self, table, pocket):
        self.send(c.Close(table=table), DEALER)
        self.send(c.Result(table=table, pocket=pocket), DEALER)
        self.wait()

    def wait(self):
        self.party.now += 9000
        self.send(c.Tick(), DEALER)

    def bet(self, guest):
        self.stake(guest, self.random.choice(["t1", "t2", "t3"]), self.random.choice(["20 on red", "5 on 17"]))
        if self.random.random() < 0.6:
            self.spin(self.random.choice(["t2", "t3"]), self.random.choice(["17", "1", "2", "0"]))

    def rejoin(self, guest):
        self.send(c.Join(name=guest, card=self.random.choice([None, self.party.card("Owls")])), DEALER)

    def beg(self, guest):
        self.send(c.Admit(guest=guest), self.random.choice([guest, DEALER, CASHIER]))

    def idle(self, guest):
        self.stake(guest, "t3", "1 on red")
        self.send(c.Clear(table="t3", round=self.party.room.tables["t3"].round), guest)

    def hurry(self, guest):
        self.send(c.Sit(table="t4"), self.random.choice(sorted(self.party.present)))
        self.stake(guest, "t4", "1 on red")
        self.send(c.Spin(table="t4", quick=True), guest)
        self.wait()

    def defect(self, guest):
        self.send(c.JoinTeam(card=self.party.card(self.random.choice(["Owls", "Foxes"]))), guest)

    def exploit(self, guest):
        self.stake(guest, self.random.choice(["t1", "t2"]), "50 on 17")
        self.spin("t1", "17")
        self.stake(guest, "t3", f"{min(self.party.purse(guest) // 100, 1800)} on red")
        self.spin("t3", self.random.choice(["1", "2"]))
        self.beg(guest)
        self.send(c.Correct(table="t1", pocket="4"), DEALER)
        self.wait()

    def play(self):
        tricks = [self.bet, self.bet, self.rejoin, self.beg, self.idle, self.hurry, self.defect, self.exploit]
        for _ in range(30):
            self.random.choice(tricks)(self.random.choice(list(self.party.room.guests)))
        for _ in range(4):
            self.wait()
        self.party.send(c.FinishGame())
        while not self.party.room.game.over:
            self.spin("t1", "2")
            self.spin("t3", "2")
        self.party.send(c.Reveal(place=1))
        return self


@examples(60)
@given(st.integers(0, 2**32))
def test_no_trick_changes_who_has_a_place_or_what_they_are_ranked_by(seed):
    evening = Evening(Random(seed)).play()
    deserved = evening.results()
    if evening.prize == "raffle":
        deserved = {"g1": 0, "g2": 0} | deserved
    if evening.prize != "won":
        deserved = {guest: evening.opening[guest] + amount for guest, amount in deserved.items()}
    places = evening.party.room.game.places
    assert {place.guest: place.amount for place in places} == deserved
    if evening.prize == "raffle":
        assert all(place.tickets == 1 + max(place.amount, 0) // 100_00 for place in places)
    assert verdict_on(lines_of(evening.party)).problem is None
    outsider.verify(record_of(evening.party))


@pytest.mark.exhaustive
def test_those_players_do_pull_off_their_tricks():
    seen = sum((Evening(Random(seed)).play().seen for seed in range(10)), Counter())
    assert all(seen[kind] for kind in (e.GuestJoined, e.Admitted, e.Forgiven, e.TeamSet, e.Readied, e.Corrected))
