"""Events and snapshots as JSON text."""

import json
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from croupier.game.events import Event, TableOpened, TableSet
from croupier.rules.layout import kinds
from croupier.rules.wheel import wheel_named

# Raise this whenever a kind of event is added or gains a field. Earlier versions are read as they were written.
EVENTS_VERSION = 3
# Raise this whenever `Room` changes shape or meaning. Snapshots of any other version are passed over.
SNAPSHOT_VERSION = 7


def _kinds(base: type[Event]) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        yield from _kinds(kind) if kind.__subclasses__() else [kind]


_EVENTS = {kind.__name__: kind for kind in _kinds(Event)}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def prepare(*kinds: type) -> None:
    """Be ready for these and for every event, which would otherwise happen in whichever thread first met one."""
    for kind in (*_EVENTS.values(), *kinds):
        _adapter(kind)


def encode(value: Any) -> str:
    kind: type = type(value)
    return _adapter(kind).serializer.to_json(value).decode()


def checksum(body: str) -> int:
    """A changed digit is still good JSON, and neither database checks its own pages by default."""
    return zlib.crc32(str(body).encode())


def decode(kind: type, body: str) -> Any:
    return _adapter(kind).validate_json(body)


def decode_event(name: str, version: int, body: str) -> Event:
    if not 1 <= version <= EVENTS_VERSION or name not in _EVENTS:
        raise ValueError(f"unknown event {name}, version {version}")
    if version == 1 and _EVENTS[name] in (TableOpened, TableSet):
        body = _with_wheel_and_payouts(body)
    event: Event = decode(_EVENTS[name], body)
    return event


def _with_wheel_and_payouts(body: str) -> str:
    """In version 1 a house only names its wheel, and pays as usual."""
    event = json.loads(body)
    wheel = wheel_named(event["house"]["wheel"])
    event["house"] |= {"wheel": json.loads(encode(wheel)), "pays": {kind: kind.usually_pays for kind in kinds(wheel)}}
    return json.dumps(event)
