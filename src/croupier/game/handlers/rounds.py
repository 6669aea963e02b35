"""A round at each pace: what players and dealers do to move it on, and what the clock does.

A round is a state machine: betting, spinning, closed, result, choosing, and betting again. It belongs to a wheel. Every
step is decided once for the wheel and then emitted for each of its layouts, so the layouts always share their phase
and deadline. There is one exception. When a correction takes a wheel back to its result, a layout that was added after
that number stays open, and the wheel cannot be launched or closed until the others are open again.

Lucky numbers come from the round's seed, which is revealed at the close. At a live wheel only the layouts that have
lucky numbers have a seed, and they share it. Betting never opens again on a seed that may have been seen.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from croupier.game import commands as c
from croupier.game.books import PURSE, RACK, Zone
from croupier.game.draft import Draft
from croupier.game.draw import draw, draw_lucky
from croupier.game.events import (
    ChoosingBegan,
    Closed,
    CountdownSet,
    Launched,
    LuckyDrawn,
    LuckyResealed,
    Readied,
    Recalled,
    Reopened,
    RoundEvent,
    RoundOpened,
    Unreadied,
    Voided,
)
from croupier.game.handlers import paying
from croupier.game.handlers.checks import (
    check_may_watch,
    check_open,
    check_playing,
    game_over,
    no_stake,
    position_named,
    some_stakes,
)
from croupier.game.room import GameTable, Guest, Milliseconds, Role, Room
from croupier.rules.house import Closes
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import Choice
from croupier.rules.wheel import Pocket

# Seconds from the close until a drawn ball rests. At a timed table it has been running for a while by then.
_ON_DEMAND_FLIGHT = 8.0
_TIMED_FLIGHT: Mapping[Closes, float] = {"three-laps": 5.0, "at-the-drop": 3.7}
_QUICK_FLIGHT = 2.2


def spin(draft: Draft, command: c.Spin) -> None:
    table = _on_demand(draft, command)
    check_playing(draft.room, table)
    if command.guest or draft.sender.guest:
        guest = draft.player(command)
        if command.watch:
            check_may_watch(draft.room, guest, table)
        else:
            some_stakes(guest, table)
        if table.ready.get(guest.id) != command.quick:
            draft.emit(Readied(table=table.id, round=table.round, guest=guest.id, quick=command.quick))
    elif staking(draft.room, table):
        throw(draft, table, quick=command.quick)
    else:
        raise no_stake()


def withdraw_spin(draft: Draft, command: c.WithdrawSpin) -> None:
    guest, table = draft.player(command), _on_demand(draft, command)
    if guest.id in table.ready:
        draft.emit(Unreadied(table=table.id, round=table.round, guest=guest.id))


def _on_demand(draft: Draft, command: c.Spin | c.WithdrawSpin) -> GameTable:
    table = draft.table(command.table, command.round)
    if table.pace != "on-demand":
        raise Refusal("not_on_demand")
    check_open(table)
    return table


def choose(draft: Draft, command: c.Choose) -> None:
    guest, table = draft.player(command), draft.table(command.table, command.round)
    position = position_named(table, command.position)
    if not paying.answer(draft, guest.id, table, command.choice, draft.sender.role, position):
        raise Refusal("nothing_to_choose", position=position)


def choose_for_all(draft: Draft, command: c.ChooseForAll) -> None:
    table = draft.table(command.table, command.round)
    if not staking(draft.room, table, "choice"):
        raise Refusal("nobody_choosing")
    _answer_for_all(draft, table, command.choice, draft.sender.role)


def launch(draft: Draft, command: c.Launch) -> None:
    table = _live_wheel(draft, command)
    check_open(table)
    check_playing(draft.room, table)
    if table.phase == "spinning":
        raise Refusal("already_launched")
    _emit_for_layouts(draft, table, Launched, deadline=None)


def close(draft: Draft, command: c.Close) -> None:
    table = _live_wheel(draft, command)
    check_open(table)
    # A real ball may be running when the host pauses.
    if draft.room.halt(table) == "finished":
        raise game_over()
    close_live(draft, table)


def close_live(draft: Draft, table: GameTable) -> None:
    _close_betting(draft, table, draw=None, quick=False, deadline=None)


def reopen(draft: Draft, command: c.Reopen) -> None:
    table = _live_wheel(draft, command)
    _check_unsettled(table)
    if table.open_for_bets:
        raise Refusal("already_open")
    _open_again(draft, table, Reopened)


def result(draft: Draft, command: c.Result) -> None:
    table = _live_wheel(draft, command)
    if table.open_for_bets and all(each.board for each in draft.layouts(table)):
        close(draft, c.Close(table=table.id))
    elif table.open_for_bets:
        raise Refusal("not_closed")
    _check_unsettled(table)
    _settle(draft, table, table.house.wheel.pocket(command.pocket))


def no_spin(draft: Draft, command: c.NoSpin) -> None:
    table = _live_wheel(draft, command)
    _check_unsettled(table)
    if draft.room.halt(table) == "finished":
        raise game_over()
    _open_again(draft, table, Voided, reason=command.reason)


def _live_wheel(draft: Draft, command: c.Dealing) -> GameTable:
    """The oldest layout on the wheel that a dealer's command names. Its phase is the wheel's."""
    return draft.layouts(live_table(draft, command.table, command.round))[0]


def live_table(draft: Draft, key: str, round_number: int | None) -> GameTable:
    if draft.table(key).pace != "live":
        raise Refusal("not_live")
    return draft.table(key, round_number)


def staking(room: Room, table: GameTable, *zones: Zone) -> list[Guest]:
    """The guests who have money at any layout of a table's wheel: in the given zones, or else anywhere in play."""
    return [guest for each in room.layouts(table) for guest in room.staking(each.id, *zones)]


