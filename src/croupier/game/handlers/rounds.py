"""The course of a round at each pace: what players and dealers do to move it on, and what the clock does."""

from croupier.game import commands as c
from croupier.game.draft import Draft
from croupier.game.draw import draw
from croupier.game.events import (
    ChoosingBegan,
    Closed,
    CountdownSet,
    Launched,
    Readied,
    Recalled,
    Reopened,
    RoundOpened,
    Unreadied,
    Voided,
)
from croupier.game.handlers import paying
from croupier.game.handlers.checks import check_open, check_playing, game_over, no_stake, position_named, some_stakes
from croupier.game.room import GameTable, Milliseconds
from croupier.rules.refusal import Refusal

# Seconds from the close until a drawn ball rests. At a timed table it has been running for a while by then.
_FLIGHT = {"on-demand": 8.0, "timed": 5.0}
_QUICK_FLIGHT = 2.2


def spin(draft: Draft, command: c.Spin) -> None:
    table = _on_demand(draft, command)
    check_playing(draft.room, table)
    if command.guest or draft.sender.guest:
        guest = draft.player(command)
        some_stakes(guest, table)
        if table.ready.get(guest.id) != command.quick:
            draft.emit(Readied(table=table.id, round=table.round, guest=guest.id, quick=command.quick))
    elif draft.room.staking(table.id):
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
    undecided = draft.room.staking(table.id, "choice")
    if not undecided:
        raise Refusal("nobody_choosing")
    for guest in undecided:
        paying.answer(draft, guest.id, table, command.choice, draft.sender.role)


def launch(draft: Draft, command: c.Launch) -> None:
    table = live_table(draft, command.table, command.round)
    check_open(table)
    check_playing(draft.room, table)
    if table.phase == "spinning":
        raise Refusal("already_launched")
    draft.emit(Launched(table=table.id, round=table.round, deadline=None))


def close(draft: Draft, command: c.Close) -> None:
    table = live_table(draft, command.table, command.round)
    check_open(table)
    # A real ball may be running when the host pauses.
    if draft.room.halt(table) == "finished":
        raise game_over()
    draft.emit(Closed(table=table.id, round=table.round, draw=None, quick=False, deadline=None))


def reopen(draft: Draft, command: c.Reopen) -> None:
    table = live_table(draft, command.table, command.round)
    _check_unsettled(table)
    if table.open_for_bets:
        raise Refusal("already_open")
    draft.emit(Reopened(table=table.id, round=table.round))


def result(draft: Draft, command: c.Result) -> None:
    table = live_table(draft, command.table, command.round)
    if table.open_for_bets and table.board:
        close(draft, c.Close(table=table.id))
    elif table.open_for_bets:
        raise Refusal("not_closed")
    _check_unsettled(table)
    paying.settle(draft, table, table.round, 0, table.house.wheel.pocket(command.pocket))


def no_spin(draft: Draft, command: c.NoSpin) -> None:
    table = live_table(draft, command.table, command.round)
    _check_unsettled(table)
    if draft.room.halt(table) == "finished":
        raise game_over()
    draft.emit(Voided(table=table.id, round=table.round, reason=command.reason))


def live_table(draft: Draft, key: str, round_number: int | None) -> GameTable:
    if draft.table(key).pace != "live":
        raise Refusal("not_live")
    return draft.table(key, round_number)


def open_round(draft: Draft, table: GameTable) -> None:
    commitment = None if table.pace == "live" else draft.moment.vault.seal_seed()
    draft.emit(RoundOpened(table=table.id, round=table.round + 1, commitment=commitment))


def timed_span(table: GameTable) -> tuple[Milliseconds, Milliseconds]:
    """While a timed table counts down to its close: when its round began, and how long a whole round takes."""
    assert table.deadline is not None
    betting, spinning, result = (table.countdowns[name] * 1000 for name in ("betting", "spinning", "result"))
    began = table.deadline - betting - (spinning if table.phase == "spinning" else 0)
    return began, betting + spinning + round(_FLIGHT["timed"] * 1000) + result


