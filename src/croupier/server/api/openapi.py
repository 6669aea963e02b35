"""The OpenAPI description: what FastAPI finds in the routes, and the WebSocket's frames beside it."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

from croupier.server.api.routes import api
from croupier.server.protocol import outgoing as out
from croupier.server.protocol.incoming import AnyCommand, Hello, Ping

_DESCRIPTION = """Roulette rooms, for play money. Money is a string with two decimals, and a time is in milliseconds.

The WebSocket at `/api/rooms/{room}/live` takes a `Hello`, and then any `Command` or `Ping`. It sends a `ServerFrame`:
first the `RoomView`, then each `Change` in order, and an answer or a refusal for each command. On the seat
feed it also sends `CrowdFrame`s."""

_UNIONS: dict[str, Any] = {
    "Command": AnyCommand,
    "ClientFrame": Hello | Ping | AnyCommand,
    "ServerFrame": out.RoomView | out.Change | out.CrowdFrame | out.AnswerFrame | out.RefusalFrame | out.Pong,
}


def describe() -> dict[str, Any]:
    app = FastAPI(title="Croupier", version=version("croupier"), description=_DESCRIPTION)
    app.include_router(api, generate_unique_id_function=lambda route: route.name)
    described = app.openapi()
    schemas = described["components"]["schemas"]
    for name, union in _UNIONS.items():
        schema = TypeAdapter(union).json_schema(ref_template="#/components/schemas/{model}")
        schemas |= schema.pop("$defs") | schemas | {name: schema}
    return described
