"""Records to test on: random evenings played through `game`, and the means to forge them."""

import io
import json
import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from croupier.game import commands as c
from croupier.game.room import HOST
from croupier.record.chain import START, chained
from croupier.record.verifying import verify_record
from croupier.record.writing import write_record
from croupier.rules.house import Limit
from croupier.rules.house_file import load_house
from croupier.rules.refusal import Refusal
from tests.game.party import CASHIER, DEALER, HOUSES, Party

NAMES = ("Ann", "Zoë", "李雷", 'Bo "[{" \\', "Ann")
CHANCES = ("red", "black", "odd")
BETS = (*CHANCES, *CHANCES, "17", "0", "17/20", "7/8/9", "25/26/28/29", "top line", "line 1-6", "dozen 2", "column 3")


def _in_cents(second_zero):
    """Stakes of an odd number of cents, in both kinds of chip, are where halving can go wrong."""
    french = HOUSES["french"]
    limits = {kind: Limit(1, limit.maximum) for kind, limit in french.limits.items()}
    return replace(french, name=second_zero, second_zero=second_zero, chips="colour", smallest_chip=1, limits=limits)


ALL_HOUSES = HOUSES | {rule: _in_cents(rule) for rule in ("hold", "split", "halve", "lose")}
ALL_HOUSES["version-2"] = load_house(Path(__file__).parents[1] / "rules" / "version-2.toml")


