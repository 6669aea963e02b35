"""The seat feed, which sends each phone in a large room only what its screen shows.

On the full feed every bet goes to every guest, so a round's traffic grows with the square of their number. Here, when
Ann bets in a room of a thousand:

- Ann is sent a `change` with her own entry, at once.
- If her table has at most `SMALL_TABLE` players, each of them is sent that change too. Otherwise no other guest is.
- Within about two seconds, everybody at her table is sent a `crowd` frame, if her bet has altered their summary.

Changes to the tables, the game and the settings go to everybody at once. Whenever a guest's company changes, because
they move or somebody comes to or leaves their small table, they are sent a new `view` in place of a change.
"""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from croupier.game.books import IN_PLAY
from croupier.game.handlers.seats import SMALL_TABLE
from croupier.game.room import Guest, Milliseconds, Room
from croupier.server.protocol import outgoing as out
from croupier.server.protocol import views
from croupier.server.protocol.crowd import Summary, game_seen_by
from croupier.server.protocol.games import game_view
from croupier.server.rooms.frames import Frames, as_json, list_member
from croupier.server.rooms.outbox import Outbox
from croupier.store.log import Stored

SUMMARY_SECONDS = 2.0
# Summaries go out in small batches, so that no bet has to wait while a thousand frames are written.
_BATCH, _BATCH_SECONDS = 10, 0.01
# Every guest is told of these, whomever they concern.
_PUBLIC_NOTICES = ("adjustment", "shortfall")


@dataclass(slots=True, eq=False)
class _Phone:
    """One socket, and what it was last sent. `company` is the players at its `table`, or None if that is crowded."""

    outbox: Outbox
    guest: str
    seq: int = 0
    table: str | None = None
    company: frozenset[str] | None = None
    game: out.GameView | None = None
    crowd: dict[str, Any] = field(default_factory=dict)

    def knows(self, guest: str) -> bool:
        return guest == self.guest or guest in (self.company or ())

    def hears(self, notice: out.NoticeView) -> bool:
        return notice["guest"] is None or notice["kind"] in _PUBLIC_NOTICES or self.knows(notice["guest"])