def open_round(draft: Draft, table: GameTable) -> None:
    for each in draft.layouts(table):
        if not (each.round and each.open_for_bets):
            draft.emit(RoundOpened(table=each.id, round=each.round + 1, commitment=_commitment(draft, each)))


def _commitment(draft: Draft, table: GameTable) -> str | None:
    """The commitment for a round that is about to open. It is that of any layout of the wheel that is already open."""
    if table.pace == "live" and not table.house.lucky:
        return None
    shared = (each.commitment for each in draft.layouts(table) if each.commitment and each.open_for_bets)
    return next(shared, None) or draft.moment.vault.seal_seed()


def _close_betting(draft: Draft, table: GameTable, **fields: Any) -> None:
    _emit_for_layouts(draft, table, Closed, **fields)
    for each in draft.layouts(table):
        if each.house.lucky:
            assert each.commitment is not None
            lucky = draw_lucky(draft.moment.vault.open(each.commitment), each.house.wheel, each.house.lucky)
            draft.emit(LuckyDrawn(table=each.id, round=each.round, lucky=lucky))


def _open_again(draft: Draft, table: GameTable, kind: type[Reopened | Voided], **fields: Any) -> None:
    _emit_for_layouts(draft, table, kind, **fields)
    reseal_lucky(draft, table)


def reseal_lucky(draft: Draft, table: GameTable) -> None:
    """Give a fresh seed to the layouts of a live wheel that are open and have lucky numbers. Their stakes stay."""
    if lucky := [each for each in draft.layouts(table) if each.house.lucky and each.open_for_bets]:
        commitment = draft.moment.vault.seal_seed()
        for each in lucky:
            draft.emit(LuckyResealed(table=each.id, round=each.round, commitment=commitment))


def fall_in_step(draft: Draft, key: str, oldest: GameTable) -> None:
    """Open the first round of a new layout, as part of the round that is open on its wheel."""
    draft.emit(RoundOpened(table=key, round=1, commitment=_commitment(draft, draft.table(key))))
    if oldest.phase == "spinning":
        draft.emit(Launched(table=key, round=1, deadline=oldest.deadline))
    elif oldest.deadline is not None:
        draft.emit(CountdownSet(table=key, deadline=oldest.deadline))


def timed_span(table: GameTable) -> tuple[Milliseconds, Milliseconds]:
    """While a timed table counts down to its close: when its round began, and how long a whole round takes."""
    assert table.deadline is not None
    betting, spinning, result = (table.countdowns[name] * 1000 for name in ("betting", "spinning", "result"))
    began = table.deadline - betting - (spinning if table.phase == "spinning" else 0)
    return began, betting + spinning + round(_flight(table) * 1000) + result


def cut_short(draft: Draft, table: GameTable) -> None:
    """Bring a wheel to a round that is open and has not begun, without waiting. A number that was drawn is paid."""
    if table.draw and table.phase == "closed":
        _settle(draft, table, table.draw.pocket)
    elif table.phase == "closed":
        _open_again(draft, table, Reopened)
    elif table.phase == "spinning":
        _emit_for_layouts(draft, table, Recalled)
    table = draft.table(table.id)
    if not table.open_for_bets:
        _answer_for_all(draft, table, "half", None)
        open_round(draft, table)
    elif table.deadline:
        set_deadline(draft, table, None)


def advance(draft: Draft) -> None:
    """Do whatever follows by itself on each wheel, until it waits for a person or for the clock."""
    for oldest, *_ in draft.room.wheels:
        done = -1
        while done != len(draft.entries):
            done = len(draft.entries)
            _step(draft, draft.room.tables[oldest.id])


