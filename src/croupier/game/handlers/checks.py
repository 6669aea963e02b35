"""The checks that several commands share. Each raises a refusal, or returns what it was asked to find."""

from croupier.game.books import PURSE, Account, Zone
from croupier.game.room import Game, GameTable, Guest, Marker, Room
from croupier.rules.limits import check_purse
from croupier.rules.money import Cents, read_amount, short
from croupier.rules.naming import pattern_named
from croupier.rules.refusal import Quoting, Refusal
from croupier.text import quoted


def check_open(table: GameTable) -> None:
    if not table.open_for_bets:
        raise Refusal("no_more_bets")


def check_playing(room: Room, table: GameTable) -> None:
    halt = room.halt(table)
    if halt == "paused":
        raise Refusal("game_paused")
    if halt:
        raise game_over()


def check_not_over(room: Room) -> None:
    if room.game and room.game.over:
        raise game_over()


def check_undrawn(room: Room) -> None:
    if room.game and room.game.seed:
        raise Refusal("standings_final")


def current_game(room: Room) -> Game:
    if room.game is None:
        raise Refusal("no_game")
    return room.game


def running_game(room: Room) -> Game:
    check_not_over(room)
    return current_game(room)


def game_over() -> Refusal:
    return Refusal("game_over")


def check_may_watch(room: Room, guest: Guest, table: GameTable) -> None:
    """A game's spins are limited, so nobody may use them up without a stake."""
    if room.game:
        raise Refusal("no_watching.game")
    if not guest.is_at(table.id):
        raise Refusal("not_at_table", guest=guest.label)
    if guest.stacks(table.id, "layout"):
        raise Refusal("no_watching.staked")


def check_systems_allowed(room: Room) -> None:
    if room.game and not room.settings.systems:
        raise Refusal("no_systems")


def check_takes_bets(table: GameTable) -> None:
    if table.board:
        raise Refusal("board_only")


def check_funds(guest: Guest, account: Account, needed: Cents) -> None:
    held = guest.balance(account)
    if account == PURSE:
        check_purse(needed, held)
    elif needed > held:
        raise Refusal("rack_short", needed=short(needed), held=short(held))


def check_not_riding(guest: Guest, table: GameTable) -> None:
    if table.phase == "closed" and guest.stacks(table.id):
        raise Refusal("ball_running")


def some_stakes(guest: Guest, table: GameTable, *zones: Zone) -> dict[Account, Cents]:
    if stacks := guest.stacks(table.id, *zones):
        return stacks
    raise no_stake()


def no_stake() -> Refusal:
    return Refusal("no_stake")


def held_marker(guest: Guest, table: GameTable) -> Marker:
    if marker := guest.marker_at(table.id):
        return marker
    raise Refusal("no_colour")


def position_named(table: GameTable, typed: str) -> str:
    with Quoting(typed):
        name = pattern_named(table.house.wheel, quoted(typed), table.house.call_bets).name
        if name not in table.house.layout:
            raise Refusal("not_one_position", bet=name)
        return name


def signed_amount(typed: str) -> Cents:
    typed = typed.strip()
    return -some_amount(typed[1:]) if typed.startswith(("-", "\u2212")) else some_amount(typed.removeprefix("+"))


def some_amount(typed: str) -> Cents:
    if amount := read_amount(typed):
        return amount
    raise Refusal("zero_amount")
