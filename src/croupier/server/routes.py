"""The routes for playing: opening a room, coming in, looking at it and giving commands."""

import hmac
from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request

from croupier.game.draft import Forbidden
from croupier.game.draw import digest
from croupier.server import requests, views
from croupier.server import schema as s
from croupier.server.addresses import is_loopback
from croupier.server.house_views import house_summary, house_view
from croupier.server.visit import NEWCOMER, REFUSALS, RoomId, TheFloor, Visiting
from croupier.server.wire import AnyCommand, NewGuest, NewRoom, QrRequest
from croupier.store.log import Stored

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.get("/houses")
async def list_houses(floor: TheFloor) -> s.Houses:
    """The houses that this server offers."""
    setup = floor.setup
    return {"houses": [house_summary(house) for house in setup.houses.values()], "key_needed": bool(setup.room_key)}


@router.post("/rooms", dependencies=[NEWCOMER])
async def open_room(body: NewRoom, floor: TheFloor) -> s.RoomOpened:
    """Open a room with one table. The token is the host's."""
    key = floor.setup.room_key
    if key and not hmac.compare_digest(digest(body.key or ""), digest(key)):
        raise Forbidden("wrong_key", "Opening a room on this server takes its key.")
    reply = await floor.ask(
        requests.opening(body, next(iter(floor.setup.houses)) if body.house is None else body.house)
    )
    opened: s.RoomOpened = {
        "room": reply.stored.room.id,
        "table": reply.answer["table"],
        "token": reply.answer["token"],
    }
    if body.invite and (invite := _invite(reply.stored)):
        opened["invite"] = invite
    return opened


@router.post("/rooms/{room}/guests", dependencies=[NEWCOMER])
async def join_room(room: RoomId, body: NewGuest, floor: TheFloor) -> s.Joined:
    """Join as a guest, with the room's opening purse, at its first table."""
    reply = await floor.ask(requests.joining(room, body))
    return {"guest": reply.answer["guest"], "token": reply.answer["token"]}


@router.get("/rooms/{room}")
async def view_room(visit: Visiting) -> s.RoomView:
    """The room as it is now."""
    return views.room_view(visit.stored, visit.link, visit.floor.setup.clock())


@router.post("/rooms/{room}/commands")
async def give_command(visit: Visiting, body: Annotated[AnyCommand, Body()]) -> s.Answer:
    """Give a command. It is answered once it is durable, and is safe to send again with the same `id`."""
    return (await visit.floor.ask(requests.command(visit.stored.room.id, visit.token, body))).answer


@router.get("/rooms/{room}/tables/{table}/house")
async def view_house(visit: Visiting, table: str) -> s.HouseView:
    """A table's wheel, positions, call bets and limits."""
    return house_view(visit.table(table).house)


@router.get("/rooms/{room}/invitation")
async def view_invitation(visit: Visiting) -> s.Invitation:
    """The current invitation, for the host and the television."""
    if visit.link.role not in ("host", "television"):
        raise Forbidden("host_only", "Only the host can do that.")
    return {"invite": _invite(visit.stored)}


@router.post("/rooms/{room}/qr")
def make_qr_code(visit: Visiting, body: QrRequest, request: Request) -> s.QrCode:
    """A link to this server's page with the given fragment, and its QR code."""
    local, lan = is_loopback(request.url.hostname or ""), visit.floor.setup.lan_origin
    url = f"{lan if local and lan else str(request.base_url).rstrip('/')}/#{body.fragment}"
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "local": local and not lan, "rows": rows}


def _invite(stored: Stored) -> str | None:
    return stored.secrets.get(stored.room.settings.invitation or "")