def _step(draft: Draft, table: GameTable) -> None:
    due = table.deadline is not None and table.deadline <= draft.moment.now
    match table.phase:
        case "betting" if draft.room.halt(table):
            _time(draft, table, "betting", wanted=False)
        case "betting" if table.pace == "on-demand":
            _awaiting_readiness(draft, table, due)
        case "betting" if due:
            _emit_for_layouts(draft, table, Launched, deadline=draft.after(table.countdowns["spinning"]))
        case "betting" if table.pace == "timed" and table.deadline is None:
            _time(draft, table, "betting", _attended(draft, table))
        case "spinning" if due:
            throw(draft, table)
        case "closed" if due:
            assert table.draw is not None
            _settle(draft, table, table.draw.pocket)
        case "result" if due and staking(draft.room, table, "choice"):
            _emit_for_layouts(draft, table, ChoosingBegan)
        case "result" if due:
            open_round(draft, table)
        case "choosing":
            _choosing(draft, table, due)


def _awaiting_readiness(draft: Draft, table: GameTable, due: bool) -> None:
    """A guest who has pressed Spin at one layout is ready at all of them."""
    ready = {key: quick for each in draft.layouts(table) for key, quick in each.ready.items()}
    if ready and (due or all(guest.id in ready for guest in _awaited(draft, table))):
        throw(draft, table, quick=all(ready.values()))
    else:
        _time(draft, table, "ready", bool(ready))


def _awaited(draft: Draft, table: GameTable) -> Iterator[Guest]:
    """Those whom an on-demand wheel waits for.

    In a game that includes everybody who could still bet, so that a leader cannot use up the spins alone.
    """
    room, moment = draft.room, draft.moment
    yield from staking(room, table)
    if not room.strict_game:
        return
    least = {each.id: min(limit.minimum for limit in each.house.limits.values()) for each in room.layouts(table)}
    for guest in room.guests.values():
        # Of several servers, none can tell who is connected to the others.
        connected = guest.link is not None if moment.one_of_several else guest.id in moment.present
        if connected and guest.table in least and max(guest.balance(PURSE), guest.balance(RACK)) >= least[guest.table]:
            yield guest


def _choosing(draft: Draft, table: GameTable, due: bool) -> None:
    room = draft.room
    if not staking(room, table, "choice"):
        open_round(draft, table)
    elif due:
        _answer_for_all(draft, table, "half", None)
    else:
        company = {guest.id for each in room.layouts(table) for guest in room.at(each.id)}
        _time(draft, table, "choice", table.pace != "on-demand" or room.game is not None or len(company) > 1)


def _answer_for_all(draft: Draft, table: GameTable, choice: Choice, by: Role | None) -> None:
    for each in draft.layouts(table):
        for guest in draft.room.staking(each.id, "choice"):
            paying.answer(draft, guest.id, each, choice, by)


def _time(draft: Draft, table: GameTable, countdown: c.Countdown, wanted: bool) -> None:
    """Start a countdown that is wanted and not running, or stop one that is no longer wanted."""
    if wanted != (table.deadline is not None):
        set_deadline(draft, table, draft.after(table.countdowns[countdown]) if wanted else None)


def set_deadline(draft: Draft, table: GameTable, deadline: Milliseconds | None) -> None:
    for each in _in_step(draft, table):
        draft.emit(CountdownSet(table=each.id, deadline=deadline))


def _attended(draft: Draft, table: GameTable) -> bool:
    guests, game = draft.room.guests, draft.room.game
    if game and game.schedule.last_rounds:
        # The game waits for this table.
        return True
    layouts = {each.id for each in draft.layouts(table)}
    looking = any(guests[key].table in layouts for key in draft.moment.present if key in guests)
    return looking or bool(staking(draft.room, table, "layout"))


def _flight(table: GameTable) -> float:
    return _TIMED_FLIGHT[table.house.closes] if table.pace == "timed" else _ON_DEMAND_FLIGHT


def throw(draft: Draft, table: GameTable, *, quick: bool = False) -> None:
    assert table.commitment is not None
    drawn = draw(draft.moment.vault.open(table.commitment), table.house.wheel)
    deadline = draft.after(_QUICK_FLIGHT if quick else _flight(table))
    _close_betting(draft, table, draw=drawn, quick=quick, deadline=deadline)


def _settle(draft: Draft, table: GameTable, pocket: Pocket) -> None:
    for each in draft.layouts(table):
        paying.settle(draft, each, each.round, 0, pocket)


def _emit_for_layouts(draft: Draft, table: GameTable, kind: type[RoundEvent], **fields: Any) -> None:
    for each in _in_step(draft, table):
        draft.emit(kind(table=each.id, round=each.round, **fields))


def _in_step(draft: Draft, table: GameTable) -> list[GameTable]:
    """The layouts that are in the wheel's phase: all, but for the exception at the top of this file."""
    layouts = draft.layouts(table)
    return [each for each in layouts if each.phase == layouts[0].phase]


def _check_unsettled(table: GameTable) -> None:
    if table.phase in ("result", "choosing"):
        raise Refusal("already_settled")
