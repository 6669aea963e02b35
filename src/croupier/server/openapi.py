"""The OpenAPI description: what FastAPI finds in the routes, and the WebSocket's frames beside it."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from croupier.server import inquiries, routes
from croupier.server import schema as s
from croupier.server.visit import REFUSALS, TheFloor
from croupier.server.wire import AnyCommand, Hello, Ping
from croupier.store.rooms import count_rooms

_DESCRIPTION = """Roulette rooms, for play money. Money is a string with two decimals, and a time is in milliseconds.

The WebSocket at `/api/rooms/{room}/live` takes a `Hello`, and then any `Command` or `Ping`. It sends a `ServerFrame`:
first the `RoomView`, then each `Change` in order, and an answer or a refusal for each command."""

_UNIONS: dict[str, Any] = {
    "Command": AnyCommand,
    "ClientFrame": Hello | Ping | AnyCommand,
    "ServerFrame": s.RoomView | s.Change | s.AnswerFrame | s.RefusalFrame | s.Pong,
}


def add_routes(app: FastAPI) -> FastAPI:
    app.include_router(routes.router, generate_unique_id_function=lambda route: route.name)
    app.include_router(inquiries.router, generate_unique_id_function=lambda route: route.name)

    @app.get("/healthz", operation_id="check_health", responses={503: REFUSALS[503]})
    def check_health(floor: TheFloor) -> dict[str, str]:
        """Answers 200 once the server is ready, and while it can read its database."""
        with floor.database.reading() as connection:
            count_rooms(connection)
        return {"status": "ready"}

    return app


def describe() -> dict[str, Any]:
    described = get_openapi(
        title="Croupier", version=version("croupier"), description=_DESCRIPTION, routes=add_routes(FastAPI()).routes
    )
    schemas = described["components"]["schemas"]
    for name, union in _UNIONS.items():
        schema = TypeAdapter(union).json_schema(ref_template="#/components/schemas/{model}")
        schemas |= schema.pop("$defs") | schemas | {name: schema}
    return described
