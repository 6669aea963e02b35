"""Where a room's guests and teams stand, by the rules in `prizes`."""

from typing import Literal, TypeAlias

from croupier.game import prizes
from croupier.game.names import likeness
from croupier.game.room import Game, Guest, Place, Room, TeamPlace
from croupier.rules.money import Cents

Unplaced: TypeAlias = Literal["waiting", "left_out", "late", "idle"]


def score(room: Room, guest: Guest) -> Cents:
    """What a guest is ranked by: what they hold if the game's prize goes by that, and otherwise what they have won."""
    if room.game and room.game.prize != "won":
        return guest.worth - guest.made_good
    return guest.worth - guest.given


def unplaced(room: Room, guest: Guest) -> Unplaced | None:
    """Why a guest who has not been removed would get no place if the game ended now, or None if they would get one."""
    game = room.game
    if game is None:
        return None
    if game.over and (guest.admission == "waiting" or guest.id in game.latecomers):
        return "late"
    if guest.admission != "admitted":
        return guest.admission
    if room.strict_game and not prizes.takes_part(game.prize, played=guest.played, enrolled=guest.enrolled):
        return "idle"
    return None


def running_places(room: Room) -> dict[str, int]:
    """The place of each guest who has one just now, best first. Equals share a place.

    With no game, a guest is left out if they show no sign of having played: their card is unclaimed, or real chips are
    being counted and theirs have not been. A screen that is sent every guest works out the same order in
    `web/party/ranking.js`.
    """
    guests = room.attending
    real_chips = any(guest.counted for guest in guests)

    def stayed_out(guest: Guest) -> bool:
        if room.game:
            return unplaced(room, guest) is not None
        return not guest.counted and not score(room, guest) and (real_chips or bool(guest.card and not guest.link))

    scores = {guest.id: score(room, guest) for guest in guests if not stayed_out(guest)}
    first_with: dict[Cents, int] = {}
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    return {key: first_with.setdefault(scores[key], place) for place, key in enumerate(order, 1)}


def team_score(room: Room, guest: Guest) -> Cents | None:
    """What a guest adds to their team's average. Those who have not played, or have no place, do not count."""
    if guest.team is None or guest.removed or not guest.played or unplaced(room, guest):
        return None
    return score(room, guest)


def team_standings(room: Room) -> tuple[TeamPlace, ...]:
    if room.game and room.game.seed:
        return room.game.teams
    return prizes.team_places(
        (guest.team, guest.id, amount)
        for guest in room.guests.values()
        if guest.team and (amount := team_score(room, guest)) is not None
    )


def final_places(game: Game) -> list[Place]:
    """The standings of a game that is final, without the guests who were removed since."""
    removed = [each.guest for each in game.withdrawals if each.removed]
    return prizes.without(game.places, removed, game.prize, len(game.prizes))


def winners(game: Game) -> list[Place]:
    """Who takes each prize, best first. There are fewer winners than prizes if too few guests are left."""
    gone = [each.guest for each in game.withdrawals]
    return prizes.without(game.places, gone, game.prize, len(game.prizes))[: len(game.prizes)]


def likely_duplicates(room: Room) -> list[list[str]]:
    """Groups of seats whose names are alike. Namesakes who were all seated or listed by staff are taken on trust."""
    alike: dict[str, list[Guest]] = {}
    for guest in room.attending:
        alike.setdefault(likeness(guest.name), []).append(guest)
    groups = [group for group in alike.values() if len(group) > 1 and not all(guest.enrolled for guest in group)]
    return [[guest.id for guest in group] for group in groups]
