"""The routes for playing: opening a room, coming in, looking at it and giving commands. `api` holds every route."""

import base64
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool

from croupier.game.draw import digest
from croupier.game.handlers.door import check_door
from croupier.game.names import is_among, is_taken
from croupier.game.refusals import Unknown, host_only
from croupier.rules.house_format import write_house
from croupier.server import short_codes
from croupier.server.api import house_maker, organising, queries
from croupier.server.api.auth import NEWCOMER, OPENER, REFUSALS, Authorised, RoomId, TheDispatcher
from croupier.server.protocol import outgoing as out
from croupier.server.protocol import views
from croupier.server.protocol.houses import Houses, HouseView, house_summary, house_view
from croupier.server.protocol.incoming import AnyCommand, Knock, NewGuest, NewRoom, TypedCode
from croupier.server.rooms import requests
from croupier.store.rooms import count_rooms

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.get("/houses")
async def list_houses(dispatcher: TheDispatcher) -> Houses:
    """The houses that this server offers."""
    setup = dispatcher.setup
    return {"houses": [house_summary(house) for house in setup.houses.values()], "key_needed": bool(setup.room_key)}


@router.post("/rooms", dependencies=[OPENER])
async def open_room(body: NewRoom, dispatcher: TheDispatcher) -> out.OpenedRoom:
    """Open a room with one table. The token is the host's."""
    dispatcher.setup.check_key(body.key)
    house = next(iter(dispatcher.setup.houses)) if body.house is None else body.house
    reply = await dispatcher.ask(requests.opening(body, house))
    stored, answer = reply.stored, reply.answer
    return {"room": stored.room.id, "table": answer["table"], "token": answer["token"], "invite": stored.invite}


@router.post("/rooms/{room}/door", dependencies=[NEWCOMER])
async def try_door(room: RoomId, body: Knock, dispatcher: TheDispatcher) -> out.Door:
    """Whether joining would work, before anybody is asked for a name. It refuses as joining would."""
    found = (await dispatcher.ask(requests.RoomRequest(room))).stored.room
    holder = check_door(found, body.invite, body.card)
    taken = is_taken(body.name, (guest.label for guest in found.attending))
    door: out.Door = {"name": found.settings.name, "taken": taken}
    if is_among(body.name, (guest.name for guest in found.attending if guest.card and not guest.link)):
        door["listed"] = True
    if isinstance(holder, str):
        door["team"] = holder
    elif holder:
        door["guest"] = holder.label
    return door


@router.post("/codes")
async def find_room(body: TypedCode, request: Request, dispatcher: TheDispatcher) -> out.CodedRoom:
    """The room and the invitation that a short code stands for. Wrong codes are throttled."""
    start, address = short_codes.digest_start(body.code), request.client.host if request.client else ""

    def look_up() -> str:
        with dispatcher.database.reading() as connection:
            return short_codes.room_with(connection, start)

    request.app.state.guesses.charge(address)
    stored = (await dispatcher.ask(requests.RoomRequest(await run_in_threadpool(look_up)))).stored
    if stored.invite is None or not digest(stored.invite).startswith(start):
        raise short_codes.unknown_code()  # The host has just replaced the invitation.
    request.app.state.guesses.refund(address)
    return {"room": stored.room.id, "invite": stored.invite}


@router.post("/rooms/{room}/guests", dependencies=[NEWCOMER])
async def join_room(room: RoomId, body: NewGuest, dispatcher: TheDispatcher) -> out.Joined:
    """Join as a guest, with the room's opening purse, at its first table. A listed guest's card claims their seat."""
    reply = await dispatcher.ask(requests.joining(room, body))
    return {"guest": reply.answer["guest"], "token": reply.answer["token"]}


@router.get("/rooms/{room}")
async def view_room(caller: Authorised) -> out.RoomView:
    """The room as it is now."""
    return views.room_view(caller.stored, caller.link, caller.dispatcher.setup.clock())


@router.post("/rooms/{room}/commands")
async def give_command(caller: Authorised, body: Annotated[AnyCommand, Body()]) -> out.Answer:
    """Give a command. It is answered once it is durable, and is safe to send again with the same `id`."""
    request = requests.command(caller.stored.room.id, caller.token, digest(caller.token), body)
    return (await caller.dispatcher.ask(request)).answer


@router.get("/rooms/{room}/tables/{table}/house")
async def view_house(caller: Authorised, table: str) -> HouseView:
    """A table's wheel, positions, call bets and limits."""
    return house_view(caller.table(table).house)


@router.get("/rooms/{room}/tables/{table}/rules")
async def view_rules(caller: Authorised, table: str) -> dict[str, Any]:
    """A table's house as the keys of a house file, which `House.load` takes."""
    return write_house(caller.table(table).house)


@router.get("/rooms/{room}/invitation")
async def view_invitation(caller: Authorised) -> out.Invitation:
    """The current invitation, for the host and the television."""
    if caller.link.role not in ("host", "television"):
        raise host_only()
    settings = caller.stored.room.settings
    code = short_codes.code_for(settings.invitation) if settings.invitation and not settings.ended else None
    return {"invite": caller.stored.invite, "code": code}


@router.get("/rooms/{room}/logo", response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def view_logo(caller: Authorised) -> Response:
    """The room's logo."""
    if not (logo := caller.stored.room.settings.logo):
        raise Unknown("no_logo")
    return Response(base64.b64decode(logo), media_type="image/png")


api = APIRouter()
api.include_router(router)
api.include_router(queries.router)
api.include_router(house_maker.router)
api.include_router(organising.router)


@api.get("/healthz", responses={503: REFUSALS[503]})
def check_health(dispatcher: TheDispatcher) -> dict[str, str]:
    """Answers 200 once the server is ready, and while it can read its database."""
    with dispatcher.database.reading() as connection:
        count_rooms(connection)
    return {"status": "ready"}
