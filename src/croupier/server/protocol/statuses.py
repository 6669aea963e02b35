"""The HTTP status of every refusal."""

from collections.abc import Mapping

from croupier.game.refusals import Forbidden, Unknown
from croupier.rules.refusal import Refusal
from croupier.server.protocol.refusals import Conflict, ServerFault, TooFast, TooLarge, TooSlow, Unauthorised
from croupier.store.failures import StoreFailure

_STATUS: Mapping[type[Refusal], int] = {
    Unauthorised: 401,
    Forbidden: 403,
    Unknown: 404,
    TooSlow: 408,
    Conflict: 409,
    TooLarge: 413,
    TooFast: 429,
    ServerFault: 500,
    StoreFailure: 503,
}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(type(refusal), 422)
