"""A game within the evening: its start, its clock, its last spins and its podium."""

from dataclasses import replace
from math import ceil

from croupier.game import commands as c
from croupier.game import events as e
from croupier.game import prizes
from croupier.game.books import BANK, PURSE, transfer
from croupier.game.draft import Draft
from croupier.game.draw import RAFFLE_VERSION
from croupier.game.handlers import chips, debts, desk, paying, rounds, staking
from croupier.game.handlers.checks import check_not_over, some_amount
from croupier.game.room import Game, GameTable, Milliseconds, Room, Schedule
from croupier.rules.refusal import Refusal

MOST_SPINS = 1000
MOST_MINUTES = 24 * 60
LAST_SPINS = 3
PODIUM = 3
# The host gets this many seconds to extend a game whose time ran out while the server was down.
_GRACE = 60


def start(draft: Draft, command: c.StartGame) -> None:
    chips_per_ticket, before = some_amount(command.chips_per_ticket), draft.room.game
    for table in draft.room.tables:
        rounds.cut_short(draft, table)
    _clear_tables(draft)
    if before and before.over:
        _draw_raffle(draft)
    purse, guests = draft.room.settings.opening_purse, draft.room.admitted
    draft.emit(
        e.GameStarted(
            number=before.number + 1 if before else 1,
            prize=command.prize,
            chips_per_ticket=chips_per_ticket,
            commitment=draft.moment.vault.seal_seed(),
            purse=purse,
            guests=tuple(guest.id for guest in guests),
            postings=tuple(each for guest in guests for each in transfer(guest.id, BANK, PURSE, purse - guest.worth)),
        )
    )
    if (command.spins, command.minutes) != (None, None):
        draft.emit(e.Scheduled(schedule=_longer(draft, Schedule(), command)))


def pause(draft: Draft, _command: c.PauseGame) -> None:
    schedule = _running(draft).schedule
    if not schedule.paused_at:
        draft.emit(e.Scheduled(schedule=replace(schedule, paused_at=draft.moment.now)))


def resume(draft: Draft, _command: c.ResumeGame) -> None:
    schedule = _running(draft).schedule
    if schedule.paused_at:
        ends_at = schedule.ends_at and schedule.ends_at + draft.moment.now - schedule.paused_at
        draft.emit(e.Scheduled(schedule=Schedule(ends_at, schedule.last_rounds)))


def extend(draft: Draft, command: c.ExtendGame) -> None:
    draft.emit(e.Scheduled(schedule=_longer(draft, _running(draft).schedule, command), extended=True))


def last_spins(draft: Draft, _command: c.LastSpins) -> None:
    _end_after(draft, {table.id: _next_round(table) + LAST_SPINS - 1 for table in draft.room.tables.values()})


def finish(draft: Draft, command: c.FinishGame | None = None) -> None:
    """A round that has begun is its table's last. At an on-demand table the ball goes at once.

    A board cannot tell what lies on its cloth. It has one more ball when time runs out, and none at the host's word.
    """
    resume(draft, c.ResumeGame())
    last_rounds = {
        table.id: table.round if _has_begun(draft.room, table) or (table.board and not command) else table.round - 1
        for table in draft.room.tables.values()
    }
    _end_after(draft, last_rounds)
    for table in draft.room.tables.values():
        if table.pace == "on-demand" and table.open_for_bets and not draft.room.halt(table):
            rounds.throw(draft, table)


def reveal(draft: Draft, command: c.Reveal) -> None:
    game = _game(draft)
    if not game.over or any(table.phase != "betting" for table in draft.room.tables.values()):
        raise Refusal("game_not_over")
    if not 1 <= command.place <= PODIUM:
        raise Refusal("podium_place", limit=PODIUM)
    _draw_raffle(draft)
    if game.shown is None or command.place < game.shown:
        draft.emit(e.Revealed(place=command.place))


def conclude(draft: Draft) -> None:
    """At the end of the evening, when every table has closed."""
    if game := draft.room.game:
        if not game.over:
            draft.emit(e.GameEnded())
        reveal(draft, c.Reveal(place=1))


def watch_clock(draft: Draft) -> None:
    schedule = draft.room.game.schedule if draft.room.game else None
    if schedule and schedule.ends_at and schedule.ends_at <= draft.moment.now and not schedule.paused_at:
        if schedule.ends_at < draft.moment.awake_since:
            draft.emit(e.Scheduled(schedule=Schedule(draft.after(_GRACE)), extended=True))
        else:
            finish(draft)


