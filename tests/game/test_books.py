"""Any sequence of commands, from anybody: money is conserved, and the room stays one that could exist."""

import copy
import io
from collections import Counter
from dataclasses import fields
from decimal import Decimal
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game import cards
from croupier.game import commands as c
from croupier.game import events as e
from croupier.game.books import BANK, DEBT, IN_PLAY, PURSE, RACK
from croupier.game.decide import HANDLERS
from croupier.game.draw import digest
from croupier.game.evolve import evolve
from croupier.game.handlers.contest import spins_left
from croupier.game.room import HOST, SET_SIZE, Link, Room
from croupier.game.standings import winners
from croupier.record.verifying import verify_record
from croupier.record.writing import write_record
from croupier.rules import limits
from croupier.rules.refusal import Refusal
from croupier.server.protocol.views import history_entry
from croupier.store.codec import decode
from croupier.store.history import PlayedRound, Told, history_rows
from tests.examples import examples
from tests.game.party import CARD_KEY, CASHIER, DEALER, HOUSES, Party

KINDS = [kind for kind in HANDLERS if kind is not c.OpenRoom]
# Commands that end things are rare, so that evenings get somewhere.
WEIGHTS = {c.PlaceBet: 200, c.Tick: 120, c.Close: 50, c.Result: 70, c.Spin: 40, c.BuyChips: 30, c.Correct: 20}
WEIGHTS |= {
    c.EndEvening: 1,
    c.CloseTable: 2,
    c.RemoveGuest: 2,
    c.OpenTable: 12,
    c.ListGuests: 3,
    c.RemoveTeam: 3,
    c.Invite: 2,
    c.Leave: 15,
    c.TakeBack: 25,
    c.Move: 20,
    c.StartGame: 5,
    c.PauseGame: 3,
    c.FinishGame: 2,
    c.LastSpins: 3,
    c.AskForChips: 15,
}
POSITIONS = ["red", "red", "red", "black", "odd", "0", "17", "17/20", "dozen 1", "3/4"]
AMOUNTS = ["1", "2", "5", "10", "30", "900", "0", "0.50", "-5", "x"]
POCKETS = ["0", "0", "00", "1", "2", "17", "20"]
BANK_EVENTS = (e.ToppedUp, e.Adjusted, e.CarriedOff, e.Redeemed, e.Forgiven, e.PayingEvent)
BANK_EVENTS += (e.AllToppedUp, e.Counted, e.GameStarted, e.GuestsListed, e.ExtraGiven, e.Admitted)
TEAMS = ["Owls", "owls", "Foxes"]


