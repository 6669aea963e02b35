"""Which events people are told of, and whom each concerns."""

from typing import Any

from croupier.game import events as e
from croupier.game.books import from_bank
from croupier.game.room import Notice, NoticeKind, Room


def notice_of(room: Room, entry: e.Entry) -> Notice | None:
    """The notice that an entry gives, in the room as it was before. It has all that is needed to word it later."""
    event = entry.event
    if not (told := _told(room, event)):
        return None
    kind, fields = told
    if isinstance(event, e.TableEvent):
        fields |= {"table": event.table, "table_name": room.tables[event.table].name}
    if isinstance(event, e.RoundEvent):
        fields["round"] = event.round
    if guest := fields.setdefault("guest", getattr(event, "guest", None)):
        fields["to"] = (guest,)
    elif "to" not in fields:
        guests = room.at(event.table) if isinstance(event, e.TableEvent) else room.attending
        fields["to"] = tuple(each.id for each in guests)
    return Notice(room.notices[-1].id + 1 if room.notices else 1, entry.at, kind, **fields)


def _told(room: Room, event: e.Event) -> tuple[NoticeKind, dict[str, Any]] | None:
    match event:
        case e.Staked(by="guest"):
            return None
        case e.Staked(slip=str(slip)):
            return "oral_bet", {"slip": slip}
        case e.Staked() if event.postings:
            return "stakes_returned", {"amount": sum(posting.amount for posting in event.postings)}
        case e.Surrendered():
            return "surrender", {"amount": sum(line.returned for line in event.lines)}
        case e.ToppedUp(opening=False):
            return "top_up", {"amount": event.amount}
        case e.Adjusted():
            return "adjustment", {"amount": event.amount, "reason": event.reason, "net": event.amount}
        case e.CarriedOff():
            return "carried_off", {"amount": event.lot.pays, "net": from_bank(event.postings)}
        case e.Redeemed():
            return "redeemed", {"amount": event.amount, "net": from_bank(event.postings)}
        case e.Owed():
            return "owed", {"amount": event.amount}
        case e.Collected():
            return "collected", {"amount": event.amount}
        case e.Forgiven(amount=amount) | e.MadeGood(shortfall=amount) if amount:
            net = 0 if room.strict_game else amount
            return "shortfall" if amount > 0 else "recovered", {"amount": abs(amount), "net": net}
        case e.Admitted():
            # The guest's result so far is set aside.
            guest = room.guests[event.guest]
            return "admitted", {"amount": event.purse + event.extra, "net": guest.given - guest.worth}
        case e.ExtraGiven():
            return "extra_given" if event.amount > 0 else "extra_taken", {"amount": abs(event.amount)}
        case e.Voided():
            return "no_spin", {"reason": event.reason}
        case e.Reopened():
            return "reopened", {}
        case e.Corrected():
            paid = result.payouts if (result := room.tables[event.table].result) else {}
            to = dict.fromkeys([*paid, *(guest.id for guest in room.at(event.table))])
            return "correction", {"wrong": event.wrong, "pocket": event.pocket, "to": tuple(to)}
        case e.TableSet() if event.house != room.tables[event.table].house:
            return "limits", {}
        case e.TableClosed():
            return "table_replaced" if event.replaced else "table_closed", {"to": event.guests}
        case e.Restored():
            return "restored", {}
        case e.Redrawn():
            return "redrawn", {}
        case e.Renamed():
            return "renamed", {"reason": event.label}
        case e.LinkIssued(link=link) if link.guest and link.guest in room.ended_links.values():
            return "new_phone", {"guest": link.guest}
        case e.GuestRemoved():
            return "removed", {}
        case e.GameStarted():
            return "game_started", {"amount": event.purse}
        case e.Scheduled(extended=True):
            return "extended", {}
        case e.GameEnded():
            return "game_over", {}
        case e.AllToppedUp():
            return "top_up_all", {"amount": event.amount}
        case e.Declined():
            return "declined", {}
        case e.Counted():
            return "counted", {"amount": event.amount, "net": from_bank(event.postings)}
        case e.Announced():
            return "message", {"reason": event.text}
        case e.EveningEnded():
            return "ended", {}
    return None
