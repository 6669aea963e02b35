"""The ASGI application: the API, the WebSocket and the page, behind one guard."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import cache

from fastapi import APIRouter, FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from croupier.rules.refusal import Refusal
from croupier.server.api import following, kept_rooms, lab, lab_runs, page, school, sharing
from croupier.server.api.downloads import Downloads
from croupier.server.api.openapi import describe
from croupier.server.api.routes import api
from croupier.server.api.websocket import Connections
from croupier.server.guard import Guard, refusal_response
from croupier.server.limits import Throttle
from croupier.server.protocol.refusals import bad_request, fault, refused, unknown_route
from croupier.server.protocol.validation import invalid
from croupier.server.rooms.dispatcher import Dispatcher
from croupier.server.rooms.sync import Sync
from croupier.server.setup import Setup
from croupier.server.short_codes import Guesses
from croupier.server.workers import Workers
from croupier.store import codec
from croupier.store.database import Database
from croupier.store.history import PlayedRound, Told
from croupier.store.log import Snapshot
from croupier.text import quoted


def create_app(database: Database, setup: Setup, is_stopping: Callable[[], bool] = lambda: False) -> ASGIApp:
    # pydantic builds schemas under warning filters that are not thread-safe, and FastAPI builds some of its own late.
    codec.prepare(Snapshot, PlayedRound, Told)
    dispatcher = Dispatcher(database, setup)
    # The lab has workers of its own, so that a busy class never holds up a record.
    writers = Workers(setup.limits.records, is_stopping=is_stopping)
    lab_workers = Workers(setup.limits.lab, lab_runs.prepare, is_stopping)
    followers = Workers(setup.limits.following, lab_runs.prepare_to_follow, is_stopping)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        with closing(writers), closing(lab_workers), closing(followers):
            async with dispatcher.running(), Sync(dispatcher).running():
                yield

    # FastAPI's own documentation pages load scripts from another host, so they are off.
    app = FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False, lifespan=lifespan)
    app.router.routes.extend(_routes().routes)
    app.openapi = cache(describe)  # type: ignore[method-assign]
    app.state.dispatcher = dispatcher
    app.state.downloads = Downloads(writers, database.place)
    app.state.lab = lab.Laboratory(lab_workers, setup)
    app.state.followers = followers
    app.state.link_throttle = Throttle(setup.limits.per_link)
    app.state.address_throttle = Throttle(setup.limits.per_address)
    app.state.guesses = Guesses(setup.limits)
    app.state.joining_throttle = Throttle(setup.limits.joining_per_address)
    connections = Connections(dispatcher, app.state.link_throttle)

    @app.websocket("/api/rooms/{room}/live")
    async def live(socket: WebSocket, room: str) -> None:
        await connections.serve(socket, quoted(room))

    page.mount_files(app)
    for failure in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(failure, _as_refusal)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    return Guard(app, setup)


@cache
def _routes() -> APIRouter:
    """The HTTP routes. FastAPI is slow to prepare each inclusion of a router, so a process's applications share one."""
    routes = APIRouter()
    for router in (api, lab.router, following.router, school.router, page.router, kept_rooms.router, sharing.router):
        routes.include_router(router)
    return routes


async def _as_refusal(_request: Request, error: Exception) -> JSONResponse:
    """Every failure has one shape."""
    if isinstance(error, HTTPException):
        refusal = unknown_route() if error.status_code in (404, 405) else bad_request(error.detail)
        return JSONResponse(refused(refusal), error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        return refusal_response(invalid(error.errors()))
    return refusal_response(error if isinstance(error, Refusal) else fault())