def cut_short(draft: Draft, key: str) -> None:
    """Bring a table to a round that is open and unbegun, without waiting. A ball that was drawn is paid."""
    table = draft.table(key)
    if table.draw and table.phase == "closed":
        paying.settle(draft, table, table.round, 0, table.draw.pocket)
    elif table.phase in ("closed", "spinning"):
        draft.emit(
            Reopened(table=key, round=table.round)
            if table.phase == "closed"
            else Recalled(table=key, round=table.round)
        )
    table = draft.table(key)
    if not table.open_for_bets:
        for guest in draft.room.staking(key, "choice"):
            paying.answer(draft, guest.id, table, "half", None)
        open_round(draft, table)
    elif table.deadline:
        draft.emit(CountdownSet(table=key, deadline=None))


def advance(draft: Draft, key: str) -> None:
    """Do whatever follows by itself at a table, until it waits for a person or for the clock."""
    done = -1
    while done != len(draft.entries):
        done = len(draft.entries)
        _step(draft, draft.room.tables[key])


def _step(draft: Draft, table: GameTable) -> None:
    due = table.deadline is not None and table.deadline <= draft.moment.now
    match table.phase:
        case "betting" if draft.room.halt(table):
            _time(draft, table, "betting", wanted=False)
        case "betting" if table.pace == "on-demand":
            if table.ready and (due or len(table.ready) == len(draft.room.staking(table.id))):
                throw(draft, table, quick=all(table.ready.values()))
            else:
                _time(draft, table, "ready", bool(table.ready))
        case "betting" if due:
            draft.emit(Launched(table=table.id, round=table.round, deadline=draft.after(table.countdowns["spinning"])))
        case "betting" if table.pace == "timed" and table.deadline is None:
            _time(draft, table, "betting", _attended(draft, table))
        case "spinning" if due:
            throw(draft, table)
        case "closed" if due:
            assert table.draw is not None
            paying.settle(draft, table, table.round, 0, table.draw.pocket)
        case "result" if due and draft.room.staking(table.id, "choice"):
            draft.emit(ChoosingBegan(table=table.id, round=table.round))
        case "result" if due:
            open_round(draft, table)
        case "choosing":
            _choosing(draft, table, due)


def _choosing(draft: Draft, table: GameTable, due: bool) -> None:
    undecided = draft.room.staking(table.id, "choice")
    if not undecided:
        open_round(draft, table)
    elif due:
        for guest in undecided:
            paying.answer(draft, guest.id, table, "half", None)
    else:
        _time(
            draft,
            table,
            "choice",
            bool(table.pace != "on-demand" or draft.room.game or len(draft.room.at(table.id)) > 1),
        )


def _time(draft: Draft, table: GameTable, countdown: c.Countdown, wanted: bool) -> None:
    """Start a countdown that is wanted and not running, or stop one that is no longer wanted."""
    if wanted != (table.deadline is not None):
        draft.emit(CountdownSet(table=table.id, deadline=draft.after(table.countdowns[countdown]) if wanted else None))


def _attended(draft: Draft, table: GameTable) -> bool:
    guests, game = draft.room.guests, draft.room.game
    if game and game.schedule.last_rounds:
        # The game waits for this table.
        return True
    looking = any(guests[key].table == table.id for key in draft.moment.present if key in guests)
    return looking or bool(draft.room.staking(table.id, "layout"))


def throw(draft: Draft, table: GameTable, *, quick: bool = False) -> None:
    assert table.commitment is not None
    drawn = draw(draft.moment.vault.open(table.commitment), table.house.wheel)
    deadline = draft.after(_QUICK_FLIGHT if quick else _FLIGHT[table.pace])
    draft.emit(Closed(table=table.id, round=table.round, draw=drawn, quick=quick, deadline=deadline))


def _check_unsettled(table: GameTable) -> None:
    if table.phase in ("result", "choosing"):
        raise Refusal("already_settled")
