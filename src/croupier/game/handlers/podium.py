"""A game's prizes: naming them, revealing their winners in turn, and passing one on.

The first reveal fixes the standings and draws the raffle, so that nothing the host sees afterwards can change them.
The record gets the seed and the places only with the last reveal, so anybody may read it at any time.
"""

from dataclasses import replace

from croupier.game import commands as c
from croupier.game import events as e
from croupier.game import prizes, standings
from croupier.game.draft import Draft
from croupier.game.draw import RAFFLE_VERSION
from croupier.game.handlers.checks import current_game
from croupier.game.names import checked_text
from croupier.game.room import UNNAMED_PRIZES, Withdrawal
from croupier.rules.refusal import Refusal

MOST_PRIZES = 1000
LONGEST_PRIZE = 80


def set_prizes(draft: Draft, command: c.SetPrizes) -> None:
    if len(command.prizes) > MOST_PRIZES:
        raise Refusal("too_many_prizes", limit=MOST_PRIZES)
    names = tuple(checked_text(name, LONGEST_PRIZE) if name.strip() else "" for name in command.prizes)
    if (names or UNNAMED_PRIZES) != draft.room.settings.prizes:
        draft.emit(e.PrizesNamed(prizes=names or UNNAMED_PRIZES))


def reveal(draft: Draft, command: c.Reveal) -> None:
    game = current_game(draft.room)
    if not game.over or any(table.phase != "betting" for table in draft.room.tables.values()):
        raise Refusal("game_not_over")
    if not 1 <= command.place <= len(game.prizes):
        raise Refusal("podium_place", limit=len(game.prizes))
    if game.seed is None:
        _fix_standings(draft)
    game = current_game(draft.room)
    if command.place == 1 and not game.disclosed:
        assert game.seed is not None
        draft.emit(e.RaffleDrawn(seed=game.seed, version=RAFFLE_VERSION, places=game.places))
    if game.shown is None or command.place < game.shown:
        draft.emit(e.Revealed(place=command.place))


def not_here(draft: Draft, command: c.NotHere) -> None:
    """It names the guest and not the prize, so that a second press cannot pass over the next winner too."""
    game, guest = current_game(draft.room), draft.guest(command.guest)
    held = {winner.guest: place for place, winner in enumerate(standings.winners(game), 1)}
    if game.shown is None or held.get(guest.id, 0) < game.shown:
        raise Refusal("no_prize", guest=guest.label)
    place = held[guest.id]
    after = standings.winners(replace(game, withdrawals=(*game.withdrawals, Withdrawal(guest.id, removed=False))))
    draft.emit(e.PrizePassed(guest=guest.id, place=place, to=after[place - 1].guest if place <= len(after) else None))


def conclude(draft: Draft) -> None:
    """End the game, if there is one, and reveal all its winners. The tables must be clear."""
    if game := draft.room.game:
        if not game.over:
            draft.emit(e.GameEnded())
        reveal(draft, c.Reveal(place=1))


def _fix_standings(draft: Draft) -> None:
    room = draft.room
    game = current_game(room)
    seed = draft.moment.vault.open(game.commitment)
    placed = [guest for guest in room.attending if not standings.unplaced(room, guest)]
    amounts = {guest.id: standings.score(room, guest) for guest in placed}
    places = prizes.places(game.prize, game.chips_per_ticket, seed, amounts)
    draft.emit(e.StandingsFixed(seed=seed, places=places, teams=standings.team_standings(room)))
