"""What the routes share: the dispatcher, the room named in the path, and the visitor whom a token admits."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from croupier.game.draft import table_of
from croupier.game.refusals import host_only
from croupier.game.room import GameTable, Link
from croupier.server.limits import weight
from croupier.server.network import address_of
from croupier.server.protocol.outgoing import Refused
from croupier.server.protocol.refusals import unauthorised
from croupier.server.rooms import requests
from croupier.server.rooms.dispatcher import Dispatcher
from croupier.store.log import Stored
from croupier.text import quoted

_MEANINGS = {
    400: "The request cannot be read.",
    401: "There is no valid token for this room.",
    403: "The sender may not do that.",
    404: "There is no such room, table, guest or link.",
    409: "The `id` was already used with other contents.",
    413: "The body is too large.",
    422: "Refused. Nothing has changed.",
    429: "Too fast. Send the same `id` again.",
    503: "The database failed. Send the same `id` again.",
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refused, "description": meaning} for status, meaning in _MEANINGS.items()
}
BYTES_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}
_UPLOAD_COUNTS_AS = 10_000


@dataclass(frozen=True, slots=True)
class Caller:
    dispatcher: Dispatcher
    stored: Stored
    link: Link
    token: str = field(repr=False)

    def table(self, key: str) -> GameTable:
        return table_of(self.stored.room, key)


async def _dispatcher(request: Request) -> Dispatcher:
    dispatcher: Dispatcher = request.app.state.dispatcher
    return dispatcher


async def _room(room: str) -> str:
    return quoted(room)


TheDispatcher = Annotated[Dispatcher, Depends(_dispatcher)]
RoomId = Annotated[str, Depends(_room)]


Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _authorise(request: Request, room: str, bearer: HTTPAuthorizationCredentials | None, size: int) -> Caller:
    if bearer is None:
        raise unauthorised()
    dispatcher, looking = request.app.state.dispatcher, requests.look(room, bearer.credentials)
    request.app.state.link_throttle.check(looking.bearer, weight(size))
    reply = await dispatcher.ask(looking)
    return Caller(dispatcher, reply.stored, reply.link, bearer.credentials)


async def _caller(request: Request, room: RoomId, bearer: Bearer) -> Caller:
    return await _authorise(request, room, bearer, len(await request.body()) + len(request.url.query))


Authorised = Annotated[Caller, Depends(_caller)]


async def the_host(caller: Authorised) -> Caller:
    if caller.link.role != "host":
        raise host_only()
    return caller


async def _uploading_host(request: Request, room: RoomId, bearer: Bearer) -> Caller:
    """The body is left unread, for a route that sets its own limit. It is throttled as a long message is."""
    return await the_host(await _authorise(request, room, bearer, _UPLOAD_COUNTS_AS))


async def _opener(request: Request) -> None:
    request.app.state.address_throttle.check(address_of(request))


async def _newcomer(request: Request) -> None:
    # Trying the door has an allowance of its own, so that it does not use up that for joining.
    knocking = request.url.path.endswith("/door")
    request.app.state.joining_throttle.check(f"{address_of(request)} {knocking}")


TheHost = Annotated[Caller, Depends(the_host)]
UploadingHost = Annotated[Caller, Depends(_uploading_host)]
OPENER = Depends(_opener)
NEWCOMER = Depends(_newcomer)
