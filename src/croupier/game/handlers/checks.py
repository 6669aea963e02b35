"""What several commands require. Each refuses, or gives what was required."""

from croupier.game.books import PURSE, Account, Zone
from croupier.game.room import GameTable, Guest, Marker, Room
from croupier.rules.limits import check_purse
from croupier.rules.money import Cents, read_amount, short
from croupier.rules.naming import pattern_named
from croupier.rules.refusal import Quoting, Refusal
from croupier.text import quoted


def check_open(table: GameTable) -> None:
    if not table.open_for_bets:
        raise Refusal("no_more_bets", "No more bets: this round is closed.")


def check_playing(room: Room, table: GameTable) -> None:
    halt = room.halt(table)
    if halt == "paused":
        raise Refusal("game_paused", "The host has paused the game.")
    if halt:
        raise game_over()


def check_not_over(room: Room) -> None:
    if room.game and room.game.over:
        raise game_over()


def check_undrawn(room: Room) -> None:
    if room.game and room.game.seed:
        raise Refusal("standings_final", "The game's standings are final.")


def game_over() -> Refusal:
    return Refusal("game_over", "The game's last ball has been played.")


def check_takes_bets(table: GameTable) -> None:
    if table.board:
        raise Refusal("board_only", "That table is played with real chips.")


def check_funds(guest: Guest, account: Account, needed: Cents) -> None:
    held = guest.balance(account)
    if account == PURSE:
        check_purse(needed, held)
    elif needed > held:
        wording = "That takes {needed} in colour chips, and the rack holds {held}."
        raise Refusal("rack_short", wording, needed=short(needed), held=short(held))


def check_not_riding(guest: Guest, table: GameTable) -> None:
    if table.phase == "closed" and guest.stacks(table.id):
        raise Refusal("ball_running", "Stakes are riding on this spin. Wait for its result.")


def some_stakes(guest: Guest, table: GameTable, *zones: Zone) -> dict[Account, Cents]:
    if stacks := guest.stacks(table.id, *zones):
        return stacks
    raise no_stake()


def no_stake() -> Refusal:
    return Refusal("no_stake", "Place a bet first.")


def held_marker(guest: Guest, table: GameTable) -> Marker:
    if marker := guest.marker_at(table.id):
        return marker
    raise Refusal("no_colour", "No colour chips are held at this table.")


def position_named(table: GameTable, typed: str) -> str:
    with Quoting(typed):
        name = pattern_named(table.house.wheel, quoted(typed), table.house.call_bets).name
        if name not in table.house.layout:
            raise Refusal("not_one_position", "{bet} is a call bet; name one of its positions.", bet=name)
        return name


def some_amount(typed: str) -> Cents:
    if amount := read_amount(typed):
        return amount
    raise Refusal("zero_amount", "The amount must be more than nothing.")