def some_command(room, random):
    """A command of any kind, mostly one that makes sense, and a sender for it."""
    pick, kind = random.choice, random.choices(KINDS, [WEIGHTS.get(kind, 8) for kind in KINDS])[0]
    table = room.tables.get(pick([*room.tables, *room.tables, *list(room.tables)[:1] * 6, "t9"]))
    guest = pick([*list(room.guests)[:3] * 4, *room.guests])
    staked = [account.position for account, _ in room.guests[guest].balances if account.position]
    values = {
        "guest": lambda: guest,
        "table": lambda: table.id if table else "t9",
        "round": lambda: table.round - (random.random() < (0.5 if kind is c.Correct else 0.05)) if table else 1,
        "slip": lambda: "; ".join(f"{pick(AMOUNTS[:6])} on {pick([*POSITIONS, 'tiers'])}" for _ in range(pick([1, 2]))),
        "position": lambda: pick(staked * 9 + POSITIONS),
        "to": lambda: pick(POSITIONS),
        "amount": lambda: pick(AMOUNTS + [None] * 5 * (kind not in (c.Adjust, c.CountChips, c.GiveExtra))),
        "chips": lambda: pick([None, None, None, "value", "colour"]),
        "choice": lambda: pick(["half", "prison", "prison"]),
        "count": lambda: pick([0, 7, 60, 290]),
        "value": lambda: pick([None, "1", "2", "5"]),
        "colour": lambda: pick([None, None, "blue", "pink"]),
        "pocket": lambda: pick(POCKETS),
        "reason": lambda: pick(get_args(c.NoSpinReason)),
        "name": lambda: pick(["Ann", "Ben", "Cy", "", *TEAMS]),
        "team": lambda: pick(TEAMS + [None] * (kind in (c.SetTeam, c.RenewCard))),
        "guests": lambda: [c.ListEntry("Di", pick([None, *TEAMS]), pick([None, "250"])) for _ in range(pick([1, 2]))],
        "changes": lambda: [c.ListChange(guest, TEAMS[0], "75")] if guest == "g2" else None,
        "card": lambda: pick(["made up" if kind is c.JoinTeam else None, *every_card(room)]),
        "leave_out": lambda: pick([[], [], [guest]]),
        "prizes": lambda: pick([[], ["Hamper"], ["Trip", "", "Wine", "Book"]]),
        "wheel_of": lambda: None,
        "keep_extras": lambda: random.random() < 0.7,
        "house": lambda: pick(sorted(HOUSES)),
        "rules": lambda: pick([None, None, {"wheel": "triple-zero", "zero": "half", "pays": {"straight": 40}}, {}]),
        "pace": lambda: pick(get_args(c.Pace)),
        "replaces": lambda: pick([None, None, "t1", "t2"]),
        "countdowns": lambda: pick([{}, {"result": 1, "choice": 60}]),
        "limits": lambda: pick([{}, {}, {"straight": {"minimum": "2"}}, {"even-chance": {"maximum": "20"}}]),
        "smallest_chip": lambda: pick([None, None, None, "0.25", "1"]),
        "round_maximum": lambda: pick([None, None, None, "0", "100"]),
        "opening_purse": lambda: pick([None, "20"]),
        "address": lambda: pick([None, "10.0.0.2"]),
        "lines": lambda: pick([None, ["A prize"], []]),
        "image": lambda: pick([None, "AAAA"]),
        "systems": lambda: pick([None, True, False]),
        "language": lambda: pick([None, "fr", "klingon"]),
        "watch": lambda: random.random() < 0.2,
        "text": lambda: "Supper",
        "reaction": lambda: pick(get_args(c.Reaction)),
        "spins": lambda: pick([None, None, 2, 6, 0]),
        "minutes": lambda: pick([None, None, 1, 5]),
        "prize": lambda: pick(get_args(c.Prize)),
        "chips_per_ticket": lambda: pick(["100", "7"]),
        "place": lambda: pick([3, 2, 1, 0]),
        "board": lambda: random.random() < 0.1,
        "role": lambda: pick(["cashier", "dealer", "television", "guest"]),
        "link": lambda: pick(list(room.links)),
        "revoked": lambda: tuple(key for key, link in room.links.items() if link != HOST and random.random() < 0.1),
        "removed": lambda: pick([(), (), (), (guest,)]),
        "replaced_cards": lambda: frozenset(
            digest(code) for code in every_card(room) if code and random.random() < 0.2
        ),
        "invitation": lambda: None,
        "invite": lambda: pick([None, "invite-0"]),
        **dict.fromkeys(["quick", "carry", "proof", "locked", "practice"], lambda: random.random() < 0.4),
    }
    given = {field.name: values[field.name]() for field in fields(kind)}
    if kind is c.IssueLink and given["role"] != "guest":
        given["guest"] = None
    if kind is c.RenewCard and given["team"]:
        given["guest"] = None
    if kind is c.OpenTable and table and random.random() < 0.7:
        alike = [name for name, house in sorted(HOUSES.items()) if house.wheel == table.house.wheel]
        given |= {"wheel_of": table.id, "house": pick(alike or ["french"]), "rules": None, "pace": table.pace}
    return kind(**given), pick([HOST] * 8 + [DEALER, CASHIER, guest])


def every_card(room):
    held = [*room.settings.teams.values(), *(guest.card for guest in room.guests.values() if guest.card)]
    return [cards.code_of(CARD_KEY, card) for card in held]


