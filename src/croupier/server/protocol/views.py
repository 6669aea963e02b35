"""A room as its visitors see it. Nothing here can reach the vault."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from croupier.game.books import RACK, Account
from croupier.game.handlers.chips import free_colours
from croupier.game.handlers.contest import spins_left
from croupier.game.handlers.staking import can_afford_rebet
from croupier.game.handlers.tables import countdowns_used
from croupier.game.room import GameTable, Guest, Link, Milliseconds, Notice, PayoutLine, Room, RoundResult
from croupier.game.standings import team_score, team_standings
from croupier.rules.announcements import Phrase, phrase, result_call
from croupier.rules.money import Cents, written
from croupier.rules.odds import best_prison_worth
from croupier.rules.settlement import choose
from croupier.server.protocol import outgoing as out
from croupier.server.protocol.games import game_view, standing_of, team_views
from croupier.store.history import PlayedRound, Told
from croupier.store.log import Stored


def room_view(stored: Stored, link: Link, now: Milliseconds) -> out.RoomView:
    room = stored.room
    game = game_view(room, room.game, for_host=link.role == "host") if room.game else None
    return view_with(stored, link, now, room.guests.values(), game, team_views(team_standings(room)))


def view_with(
    stored: Stored,
    link: Link,
    now: Milliseconds,
    shown: Iterable[Guest],
    game: out.GameView | None,
    teams: list[out.TeamView],
) -> out.RoomView:
    """A room's view, given the parts of it that grow with the number of guests."""
    room, guests = stored.room, []
    for guest in shown:
        guests.append(guest_view(room, guest))
        if link.guest in (None, guest.id):
            guests[-1].update(particulars(guest))  # type: ignore[typeddict-item]
    return {
        "type": "view",
        "room": room.id,
        "you": {"role": link.role, "guest": link.guest},
        "seq": stored.seq,
        "head": stored.head,
        "now": now,
        "settings": settings_view(room),
        "game": game,
        "teams": teams,
        "guests": guests,
        "tables": [_table(room, table) for table in room.tables.values()],
        "payouts": list(new_payouts(Room(room.id), room, link.guest)),
        "notices": [_notice(notice) for notice in room.notices],
    }


def changed_guests(old: Room, new: Room) -> list[Guest]:
    """The guests whose views may differ. `evolve` reuses every object that it does not change, so `is` finds them."""
    pressed: set[str] = set()
    for key, table in new.tables.items():
        if (before := old.tables.get(key)) and before.ready is not table.ready:
            pressed |= before.ready.keys() ^ table.ready.keys()
    return [guest for key, guest in new.guests.items() if guest is not old.guests.get(key) or key in pressed]


def common_change(before: Stored, after: Stored, guests: Sequence[Guest], now: Milliseconds) -> out.Change:
    """The part of a change that is the same for everyone: all but its guests and payouts, and the host's game."""
    old, new = before.room, after.room
    found: out.Change = {"type": "change", "after": before.seq, "seq": after.seq, "head": after.head, "now": now}
    if new.settings is not old.settings or new.links is not old.links:
        found["settings"] = settings_view(new)
    if new.game and new.game is not old.game:
        found["game"] = game_view(new, new.game)
    if new.settings.teams or old.settings.teams:
        moved = any(_team_part(new, guest.id) != _team_part(old, guest.id) for guest in guests)
        if moved or "game" in found:
            found["teams"] = team_views(team_standings(new))
    recoloured = any(guest.marker != getattr(old.guests.get(guest.id), "marker", None) for guest in guests)
    # A table's view also depends on the game, and on which layout governs its wheel.
    all_affected = recoloured or "game" in found or new.tables.keys() != old.tables.keys()
    for key, table in new.tables.items():
        if all_affected or table is not old.tables.get(key):
            view = _table(new, table)
            if key not in old.tables or view != _table(old, old.tables[key]):
                found.setdefault("tables", []).append(view)
    if closed := [key for key in old.tables if key not in new.tables]:
        found["closed_tables"] = closed
    if new.notices is not old.notices:
        seen = old.notices[-1].id if old.notices else 0
        found["notices"] = [_notice(notice) for notice in new.notices if notice.id > seen]
    return found


def _team_part(room: Room, key: str) -> tuple[str | None, Cents] | None:
    """What a guest contributes to the teams' standings. A bet never changes it, so a bet does not send them."""
    score = team_score(room, room.guests[key]) if key in room.guests else None
    return None if score is None else (room.guests[key].team, score)


