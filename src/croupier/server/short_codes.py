"""The short code that the television shows, for guests who type instead of scanning.

The code is the first 40 bits of the digest of the room's invitation, in Crockford's base 32. So it needs no storage of
its own, and it ends when the invitation does. Wrong guesses are throttled for each address and for the whole server. At
the server's rate, twelve hours of guessing find a given room's code with a chance of less than one in ten million.

>>> code_for("00443214c7" + "0" * 54)
'0123-4567'
>>> digest_start("o123 4567")
'00443214c7'
"""

import base64
import re

from sqlalchemy import Connection, select

from croupier.game.refusals import Unknown
from croupier.server.limits import Limits, Throttle
from croupier.server.protocol.refusals import TooFast
from croupier.store import schema

_STANDARD, _CROCKFORD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_TO_CROCKFORD = str.maketrans(_STANDARD, _CROCKFORD)
# Crockford's alphabet has no O, I or L, which are read as the digits that they resemble.
_FROM_CROCKFORD = str.maketrans(_CROCKFORD + "OIL", _STANDARD + "ABB")


def code_for(invitation_digest: str) -> str:
    code = base64.b32encode(bytes.fromhex(invitation_digest[:10])).decode().translate(_TO_CROCKFORD)
    return f"{code[:4]}-{code[4:]}"


def digest_start(typed: str) -> str:
    code = re.sub(r"[\W_]", "", typed).upper()
    if not re.fullmatch("[0-9A-TV-Z]{8}", code):
        raise unknown_code()
    return base64.b32decode(code.translate(_FROM_CROCKFORD)).hex()


def unknown_code() -> Unknown:
    return Unknown("unknown_code")


def room_with(connection: Connection, start: str) -> str:
    """The room whose evening goes on, and whose invitation's digest has this start."""
    rooms = schema.rooms.c
    found = connection.scalar(select(rooms.id).where(rooms.invitation.startswith(start), rooms.ended.is_not(True)))
    if found is None:
        raise unknown_code()
    return str(found)


class Guesses:
    """The allowance for wrong codes. Every try is charged before it is looked up, and a right one is refunded."""

    def __init__(self, limits: Limits) -> None:
        self._by_address, self._in_all = Throttle(limits.guesses_per_address), Throttle(limits.guesses)

    def charge(self, address: str) -> None:
        try:
            self._by_address.check(address)
            self._in_all.check("")
        except TooFast:
            raise TooFast("too_many_guesses") from None

    def refund(self, address: str) -> None:
        self._by_address.refund(address)
        self._in_all.refund("")
