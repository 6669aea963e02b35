"""A game within the evening: its start, its clock and its last spins. `podium` takes over when it has ended."""

from dataclasses import replace
from math import ceil

from croupier.game import commands as c
from croupier.game import events as e
from croupier.game.books import BANK, PURSE, transfer
from croupier.game.draft import Draft
from croupier.game.handlers import admission, podium, rounds
from croupier.game.handlers.checks import running_game, some_amount
from croupier.game.prizes import GAME_RULES
from croupier.game.room import GameTable, Milliseconds, Room, Schedule
from croupier.rules.refusal import Refusal

MOST_SPINS = 1000
MOST_MINUTES = 24 * 60
LAST_SPINS = 3
# The host gets this many seconds to extend a game whose time ran out while the server was down.
_GRACE = 60


def start(draft: Draft, command: c.StartGame) -> None:
    chips_per_ticket, before = some_amount(command.chips_per_ticket), draft.room.game
    left_out = {draft.guest(key).id for key in command.leave_out}
    for oldest, *_ in draft.room.wheels:
        rounds.cut_short(draft, oldest)
    admission.gather_chips(draft, list(draft.room.guests))
    for table in draft.room.tables.values():
        # Only those who asked to watch are still ready, and they must not use up one of the game's spins.
        for watcher in table.ready:
            draft.emit(e.Unreadied(table=table.id, round=table.round, guest=watcher))
    podium.conclude(draft)
    if command.prizes is not None:
        podium.set_prizes(draft, c.SetPrizes(prizes=command.prizes))
    for guest in draft.room.attending:
        if guest.link is None and not guest.enrolled:
            # Only staff can have seated a guest with no phone, but logs of Croupier 2.0 do not say so.
            draft.emit(e.Enrolled(guest=guest.id))
    purse, guests = draft.room.settings.opening_purse, draft.room.attending
    extras = {guest.id: guest.extra for guest in guests if guest.extra and command.keep_extras}
    postings = tuple(
        posting
        for guest in guests
        for posting in transfer(guest.id, BANK, PURSE, purse + extras.get(guest.id, 0) - guest.worth)
    )
    draft.emit(
        e.GameStarted(
            number=before.number + 1 if before else 1,
            rules=GAME_RULES,
            prize=command.prize,
            chips_per_ticket=chips_per_ticket,
            commitment=draft.moment.vault.seal_seed(),
            purse=purse,
            guests=tuple(guest.id for guest in guests),
            left_out=tuple(guest.id for guest in guests if guest.id in left_out),
            extras=extras,
            postings=postings,
        )
    )
    if (command.spins, command.minutes) != (None, None):
        draft.emit(e.Scheduled(schedule=_longer(draft, Schedule(), command)))


def pause(draft: Draft, _command: c.PauseGame) -> None:
    schedule = running_game(draft.room).schedule
    if not schedule.paused_at:
        draft.emit(e.Scheduled(schedule=replace(schedule, paused_at=draft.moment.now)))


def resume(draft: Draft, _command: c.ResumeGame) -> None:
    schedule = running_game(draft.room).schedule
    if schedule.paused_at:
        ends_at = schedule.ends_at and schedule.ends_at + draft.moment.now - schedule.paused_at
        draft.emit(e.Scheduled(schedule=replace(schedule, ends_at=ends_at, paused_at=None)))


def extend(draft: Draft, command: c.ExtendGame) -> None:
    draft.emit(e.Scheduled(schedule=_longer(draft, running_game(draft.room).schedule, command), extended=True))


def last_spins(draft: Draft, _command: c.LastSpins) -> None:
    _end_after(draft, {table.id: _next_round(table) + LAST_SPINS - 1 for table in draft.room.tables.values()})


def finish(draft: Draft, command: c.FinishGame | None = None) -> None:
    """Make each wheel's round its last, if it has begun. At an on-demand table the ball goes at once.

    With no command, it is the clock that has run out. A board cannot tell what lies on its cloth, so it gets one more
    ball then, and none at the host's word.
    """
    resume(draft, c.ResumeGame())
    _end_after(draft, _rounds_begun(draft.room, at_boards=command is None))
    for oldest, *_ in draft.room.wheels:
        if oldest.pace == "on-demand" and oldest.open_for_bets and not draft.room.halt(oldest):
            rounds.throw(draft, oldest)


def watch_clock(draft: Draft) -> None:
    schedule = draft.room.game.schedule if draft.room.game else None
    if not schedule or not schedule.ends_at or schedule.ends_at > draft.moment.now or schedule.paused_at:
        return
    if schedule.ends_at < draft.moment.awake_since:
        draft.emit(e.Scheduled(schedule=replace(schedule, ends_at=draft.after(_GRACE)), extended=True))
    elif schedule.extra_spins:
        begun = Schedule(last_rounds=_rounds_begun(draft.room, at_boards=True))
        draft.emit(e.Scheduled(schedule=_with_spins(draft.room, begun, schedule.extra_spins)))
    else:
        finish(draft)


