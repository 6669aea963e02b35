"""From a room's log to its record.

Stored heads must stay valid for good, so what a released event writes here is never changed. That is why every field
is spelled out, and nothing is borrowed from a format that may grow.
"""

import json
import time
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from croupier.game import events as e
from croupier.game.books import changes, from_bank
from croupier.game.room import PayoutLine
from croupier.record.chain import FORMAT, START, chained
from croupier.rules.house import HouseRules
from croupier.rules.money import Cents, written
from croupier.rules.settlement import rules_version

Fields = dict[str, Any]


def next_head(head: str, entry: e.Entry) -> str:
    for fields in _lines(entry):
        head = chained(head, fields)
    return head


def write_record(entries: Iterable[e.Entry]) -> Iterator[str]:
    """The lines of a log's record. They are plain ASCII, which no terminal or code page can spoil."""
    head = START
    for entry in entries:
        for fields in _lines(entry):
            head = chained(head, fields)
            yield json.dumps(fields | {"hash": head}, separators=(",", ":")) + "\n"


def _lines(entry: e.Entry) -> Iterator[Fields]:
    event = entry.event
    if isinstance(event, e.RoundEvent):
        lines, place = _round_lines(event), {"table": event.table, "round": event.round}
    else:
        lines, place = _game_lines(event) if isinstance(event, e.GameEvent) else _room_lines(event), {}
    for kind, fields in lines:
        yield {"type": kind, "at": _time(entry.at), **place, **fields}