def new_payouts(old: Room, new: Room, only: str | None = None) -> Iterator[out.PayoutView]:
    for key, table in new.tables.items():
        result, before = table.result, old.tables[key].result if key in old.tables else None
        if result is None or result is before:
            continue
        for guest, own in result.payouts.items():
            if only in (None, guest) and own is not (before and before.payouts.get(guest)):
                place = {"guest": guest, "table": key, "round": result.round, "revision": result.revision}
                yield place | _itemised(own.lines, own.surrendered)  # type: ignore[misc]


def history_entry(seq: int, entry: PlayedRound | Told) -> out.Play:
    source = entry.notice if isinstance(entry, Told) else entry
    itemised = _itemised(entry.lines, entry.surrendered) if isinstance(entry, PlayedRound) else _itemised((), ())
    play: out.Play = {
        **itemised,  # type: ignore[typeddict-item]
        "seq": seq,
        "at": source.at,
        "table": source.table,
        "table_name": source.table_name,
        "round": source.round,
        "pocket": source.pocket,
        "notice": None,
        "worth": written(entry.worth),
        "given": written(_given(entry.notice) if isinstance(entry, Told) else 0),
    }
    if isinstance(entry, Told):
        play["notice"], play["net"] = _notice(entry.notice), written(entry.notice.net)
    elif entry.lucky:
        play["lucky"] = entry.lucky
    return play


def history_totals(entries: Iterable[PlayedRound | Told]) -> out.Totals:
    rounds = staked = returned = other = 0
    for entry in entries:
        if isinstance(entry, Told):
            other += entry.notice.net
        else:
            rounds += 1
            staked += sum(line.stake for line in entry.lines if line.source == "layout")
            returned += sum(line.returned for line in (*entry.lines, *entry.surrendered))
    net = returned - staked + other
    return {"rounds": rounds, "staked": written(staked), "returned": written(returned), "net": written(net)}


def _given(notice: Notice) -> Cents:
    """What the bank makes good counts as given during a game, where its notice has no `net`."""
    if notice.kind in ("top_up", "top_up_all", "extra_given", "shortfall"):
        return (notice.amount or 0) - notice.net
    if notice.kind in ("extra_taken", "recovered"):
        return -(notice.amount or 0) - notice.net
    return 0


def _itemised(played: Sequence[PayoutLine], surrendered: Sequence[PayoutLine]) -> out.Itemised:
    lines: list[out.PayoutLineView] = [
        {
            "position": line.position,
            "chips": line.chips,
            "source": line.source,
            "stake": written(line.stake),
            "fate": line.fate,
            "returned": written(line.returned),
            "held": written(line.held),
        }
        for line in (*played, *surrendered)
    ]
    for view in lines[len(played) :]:
        view["surrendered"] = True
    staked = sum(line.stake for line in played if line.source == "layout")
    returned = sum(line.returned for line in (*played, *surrendered))
    gain = sum(line.returned + line.held - line.stake for line in (*played, *surrendered))
    return {
        "lines": lines,
        "staked": written(staked),
        "returned": written(returned),
        "net": written(returned - staked),
        "gain": written(gain),
    }


def settings_view(room: Room) -> out.SettingsView:
    settings = room.settings
    view: out.SettingsView = {
        "name": settings.name,
        "opening_purse": written(settings.opening_purse),
        "locked": settings.locked,
        "ended": settings.ended,
        "invitations": settings.invitations,
        "links": [{"id": link.id, "role": link.role} for link in room.links.values() if link.is_staff],
        "address": settings.address,
        "restores": settings.restores,
        "lines": list(settings.lines),
        "practice": settings.practice,
        "systems": settings.systems,
        "logo": settings.logos if settings.logo else 0,
        "prizes": list(settings.prizes),
        "teams": list(settings.teams),
    }
    if settings.language:
        view["language"] = settings.language
    return view


