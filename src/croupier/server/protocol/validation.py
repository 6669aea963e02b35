"""The refusal of a request that has the wrong shape."""

from collections.abc import Mapping, Sequence
from typing import Any

from croupier.rules.refusal import Refusal
from croupier.server.protocol.incoming import FRAME_TYPES
from croupier.text import quoted


def invalid(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    """The first of pydantic's complaints, without the input, which may hold a secret."""
    first = errors[0]
    path = [str(part) for part in first["loc"] if part not in ("body", "query", "[key]")]
    if first["type"].startswith("union_tag"):
        path = ["type"]
    elif len(path) > 1 and path[0] in FRAME_TYPES:
        del path[0]  # pydantic puts a command's type before its field.
    field = "message" if first["type"] == "json_invalid" else ".".join(path) or "message"
    return Refusal("invalid_request", field=quoted(field), problem=quoted(first["msg"]))