def what_is_awaited(room, random):
    """Chance alone would seldom answer a choice, redeem chips, or bring a round or a game to its end."""
    for guest in room.guests.values():
        for account, _ in guest.balances:
            if account.zone == "choice":
                choice = random.choice(["half", "prison", "prison"])
                if random.random() < 0.5:
                    yield c.ChooseForAll(table=account.table, choice=choice), DEALER
                yield c.Choose(table=account.table, position=account.position, choice=choice), guest.id
            if account.zone == "layout" and random.random() < 0.1:
                at = {"table": account.table, "round": room.tables[account.table].round}
                move = c.Move(**at, position=account.position, to=random.choice(POSITIONS))
                yield random.choice([move, c.Undo(**at), c.Clear(**at), c.Double(**at)]), guest.id
        if guest.marker and random.random() < 0.05:
            table = guest.marker.table
            yield random.choice([c.CashIn(table=table), c.Leave(table=table, carry=True)]), guest.id
        if guest.lots:
            yield c.Redeem(guest=guest.id, proof=random.random() < 0.5), HOST
        if guest.asked_at:
            yield random.choice([c.GrantChips, c.DeclineChips])(guest=guest.id), CASHIER
        if guest.admission != "admitted" and not room.game.over and random.random() < 0.3:
            yield c.Admit(guest=guest.id), CASHIER
    if room.game and room.game.over and not room.game.shown:
        yield c.Reveal(place=random.randint(1, min(len(room.game.prizes), 2))), HOST
    elif room.game and room.game.over:
        if (winning := winners(room.game)) and random.random() < 0.6:
            yield random.choice([c.NotHere, c.NotHere, c.RemoveGuest])(guest=winning[-1].guest), HOST
        yield c.StartGame(spins=random.choice([1, 3]), prize="raffle"), HOST
    elif room.game and room.game.schedule.paused_at:
        yield c.ResumeGame(), HOST
    elif room.game and any(guest.played for guest in room.attending) and random.random() < 0.3:
        yield c.FinishGame(), HOST
    for table in random.sample(list(room.tables.values()), len(room.tables)):
        if table.correctable and random.random() < 0.2:
            yield c.Correct(table=table.id, pocket=random.choice(POCKETS)), DEALER
        if not room.game:
            continue
        if table.deadline:
            yield c.Tick(), HOST
        elif table.phase == "closed":
            yield c.Result(table=table.id, pocket=random.choice(POCKETS)), DEALER
        elif room.staking(table.id) or table.phase == "spinning":
            yield (c.Close if table.pace == "live" else c.Spin)(table=table.id), DEALER


def play_an_evening(random, length):
    """Check every step of one evening, and count the kinds of command that were accepted."""
    numbers = [random.choice(["0", "0", "1", "2", "17"]) for _ in range(40)]
    house = random.choice([*sorted(HOUSES), "french", "monte-carlo"])
    numbers = [number for number in numbers if number in HOUSES[house].wheel.pockets]
    party = Party(house, random.choice(["live", *get_args(c.Pace)]), numbers)
    party.present |= {party.join(), party.join("Ben")}
    if random.random() < 0.3:
        party.send(c.StartGame(spins=2, prize=random.choice(get_args(c.Prize))))
    accepted, owed = Counter(), Counter(g1=1000_00, g2=1000_00)
    for _ in range(length):
        command, sender = some_command(party.room, random)
        if random.random() < 0.3:
            command, sender = next(what_is_awaited(party.room, random), (command, sender))
        if isinstance(command, c.Tick):
            party.now += random.choice([1000, 5000, 30_000])
            sender = Link("", "television")
        before, snapshot = party.room, copy.deepcopy(party.room.guests)
        try:
            events = party.send(command, sender)
        except Refusal:
            assert party.room is before
        else:
            accepted[type(command)] += 1
            check_the_bank(events, owed, party.room)
            check_the_room(party.room, owed)
        assert before.guests == snapshot, "deciding changed the room that it was given"
    return party, accepted


def check_the_bank(events, owed, room):
    """Follow what each guest should be worth from the events' public amounts, apart from their postings."""
    for event in events:
        assert all(posting.amount > 0 for posting in event.postings)
        from_bank = Counter()
        for guest, source, target, amount in event.postings:
            from_bank[guest] += amount * ((source == BANK) - (target == BANK))
        assert isinstance(event, BANK_EVENTS) or not any(from_bank.values())
        match event:
            case e.ToppedUp() | e.Adjusted() | e.Forgiven() | e.ExtraGiven():
                owed[event.guest] += event.amount
            case e.AllToppedUp():
                owed.update({guest.id: event.amount for guest in room.attending})
            case e.Counted():
                owed[event.guest] = event.amount
            case e.GameStarted():
                for guest in room.attending:
                    assert dict(guest.balances).keys() <= {BANK, PURSE}
                    owed[guest.id] = event.purse + guest.extra
            case e.Admitted():
                assert dict(room.guests[event.guest].balances).keys() <= {BANK, PURSE}
                owed[event.guest] = event.purse + room.guests[event.guest].extra
            case e.GuestsListed():
                owed.update({each.guest: event.purse + each.extra for each in event.guests})
            case e.Settled() | e.Chosen() | e.Surrendered():
                for line in event.lines:
                    owed[line.guest] += line.returned + line.held - line.stake
            case _:
                owed.update(from_bank)


