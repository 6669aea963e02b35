"""A verifier that follows docs/record-format.md and imports nothing from Croupier, to show that the page is enough."""

import hashlib
import hmac
import json
import re
from collections import Counter
from itertools import count
from pathlib import Path
from types import SimpleNamespace

PAGE = (Path(__file__).parents[2] / "docs" / "record-format.md").read_text(encoding="utf-8")
WHEELS = {name: order.split() for name, order in re.findall(r"\| `(\w+-zero)` \| ([0-9 ]+) \|", PAGE)}
RED = {int(number) for number in re.search(r"Red is ([0-9 ]+)", PAGE)[1].split()}
KINDS = {1: "straight", 2: "split", 3: "street", 4: "corner", 5: "five-number", 6: "six-line", 18: "even-chance"}
CHANCES = {
    "red": lambda n: n in RED,
    "black": lambda n: n not in RED,
    "odd": lambda n: n % 2 == 1,
    "even": lambda n: n % 2 == 0,
    "low": lambda n: n <= 18,
    "high": lambda n: n >= 19,
}
OUTSIDE = (
    CHANCES
    | {f"dozen {k + 1}": lambda n, k=k: (n - 1) // 12 == k for k in range(3)}
    | {f"column {k + 1}": lambda n, k=k: (n - 1) % 3 == k for k in range(3)}
)


def cents(amount):
    return int(amount.replace(".", ""))


def drawn(seed, house):
    pockets = house.get("pockets") or WHEELS[house["wheel"]]
    blocks = (hmac.digest(seed.encode(), b"croupier-draw-1:%d" % k, "sha256") for k in count())
    return next(pockets[byte % len(pockets)] for block in blocks for byte in block if byte < 256 - 256 % len(pockets))


def lucky_numbers(seed, house):
    values = (int(hmac.digest(seed.encode(), b"croupier-lucky-1:%d" % k, "sha256").hex(), 16) for k in count())
    weights = house["lucky"]["pays"]
    odds = sorted(int(each) for each in weights for _ in range(weights[each]))

    def pick(things):
        return things[next(values) % len(things)]

    numbers = {}
    for _ in range(pick(sorted(house["lucky"]["counts"]))):
        pocket = pick([each for each in house["pockets"] if each not in numbers])
        numbers[pocket] = pick(odds)
    return numbers


def by_rule(rule, stake, house):
    half = (stake + 1) // 2
    if rule == "halve":
        return by_rule(house["zero"], half, house)
    outcomes = {"lose": ("lost", 0, 0), "half": ("half", half, 0), "prison": ("imprisoned", 0, stake)}
    return (outcomes | {"split": outcomes["half"], "hold": outcomes["prison"], "choice": ("undecided", 0, stake)})[rule]


def on_number(place, position, stake, pocket, house, lucky):
    if position == pocket and pocket in lucky:
        return "won", stake * (lucky[pocket] + 1), 0
    covered = [str(n) for n in range(1, 37) if OUTSIDE[position](n)] if position in OUTSIDE else position.split("/")
    if pocket in covered:
        kind = position.split()[0] if len(covered) == 12 else KINDS[len(covered)]
        times = house["pays"][kind] + 1 if "pays" in house else 36 // len(covered)
        return ("won", stake * times, 0) if place == "layout" else ("freed", stake, 0)
    if pocket[0] == "0" and position in CHANCES:
        return by_rule(house["zero" if place == "layout" else "second_zero"], stake, house)
    return "lost", 0, 0


def merged(stacks, colours):
    joined = Counter()
    for (guest, place, position, chips), stake in stacks.items():
        joined[guest, place, position, chips if guest in colours else "value"] += stake
    return joined


def settle(table, line, money):
    guest, kind, payouts = line["guest"], line["type"], line["payouts"]
    told = [(guest, each["source"], each["position"], each["chips"]) for each in payouts]
    places = {"paid": ("layout", "prison"), "chosen": ("choice",), "surrendered": ("prison",)}[kind]
    due = [key for key in +table.stacks if key[0] == guest and key[1] in places]
    assert sorted(told) == sorted(key for key in due if kind != "chosen" or key[2] in {each[2] for each in told})
    stakes = [table.stacks.pop(key) for key in told]
    for (_, place, position, chips), stake, each in zip(told, stakes, payouts, strict=True):
        if kind == "paid":
            fate, returned, held = on_number(place, position, stake, table.pocket, table.house, table.lucky_paid)
        else:
            fate, returned, held = by_rule(line.get("choice", "half"), stake, table.house)
        assert (each["fate"], *(cents(each[key]) for key in ("stake", "returned", "held"))) == (
            fate,
            stake,
            returned,
            held,
        )
        table.stacks[guest, "choice" if fate == "undecided" else "prison", position, chips] += held
        money[guest] += returned + held - stake
        table.gains[guest] += returned + held - stake


def follow(table, line, money):
    match line["type"]:
        case "chips_bought":
            table.colours.add(line["guest"])
        case "cashed_in":
            table.colours.discard(line["guest"])
            table.stacks = merged(table.stacks, table.colours)
        case "round_opened":
            assert not table.open
            table.open, table.commitment = True, line["commitment"]
        case "redrawn":
            assert table.open
            assert not any(place == "layout" for _, place, *_ in +table.stacks)
            table.commitment = line["commitment"]
        case "staked":
            assert table.open
            assert table.commitment not in table.seen
            for each in line["stakes"]:
                table.stacks[line["guest"], "layout", each["position"], each["chips"]] += cents(each["amount"])
        case "closed":
            table.open, table.pocket = False, None
            if not table.live:
                assert hashlib.sha256(line["draw"]["seed"].encode()).hexdigest() == table.commitment
                table.pocket = drawn(line["draw"]["seed"], table.house)
                assert line["draw"]["pocket"] == table.pocket
        case "lucky_drawn":
            assert not table.open
            assert hashlib.sha256(line["seed"].encode()).hexdigest() == table.commitment
            table.seen.add(table.commitment)
            table.lucky = lucky_numbers(line["seed"], table.house)
            assert line["numbers"] == [{"pocket": pocket, "pays": odds} for pocket, odds in table.lucky.items()]
        case "lucky_resealed":
            assert table.live
            table.commitment = line["commitment"]
        case "no_spin" | "reopened":
            assert table.live
            table.open = True
        case "corrected":
            assert table.live
            money.subtract(table.gains)
            table.open, table.pocket, table.stacks = False, line["pocket"], merged(table.found, table.colours)
        case "result":
            assert table.pocket in (None, line["pocket"])
            table.pocket, table.found, table.gains = line["pocket"], +table.stacks, Counter()
            table.lucky_paid = table.lucky_paid if line["revision"] else table.lucky
            table.unpaid = {key[0] for key in table.found}
        case "paid":
            table.unpaid.remove(line["guest"])
            settle(table, line, money)
        case "chosen" | "surrendered":
            settle(table, line, money)


def standings(game, seed):
    assert hashlib.sha256(seed.encode()).hexdigest() == game["commitment"]
    per_ticket = cents(game["chips_per_ticket"])
    entered = [
        (guest, amount, 1 + (max(amount, 0) // per_ticket if game["prize"] == "raffle" else 0))
        for guest, amount in game["amounts"].items()
    ]
    order = []
    while entered:
        block = hmac.digest(seed.encode(), b"croupier-raffle-1:%d" % len(order), "sha256")
        drum = [entry for entry in entered for _ in range(entry[2])]
        order.append(drum[int(block.hex(), 16) % len(drum)])
        entered.remove(order[-1])
    return order if game["prize"] == "raffle" else sorted(order, key=lambda entry: entry[1], reverse=True)


def amounts(room, guests):
    won = room.game["prize"] == "won"
    return {
        guest: room.money[guest] - (room.given[guest] if won else 0) - room.made_good[guest]
        for guest in room.given
        if guest in guests
    }


def enter(room, guest, purse):
    room.money[guest] = room.given[guest] = cents(purse)
    room.made_good[guest] = 0
    room.inside.add(guest)
    room.played.discard(guest)


def follow_game(room, line):
    game, guest = room.game, line.get("guest")
    match line["type"]:
        case "game_started":
            room.game, room.inside = dict(line), set()
            for each in line["guests"]:
                enter(room, each, line["purse"])
            room.inside -= set(line.get("left_out", ()))
        case "admitted":
            enter(room, guest, line["purse"])
            for table in room.tables.values():
                table.gains.pop(guest, None)
                table.found = Counter({key: stake for key, stake in table.found.items() if key[0] != guest})
        case "enrolled":
            room.enrolled.add(guest)
            if "ended" not in game:
                room.inside.add(guest)
        case "counted":
            room.inside.add(guest)
            room.played.add(guest)
        case "paid":
            room.played.add(guest)
        case "guest_removed":
            room.inside.discard(guest)
        case "made_good" if "rules" in game:
            room.made_good[guest] += cents(line["amount"])
        case "game_ended":
            game["ended"] = True
        case "raffle_resealed":
            game["commitment"] = line["commitment"]
        case "standings_fixed" if "rules" in game:
            excused = room.enrolled if game["prize"] == "raffle" else set()
            game["amounts"] = amounts(room, room.inside & (room.played | excused))
        case "raffle_drawn":
            if "rules" not in game:
                game["amounts"] = amounts(room, [place["guest"] for place in line["places"]])
            places = [(place["guest"], cents(place["amount"]), place["tickets"]) for place in line["places"]]
            assert places == standings(game, line["seed"])


def verify(text):
    """Returns the head and each guest's money in cents, or fails an assertion."""
    head, tables, money = "0" * 64, {}, Counter()
    room = SimpleNamespace(tables=tables, money=money, given=Counter(), made_good=Counter(), game={})
    room.inside, room.played, room.enrolled, seen = set(), set(), set(), set()
    for line in map(json.loads, text.splitlines()):
        told = line.pop("hash")
        canonical = json.dumps(line, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        head = hashlib.sha256((head + canonical).encode()).hexdigest()
        assert told == head
        assert line["type"] == "paid" or not any(table.unpaid for table in tables.values())
        follow_game(room, line)
        if "amount" in line:
            money[line["guest"]] += cents(line["amount"])
            room.given[line["guest"]] += cents(line["amount"]) if line["type"] in ("topped_up", "extra_chips") else 0
        elif line["type"] == "table_opened":
            table = tables[line["table"]] = SimpleNamespace(
                house=line["house"], live=line["pace"] == "live", open=False, lucky={}, seen=seen
            )
            table.stacks, table.found, table.gains, table.colours, table.unpaid = Counter(), {}, {}, set(), ()
        elif "table" in line:
            follow(tables[line["table"]], line, money)
    return head, money
