"""The check on an option that takes a whole number."""

import operator
from typing import Any

from croupier.rules.refusal import Refusal
from croupier.text import quoted


def whole(value: Any, option: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise Refusal("out_of_range", option=option, least=least, most=most, value=quoted(str(value)))
    return operator.index(value)
