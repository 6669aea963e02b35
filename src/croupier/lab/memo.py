"""A cache for the lab's innermost loops."""

from collections.abc import Callable
from typing import Any


class Memo(dict[Any, Any]):
    """A dict that works out what it lacks, and is emptied whenever it holds `most` entries.

    Looking a key up takes less time than a call through `lru_cache` does.

    >>> lengths = Memo(len)
    >>> lengths["red"], lengths
    (3, {'red': 3})
    """

    def __init__(self, find: Callable[[Any], Any], most: int | None = 1 << 13) -> None:
        self._find, self._most = find, most

    def __missing__(self, key: Any) -> Any:
        if len(self) == self._most:
            self.clear()
        found = self[key] = self._find(key)
        return found