def guest_view(room: Room, guest: Guest) -> out.GuestView:
    """What everybody sees of a guest."""
    marker, purse, worth, staked, choosing = guest.marker, 0, 0, 0, False
    stacks: dict[str, list[out.StakeView]] = {"layout": [], "prison": []}
    for account, amount in guest.balances:
        zone = account.zone
        if zone in stacks:
            stacks[zone].append(_stake(account, amount))
            staked += amount if zone == "layout" else 0
        elif zone == "purse":
            purse = amount
        elif zone == "bank":
            worth = -amount
        elif zone == "choice":
            choosing = True
    view: out.GuestView = {
        "id": guest.id,
        "number": guest.number,
        "name": guest.name,
        "label": guest.label,
        "table": guest.table,
        "purse": written(purse),
        "staked": written(staked),
        "worth": written(worth),
        "net": written(worth - guest.given),
        "stakes": stacks["layout"],
        "prison": stacks["prison"],
        "choices": _choices(room.tables, guest) if choosing else [],
        "rack": {
            "table": marker.table,
            "colour": marker.colour,
            "value": written(marker.value),
            "count": guest.balance(RACK) // marker.value,
        }
        if marker
        else None,
        "ready": [key for key, table in room.tables.items() if guest.id in table.ready],
        "linked": guest.link is not None,
        "removed": guest.removed,
    }
    view.update(standing_of(room, guest))  # type: ignore[typeddict-item]
    if guest.reacted:
        view["reacted"] = {"reaction": guest.reacted[0], "at": guest.reacted[1]}
    return view


# Every bet sends all of its guest's stakes again. The views are shared, so nobody may change one.
@lru_cache(4096)
def _stake(account: Account, amount: Cents) -> out.StakeView:
    return {"table": account.table, "position": account.position, "chips": account.chips, "amount": written(amount)}


def particulars(guest: Guest) -> out.Particulars:
    """What is seldom there is left out when it is not, since every bet sends this."""
    win = guest.last_win
    view: out.Particulars = {
        "last_win": written(win.amount if win else 0),
        "last_win_at": {"table": win.table, "round": win.round} if win else None,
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
        "owes": written(guest.owes),
        "notice": guest.notice,
    }
    if guest.top_ups:
        view["top_ups"], view["topped_up"] = guest.top_ups, written(guest.topped_up)
    if guest.asked_at is not None:
        view["asked_at"] = guest.asked_at
    if guest.calls:
        view["calls"] = [
            {"table": table, "name": name, "chip": written(chip), "parts": dict(parts)}
            for table, name, chip, parts in guest.calls
        ]
    return view


def _choices(tables: Mapping[str, GameTable], guest: Guest) -> list[out.ChoiceView]:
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


def _table(room: Room, table: GameTable) -> out.TableView:
    said, language, oldest = _said(table), table.house.calls, room.layouts(table)[0]
    view: out.TableView = {
        "id": table.id,
        "name": table.name,
        "house": table.house.name,
        "house_revision": table.house_revision,
        "wheel": table.wheel,
        "pace": table.pace,
        "phase": table.phase,
        "round": table.round,
        "since": table.since,
        "deadline": table.deadline,
        "countdowns": dict(table.countdowns),
        "countdowns_used": countdowns_used(room, table),
        "direction": oldest.house.direction(oldest.round),
        "commitment": table.commitment,
        "draw": {"seed": table.draw.seed, "pocket": table.draw.pocket} if table.draw else None,
        "quick": table.quick,
        "call": result_call(table.tally[-1], language) if said == "result" else phrase(said, language),
        "said": said,
        "no_spin": table.no_spin,
        "result": _result(table.result) if table.result else None,
        "correctable": table.correctable,
        "tally": list(table.tally),
        "free_colours": free_colours(room, table),
    }
    if oldest.house.closes != table.house.closes:
        view["closes"] = oldest.house.closes
    if table.lucky:
        numbers = table.lucky.numbers.items()
        view["lucky"] = {
            "seed": table.lucky.seed,
            "numbers": [{"pocket": pocket, "pays": odds} for pocket, odds in numbers],
        }
    if table.board:
        view["board"] = True
    if halt := room.halt(table):
        view["halt"] = halt
    if room.game and (left := spins_left(room, table)) is not None:
        view["spins_left"] = left
    return view


def _said(table: GameTable) -> Phrase | Literal["result"]:
    if table.phase in ("result", "choosing"):
        return "result"
    if table.no_spin:
        return "no_spin" if table.phase == "betting" else "again"
    return "open" if table.open_for_bets else "close"


def _result(result: RoundResult) -> out.ResultView:
    return {"round": result.round, "revision": result.revision, "pocket": result.pocket}


def _notice(notice: Notice) -> out.NoticeView:
    return {
        "id": notice.id,
        "at": notice.at,
        "kind": notice.kind,
        "table": notice.table,
        "table_name": notice.table_name,
        "round": notice.round,
        "guest": notice.guest,
        "amount": _optional(notice.amount),
        "slip": notice.slip,
        "reason": notice.reason,
        "wrong": notice.wrong,
        "pocket": notice.pocket,
    }


def _optional(amount: Cents | None) -> str | None:
    return None if amount is None else written(amount)
