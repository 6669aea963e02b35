"""The columns that sum a room up, so that rooms can be listed and pruned without reading their logs."""

import json
from typing import Any

from croupier.game import events as e
from croupier.game.room import Room

# Raise this whenever the summary or the history changes shape or meaning. Both are then rebuilt from the logs.
DERIVED_VERSION = 3

# The values of the column `use`. Only a room that is untouched is ever deleted automatically.
UNTOUCHED, CHANGED = "untouched", "changed"


def summary(room: Room) -> dict[str, Any]:
    return {
        "derived": DERIVED_VERSION,
        "name": room.settings.name,
        "guests": len(room.attending),
        "houses": json.dumps([table.house.name for table in room.tables.values()]),
        "ended": room.settings.ended,
        "invitation": room.settings.invitation,
    }


def is_change(event: e.Event, before: Room) -> bool:
    """Whether somebody changed the room with this event. Every kind of event that is not listed here is a change.

    What is listed is the opening of the room, the one seat that Play now takes, and what a server does by itself.
    """
    match event:
        case e.RoomOpened() | e.VersionRaised() | e.Restored() | e.Redrawn() | e.RoundOpened() | e.CountdownSet():
            return False
        case e.Seated() | e.MadeBoard() | e.ToppedUp(opening=True):
            return False  # Each of these only follows another event, which decides.
        case e.Invited() | e.TableOpened():
            return before.tables_opened > 0
        case e.LinkIssued(link=link):
            return before.links_issued > 1 or link.role not in ("host", "guest")
        case e.GuestJoined():
            return bool(before.guests) or any(table.pace != "on-demand" for table in before.tables.values())
        case e.Launched(table=table) | e.Closed(table=table) | e.Settled(table=table):
            return before.tables[table].pace != "timed"
    return True
