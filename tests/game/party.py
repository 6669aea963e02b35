"""Drives a room with no server: a clock that tests move, and numbers that tests choose."""

import hashlib
from contextlib import contextmanager
from functools import cache
from itertools import count

import pytest

from croupier.game import cards
from croupier.game import commands as c
from croupier.game.books import PURSE, RACK
from croupier.game.decide import decide
from croupier.game.draft import Moment
from croupier.game.draw import draw
from croupier.game.evolve import evolve
from croupier.game.room import HOST, Link, Room
from croupier.game.vault import Vault
from croupier.rules.house_file import built_in_names, load_house
from croupier.rules.refusal import Refusal

HOUSES = {name: load_house(name) for name in built_in_names()}
DEALER = Link("dealer", "dealer")
CASHIER = Link("cashier", "cashier")
CARD_KEY = "the key of the host's cards"


@cache
def seed_for(pocket, wheel, salt):
    """A seed from which the real draw gives this pocket."""
    assert pocket in wheel.pockets
    candidates = (hashlib.sha256(f"{salt}:{nth}".encode()).hexdigest() for nth in count())
    return next(seed for seed in candidates if draw(seed, wheel).pocket == pocket)


def seeds(numbers=(), house=None):
    """A source of seeds that draws the given numbers, round by round, and then arbitrary but repeatable ones.

    They are for the wheel of the given house. With none, it has a double zero only if one of the numbers is "00".
    """
    numbers = [str(number) for number in numbers]
    house = house or ("american" if "00" in numbers else "french")
    wheel = (HOUSES[house] if isinstance(house, str) else house).wheel
    script, made = iter(numbers), count()

    def new_seed():
        nth, number = next(made), next(script, None)
        return hashlib.sha256(b"seed %d" % nth).hexdigest() if number is None else seed_for(number, wheel, nth)

    return new_seed


class Party:
    """`house` is a name or a `HouseRules`. Amounts that it reports are in cents."""

    def __init__(self, house="french", pace="live", numbers=(), invite=False):
        house = HOUSES[house] if isinstance(house, str) else house
        self.houses = HOUSES | {house.name: house}
        self.room, self.entries, self.now, self.present = Room("room"), [], 1_000_000, set()
        invites = count()
        self.vault = Vault({}, seeds(numbers, house), lambda: f"invite-{next(invites)}")
        self.send(c.OpenRoom(house=house.name, pace=pace, invite=invite))

    @property
    def table(self):
        return next(iter(self.room.tables.values()))

    def send(self, command, by=HOST):
        """`by` is a link or a guest's id."""
        sender = Link(by, "guest", by) if isinstance(by, str) else by
        moment = Moment(self.now, self.vault, self.houses, self.present, card_key=CARD_KEY)
        entries = decide(self.room, command, sender, moment).entries
        for entry in entries:
            self.room = evolve(self.room, entry)
        self.entries += entries
        return [entry.event for entry in entries]

    def do(self, guest, kind, **fields):
        """A guest's command at the first table, in its current round."""
        if issubclass(kind, c.AtTable):
            fields.setdefault("table", self.table.id)
        if issubclass(kind, c.Staking):
            fields.setdefault("round", self.room.tables.get(fields["table"], self.table).round)
        return self.send(kind(**fields), guest)

    def join(self, name="Ann"):
        return self.send(c.Join(name=name))[0].guest

    def card(self, holder):
        """The code on the card of a listed guest or a team."""
        return cards.code_of(CARD_KEY, self.room.settings.teams.get(holder) or self.room.guests[holder].card)

    def bet(self, guest, slip, **fields):
        return self.do(guest, c.PlaceBet, slip=slip, **fields)

    def wait(self, seconds=None):
        """Let time pass: by default, until the next deadline."""
        self.now = self.room.deadline if seconds is None else self.now + round(seconds * 1000)
        return self.send(c.Tick())

    def land(self, pocket, table=None):
        """At a live table, close the round and enter its number."""
        self.send(c.Close(table=table or self.table.id), DEALER)
        return self.send(c.Result(table=table or self.table.id, pocket=str(pocket)), DEALER)

    def play(self, pocket, choice=None):
        self.land(pocket)
        self.finish(choice)

    def finish(self, choice=None):
        """Make every choice the same way (or let time run out), and wait for betting to open."""
        for guest in self.room.staking(self.table.id, "choice") if choice else ():
            for position in {account.position for account in guest.stacks(self.table.id, "choice")}:
                self.do(guest.id, c.Choose, position=position, choice=choice)
        while self.table.phase != "betting":
            self.wait()

    def purse(self, guest):
        return self.room.guests[guest].balance(PURSE)

    def rack(self, guest):
        return self.room.guests[guest].balance(RACK)

    def worth(self, guest):
        return self.room.guests[guest].worth

    def stakes(self, guest, zone="layout"):
        totals = {}
        for account, amount in self.room.guests[guest].stacks(self.table.id, zone).items():
            totals[account.position] = totals.get(account.position, 0) + amount
        return totals


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as raised:
        yield raised
    assert raised.value.code == code, raised.value
