"""The hash that ties each line of a record to all those before it."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

FORMAT = "croupier-record"
# A record begins at the first version, and rises only when something happens that its version cannot tell.
VERSIONS = range(1, 4)
START = "0" * 64

# For the values that a record holds, this is the canonical form of RFC 8785.
_canonical = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"), check_circular=False).encode


def chained(head: str, fields: Mapping[str, Any]) -> str:
    """The hash of a line, given the hash of the one before and all its own fields but `hash`."""
    return hashlib.sha256((head + _canonical(fields)).encode(errors="surrogatepass")).hexdigest()
