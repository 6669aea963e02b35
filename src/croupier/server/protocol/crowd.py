"""The summary of a large room that a guest on the seat feed is sent, in place of the other guests.

Its size is bounded, however many guests there are. It is worked out once, and shared by all who are sent it.
"""

from collections import Counter
from functools import cached_property

from croupier.game import standings
from croupier.game.room import Guest, Room
from croupier.server.protocol import outgoing as out
from croupier.server.protocol.games import team_views
from croupier.server.protocol.views import guest_view

# The lines that are sent from the top of the guests' and the teams' standings, besides the guest's own.
LEADERS = 20
# The players who are named at a crowded table.
NEIGHBOURS = 8


class Summary:
    """The summary of one state of a room."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self._tables: dict[str, out.CrowdView] = {}

    def seen_by(self, guest: Guest, crowded_table: str | None) -> out.CrowdView:
        """A guest's summary. Parts that are the same for several guests are the same objects."""
        teams = self._teams[:LEADERS] + [each for each in self._teams[LEADERS:] if each["team"] == guest.team]
        view: out.CrowdView = {**self._shared, "place": self._places.get(guest.id), "teams": teams}
        if crowded_table is not None:
            if crowded_table not in self._tables:
                self._tables[crowded_table] = _crowd_at(self.room, crowded_table)
            view |= self._tables[crowded_table]
        return view

    @cached_property
    def _shared(self) -> out.CrowdView:
        room = self.room
        leaders = list(self._places.items())[:LEADERS]
        return {
            "guests": len(room.attending),
            "placed": len(self._places),
            "seated": dict(Counter(guest.table for guest in room.guests.values() if guest.table)),
            "leaders": [{"place": place, "guest": _at_rest(room, room.guests[key])} for key, place in leaders],
        }

    @cached_property
    def _places(self) -> dict[str, int]:
        """The place of each guest who has one, best first. The final order is secret until it has been revealed."""
        room, game = self.room, self.room.game
        if game and game.seed and game.disclosed:
            return {each.guest: place for place, each in enumerate(standings.final_places(game), 1)}
        return standings.running_places(room)

    @cached_property
    def _teams(self) -> list[out.TeamView]:
        return team_views(standings.team_standings(self.room))


def game_seen_by(guest: str, game: out.GameView) -> out.GameView:
    """A game whose lists of guests are cut down to the leaders and this guest."""
    places = game["places"]
    return {
        **game,
        "places": places[:LEADERS] + [place for place in places[LEADERS:] if place["guest"] == guest],
        "latecomers": [guest] if guest in game["latecomers"] else [],
        "counted": [guest] if guest in game["counted"] else [],
    }


def _crowd_at(room: Room, key: str) -> out.CrowdView:
    table, players = room.tables[key], room.at(key)
    stacks = [guest.stacks(key) for guest in players]
    layout = {account.position for own in stacks for account in own if account.zone == "layout"}
    if table.result and table.phase == "result":
        # The stakes have been settled, but screens go on showing them while the dealer sweeps and pays.
        played = table.result.payouts.values()
        layout = {line.position for own in played for line in own.lines if line.source == "layout"}
    named = sorted(players, key=lambda guest: guest.marker is None)[:NEIGHBOURS]
    return {
        "table": {
            "id": key,
            "round": table.round,
            "players": len(players),
            "staking": sum(map(bool, stacks)),
            "ready": len(table.ready),
            "layout": sorted(layout),
            "prison": sorted({account.position for own in stacks for account in own if account.zone == "prison"}),
        },
        "neighbours": [_at_rest(room, guest) for guest in named],
    }


def _at_rest(room: Room, guest: Guest) -> out.GuestView:
    """A guest as if all their chips were in hand. A bet does not change this view, so it is seldom sent again."""
    view = guest_view(room, guest)
    if view["rack"]:
        view["rack"]["count"] = 0
    return {**view, "purse": view["worth"], "staked": "0.00", "stakes": [], "prison": [], "choices": [], "ready": []}