def check_the_room(room, owed):
    for guest in room.guests.values():
        held = {account: amount for account, amount in guest.balances if account not in (BANK, DEBT)}
        assert all(amount > 0 for amount in held.values())
        assert sum(held.values()) - guest.owes == guest.worth == owed[guest.id]
        assert guest.owes >= 0
        assert bool(guest.owes) == (guest.id in room.debtors)
        if guest.owes:
            assert held
            assert all(each.zone in ("prison", "choice") or room.tables[each.table].phase == "closed" for each in held)
        assert all(account.table in room.tables for account in held if account.zone in IN_PLAY)
        in_colour = {account: amount for account, amount in held.items() if account.chips == "colour"}
        if marker := guest.marker:
            assert marker.table == guest.table
            assert {account.table for account in in_colour} <= {"", marker.table}
            assert guest.balance(RACK) % marker.value == 0
            assert sum(in_colour.values()) <= SET_SIZE * marker.value
        else:
            assert not in_colour
        if guest.removed or room.settings.ended or (room.game and room.game.seed):
            assert set(held) <= {PURSE}
        called = Counter()
        for table, _, chip, parts in guest.calls:
            called.update({(table, position): chip * count for position, count in parts})
        for account, amount in held.items():
            called[account.table, account.position] -= amount * (account.zone == "layout")
        assert not +called
    for oldest, *others in room.wheels:
        for layout in others:
            # Only a layout that has yet to see a number may stay open while the others correct theirs.
            if layout.tally or oldest.phase not in ("result", "choosing"):
                assert (layout.phase, layout.deadline, layout.draw) == (oldest.phase, oldest.deadline, oldest.draw)
                assert (layout.commitment is None) == (layout.pace == "live" and not layout.house.lucky)
                in_step = (each for each in room.layouts(layout) if each.phase == layout.phase)
                assert len({each.commitment for each in in_step} - {None}) <= 1
                assert oldest.tally[len(oldest.tally) - len(layout.tally) :] == layout.tally
                assert spins_left(room, layout) == spins_left(room, oldest)
    for table in room.tables.values():
        colours = [marker.colour for guest in room.guests.values() if (marker := guest.marker_at(table.id))]
        assert len(colours) == len(set(colours))
        assert not (table.open_for_bets and room.staking(table.id, "choice"))
        for guest in room.staking(table.id, "layout"):
            assert table.phase not in ("result", "choosing")
            totals = Counter()
            for account, amount in guest.stacks(table.id, "layout").items():
                totals[account.position] += amount
            limits.check_totals(table.house, totals)


def results_by_history(entries):
    """Each guest's result, added up from their history as the server sends it."""
    room, rows = Room("room"), {}
    for seq, entry in enumerate(entries, 1):
        before, room = room, evolve(room, entry)
        rows |= {(row["guest"], row["key"]): row for _, row in history_rows(before, room, entry, seq) if "key" in row}
    results = {
        key: sum(amount for account, amount in guest.balances if account.zone in ("prison", "choice"))
        for key, guest in room.guests.items()
    }
    for (guest, _), row in rows.items():
        if guest and row["kind"] != "notice":
            entry = history_entry(row["seq"], decode(PlayedRound if row["kind"] == "round" else Told, row["body"]))
            results[guest] += Decimal(entry["net"]) * 100
    return results


@examples(60)
@given(st.integers(0, 2**32))
def test_any_sequence_of_commands_conserves_money_and_leaves_a_record_and_histories_that_agree(seed):
    party, _ = play_an_evening(Random(seed), 300)
    verdict = verify_record(io.BytesIO("".join(write_record(party.entries)).encode()))
    assert verdict.problem is None
    games = [game for game in (*party.room.earlier_games, party.room.game) if game and game.disclosed]
    assert [game.winners for game in verdict.games if game.drawn] == [
        [place.guest for place in winners(game)] for game in games
    ]
    assert results_by_history(party.entries) == {
        key: guest.worth - guest.given for key, guest in party.room.guests.items()
    }


@pytest.fixture(scope="module")
def accepted():
    """The commands that 40 evenings carry out, or as few evenings as carry out every kind."""
    counts = Counter()
    for seed in range(40):
        counts += play_an_evening(Random(seed), 300)[1]
        if all(counts[kind] for kind in KINDS):
            break
    return counts


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_those_sequences_do_carry_out_every_kind_of_command(accepted, kind):
    assert accepted[kind]
