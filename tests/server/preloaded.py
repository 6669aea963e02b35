"""Loaded once by the process that servers are forked from, so that no new server spends time on any of this."""

import importlib

from croupier.store import codec

for name in ("pytest", "uvloop", "sqlalchemy.dialects.sqlite", "croupier.store.postgres", "tests.server.kills"):
    importlib.import_module(name)
for kind in codec._EVENTS.values():
    codec._adapter(kind)
