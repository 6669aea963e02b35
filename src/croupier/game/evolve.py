"""How an event changes a room. Nothing here decides or refuses.

Each family of events has one function, with a case for every event of that family.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from croupier.game import events as e
from croupier.game.books import PURSE, RACK, Posting, changes, on_layout, posted
from croupier.game.draw import digest
from croupier.game.notices import notice_of
from croupier.game.room import (
    Game,
    GameTable,
    Guest,
    GuestRound,
    Milliseconds,
    Notice,
    PayoutLine,
    RestingCall,
    Room,
    RoundResult,
    Schedule,
    Shortfall,
    UndoStep,
    Win,
    Withdrawal,
)
from croupier.rules.money import Cents

TALLY_LENGTH = 30
UNDO_DEPTH = 50
NOTICES_KEPT = 50

Placed = TypeVar("Placed", UndoStep, RestingCall)


class UnhandledEvent(TypeError):
    """An event has no case here, which is a bug."""


def evolve(room: Room, entry: e.Entry) -> Room:
    notice = notice_of(room, entry)
    room = _changed(room, entry)
    return _noticed(room, notice) if notice else room


def _changed(room: Room, entry: e.Entry) -> Room:
    event = entry.event
    if isinstance(event, e.Staked):
        # Most events are these, so the guest is rebuilt once for them, postings and all.
        return _staked(room, event)
    if isinstance(event, e.GuestsListed):
        # Its guests must exist before its postings can reach them.
        room = _listed(room, event)
    if event.postings:
        room = _post(room, event.postings)
    if isinstance(event, e.RoundEvent):
        return _round_event(room, event, entry.at)
    if isinstance(event, e.TableEvent):
        return _table_event(room, event, entry.at)
    if isinstance(event, e.GuestEvent):
        return _guest_event(room, event, entry.at)
    if isinstance(event, e.TeamEvent):
        return _team_event(room, event)
    if isinstance(event, e.GameEvent):
        return _game_event(room, event, entry.at)
    return _room_event(room, event)


def _room_event(room: Room, event: e.Event) -> Room:
    match event:
        case e.RoomOpened():
            return _settings(room, opening_purse=event.opening_purse)
        case e.VersionRaised():
            return room._replace(version=event.to)
        case e.Restored():
            return _settings(room, restores=room.settings.restores + 1)
        case e.AddressSet():
            return _settings(room, address=event.address)
        case e.RoomSet():
            return _settings(room, name=event.name, opening_purse=event.opening_purse, locked=event.locked)
        case e.Invited():
            return _settings(room, invitation=event.invitation, invitations=room.settings.invitations + 1)
        case e.EveningEnded():
            return _settings(room, ended=True)
        case e.LinesSet():
            return _settings(room, lines=event.lines)
        case e.PracticeSet():
            return _settings(room, practice=event.practice)
        case e.SystemsSet():
            return _settings(room, systems=event.allowed)
        case e.LanguageSet():
            return _settings(room, language=event.language)
        case e.LogoSet():
            return _settings(room, logo=event.image, logos=room.settings.logos + 1)
        case e.Announced() | e.GuestsListed():
            return room
        case e.PrizesNamed():
            room = _settings(room, prizes=event.prizes)
            return _game(room, prizes=event.prizes) if room.game and not room.game.seed else room
        case e.AllToppedUp():
            topped_up = {guest.id: _topped_up(guest, event.amount) for guest in room.attending}
            return room._replace(guests={**room.guests, **topped_up})
        case e.LinkIssued(link=link):
            room = room._replace(links={**room.links, link.id: link}, links_issued=room.links_issued + 1)
            return _guest(room, link.guest, link=link.id) if link.guest else room
        case e.LinkRevoked():
            holder = room.links[event.link].guest
            links = {key: link for key, link in room.links.items() if key != event.link}
            room = room._replace(links=links, ended_links={**room.ended_links, event.link: holder})
            return _guest(room, holder, link=None) if holder else room
    raise UnhandledEvent(event)


def _game_started(room: Room, event: e.GameStarted) -> Room:
    guests = {key: _afresh(room.guests[key], event.purse, event.extras.get(key, 0)) for key in event.guests}
    guests |= {key: guests[key]._replace(admission="left_out") for key in event.left_out}
    return _forget_results(_settings(room, practice=False))._replace(
        guests={**room.guests, **guests},
        game=Game(
            event.number, event.prize, event.chips_per_ticket, event.commitment, event.rules, room.settings.prizes
        ),
        earlier_games=(*room.earlier_games, room.game) if room.game else (),
    )


def _afresh(guest: Guest, purse: Cents, extra: Cents) -> Guest:
    """A guest as they enter a game, with nothing won, lost or played."""
    return guest._replace(
        admission="admitted",
        given=purse + extra,
        extra=extra,
        top_ups=0,
        topped_up=0,
        made_good=0,
        shortfall=None,
        played=False,
        counted=False,
        asked_at=None,
        last_win=None,
    )


def _admitted(room: Room, guest: Guest) -> Room:
    """The tables forget what they last paid the guest, so that a correction cannot reach across the fresh start."""
    for table in room.tables.values():
        if table.result and guest.id in table.result.payouts:
            payouts = {key: payout for key, payout in table.result.payouts.items() if key != guest.id}
            room = _table(room, table.id, result=replace(table.result, payouts=payouts))
    return room._replace(guests={**room.guests, guest.id: guest})


def _forget_results(room: Room) -> Room:
    """No round that has been played can be corrected from here on."""
    return room._replace(tables={key: table._replace(result=None) for key, table in room.tables.items()})


def _withdrawn(room: Room, withdrawal: Withdrawal) -> Room:
    assert room.game is not None
    return _game(room, withdrawals=(*room.game.withdrawals, withdrawal))


def _listed(room: Room, event: e.GuestsListed) -> Room:
    guests = [
        Guest(
            each.guest,
            number,
            each.name,
            each.label,
            given=event.purse + each.extra,
            enrolled=True,
            extra=each.extra,
            team=each.team,
            card=each.card,
        )
        for number, each in enumerate(event.guests, len(room.guests) + 1)
    ]
    return _arrived(room, guests)._replace(cards_made=event.guests[-1].card.serial)


def _arrived(room: Room, guests: list[Guest]) -> Room:
    if room.game and room.game.over:
        room = _game(room, latecomers=(*room.game.latecomers, *(guest.id for guest in guests)))
    return room._replace(guests={**room.guests, **{guest.id: guest for guest in guests}})


def _team_event(room: Room, event: e.TeamEvent) -> Room:
    teams = room.settings.teams
    match event:
        case e.TeamCarded():
            return _settings(room, teams={**teams, event.team: event.card})._replace(cards_made=event.card.serial)
        case e.TeamRenamed():
            renamed = {event.name if name == event.team else name: card for name, card in teams.items()}
            return _members_moved(_settings(room, teams=renamed), event.team, event.name)
        case e.TeamRemoved():
            others = {name: card for name, card in teams.items() if name != event.team}
            return _members_moved(_settings(room, teams=others), event.team, None)
    raise UnhandledEvent(event)


def _members_moved(room: Room, old: str, new: str | None) -> Room:
    members = {key: guest._replace(team=new) for key, guest in room.guests.items() if guest.team == old}
    return room._replace(guests={**room.guests, **members})


def _game_event(room: Room, event: e.GameEvent, at: Milliseconds) -> Room:
    match event:
        case e.GameStarted():
            return _game_started(room, event)
        case e.Scheduled():
            return _game(room, schedule=event.schedule)
        case e.GameEnded():
            guests = {key: guest._replace(asked_at=None) for key, guest in room.guests.items()}
            return _game(room._replace(guests=guests), over=True, schedule=Schedule())
        case e.RaffleResealed():
            return _game(room, commitment=event.commitment)
        case e.StandingsFixed():
            return _game(_forget_results(room), seed=event.seed, places=event.places, teams=event.teams)
        case e.RaffleDrawn():
            return _game(_forget_results(room), seed=event.seed, places=event.places, disclosed=True)
        case e.PrizePassed():
            return _withdrawn(room, Withdrawal(event.guest, removed=False))
        case e.Revealed():
            return _game(room, shown=event.place, shown_at=at)
    raise UnhandledEvent(event)


def _guest_event(room: Room, event: e.GuestEvent, at: Milliseconds) -> Room:
    if isinstance(event, e.GuestJoined):
        guest = Guest(event.guest, len(room.guests) + 1, event.name, event.label)
        return _arrived(room, [guest._replace(admission="waiting") if room.strict_game else guest])
    guest = room.guests[event.guest]
    match event:
        case e.GuestRemoved():
            if event.recorded and room.game and room.game.seed:
                room = _withdrawn(room, Withdrawal(guest.id, removed=True))
            return _guest(room, guest.id, removed=True, asked_at=None)
        case e.Enrolled():
            return _guest(room, guest.id, enrolled=True, admission="admitted")
        case e.Admitted():
            return _admitted(room, _afresh(guest, event.purse, event.extra))
        case e.ExtraGiven(amount=amount):
            asked_at = None if amount > 0 else guest.asked_at
            return _guest(room, guest.id, given=guest.given + amount, extra=guest.extra + amount, asked_at=asked_at)
        case e.TeamSet():
            return _guest(room, guest.id, team=event.team)
        case e.CardRenewed():
            return _guest(room._replace(cards_made=event.card.serial), guest.id, card=event.card)
        case e.ToppedUp(opening=True):
            return _guest(room, guest.id, given=guest.given + event.amount)
        case e.ToppedUp():
            return room._replace(guests={**room.guests, guest.id: _topped_up(guest, event.amount)})
        case e.Counted():
            return _counted(room._replace(played=True), guest.id)
        case e.AskedForChips():
            return _guest(room, guest.id, asked_at=at)
        case e.Declined():
            return _guest(room, guest.id, asked_at=None)
        case e.Reacted():
            return _guest(room, guest.id, reacted=(event.reaction, at))
        case e.Called():
            return _guest(room, guest.id, calls=event.calls)
        case e.Renamed():
            return _guest(room, guest.id, name=event.name, label=event.label)
        case e.Adjusted():
            return room
        case e.Owed() | e.Collected():
            return _count_debtor(room, guest)
        case e.Forgiven(amount=amount):
            if room.strict_game:
                room = _guest(room, guest.id, given=guest.given + amount, made_good=guest.made_good + amount)
            return _made_good(_count_debtor(room, guest), guest.id, amount)
        case e.Seated():
            return _guest(room, guest.id, table=event.table)
        case e.Left():
            room = _mark_left(_not_ready(room, event.table, guest.id), event.table, guest.id)
            return _guest(room, guest.id, table=None if guest.table == event.table else guest.table)
        case e.ChipsBought():
            return _guest(room, guest.id, marker=event.marker)
        case e.CashedIn():
            return _guest(room, guest.id, marker=None, steps=_elsewhere(guest.steps, event.table))
        case e.CarriedOff():
            return _guest(room, guest.id, lots=(*guest.lots, event.lot))
        case e.Redeemed():
            return _guest(room, guest.id, lots=())
    raise UnhandledEvent(event)


def _table_event(room: Room, event: e.TableEvent, at: Milliseconds) -> Room:
    match event:
        case e.TableOpened():
            table = GameTable(event.table, event.name, event.house, event.pace, event.countdowns, wheel=event.table)
            return room._replace(tables={**room.tables, table.id: table}, tables_opened=room.tables_opened + 1)
        case e.TableSet():
            table = room.tables[event.table]
            if event.house != table.house:
                room = _forget_steps(room, table.id)
                room = _table(room, table.id, house=event.house, house_revision=table.house_revision + 1)
            return _table(room, table.id, name=event.name, countdowns=event.countdowns)
        case e.TableClosed():
            room = _forget_steps(room, event.table)
            for guest in room.guests.values():
                if event.table in guest.last_bets:
                    others = {table: bets for table, bets in guest.last_bets.items() if table != event.table}
                    room = _guest(
                        room, guest.id, last_bets=others, last_calls=_elsewhere(guest.last_calls, event.table)
                    )
            return room._replace(tables={key: table for key, table in room.tables.items() if key != event.table})
        case e.MadeBoard():
            return _table(room, event.table, board=True)
        case e.WheelShared():
            return _table(room, event.table, wheel=room.tables[event.wheel_of].wheel)
        case e.CountdownSet():
            return _table(room, event.table, since=at, deadline=event.deadline)
    raise UnhandledEvent(event)


def _round_event(room: Room, event: e.RoundEvent, at: Milliseconds) -> Room:
    table = room.tables[event.table]

    def enter(phase: str, deadline: Milliseconds | None = None, **more: Any) -> Room:
        return _table(room, table.id, phase=phase, since=at, deadline=deadline, **more)

    match event:
        case e.RoundOpened():
            return enter("betting", round=event.round, commitment=event.commitment, draw=None, lucky=None, quick=False)
        case e.Redrawn():
            return enter("betting", commitment=event.commitment, ready={})
        case e.Unreadied():
            return _not_ready(room, table.id, event.guest)
        case e.Reopened() | e.Recalled():
            return enter("betting")
        case e.Readied():
            return _table(room, table.id, ready={**table.ready, event.guest: event.quick})
        case e.Launched():
            return enter("spinning", event.deadline)
        case e.Closed():
            return enter("closed", event.deadline, draw=event.draw, quick=event.quick, ready={}, no_spin=None)
        case e.LuckyDrawn():
            return _table(room, table.id, lucky=event.lucky)
        case e.LuckyResealed():
            return _table(room, table.id, commitment=event.commitment, lucky=None)
        case e.Voided():
            return enter("betting", no_spin=event.reason)
        case e.Settled():
            return _settled(enter("result", event.deadline, round=event.round, no_spin=None), event)
        case e.ChoosingBegan():
            return enter("choosing")
        case e.Chosen() | e.Surrendered():
            return _paid(room, event)
        case e.Corrected():
            lucky = table.result.lucky if table.result else None
            return _table(room, table.id, lucky=lucky, commitment=digest(lucky.seed)) if lucky else room
        case e.MadeGood():
            return _made_good(room, event.guest, event.shortfall)
    raise UnhandledEvent(event)


def _counted(room: Room, guest: str) -> Room:
    room = _guest(room, guest, admission="admitted", played=True, counted=True)
    if room.game is None:
        return room
    return _game(room, latecomers=tuple(key for key in room.game.latecomers if key != guest))


def _staked(room: Room, event: e.Staked) -> Room:
    guest = room.guests[event.guest]
    if event.action == "returned":
        steps = _elsewhere(guest.steps, event.table)
    elif event.action == "undo":
        last = max(nth for nth, step in enumerate(guest.steps) if step.table == event.table)
        steps = guest.steps[:last] + guest.steps[last + 1 :]
    else:
        steps = (*guest.steps, UndoStep(event.table, event.postings))[-UNDO_DEPTH:]
    room = _guest(room, guest.id, balances=posted(guest.balances, event.postings), steps=steps)
    if guest.id in room.tables[event.table].ready and not room.guests[guest.id].stacks(event.table):
        room = _not_ready(room, event.table, guest.id)
    return room if room.played else room._replace(played=True)


def _settled(room: Room, event: e.Settled) -> Room:
    table = room.tables[event.table]
    corrected = table.result.payouts if event.revision and table.result else {}
    lines: dict[str, list[PayoutLine]] = {}
    for line in event.lines:
        lines.setdefault(line.guest, []).append(line)
    postings = _by_guest(event.postings)
    guests, payouts = dict(_forget_steps(room, table.id).guests), {}
    for key, own in lines.items():
        guest = guests[key]
        before = corrected.get(key, GuestRound(earlier_win=guest.last_win))
        payouts[key] = _added_to(
            GuestRound(tuple(own), earlier_win=before.earlier_win, left=before.left), postings.get(key, ())
        )
        won = sum(line.returned for line in own if line.fate == "won")
        bets = tuple(
            (on_layout(table.id, line.position, line.chips), line.stake) for line in own if line.source == "layout"
        )
        if bets and not event.revision and (guest.calls or guest.last_calls):
            played = tuple(call for call in guest.calls if call.table == table.id)
            last_calls = _elsewhere(guest.last_calls, table.id) + played
            guest = guest._replace(calls=_elsewhere(guest.calls, table.id), last_calls=last_calls)
        guests[key] = guest._replace(
            played=True,
            last_win=Win(won, table.id, event.round) if won else before.earlier_win,
            last_bets={**guest.last_bets, table.id: bets} if bets else guest.last_bets,
        )
    tally = (*(table.tally[:-1] if event.revision else table.tally), event.pocket)[-TALLY_LENGTH:]
    result = RoundResult(event.round, event.revision, event.pocket, payouts, table.lucky)
    room = room._replace(guests=guests, played=room.played or table.pace == "live")
    return _table(room, table.id, result=result, tally=tally)


def _paid(room: Room, event: e.Chosen | e.Surrendered) -> Room:
    result = room.tables[event.table].result
    assert result is not None
    payout = _added_to(result.payouts[event.guest], event.postings)
    if isinstance(event, e.Chosen):
        payout = payout._replace(lines=payout.lines + event.lines)
    else:
        payout = payout._replace(surrendered=payout.surrendered + event.lines)
    return _table(room, event.table, result=replace(result, payouts={**result.payouts, event.guest: payout}))


def _added_to(payout: GuestRound, postings: Iterable[Posting]) -> GuestRound:
    moved = list(changes(postings))
    return payout._replace(
        to_purse=payout.to_purse + sum(change for account, change in moved if account == PURSE),
        to_rack=payout.to_rack + sum(change for account, change in moved if account == RACK),
    )


def _mark_left(room: Room, table: str, guest: str) -> Room:
    """A correction must know who has left since the round, to surrender what it would put in prison."""
    result = room.tables[table].result
    if result is None or guest not in result.payouts:
        return room
    payouts = {**result.payouts, guest: result.payouts[guest]._replace(left=True)}
    return _table(room, table, result=replace(result, payouts=payouts))


def _topped_up(guest: Guest, amount: Cents) -> Guest:
    return guest._replace(
        given=guest.given + amount, top_ups=guest.top_ups + 1, topped_up=guest.topped_up + amount, asked_at=None
    )


def _count_debtor(room: Room, guest: Guest) -> Room:
    others = tuple(key for key in room.debtors if key != guest.id)
    return room._replace(debtors=(*others, guest.id) if guest.owes else others)


def _made_good(room: Room, guest: str, amount: Cents) -> Room:
    rounds = {table.id: table.result.round for table in room.tables.values() if table.result}
    earlier = room.guests[guest].shortfall
    if earlier and earlier.rounds.items() & rounds.items():
        amount += earlier.amount
    return _guest(room, guest, shortfall=Shortfall(amount, rounds) if amount else None)


def _post(room: Room, postings: Iterable[Posting]) -> Room:
    guests = dict(room.guests)
    for key, own in _by_guest(postings).items():
        guests[key] = guests[key]._replace(balances=posted(guests[key].balances, own))
    return room._replace(guests=guests)


def _by_guest(postings: Iterable[Posting]) -> dict[str, list[Posting]]:
    grouped: dict[str, list[Posting]] = {}
    for posting in postings:
        grouped.setdefault(posting.guest, []).append(posting)
    return grouped


def _elsewhere(items: tuple[Placed, ...], table: str) -> tuple[Placed, ...]:
    return tuple(item for item in items if item.table != table)


def _forget_steps(room: Room, table: str) -> Room:
    guests = dict(room.guests)
    for guest in room.guests.values():
        if len(steps := _elsewhere(guest.steps, table)) != len(guest.steps):
            guests[guest.id] = guest._replace(steps=steps)
    return room._replace(guests=guests)


def _not_ready(room: Room, table: str, guest: str) -> Room:
    return _table(room, table, ready={key: quick for key, quick in room.tables[table].ready.items() if key != guest})


def _settings(room: Room, **fields: Any) -> Room:
    return room._replace(settings=replace(room.settings, **fields))


def _game(room: Room, **fields: Any) -> Room:
    assert room.game is not None
    return room._replace(game=replace(room.game, **fields))


def _guest(room: Room, key: str, /, **fields: Any) -> Room:
    return room._replace(guests={**room.guests, key: room.guests[key]._replace(**fields)})


def _table(room: Room, key: str, /, **fields: Any) -> Room:
    return room._replace(tables={**room.tables, key: room.tables[key]._replace(**fields)})


def _noticed(room: Room, notice: Notice) -> Room:
    told = {key: room.guests[key]._replace(notice=notice.id) for key in notice.to}
    return room._replace(guests={**room.guests, **told}, notices=(*room.notices, notice)[-NOTICES_KEPT:])
