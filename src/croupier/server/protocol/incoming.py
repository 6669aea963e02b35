"""The shapes of everything that the server receives. The commands' are made from `game.commands`."""

import json
import operator
import re
from dataclasses import MISSING, fields, is_dataclass
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, create_model, with_config

from croupier.game import commands as c
from croupier.game.decide import HANDLERS
from croupier.game.draw import digest

PROTOCOL_VERSION = 2
# A hello of version 1 is still accepted. Its first view tells it of these keys, each with what to read instead.
GONE_SINCE_VERSION_1 = {
    "tables.result.payouts": "payouts",
    "tables.ready": "guests.ready",
    "game.places": "game.prizes, until the last prize has been revealed",
    **dict.fromkeys(
        ("guests.last_win", "guests.carried", "guests.can_undo", "guests.can_rebet"),
        "the same key, with that guest's token or one of the staff's",
    ),
}

Feed: TypeAlias = Literal["full", "seat"]
Secret: TypeAlias = Annotated[str, Field(min_length=32, max_length=200)]

_sorted_json = json.JSONEncoder(sort_keys=True, check_circular=False).encode


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    def fingerprint(self) -> str:
        """Equal for two messages that ask the same thing."""
        asked = self.__pydantic_serializer__.to_python(self, exclude_defaults=True)
        asked.pop("id", None)
        asked.pop("expires_at", None)
        return digest(_sorted_json(asked))


class NewRoom(Message):
    """A request to open a room.

    `id` is a secret that makes the request safe to send again. `house` defaults to the server's.
    """

    house: str | None = None
    pace: c.Pace = "on-demand"
    id: Secret | None = None
    invite: bool = False
    board: bool = False
    key: str | None = None


class NewGuest(Message):
    """A request to join a room.

    `id` is a secret that makes the request safe to send again. A `card` takes the place of the invitation, and a listed
    guest's card takes the place of the name too.
    """

    name: str = ""
    invite: str | None = None
    card: str | None = None
    id: Secret | None = None


class Knock(Message):
    invite: str | None = None
    card: str | None = None
    name: str = ""


class TypedCode(Message):
    """A room's short code, in any letter case, with or without its hyphen."""

    code: Annotated[str, Field(max_length=100)]


class Hello(Message):
    """The first frame on a WebSocket. Unknown keys are ignored.

    A guest who asks for the `seat` feed is sent only their own seat and table in a large room, and a `CrowdView`.
    """

    model_config = ConfigDict(extra="ignore")

    token: str
    version: int
    feed: Feed = "full"


class Ping(Message):
    type: Literal["ping"]


class Envelope(Message):
    """The fields that every command has besides its own."""

    id: Annotated[str, Field(min_length=1, max_length=200, description="The sender's own key for this command.")]
    expires_at: Annotated[int | None, Field(description="The server's time after which it is refused.")] = None
    kind: ClassVar[type[c.Command]]
    taken: ClassVar[tuple[str, ...]]

    def command(self) -> c.Command:
        given = vars(self)
        return self.kind(**{name: given[name] for name in self.taken})


def _type_of(kind: type) -> str:
    """The library has a `Bet`, which is another thing, so that command's class has a longer name than its type."""
    return re.sub("(?<!^)(?=[A-Z])", "_", kind.__name__.removeprefix("Place")).lower()


# In strict mode, pydantic would take only an instance of a dataclass, and not a JSON object that has been parsed.
for _part in vars(c).values():
    if isinstance(_part, type) and is_dataclass(_part) and not issubclass(_part, c.Command):
        with_config(ConfigDict(strict=False, extra="forbid"))(_part)


def _envelope(kind: Any) -> type[Envelope]:
    # A client may name its table and round on every command, even one that concerns the whole room.
    shape: dict[str, Any] = {"table": (str | None, None), "round": (int | None, None)}
    shape["type"] = Literal[_type_of(kind)], ...
    for field in fields(kind):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        shape[field.name] = (field.type, ... if default is MISSING else default)
    model = create_model(kind.__name__.removeprefix("Place"), __base__=Envelope, __doc__=kind.__doc__, **shape)
    model.kind, model.taken = kind, tuple(field.name for field in fields(kind))
    return model


ENVELOPES = [_envelope(kind) for kind in HANDLERS if issubclass(kind, c.ForGuest | c.ByCashier | c.ByDealer | c.ByHost)]
FRAME_TYPES = frozenset({"ping", *map(_type_of, ENVELOPES)})

if TYPE_CHECKING:
    AnyCommand: TypeAlias = Envelope
    AnyFrame: TypeAlias = Envelope | Ping
else:
    AnyCommand = Annotated[reduce(operator.or_, ENVELOPES), Field(discriminator="type")]
    AnyFrame = Annotated[reduce(operator.or_, ENVELOPES, Ping), Field(discriminator="type")]