# The events of one transaction share their time.
@lru_cache(1)
def _time(at: int) -> str:
    seconds, milliseconds = divmod(at, 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{milliseconds:03}Z"


def _round_lines(event: e.RoundEvent) -> Iterator[tuple[str, Fields]]:
    match event:
        case e.Staked() if event.postings:
            stakes = [
                {"position": account.position, "chips": account.chips, "amount": written(change)}
                for account, change in changes(event.postings)
                if account.zone == "layout"
            ]
            yield "staked", {"guest": event.guest, "by": event.by, "action": event.action, "stakes": stakes}
        case e.RoundOpened():
            yield "round_opened", {"commitment": event.commitment}
        case e.Closed(draw=draw):
            yield "closed", {"draw": draw and {"version": draw.version, "seed": draw.seed, "pocket": draw.pocket}}
        case e.Redrawn():
            yield "redrawn", {"commitment": event.commitment}
        case e.LuckyDrawn(lucky=lucky):
            numbers = [{"pocket": pocket, "pays": odds} for pocket, odds in lucky.numbers.items()]
            yield "lucky_drawn", {"version": lucky.version, "seed": lucky.seed, "numbers": numbers}
        case e.LuckyResealed():
            yield "lucky_resealed", {"commitment": event.commitment}
        case e.Reopened():
            yield "reopened", {}
        case e.Voided():
            yield "no_spin", {"reason": event.reason}
        case e.Settled():
            yield "result", {"revision": event.revision, "pocket": event.pocket, "rules": event.rules_version}
            # A line for each guest keeps lines short at a table of any size.
            by_guest: dict[str, list[PayoutLine]] = {}
            for line in event.lines:
                by_guest.setdefault(line.guest, []).append(line)
            for guest, lines in by_guest.items():
                yield "paid", {"guest": guest, "payouts": _payouts(lines)}
        case e.Chosen():
            choice = "half" if event.lines[0].fate == "half" else "prison"
            yield "chosen", {"guest": event.guest, "by": event.by, "choice": choice, "payouts": _payouts(event.lines)}
        case e.Surrendered():
            yield "surrendered", {"guest": event.guest, "payouts": _payouts(event.lines)}
        case e.Corrected():
            yield "corrected", {"wrong": event.wrong, "pocket": event.pocket}
        case e.MadeGood() if event.shortfall:
            yield "shortfall", _from_bank(event)


def _room_lines(event: e.Event) -> Iterator[tuple[str, Fields]]:
    match event:
        case e.RoomOpened():
            yield "room_opened", {"format": FORMAT, "version": 1, "room": event.room}
        case e.VersionRaised():
            yield "version_raised", {"version": event.to}
        case e.Restored():
            yield "restored", {}
        case e.Renamed():
            yield "renamed", {"guest": event.guest, "name": event.label}
        case e.Forgiven():
            yield "made_good", _from_bank(event)
        case e.GuestJoined():
            yield "guest_joined", {"guest": event.guest, "name": event.label}
        case e.ToppedUp():
            yield "topped_up", _from_bank(event)
        case e.Adjusted():
            yield "adjusted", _from_bank(event) | {"reason": event.reason}
        case e.CarriedOff():
            yield "carried_off", _from_bank(event)
        case e.Redeemed():
            yield "redeemed", _from_bank(event)
        case e.ChipsBought(marker=marker):
            bought = {"colour": marker.colour, "value": written(marker.value), "count": event.count}
            yield "chips_bought", {"table": marker.table, "guest": event.guest, **bought}
        case e.CashedIn():
            yield "cashed_in", {"table": event.table, "guest": event.guest}
        case e.TableOpened():
            house = _house(event.house)
            yield "table_opened", {"table": event.table, "name": event.name, "pace": event.pace, "house": house}
        case e.TableSet():
            yield "table_set", {"table": event.table, "name": event.name, "house": _house(event.house)}
        case e.WheelShared():
            yield "wheel_shared", {"table": event.table, "wheel_of": event.wheel_of}
        case e.TableClosed():
            yield "table_closed", {"table": event.table}
        case e.AllToppedUp():
            for posting in event.postings:
                yield "topped_up", {"guest": posting.guest, "amount": written(event.amount)}
        case e.Counted():
            yield "counted", _from_bank(event)
        case e.GuestRemoved(recorded=True):
            yield "guest_removed", {"guest": event.guest}
        case e.Enrolled():
            yield "enrolled", {"guest": event.guest, "listed": False}
        case e.GuestsListed():
            for each in event.guests:
                yield "guest_joined", {"guest": each.guest, "name": each.label}
                yield "enrolled", {"guest": each.guest, "listed": True}
                yield "topped_up", {"guest": each.guest, "amount": written(event.purse)}
                yield from _extra_chips(each.guest, each.extra)
                if each.team:
                    yield "team_set", {"guest": each.guest, "team": each.team}
        case e.Admitted():
            yield "admitted", {"guest": event.guest, "purse": written(event.purse)}
            yield from _extra_chips(event.guest, event.extra)
        case e.ExtraGiven():
            yield from _extra_chips(event.guest, event.amount)
        case e.TeamSet():
            yield "team_set", {"guest": event.guest, "team": event.team}
        case e.TeamRenamed():
            yield "team_renamed", {"team": event.team, "name": event.name}
        case e.TeamRemoved():
            yield "team_removed", {"team": event.team}
        case e.PrizesNamed():
            yield "prizes_named", {"prizes": list(event.prizes)}
        case e.EveningEnded():
            yield "evening_ended", {}


def _game_lines(event: e.GameEvent) -> Iterator[tuple[str, Fields]]:
    match event:
        case e.GameStarted():
            terms = {"prize": event.prize, "chips_per_ticket": written(event.chips_per_ticket)}
            start: Fields = {
                "purse": written(event.purse),
                "guests": list(event.guests),
                "commitment": event.commitment,
            }
            if event.rules > 1:
                start |= {"rules": event.rules, "left_out": list(event.left_out)}
            yield "game_started", {"game": event.number, **terms, **start}
            for guest, amount in event.extras.items():
                yield from _extra_chips(guest, amount)
        case e.GameEnded():
            yield "game_ended", {}
        case e.RaffleResealed():
            yield "raffle_resealed", {"commitment": event.commitment}
        case e.RaffleDrawn():
            places = [
                {"guest": each.guest, "amount": written(each.amount), "tickets": each.tickets} for each in event.places
            ]
            yield "raffle_drawn", {"version": event.version, "seed": event.seed, "places": places}
        case e.StandingsFixed():
            teams = [
                {
                    "place": each.place,
                    "team": each.team,
                    "members": list(each.members),
                    "average": written(each.average),
                }
                for each in event.teams
            ]
            yield "standings_fixed", {"teams": teams}
        case e.PrizePassed():
            yield "prize_passed", {"guest": event.guest, "place": event.place, "to": event.to}


def _extra_chips(guest: str, amount: Cents) -> Iterator[tuple[str, Fields]]:
    if amount:
        yield "extra_chips", {"guest": guest, "amount": written(amount)}


def _from_bank(event: e.GuestEvent | e.MadeGood) -> Fields:
    return {"guest": event.guest, "amount": written(from_bank(event.postings))}


def _payouts(lines: Iterable[PayoutLine]) -> list[Fields]:
    return [
        {
            "source": line.source,
            "position": line.position,
            "chips": line.chips,
            "stake": written(line.stake),
            "fate": line.fate,
            "returned": written(line.returned),
            "held": written(line.held),
        }
        for line in lines
    ]


def _house(house: HouseRules) -> Fields:
    fields: Fields = {
        "name": house.name,
        "wheel": house.wheel.name,
        "zero": house.zero,
        "second_zero": house.second_zero,
        "smallest_chip": written(house.smallest_chip),
        "round_maximum": house.round_maximum and written(house.round_maximum),
        "limits": {
            kind.value: {"minimum": written(limit.minimum), "maximum": written(limit.maximum)}
            for kind, limit in sorted(house.limits.items())
        },
    }
    if rules_version(house) > 1:
        fields |= {
            "pockets": list(house.wheel.pockets),
            "pays": {kind.value: pays for kind, pays in house.pays.items()},
        }
    if house.lucky:
        weights = {str(odds): weight for odds, weight in house.lucky.pays}
        fields["lucky"] = {"counts": list(house.lucky.counts), "pays": weights}
    return fields
