"""Loaded once by the process that servers are forked from, so that no new server spends time on any of this."""

import importlib

from croupier.store import codec
from croupier.store.history import PlayedRound, Told
from croupier.store.log import Snapshot

_SLOW_TO_LOAD = (
    "uvloop",
    "sqlalchemy.dialects.sqlite",
    "croupier.store.postgres",
    "tests.databases",
    "tests.server.crowd",
    "tests.server.mortal",
)

for name in _SLOW_TO_LOAD:
    importlib.import_module(name)
codec.prepare(Snapshot, PlayedRound, Told)
