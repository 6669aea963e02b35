"""A room as its visitors see it. Everyone sees the same, and nothing here can reach the vault."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from croupier.game.books import PURSE, RACK, Zone
from croupier.game.chips import free_colours
from croupier.game.room import Guest, Link, Milliseconds, Notice, PayoutLine, Room, RoundResult, Table
from croupier.game.staking import can_afford_rebet
from croupier.rules.announcements import PHRASES, result_call
from croupier.rules.money import Cents, written
from croupier.rules.odds import best_prison_worth
from croupier.rules.settlement import choose
from croupier.server.protocol import outgoing as out
from croupier.store.log import Stored


def room_view(stored: Stored, link: Link, now: Milliseconds) -> out.RoomView:
    room = stored.room
    return {
        "type": "view",
        "room": room.id,
        "you": {"role": link.role, "guest": link.guest},
        "seq": stored.seq,
        "head": stored.head,
        "now": now,
        "settings": _settings(room),
        "guests": [_guest(room, guest) for guest in room.guests.values()],
        "tables": [_table(room, table) for table in room.tables.values()],
        "notices": [_notice(notice) for notice in room.notices],
    }


def change(before: Stored, after: Stored, now: Milliseconds) -> out.Change:
    """`evolve` shares whatever it leaves alone, so identity tells what has changed."""
    old, new = before.room, after.room
    found: out.Change = {"type": "change", "after": before.seq, "seq": after.seq, "head": after.head, "now": now}
    if new.settings is not old.settings or new.links is not old.links:
        found["settings"] = _settings(new)
    if guests := [guest for key, guest in new.guests.items() if guest is not old.guests.get(key)]:
        found["guests"] = [_guest(new, guest) for guest in guests]
    recoloured = any(guest.marker != getattr(old.guests.get(guest.id), "marker", None) for guest in guests)
    if tables := [table for key, table in new.tables.items() if recoloured or table is not old.tables.get(key)]:
        found["tables"] = [_table(new, table) for table in tables]
    if closed := [key for key in old.tables if key not in new.tables]:
        found["closed_tables"] = closed
    if new.notices is not old.notices:
        seen = old.notices[-1].id if old.notices else 0
        found["notices"] = [_notice(notice) for notice in new.notices if notice.id > seen]
    return found


def itemised(lines: Sequence[PayoutLine]) -> out.Itemised:
    staked = sum(line.stake for line in lines if line.source == "layout")
    returned = sum(line.returned for line in lines)
    return {
        "lines": [
            {
                "position": line.position,
                "chips": line.chips,
                "source": line.source,
                "stake": written(line.stake),
                "fate": line.fate,
                "returned": written(line.returned),
                "held": written(line.held),
            }
            for line in lines
        ],
        "staked": written(staked),
        "returned": written(returned),
        "net": written(returned - staked),
    }


def _settings(room: Room) -> out.SettingsView:
    settings = room.settings
    return {
        "name": settings.name,
        "opening_purse": written(settings.opening_purse),
        "locked": settings.locked,
        "ended": settings.ended,
        "invitations": settings.invitations,
        "links": [{"id": link.id, "role": link.role} for link in room.links.values() if link.is_staff],
    }


def _guest(room: Room, guest: Guest) -> out.GuestView:
    marker, worth = guest.marker, guest.worth
    return {
        "id": guest.id,
        "number": guest.number,
        "name": guest.name,
        "label": guest.label,
        "table": guest.table,
        "purse": written(guest.balance(PURSE)),
        "staked": written(sum(amount for account, amount in guest.balances if account.zone == "layout")),
        "worth": written(worth),
        "net": written(worth - guest.given),
        "last_win": written(guest.last_win),
        "stakes": _stakes(guest, "layout"),
        "prison": _stakes(guest, "prison"),
        "choices": _choices(room.tables, guest),
        "rack": {
            "table": marker.table,
            "colour": marker.colour,
            "value": written(marker.value),
            "count": guest.balance(RACK) // marker.value,
        }
        if marker
        else None,
        "carried": [
            {
                "colour": lot.colour,
                "count": lot.count,
                "pays": written(lot.pays),
                "with_proof": _optional(lot.with_proof),
            }
            for lot in guest.lots
        ],
        "can_undo": sorted({step.table for step in guest.steps}),
        "can_rebet": [table for table in guest.last_bets if can_afford_rebet(guest, table)],
        "linked": guest.link is not None,
        "removed": guest.removed,
    }


def _stakes(guest: Guest, zone: Zone) -> list[out.StakeView]:
    return [
        {"table": account.table, "position": account.position, "chips": account.chips, "amount": written(amount)}
        for account, amount in guest.balances
        if account.zone == zone
    ]


def _choices(tables: Mapping[str, Table], guest: Guest) -> list[out.ChoiceView]:
    """One choice for each chance, even where it holds both colour and value chips."""
    chances: dict[tuple[str, str], list[Cents]] = {}
    for account, amount in guest.balances:
        if account.zone == "choice":
            chances.setdefault((account.table, account.position), []).append(amount)
    return [
        {
            "table": table,
            "position": position,
            "stake": written(sum(stakes)),
            "half": written(sum(choose(stake, "half").returned for stake in stakes)),
            "prison": str(Fraction(sum(stakes), 100) * best_prison_worth(tables[table].house)),
        }
        for (table, position), stakes in chances.items()
    ]


def _table(room: Room, table: Table) -> out.TableView:
    return {
        "id": table.id,
        "name": table.name,
        "house": table.house.name,
        "house_revision": table.house_revision,
        "pace": table.pace,
        "phase": table.phase,
        "round": table.round,
        "since": table.since,
        "deadline": table.deadline,
        "countdowns": dict(table.countdowns),
        "direction": table.house.direction(table.round),
        "commitment": table.commitment,
        "draw": {"seed": table.draw.seed, "pocket": table.draw.pocket} if table.draw else None,
        "quick": table.quick,
        "ready": list(table.ready),
        "call": _call(table),
        "no_spin": table.no_spin,
        "result": _result(table.result) if table.result else None,
        "tally": list(table.tally),
        "free_colours": free_colours(room, table),
    }


def _call(table: Table) -> str:
    language = table.house.calls
    if table.result and table.phase in ("result", "choosing"):
        return result_call(table.result.pocket, language)
    if table.no_spin:
        return PHRASES[language]["no_spin" if table.phase == "betting" else "again"]
    return PHRASES[language]["open" if table.open_for_bets else "close"]


def _result(result: RoundResult) -> out.ResultView:
    payouts: list[out.PayoutView] = [{"guest": guest, **itemised(each.lines)} for guest, each in result.payouts.items()]
    return {"round": result.round, "revision": result.revision, "pocket": result.pocket, "payouts": payouts}


def _notice(notice: Notice) -> out.NoticeView:
    return {
        "id": notice.id,
        "kind": notice.kind,
        "table": notice.table,
        "guest": notice.guest,
        "amount": _optional(notice.amount),
        "slip": notice.slip,
        "reason": notice.reason,
        "wrong": notice.wrong,
        "pocket": notice.pocket,
    }


def _optional(amount: Cents | None) -> str | None:
    return None if amount is None else written(amount)
