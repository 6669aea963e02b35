"""The ASGI application: the API, the WebSocket and the page, behind one guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from fastapi import FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from croupier.rules.refusal import Refusal
from croupier.server.floor import Floor
from croupier.server.guard import Guard, refusal_response
from croupier.server.live import Connections
from croupier.server.openapi import add_routes, describe
from croupier.server.patrol import Patrol
from croupier.server.refusals import fault, invalid, refused
from croupier.server.setup import Setup
from croupier.server.throttle import Throttle
from croupier.store import codec
from croupier.store.database import Database
from croupier.store.history import PlayedRound
from croupier.store.log import Snapshot
from croupier.text import quoted

WEB = Path(__file__).parent.parent / "web"


def create_app(database: Database, setup: Setup) -> ASGIApp:
    # pydantic builds schemas under warning filters that are not thread-safe, and FastAPI builds some of its own late.
    codec.prepare(Snapshot, PlayedRound)
    floor = Floor(database, setup)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        async with floor.running(), Patrol(floor).running():
            yield

    # FastAPI's own documentation pages load scripts from another host, so they are off.
    app = add_routes(FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False, lifespan=lifespan))
    app.openapi = cache(describe)  # type: ignore[method-assign]
    app.state.floor = floor
    app.state.link_throttle = Throttle(setup.limits.per_link)
    app.state.address_throttle = Throttle(setup.limits.per_address)
    connections = Connections(floor, app.state.link_throttle)

    @app.websocket("/api/rooms/{room}/live")
    async def live(socket: WebSocket, room: str) -> None:
        await connections.serve(socket, quoted(room))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(WEB / "index.html")

    @app.get("/web/locales/index.json", include_in_schema=False)
    async def languages() -> list[str]:
        return sorted(path.stem for path in (WEB / "locales").glob("*.json"))

    # The Windows registry often has these wrong, and a browser then refuses the page's modules.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app.mount("/web", StaticFiles(directory=WEB))
    for failure in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(failure, _as_refusal)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    return Guard(app, setup)


async def _as_refusal(_request: Request, error: Exception) -> JSONResponse:
    """Every failure has one shape."""
    if isinstance(error, HTTPException):
        refusal = Refusal("bad_request", "{problem}.", problem=error.detail)
        return JSONResponse(refused(refusal), error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        return refusal_response(invalid(error.errors()))
    return refusal_response(error if isinstance(error, Refusal) else fault())
