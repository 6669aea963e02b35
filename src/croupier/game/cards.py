"""The cards that a host prints: one claims a listed guest's seat, and one lets anybody join a team.

A card's code is a secret, so the log holds only its serial number and its digest. The code is the HMAC of the serial
number under a key that the server derives from the host's token. The host can therefore print a card again at any time,
although nothing that is stored gives its code away. If the host's link is replaced, the printed cards go on working,
but can only be renewed and no longer printed again.
"""

import base64
import hmac

from croupier.game.draw import digest
from croupier.game.refusals import Forbidden
from croupier.game.room import Card, Guest, Room


def make(key: str, serial: int) -> Card:
    return Card(serial, digest(_code(key, serial)))


def code_of(key: str, card: Card) -> str | None:
    """What to print on a card, if it was made with this key."""
    code = _code(key, card.serial)
    return code if digest(code) == card.digest else None


def holder(room: Room, code: str) -> Guest | str:
    """The guest, or the name of the team, whose card has this code."""
    wanted = digest(code)
    for team, card in room.settings.teams.items():
        if card.digest == wanted:
            return team
    for guest in room.attending:
        if guest.card and guest.card.digest == wanted:
            return guest
    raise Forbidden("wrong_card")


def _code(key: str, serial: int) -> str:
    return base64.urlsafe_b64encode(hmac.digest(key.encode(), f"card {serial}".encode(), "sha256")[:18]).decode()
