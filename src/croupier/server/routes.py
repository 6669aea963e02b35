"""The routes for playing: opening a room, coming in, looking at it and giving commands. `api` holds every route."""

import hmac
from typing import Annotated

from fastapi import APIRouter, Body

from croupier.game.draw import digest
from croupier.game.refusals import Forbidden, host_only
from croupier.server import inquiries, requests, views
from croupier.server import outgoing as out
from croupier.server.house_views import house_summary, house_view
from croupier.server.incoming import AnyCommand, NewGuest, NewRoom
from croupier.server.visit import NEWCOMER, REFUSALS, RoomId, TheFloor, Visiting
from croupier.store.rooms import count_rooms

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.get("/houses")
async def list_houses(floor: TheFloor) -> out.Houses:
    """The houses that this server offers."""
    setup = floor.setup
    return {"houses": [house_summary(house) for house in setup.houses.values()], "key_needed": bool(setup.room_key)}


@router.post("/rooms", dependencies=[NEWCOMER])
async def open_room(body: NewRoom, floor: TheFloor) -> out.RoomOpened:
    """Open a room with one table. The token is the host's."""
    key = floor.setup.room_key
    if key and not hmac.compare_digest(digest(body.key or ""), digest(key)):
        raise Forbidden("wrong_key", "Opening a room on this server takes its key.")
    house = next(iter(floor.setup.houses)) if body.house is None else body.house
    reply = await floor.ask(requests.opening(body, house))
    stored, answer = reply.stored, reply.answer
    return {"room": stored.room.id, "table": answer["table"], "token": answer["token"], "invite": stored.invite}


@router.post("/rooms/{room}/guests", dependencies=[NEWCOMER])
async def join_room(room: RoomId, body: NewGuest, floor: TheFloor) -> out.Joined:
    """Join as a guest, with the room's opening purse, at its first table."""
    reply = await floor.ask(requests.joining(room, body))
    return {"guest": reply.answer["guest"], "token": reply.answer["token"]}


@router.get("/rooms/{room}")
async def view_room(visit: Visiting) -> out.RoomView:
    """The room as it is now."""
    return views.room_view(visit.stored, visit.link, visit.floor.setup.clock())


@router.post("/rooms/{room}/commands")
async def give_command(visit: Visiting, body: Annotated[AnyCommand, Body()]) -> out.Answer:
    """Give a command. It is answered once it is durable, and is safe to send again with the same `id`."""
    return (await visit.floor.ask(requests.command(visit.stored.room.id, visit.token, body))).answer


@router.get("/rooms/{room}/tables/{table}/house")
async def view_house(visit: Visiting, table: str) -> out.HouseView:
    """A table's wheel, positions, call bets and limits."""
    return house_view(visit.table(table).house)


@router.get("/rooms/{room}/invitation")
async def view_invitation(visit: Visiting) -> out.Invitation:
    """The current invitation, for the host and the television."""
    if visit.link.role not in ("host", "television"):
        raise host_only()
    return {"invite": visit.stored.invite}


api = APIRouter()
api.include_router(router)
api.include_router(inquiries.router)


@api.get("/healthz", responses={503: REFUSALS[503]})
def check_health(floor: TheFloor) -> dict[str, str]:
    """Answers 200 once the server is ready, and while it can read its database."""
    with floor.database.reading() as connection:
        count_rooms(connection)
    return {"status": "ready"}