def watch_tables(draft: Draft) -> None:
    """End the game once every table has played its last round, unless it was extended beyond that."""
    room = draft.room
    if room.game is None or room.game.seed or not (room.game.over or room.game.schedule.last_rounds is not None):
        return
    schedule = room.game.schedule
    if schedule.extra_spins or any(room.halt(table) != "finished" for table in room.tables.values()):
        return
    if schedule.extra_time:
        draft.emit(e.Scheduled(schedule=_with_time(draft, Schedule(paused_at=schedule.paused_at), schedule.extra_time)))
        rounds.advance(draft)
        return
    # This is repeated after the end, since a correction of the last number can put stakes in prison again.
    admission.gather_chips(draft, list(room.guests))
    if not room.game.over:
        draft.emit(e.GameEnded())


def spins_left(room: Room, table: GameTable) -> int | None:
    """How many spins a table has left, with the one that is under way.

    On the clock, only a timed table can tell, and only near the end.
    """
    schedule = room.game.schedule if room.game else Schedule()
    if schedule.last_rounds is not None:
        return max(schedule.last_rounds[table.id] - _next_round(table) + 1, 0)
    if schedule.ends_at and table.deadline and table.pace == "timed" and table.open_for_bets:
        opened, length = rounds.timed_span(room.layouts(table)[0])
        left = max(ceil((schedule.ends_at - opened) / length), 1) + schedule.extra_spins
        return left if left <= LAST_SPINS else None
    return None


def give_spins(draft: Draft, key: str, spins: int | None) -> None:
    """Give a table that opens during a game of spins its `spins`, or with None as many as any other table has."""
    room = draft.room
    if room.game and (last := room.game.schedule.last_rounds) is not None:
        schedule = room.game.schedule
        if spins is None:
            others = (spins_left(room, each) or 0 for each in room.tables.values() if each.id != key)
            spins = max(others, default=schedule.extra_spins)
        draft.emit(e.Scheduled(schedule=replace(schedule, last_rounds={**last, key: spins}, extra_spins=0)))


def keep_spins(draft: Draft, table: GameTable) -> None:
    """When the only table of a game of spins is about to close, keep its spins for the next table that opens."""
    room = draft.room
    if room.game and room.game.schedule.last_rounds and len(room.tables) == 1:
        draft.emit(e.Scheduled(schedule=replace(room.game.schedule, extra_spins=spins_left(room, table) or 0)))


def _longer(draft: Draft, schedule: Schedule, command: c.StartGame | c.ExtendGame) -> Schedule:
    spins, minutes = command.spins, command.minutes
    if minutes is None and spins is not None and 0 < spins <= MOST_SPINS:
        return _with_spins(draft.room, schedule, spins)
    if spins is None and minutes is not None and 0 < minutes <= MOST_MINUTES:
        return _with_time(draft, schedule, round(minutes * 60_000))
    raise Refusal("game_length", spins=MOST_SPINS, minutes=MOST_MINUTES)


def _with_spins(room: Room, schedule: Schedule, spins: int) -> Schedule:
    if schedule.ends_at:
        return replace(schedule, extra_spins=schedule.extra_spins + spins)
    if not room.tables:
        return replace(schedule, last_rounds={}, extra_spins=schedule.extra_spins + spins)
    last = schedule.last_rounds or {table.id: _next_round(table) - 1 for table in room.tables.values()}
    return replace(schedule, last_rounds={key: last[key] + spins for key in room.tables})


def _with_time(draft: Draft, schedule: Schedule, time: Milliseconds) -> Schedule:
    room = draft.room
    if schedule.last_rounds is not None and (
        schedule.extra_spins or any((spins_left(room, table) or 0) > 1 for table in room.tables.values())
    ):
        return replace(schedule, extra_time=schedule.extra_time + time)
    # A last spin needs no protecting from the clock, since a round that has begun is always played.
    since = schedule.ends_at or schedule.paused_at or draft.moment.now
    return replace(schedule, ends_at=since + schedule.extra_time + time, last_rounds=None, extra_time=0)


def _end_after(draft: Draft, last_rounds: dict[str, int]) -> None:
    """End the game after these rounds, or sooner at a table that was to stop sooner."""
    schedule = running_game(draft.room).schedule
    planned = last_rounds if schedule.extra_time else schedule.last_rounds or last_rounds
    soonest = {key: min(last, planned[key]) for key, last in last_rounds.items()}
    draft.emit(e.Scheduled(schedule=Schedule(None, soonest, schedule.paused_at)))


def _next_round(table: GameTable) -> int:
    """The first round that has no number yet."""
    return table.round + 1 if table.phase in ("result", "choosing") else table.round


def _rounds_begun(room: Room, *, at_boards: bool) -> dict[str, int]:
    """For each table, the latest round that has begun. With `at_boards`, a board's open round counts as begun."""
    begun: dict[str, int] = {}
    for layouts in room.wheels:
        oldest = layouts[0]
        if oldest.phase == "betting":
            has_board = at_boards and any(table.board for table in layouts)
            under_way = has_board or oldest.deadline is not None or bool(rounds.staking(room, oldest))
        else:
            under_way = oldest.phase in ("spinning", "closed")
        begun |= {table.id: _next_round(table) if under_way else _next_round(table) - 1 for table in layouts}
    return begun