def watch_tables(draft: Draft) -> None:
    """End the game once every table has played its last round."""
    room = draft.room
    if room.game is None or room.game.seed or not (room.game.over or room.game.schedule.last_rounds is not None):
        return
    if all(room.halt(table) == "finished" for table in room.tables.values()):
        # A correction of the last number can put stakes in prison again.
        _clear_tables(draft)
        if not room.game.over:
            draft.emit(e.GameEnded())


def spins_left(room: Room, table: GameTable) -> int | None:
    """With the one that is under way. On the clock, only a timed table can tell, and only near the end."""
    schedule = room.game.schedule if room.game else Schedule()
    if schedule.last_rounds is not None:
        return max(schedule.last_rounds[table.id] - _next_round(table) + 1, 0)
    if schedule.ends_at and table.deadline and table.pace == "timed" and table.open_for_bets:
        opened, length = rounds.timed_span(table)
        left = max(ceil((schedule.ends_at - opened) / length), 1)
        return left if left <= LAST_SPINS else None
    return None


def admit_table(draft: Draft, key: str, spins: int | None) -> None:
    """A table that opens during a game plays the `spins` of the one that it replaces, or else as many as any other."""
    room = draft.room
    if room.game and (last := room.game.schedule.last_rounds) is not None:
        if spins is None:
            spins = max((spins_left(room, each) or 0 for each in room.tables.values() if each.id != key), default=1)
        draft.emit(e.Scheduled(schedule=replace(room.game.schedule, last_rounds={**last, key: spins})))


def _game(draft: Draft) -> Game:
    if draft.room.game is None:
        raise Refusal("no_game")
    return draft.room.game


def _running(draft: Draft) -> Game:
    check_not_over(draft.room)
    return _game(draft)


def _longer(draft: Draft, schedule: Schedule, command: c.StartGame | c.ExtendGame) -> Schedule:
    spins, minutes, room = command.spins, command.minutes, draft.room
    if minutes is None and spins is not None and 0 < spins <= MOST_SPINS:
        last = {
            table.id: (schedule.last_rounds or {}).get(table.id, _next_round(table) - 1) + spins
            for table in room.tables.values()
        }
        return Schedule(None, last, schedule.paused_at)
    if spins is None and minutes is not None and 0 < minutes <= MOST_MINUTES:
        since: Milliseconds = schedule.ends_at or schedule.paused_at or draft.moment.now
        return Schedule(since + round(minutes * 60_000), None, schedule.paused_at)
    raise Refusal("game_length", spins=MOST_SPINS, minutes=MOST_MINUTES)


def _end_after(draft: Draft, last_rounds: dict[str, int]) -> None:
    """This never makes a table play longer."""
    schedule = _running(draft).schedule
    soonest = {key: min(last, (schedule.last_rounds or last_rounds)[key]) for key, last in last_rounds.items()}
    draft.emit(e.Scheduled(schedule=Schedule(None, soonest, schedule.paused_at)))


def _next_round(table: GameTable) -> int:
    """The first that has no number yet."""
    return table.round + (table.phase in ("result", "choosing"))


def _has_begun(room: Room, table: GameTable) -> bool:
    return table.phase != "betting" or table.deadline is not None or bool(room.staking(table.id))


def _clear_tables(draft: Draft) -> None:
    """Bring all that every guest has into their purse."""
    for table in draft.room.tables.values():
        for guest in draft.room.at(table.id):
            staking.hand_back(draft, guest.id, table)
            paying.surrender(draft, guest.id, table)
            chips.give_up_colour(draft, guest.id, table)
    debts.collect(draft)
    for guest in draft.room.guests.values():
        desk.redeem_lots(draft, guest)


def _draw_raffle(draft: Draft) -> None:
    game = _game(draft)
    if game.seed is None:
        seed = draft.moment.vault.open(game.commitment)
        amounts = {
            guest.id: guest.worth - (guest.given if game.prize == "won" else 0)
            for guest in draft.room.admitted
            if guest.id not in game.latecomers
        }
        places = prizes.places(game.prize, game.chips_per_ticket, seed, amounts)
        draft.emit(e.RaffleDrawn(seed=seed, version=RAFFLE_VERSION, places=places))