@cache
def evening(seed, steps=260):
    chance = random.Random(seed)
    house = list(ALL_HOUSES.values())[seed % len(ALL_HOUSES)]
    numbers = [number for _ in range(steps) if (number := _number(chance)) in house.wheel.pockets]
    party = Party(house, ("live", "on-demand", "live", "timed")[(seed + seed // len(ALL_HOUSES)) % 4], numbers, True)
    party.houses |= ALL_HOUSES
    for name in NAMES[: chance.randint(2, 5)]:
        party.send(c.Join(name=name, invite="invite-0"))
    for _ in range(steps):
        with suppress(Refusal):
            _step(party, chance)
    if seed % 2:
        with suppress(Refusal):
            party.send(c.EndEvening())
    return party


def _number(chance):
    return chance.choice(("0", "0", "17", "1", str(chance.randint(0, 36))))


def _step(party, chance):
    table = chance.choice(list(party.room.tables.values()))
    guest = party.room.guests[chance.choice(list(party.room.guests))]
    own = {"table": table.id, "guest": guest.id}
    staking = own | {"round": table.round}
    stake = f"{chance.choice((1, 3, 7, 25)) * table.house.smallest_chip / 100:.2f}"
    on, to = chance.choice(BETS), chance.choice(BETS)
    weighted = [
        (c.PlaceBet(**staking, slip=f"{stake} on {on}; {stake} on {to}", chips=chance.choice((None, "value"))), 22),
        (c.PlaceBet(**staking, slip=f"{stake} each on neighbours 12"), 1),
        (c.TakeBack(**staking, position=on), 2),
        (c.Move(**staking, position=on, to=to), 2),
        (c.Undo(**staking), 1),
        (c.Clear(**staking), 1),
        (c.Double(**staking), 1),
        (c.Rebet(**staking), 3),
        (c.Spin(**own), 8),
        (c.BuyChips(**own, count=60), 4),
        (c.CashIn(**own), 2),
        (c.Leave(**own, carry=chance.random() < 0.5), 2),
        (c.Redeem(guest=guest.id, proof=chance.random() < 0.5), 1),
        (c.Close(table=table.id), 10),
        (c.Result(table=table.id, pocket=_number(chance)), 18),
        (c.NoSpin(table=table.id, reason="ball-out"), 1),
        (c.Correct(table=table.id, pocket=_number(chance)), 4),
        (c.TopUp(guest=guest.id), 0.5),
        (c.Adjust(guest=guest.id, amount=f"-{party.purse(guest.id) / 100:.2f}", reason="Dispute"), 0.7),
        (c.Invite(), 0.2),
        (c.Reopen(table=table.id), 1),
        (c.Rename(guest=guest.id, name=chance.choice(NAMES)), 0.2),
        (c.Restore(), 0.3),
        (c.OpenTable(house=chance.choice(list(ALL_HOUSES)), pace=chance.choice(("live", "timed"))), 0.2),
        (c.OpenTable(house=table.house.name, pace=table.pace, replaces=table.id), 0.2),
        (c.Tick(), 25),
        (c.TopUpAll(amount="5"), 0.2),
        (c.CountChips(guest=guest.id, amount="730"), 0.3),
        (c.StartGame(spins=4, prize=chance.choice(("won", "held", "raffle"))), 0.3),
    ]
    command = chance.choices(*zip(*weighted, strict=True))[0]
    if party.room.game and party.room.game.over and chance.random() < 0.3:
        command = chance.choice((c.Reveal(place=1), c.StartGame()))
    elif (choices := guest.stacks(table.id, "choice")) and chance.random() < 0.7:
        command = c.Choose(
            **own, position=next(iter(choices)).position, choice=chance.choice(("half", "prison", "prison"))
        )
    elif chance.random() < 0.005:
        command = c.SetTable(table=table.id, name="Salon", round_maximum=chance.choice(("0", "60")))
    if isinstance(command, c.Tick):
        party.wait(None if party.room.deadline else 1)
    else:
        party.send(command, chance.choice((guest.id, DEALER, HOST)) if isinstance(command, c.AtTable) else HOST)


def gala():
    """An evening with every line of version 3: a list, teams, two layouts, a latecomer, prizes and a removal."""
    party = Party("european", "live")
    entries = [c.ListEntry("Ann", "Owls", "250"), c.ListEntry("Ben", "Foxes"), c.ListEntry("Cy", "Owls")]
    party.send(c.ListGuests(guests=entries))
    for guest in ("g1", "g2"):
        party.send(c.Join(name="", card=party.card(guest)))
    party.send(c.Join(name="Di", card=party.card("Foxes")))
    party.join("Di 2")
    party.send(c.SeatGuest(name="Ed"), DEALER)
    party.send(c.SetTeam(guest="g6", team="Larks"))
    party.send(c.RemoveTeam(team="Larks"))
    party.send(c.RenameTeam(team="Foxes", name="Red foxes"))
    party.send(c.OpenTable(house="french", pace="live", wheel_of="t1"))
    party.send(c.StartGame(spins=2, leave_out=["g5"], prizes=["A weekend away", "A hamper"]))
    late, waiting = party.join("Flo"), party.join("Gil")
    party.send(c.GiveExtra(guest=late, amount="100"), CASHIER)
    party.bet(late, "100 on 17")
    party.bet("g1", "10 on 17")
    party.bet("g2", "50 on red", table="t2")
    party.play(17)
    party.send(c.Admit(guest=late), CASHIER)
    party.send(c.Correct(table="t2", pocket="1"), DEALER)
    party.finish()
    for guest, slip in (("g4", "30 on red"), (late, "20 on red"), (waiting, "500 on red"), ("g6", "5 on black")):
        party.bet(guest, slip)
    party.play(3)
    party.send(c.Reveal(place=2))
    party.send(c.NotHere(guest="g4"))
    party.send(c.Reveal(place=1))
    party.send(c.RemoveGuest(guest="g2"))
    return party


def record_of(party):
    return "".join(write_record(party.entries))


def lines_of(party):
    return [json.loads(line) for line in write_record(party.entries)]


def text_of(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def rechained(lines):
    """What a careful forger does after a change."""
    head, redone = START, []
    for line in lines:
        fields = {key: value for key, value in line.items() if key != "hash"}
        head = chained(head, fields)
        redone.append(fields | {"hash": head})
    return redone


def verdict_on(lines, head=None):
    return verify_record(io.BytesIO(text_of(lines).encode()), head)


def lucky_evening():
    """Lucky numbers at two of a live wheel's three layouts and at a drawn table, with every mishap."""
    party = Party("lucky", "live")
    party.send(c.OpenTable(house="french", pace="live", wheel_of="t1"))
    party.send(c.OpenTable(house="lucky", pace="live", wheel_of="t1"))
    party.send(c.OpenTable(house="lucky", pace="on-demand"))
    slip = "1 on 0; 1 on 18; 1 on 18/21; 1 on red"
    for name, table in (("Ann", "t1"), ("Ben", "t2"), ("Cy", "t3")):
        party.bet(party.join(name), slip, table=table)
    for mishap in (c.Reopen(table="t1"), c.NoSpin(table="t2", reason="ball-out")):
        party.send(c.Close(table="t1"), DEALER)
        party.send(mishap, DEALER)
    party.send(c.Restore())
    party.land(0)
    party.finish()
    assert "18" in party.table.result.lucky.numbers
    party.send(c.Correct(table="t1", pocket="18"), DEALER)
    party.finish()
    party.bet("g1", slip, table="t4")
    party.do("g1", c.Spin, table="t4")
    party.wait()
    return party
