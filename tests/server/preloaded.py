"""Loaded once by the process that servers are forked from, so that no new server spends time on any of this."""

import gc
import importlib
import tempfile

from fastapi.routing import iter_route_contexts

from croupier.server.app import _routes
from croupier.store import codec
from croupier.store.database import Database
from croupier.store.history import PlayedRound, Told
from croupier.store.log import Snapshot

_SLOW_TO_LOAD = (
    "uvloop",
    "croupier.store.postgres",
    "tests.databases",
    "tests.server.crowd",
    "tests.server.mortal",
)

for name in _SLOW_TO_LOAD:
    importlib.import_module(name)
codec.prepare(Snapshot, PlayedRound, Told)
# FastAPI prepares a route when it first looks at it, and Alembic is loaded when a database is first made.
list(iter_route_contexts(_routes().routes))
with tempfile.TemporaryDirectory() as folder, Database(f"{folder}/rooms.db", create=True):
    gc.freeze()