class SeatFeed:
    """The sockets of one room that are on the seat feed. Call `show` with every change, for as long as it has any."""

    def __init__(self, stored: Stored) -> None:
        room = stored.room
        self._stored, self._summary = stored, Summary(room)
        self._settings = views.settings_view(room)
        self._game = game_view(room, room.game) if room.game else None
        self._phones: dict[str, list[_Phone]] = {}
        self._players: dict[str, set[str]] = defaultdict(set)
        for guest in room.guests.values():
            for table in _tables_of(guest):
                self._players[table].add(guest.id)
        self._summarising: asyncio.Task[None] | None = None

    def __bool__(self) -> bool:
        return bool(self._phones)

    def add(self, outbox: Outbox, guest: str, now: Milliseconds) -> None:
        phone = _Phone(outbox, guest)
        self._phones.setdefault(guest, []).append(phone)
        self._send_view(phone, now)

    def remove(self, outbox: Outbox, guest: str) -> None:
        self._phones[guest] = [phone for phone in self._phones[guest] if phone.outbox is not outbox]
        if not self._phones[guest]:
            del self._phones[guest]
        if not self._phones and self._summarising:
            self._summarising.cancel()

    def show(self, frames: Frames) -> None:
        """Send a change to the phones that it concerns."""
        self._stored, common = frames.after, frames.common
        concerned = {*frames.guests, *frames.payouts, *self._reseat(frames)}
        news = self._news_for_all(frames)
        new_game = common.get("game", self._game) != self._game
        self._game = common.get("game", self._game)
        # The end of a game or of the evening comes with the standings that it leaves.
        sums_up = new_game or frames.after.room.settings.ended != frames.before.room.settings.ended
        if sums_up:
            self._summary = Summary(frames.after.room)
        notices = common.get("notices", ())
        if news or sums_up or any(each["guest"] is None or each["kind"] in _PUBLIC_NOTICES for each in notices):
            concerned = set(self._phones)
        for guest in concerned:
            for phone in self._phones.get(guest, ()):
                if (phone.table, phone.company) != self._place_of(guest):
                    self._send_view(phone, common["now"])
                    continue
                if sums_up:
                    self._send_summary(phone)
                self._send_change(phone, frames, news + self._game_news(phone) if new_game else news)
        if self._summarising is None or self._summarising.done():
            self._summarising = asyncio.create_task(self._summarise())

    def _reseat(self, frames: Frames) -> set[str]:
        """Update who plays at each table. Return the players at every table that changed, and is or was small."""
        earlier, concerned = frames.before.room.guests, set()
        for key, guest in frames.guests.items():
            was, now = _tables_of(earlier[key]) if key in earlier else set(), _tables_of(guest)
            for table in was | now:
                players = self._players[table]
                was_small = len(players) <= SMALL_TABLE
                if table in now:
                    players.add(key)
                else:
                    players.discard(key)
                if was_small or len(players) <= SMALL_TABLE:
                    concerned |= players
        return concerned

    def _news_for_all(self, frames: Frames) -> str:
        """The members of a change that every phone gets. A join reports the settings, though they are the same."""
        common: dict[str, Any] = dict(frames.common)
        news: dict[str, Any] = {key: common[key] for key in ("tables", "closed_tables") if key in common}
        if common.get("settings", self._settings) != self._settings:
            self._settings = news["settings"] = common["settings"]
        return f",{as_json(news)[1:-1]}" if news else ""

    def _game_news(self, phone: _Phone) -> str:
        """The member of a change that holds the game, unless it has changed only for other guests."""
        had, phone.game = phone.game, self._game and game_seen_by(phone.guest, self._game)
        return "" if phone.game == had else f',"game":{as_json(phone.game)}'

    def _place_of(self, guest: str) -> tuple[str | None, frozenset[str] | None]:
        table = self._stored.room.guests[guest].table
        players = self._players[table] if table else set()
        return table, frozenset(players) if len(players) <= SMALL_TABLE else None

    def _send_view(self, phone: _Phone, now: Milliseconds) -> None:
        room = self._stored.room
        phone.seq = self._stored.seq
        phone.table, phone.company = self._place_of(phone.guest)
        known = [room.guests[key] for key in {phone.guest, *(phone.company or ())}]
        known.sort(key=lambda guest: guest.number)
        crowd = self._crowd_for(phone)
        phone.game = self._game and game_seen_by(phone.guest, self._game)
        view = views.view_with(self._stored, phone.outbox.link, now, known, phone.game, crowd["teams"])
        view["notices"] = [_named(room, notice) for notice in view["notices"] if phone.hears(notice)]
        view["crowd"], phone.crowd = crowd, dict(crowd)
        phone.outbox.send_view(view)

    def _send_change(self, phone: _Phone, frames: Frames, news: str) -> None:
        own, common, room = phone.guest, frames.common, frames.after.room
        guests = [frames.public[key] for key in phone.company or () if key != own and key in frames.guests]
        if own in frames.guests:
            guests.append(frames.in_full(own))
        notices = (as_json(_named(room, notice)) for notice in common.get("notices", ()) if phone.hears(notice))
        news += list_member("guests", guests)
        news += list_member("payouts", frames.payouts.get(own, ()))
        news += list_member("notices", notices)
        if news:
            place = f'"after":{phone.seq},"seq":{common["seq"]},"head":"{common["head"]}","now":{common["now"]}'
            phone.outbox.send(f'{{"type":"change",{place}{news}}}')
            phone.seq = common["seq"]

    def _crowd_for(self, phone: _Phone) -> out.CrowdView:
        room, table = self._stored.room, phone.table if phone.company is None else None
        if table is not None and table not in self._summary.room.tables:
            self._summary = Summary(room)
        return self._summary.seen_by(room.guests[phone.guest], table)

    def _send_summary(self, phone: _Phone) -> None:
        """Send the parts of its summary that a phone does not have yet."""
        crowd = self._crowd_for(phone)
        fresh = {key: part for key, part in crowd.items() if part != phone.crowd.get(key)}
        phone.crowd = dict(crowd)
        if fresh:
            phone.outbox.send(as_json({"type": "crowd", "crowd": fresh}))

    async def _summarise(self) -> None:
        """Go round the phones with a new summary, at most every `SUMMARY_SECONDS`, until the room stops changing."""
        clock, sent = asyncio.get_running_loop().time, None
        await asyncio.sleep(_BATCH_SECONDS)
        while sent is not self._stored.room:
            began, sent = clock(), self._stored.room
            self._summary = Summary(sent)
            for nth, phone in enumerate([phone for own in self._phones.values() for phone in own], 1):
                if not phone.outbox.ended.is_set():
                    self._send_summary(phone)
                if nth % _BATCH == 0:
                    await asyncio.sleep(_BATCH_SECONDS)
            await asyncio.sleep(began + SUMMARY_SECONDS - clock())


def is_large(room: Room) -> bool:
    """Whether a room is worth summing up. Removed guests count too, so it never becomes small again."""
    return len(room.guests) > SMALL_TABLE


def _tables_of(guest: Guest) -> set[str]:
    """The tables at which a guest sits or has money."""
    tables = {account.table for account, _ in guest.balances if account.zone in IN_PLAY}
    return tables | {guest.table} if guest.table else tables


def _named(room: Room, notice: out.NoticeView) -> out.NoticeView:
    """A notice with its guest's name, which a phone may have no other way to know."""
    return {**notice, "name": room.guests[notice["guest"]].label} if notice["guest"] else notice
