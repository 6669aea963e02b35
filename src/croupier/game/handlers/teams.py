"""Teams: making, renaming and dissolving them, and who is in which. A team is known by its name, in any letter case."""

from croupier.game import cards
from croupier.game import commands as c
from croupier.game.draft import Draft
from croupier.game.events import TeamCarded, TeamRemoved, TeamRenamed, TeamSet
from croupier.game.names import LONGEST_NAME, as_seen, checked_text
from croupier.game.refusals import Forbidden, Unknown
from croupier.game.room import Card, Guest, Room
from croupier.rules.refusal import Refusal
from croupier.text import quoted

MOST_TEAMS = 500
_CARDS_A_MILLISECOND = 1000


def add_team(draft: Draft, command: c.AddTeam) -> None:
    if known := _find(draft.room, command.name):
        raise Refusal("team_exists", team=known)
    found_or_made(draft, command.name)


def rename_team(draft: Draft, command: c.RenameTeam) -> None:
    team, name = team_named(draft.room, command.team), checked_text(command.name)
    if (known := _find(draft.room, name)) not in (None, team):
        raise Refusal("team_exists", team=known)
    if name != team:
        draft.emit(TeamRenamed(team=team, name=name))


def remove_team(draft: Draft, command: c.RemoveTeam) -> None:
    draft.emit(TeamRemoved(team=team_named(draft.room, command.team)))


def set_team(draft: Draft, command: c.SetTeam) -> None:
    guest = draft.guest(command.guest)
    _move(draft, guest, found_or_made(draft, command.team) if command.team else None)


def join_team(draft: Draft, command: c.JoinTeam) -> None:
    guest, team, game = draft.player(command), cards.holder(draft.room, command.card), draft.room.game
    if not isinstance(team, str):
        raise Forbidden("wrong_card")
    in_play = game is not None and not game.seed and guest.admission == "admitted"
    if team != guest.team and in_play and (guest.played or _has_stakes(guest)):
        # A guest could otherwise join the leading team, or take their losses to a rival.
        raise Refusal("team_fixed")
    _move(draft, guest, team)


def team_named(room: Room, typed: str) -> str:
    if team := _find(room, typed):
        return team
    raise Unknown("unknown_team", team=quoted(typed))


def found_or_made(draft: Draft, typed: str) -> str:
    """The name of a team as the room spells it. The team is made if it is new."""
    name = checked_text(typed)
    if known := _find(draft.room, name):
        return known
    if len(draft.room.settings.teams) >= MOST_TEAMS:
        raise Refusal("too_many_teams", limit=MOST_TEAMS)
    draft.emit(TeamCarded(team=name, card=next_card(draft)))
    return name


def next_card(draft: Draft, nth: int = 1) -> Card:
    """The `nth` card after those that the room has made so far.

    Serial numbers start from the time, because a restore takes the room's count back and a code must never come twice.
    """
    return cards.make(draft.moment.card_key, max(draft.room.cards_made, _CARDS_A_MILLISECOND * draft.moment.now) + nth)


def _find(room: Room, typed: str) -> str | None:
    wanted = as_seen(typed[: 4 * LONGEST_NAME])
    return next((team for team in room.settings.teams if as_seen(team) == wanted), None)


def _has_stakes(guest: Guest) -> bool:
    return any(account.zone == "layout" for account, _ in guest.balances)


def _move(draft: Draft, guest: Guest, team: str | None) -> None:
    if team != guest.team:
        draft.emit(TeamSet(guest=guest.id, team=team))
