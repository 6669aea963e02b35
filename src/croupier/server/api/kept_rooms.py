"""Cookies that back up the page's list of rooms, for `web/net/kept-rooms.js`.

Safari clears a page's local storage after a week without a visit, but keeps cookies that the server set. There is one
cookie for each room. It authorises nothing: it is sent only to these routes, which hand its tokens back to the page.
Browsers share cookies between all the ports of a host, so each port's are kept under a path of their own.
"""

import base64
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, get_args

from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, Field

from croupier.game.room import Role
from croupier.server.api.auth import TheDispatcher
from croupier.server.protocol.refusals import Unauthorised
from croupier.server.rooms import requests
from croupier.server.rooms.dispatcher import Dispatcher
from croupier.store.failures import StoreFailure

_ROOM = "[a-z2-7]{12}"
# Version 2.0.0 kept a cookie named ROOM.ROLE for each token, under this one path for all ports.
_EARLIER_PATH = "/web/seats"
_EARLIER_NAME = re.compile(rf"({_ROOM})\.({'|'.join(get_args(Role))})")
# A browser keeps no cookie for longer than this.
_SECONDS = 400 * 24 * 60 * 60
# This many cookies fit in the 8 kB that proxies allow a header.
MOST_KEPT = 24

router = APIRouter(include_in_schema=False)


class Kept(BaseModel):
    """What a browser keeps of one room. `solo` names the house, if the room was opened from the front page."""

    tokens: dict[Role, Annotated[str, Field(max_length=200)]]
    solo: Annotated[str | None, Field(max_length=200)] = None
    visited: int = 0


@router.post("/web/kept/{port}/{room}")
async def _keep(
    port: int, room: Annotated[str, Path(pattern=f"^{_ROOM}$")], kept: Kept, request: Request, response: Response
) -> None:
    """Set a room's cookie, or delete it if there are no tokens. The rooms longest unvisited make way for it."""
    path = f"/web/kept/{port}"
    if kept.tokens:
        value = base64.urlsafe_b64encode(kept.model_dump_json(exclude_none=True).encode()).decode().rstrip("=")
        secure = request.url.scheme == "https"
        response.set_cookie(room, value, _SECONDS, path=path, secure=secure, httponly=True, samesite="strict")
    else:
        response.delete_cookie(room, path=path)
    others = [key for key in _kept_in(request) if key != room]
    for key in others[: -(MOST_KEPT - 1)]:
        response.delete_cookie(key, path=path)
    for role in get_args(Role):
        response.delete_cookie(f"{room}.{role}", path=_EARLIER_PATH)


@router.get("/web/kept/{port}")
async def _recover(request: Request, dispatcher: TheDispatcher) -> list[dict[str, object]]:
    return await _described(dispatcher, list(_kept_in(request).items())[-MOST_KEPT:])


@router.get(_EARLIER_PATH)
async def _recover_earlier(request: Request, dispatcher: TheDispatcher) -> list[dict[str, object]]:
    rooms: dict[str, dict[str, str]] = {}
    for name, token in request.cookies.items():
        if found := _EARLIER_NAME.fullmatch(name):
            rooms.setdefault(found[1], {})[found[2]] = token
    return await _described(dispatcher, [(room, Kept.model_construct(tokens=tokens)) for room, tokens in rooms.items()])


def _kept_in(request: Request) -> dict[str, Kept]:
    """The rooms in a request's cookies, with the longest unvisited first. Other programs' cookies are ignored."""
    rooms = {}
    for name, value in request.cookies.items():
        if re.fullmatch(_ROOM, name):
            with suppress(ValueError):
                rooms[name] = Kept.model_validate_json(base64.urlsafe_b64decode(value + "=="))
    return dict(sorted(rooms.items(), key=lambda item: item[1].visited))


async def _described(dispatcher: Dispatcher, rooms: Iterable[tuple[str, Kept]]) -> list[dict[str, object]]:
    """Each room with its name and first house. One that none of its tokens opens, as another server's, is left out."""
    found: list[dict[str, object]] = []
    for key, kept in rooms:
        entry = {"room": key, "name": "", "house": None, **kept.model_dump(exclude_none=True)}
        for token in kept.tokens.values():
            try:
                room = (await dispatcher.ask(requests.look(key, token))).stored.room
            except Unauthorised:
                continue
            except StoreFailure:
                # The tokens may well be good, and would be lost if they were left out.
                found.append(entry)
                break
            houses = ({"name": table.house.name, "title": table.house.title} for table in room.tables.values())
            found.append(entry | {"name": room.settings.name, "house": next(houses, None)})
            break
    return found
