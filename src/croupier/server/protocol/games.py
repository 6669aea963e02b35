"""A game and its standings as visitors see them. Only the host is shown a winner before the reveal."""

from collections.abc import Iterable

from croupier.game import prizes, standings
from croupier.game.room import Game, Guest, Place, Room, TeamPlace
from croupier.rules.money import written
from croupier.server.protocol import outgoing as out


def game_view(room: Room, game: Game, *, for_host: bool = False) -> out.GameView:
    places, schedule = _places(room, game), game.schedule
    prize_views = _prizes(game, places)
    absent = [each.guest for each in game.withdrawals if not each.removed]
    revealed = {*absent, *(prize["winner"]["guest"] for prize in prize_views if prize["winner"])}
    sees_all = for_host or game.disclosed
    return {
        "number": game.number,
        "prize": game.prize,
        "chips_per_ticket": written(game.chips_per_ticket),
        "ends_at": schedule.ends_at,
        "paused_at": schedule.paused_at,
        "extra_spins": schedule.extra_spins,
        "extra_minutes": schedule.extra_time / 60_000,
        "over": game.over,
        "final": game.seed is not None,
        "latecomers": list(game.latecomers),
        "counted": [guest.id for guest in room.guests.values() if guest.counted],
        "commitment": game.commitment,
        "seed": game.seed if sees_all else None,
        "places": [place for key, place in places.items() if sees_all or key in revealed],
        "placed": len(places),
        "prizes": prize_views,
        "absent": absent,
        "shown": game.shown,
        "shown_at": game.shown_at,
    }


def finished_game(room: Room, game: Game) -> out.FinishedGame:
    places = _places(room, game)
    return {
        "number": game.number,
        "prize": game.prize,
        "chips_per_ticket": written(game.chips_per_ticket),
        "places": list(places.values()),
        "prizes": _prizes(game, places),
        "teams": team_views(game.teams),
    }


def team_views(teams: Iterable[TeamPlace]) -> list[out.TeamView]:
    return [
        {"place": each.place, "team": each.team, "members": len(each.members), "average": written(each.average)}
        for each in teams
    ]


def standing_of(room: Room, guest: Guest) -> out.Standing:
    """A guest's part in the game and on the list. Every bet sends this, so what does not apply is left out."""
    view: out.Standing = {}
    if game := room.game:
        score, unplaced = standings.score(room, guest), standings.unplaced(room, guest)
        view["score"] = written(score)
        if unplaced:
            view["unplaced"] = unplaced
        if game.prize == "raffle":
            view["tickets"] = 0 if unplaced else prizes.tickets(game.prize, game.chips_per_ticket, score)
    if guest.made_good:
        view["made_good"] = written(guest.made_good)
    if guest.extra:
        view["extra"] = written(guest.extra)
    if guest.team:
        view["team"] = guest.team
    if guest.counted:
        view["counted"] = True
    if guest.enrolled:
        view["enrolled"] = True
    if guest.card:
        view["card"] = "claimed" if guest.link else "unclaimed"
    return view


def _places(room: Room, game: Game) -> dict[str, out.PlaceView]:
    teams = {member: each.team for each in game.teams for member in each.members}

    def view(number: int, place: Place) -> out.PlaceView:
        guest = room.guests[place.guest]
        return {
            "place": number,
            "guest": guest.id,
            "name": guest.label,
            "team": teams.get(guest.id, guest.team if game is room.game else None),
            "amount": written(place.amount),
            "tickets": place.tickets,
        }

    return {place.guest: view(number, place) for number, place in enumerate(standings.final_places(game), 1)}


def _prizes(game: Game, places: dict[str, out.PlaceView]) -> list[out.PrizeView]:
    winners = dict(enumerate(standings.winners(game), 1))
    revealed = {number: places[each.guest] for number, each in winners.items() if game.shown and number >= game.shown}
    return [
        {"place": number, "name": name, "winner": revealed.get(number)} for number, name in enumerate(game.prizes, 1)
    ]
