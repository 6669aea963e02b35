"""The fields that each type of line has: all of them, and no others."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, get_args

from croupier.game.commands import ColourName, NoSpinReason, Pace, Prize
from croupier.game.events import Action
from croupier.record.chain import FORMAT
from croupier.record.reading import Fault
from croupier.rules.house import Chips, SecondZero, ZeroRule
from croupier.rules.layout import Kind
from croupier.rules.money import Cents
from croupier.rules.settlement import FIRST_WHEELS, Choice, Fate
from croupier.text import quoted

Shape: TypeAlias = Callable[[Any], bool]


def cents(amount: str) -> Cents:
    """An amount of a line whose shape has been checked."""
    return int(amount.replace(".", ""))


def check_shape(line: Mapping[str, Any], version: int) -> None:
    kind = line.get("type")
    if not isinstance(kind, str) or kind not in _LINES[version]:
        raise Fault("unknown-type", version=version)
    shapes = _LINES[version][kind]
    for key in line:
        if key not in shapes:
            raise Fault("unknown-field", kind=kind, field=quoted(key))
    for key, shape in shapes.items():
        if key not in line:
            raise Fault("field-missing", field=key)
        if not shape(line[key]):
            raise Fault("field-malformed", field=key)


def _matching(pattern: str) -> Shape:
    match = re.compile(pattern, re.DOTALL).fullmatch
    return lambda value: isinstance(value, str) and match(value) is not None


def _one_of(*options: str | None) -> Shape:
    return options.__contains__


def _whole(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**53


def _flag(value: Any) -> bool:
    return isinstance(value, bool)


def _or_null(shape: Shape) -> Shape:
    return lambda value: value is None or shape(value)


def _object(**shapes: Shape) -> Shape:
    return lambda value: (
        isinstance(value, dict) and value.keys() == shapes.keys() and all(shapes[key](value[key]) for key in shapes)
    )


def _list(shape: Shape) -> Shape:
    return lambda value: isinstance(value, list) and all(map(shape, value))


def _some(shape: Shape) -> Shape:
    return lambda value: bool(value) and _list(shape)(value)


def _by_kind(shape: Shape) -> Shape:
    return lambda value: isinstance(value, dict) and value.keys() <= set(Kind) and all(map(shape, value.values()))


def _weights(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_whole, value.values()))


def _either(one: Shape, other: Shape) -> Shape:
    return lambda value: one(value) or other(value)


_text = _matching(".{1,1000}")
_amount = _matching(r"-?(0|[1-9][0-9]{0,24})\.[0-9]{2}")
_time = _matching(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]{3}Z")
_pocket = _matching("0{1,9}|[1-9]|[12][0-9]|3[0-6]")
_commitment = _matching("[0-9a-f]{64}")
_seed = _matching("[ -~]{1,1000}")
_chips = _one_of(*get_args(Chips))
_by = _one_of("guest", "dealer", "host")
_limit = _object(minimum=_amount, maximum=_amount)
_HOUSE = {
    "name": _text,
    "zero": _one_of(*get_args(ZeroRule)),
    "second_zero": _one_of(None, *get_args(SecondZero)),
    "smallest_chip": _amount,
    "round_maximum": _or_null(_amount),
    "limits": _by_kind(_limit),
}
_house = _object(wheel=_one_of(*FIRST_WHEELS), **_HOUSE)
_OWN_HOUSE = _HOUSE | {"wheel": _text, "pockets": _some(_pocket), "pays": _by_kind(_whole)}
_any_house = _either(_house, _object(**_OWN_HOUSE))
_lucky_house = _object(lucky=_object(counts=_some(_whole), pays=_weights), **_OWN_HOUSE)
_payouts = _some(
    _object(
        source=_one_of("layout", "prison", "choice"),
        position=_text,
        chips=_chips,
        stake=_amount,
        fate=_one_of(*get_args(Fate)),
        returned=_amount,
        held=_amount,
    )
)
_TABLE, _GUEST = {"table": _text}, {"guest": _text}
_ROUND = _TABLE | {"round": _whole}
_FROM_BANK = _GUEST | {"amount": _amount}
_FIRST: dict[str, Mapping[str, Shape]] = {
    "room_opened": {"format": _one_of(FORMAT), "version": _whole, "room": _text},
    "guest_joined": _GUEST | {"name": _text},
    "topped_up": _FROM_BANK,
    "adjusted": _FROM_BANK | {"reason": _text},
    "carried_off": _FROM_BANK,
    "redeemed": _FROM_BANK,
    "evening_ended": {},
    "table_opened": _TABLE | {"name": _text, "pace": _one_of(*get_args(Pace)), "house": _house},
    "table_set": _TABLE | {"name": _text, "house": _house},
    "table_closed": _TABLE,
    "chips_bought": _TABLE | _GUEST | {"colour": _one_of(*get_args(ColourName)), "value": _amount, "count": _whole},
    "cashed_in": _TABLE | _GUEST,
    "round_opened": _ROUND | {"commitment": _or_null(_commitment)},
    "staked": _ROUND
    | _GUEST
    | {
        "by": _by,
        "action": _one_of(*get_args(Action)),
        "stakes": _some(_object(position=_text, chips=_chips, amount=_amount)),
    },
    "closed": _ROUND | {"draw": _or_null(_object(version=_whole, seed=_seed, pocket=_pocket))},
    "no_spin": _ROUND | {"reason": _one_of(*get_args(NoSpinReason))},
    "result": _ROUND | {"revision": _whole, "pocket": _pocket, "rules": _whole},
    "paid": _ROUND | _GUEST | {"payouts": _payouts},
    "chosen": _ROUND | _GUEST | {"by": _or_null(_by), "choice": _one_of(*get_args(Choice)), "payouts": _payouts},
    "surrendered": _ROUND | _GUEST | {"payouts": _payouts},
    "corrected": _ROUND | {"wrong": _pocket, "pocket": _pocket},
    "shortfall": _ROUND | _FROM_BANK,
}
_SECOND: dict[str, Mapping[str, Shape]] = _FIRST | {
    "version_raised": {"version": _whole},
    **{kind: {**_FIRST[kind], "house": _any_house} for kind in ("table_opened", "table_set")},
    "restored": {},
    "renamed": _GUEST | {"name": _text},
    "made_good": _FROM_BANK,
    "redrawn": _ROUND | {"commitment": _commitment},
    "reopened": _ROUND,
    "counted": _FROM_BANK,
    "game_started": {
        "game": _whole,
        "prize": _one_of(*get_args(Prize)),
        "chips_per_ticket": _amount,
        "purse": _amount,
        "guests": _list(_text),
        "commitment": _commitment,
    },
    "game_ended": {},
    "raffle_resealed": {"commitment": _commitment},
    "raffle_drawn": {
        "version": _whole,
        "seed": _seed,
        "places": _list(_object(guest=_text, amount=_amount, tickets=_whole)),
    },
}
_THIRD: dict[str, Mapping[str, Shape]] = _SECOND | {
    "game_started": {**_SECOND["game_started"], "rules": _whole, "left_out": _list(_text)},
    "guest_removed": _GUEST,
    "enrolled": _GUEST | {"listed": _flag},
    "admitted": _GUEST | {"purse": _amount},
    "extra_chips": _FROM_BANK,
    "team_set": _GUEST | {"team": _or_null(_text)},
    "team_renamed": {"team": _text, "name": _text},
    "team_removed": {"team": _text},
    "prizes_named": {"prizes": _some(_matching(".{0,1000}"))},
    "standings_fixed": {"teams": _list(_object(place=_whole, team=_text, members=_some(_text), average=_amount))},
    "prize_passed": _GUEST | {"place": _whole, "to": _or_null(_text)},
    "wheel_shared": _TABLE | {"wheel_of": _text},
    **{kind: {**_FIRST[kind], "house": _either(_any_house, _lucky_house)} for kind in ("table_opened", "table_set")},
    "lucky_drawn": _ROUND | {"version": _whole, "seed": _seed, "numbers": _list(_object(pocket=_pocket, pays=_whole))},
    "lucky_resealed": _ROUND | {"commitment": _commitment},
}
_LINES = {
    version: {kind: {"type": _text, "at": _time, **fields} for kind, fields in kinds.items()}
    for version, kinds in enumerate((_FIRST, _SECOND, _THIRD), 1)
}
