"""The keys of a house file: checking them, and writing a house back as such keys."""

import difflib
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, get_args

from croupier.rules.house import Chips, HouseRules, Language, Limit, Rotor, SecondZero, ZeroRule
from croupier.rules.layout import Kind, layout
from croupier.rules.money import Cents, read_amount, short, written
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel
from croupier.text import is_control, quoted

FORMAT = 1
_MAXIMUM_PER_NUMBER: Cents = 100_00
_KEYS = ("format", *(field for field in HouseRules.__slots__ if field != "name"))


def read_house(name: str, keys: Mapping[str, Any]) -> HouseRules:
    """Check the keys of a house file. A mistake is refused by its key."""
    if _whole(keys, "format", range(1, 1000), FORMAT) != FORMAT:
        raise _mistake("format", f"this file is from a later version of Croupier; this one reads format {FORMAT}")
    _only(keys, _KEYS)
    wheel = Wheel(_one_of(keys, "wheel", tuple(Wheel)))
    zero = _one_of(keys, "zero", get_args(ZeroRule))
    imprisons = zero in ("prison", "choice")
    if "second_zero" in keys and not imprisons:
        raise _mistake("second_zero", f'there is no prison when zero is "{zero}", so leave this key out')
    smallest = _amount(keys.get("smallest_chip", 1), "smallest_chip")
    limits = _limits(keys.get("limits", {}), wheel, smallest)
    cap = _amount(keys["round_maximum"], "round_maximum") if "round_maximum" in keys else None
    if cap is not None and cap < (least := max(limit.minimum for limit in limits.values())):
        raise _mistake("round_maximum", f"{short(cap)} is below a minimum of {short(least)}")
    if not isinstance(proof := keys.get("accepts_proof", False), bool):
        raise _mistake("accepts_proof", "it must be true or false")
    if not isinstance(notes := keys.get("notes", []), list) or len(notes) > 20:
        raise _mistake("notes", "it must be a list of at most 20 sentences")
    return HouseRules(
        name=name,
        title=_text(keys.get("title", name), "title", 80),
        wheel=wheel,
        zero=zero,
        second_zero=_one_of(keys, "second_zero", get_args(SecondZero)) if imprisons else None,
        chips=_one_of(keys, "chips", get_args(Chips), "value"),
        colour_sets=_whole(keys, "colour_sets", range(5, 8), 7),
        accepts_proof=proof,
        smallest_chip=smallest,
        limits=limits,
        round_maximum=cap,
        rotor=_one_of(keys, "rotor", get_args(Rotor), "alternates"),
        fewest_laps=_whole(keys, "fewest_laps", range(1, 21), 1) if "fewest_laps" in keys else None,
        calls=_one_of(keys, "calls", get_args(Language), "en"),
        cloth=_one_of(keys, "cloth", get_args(Language), "en"),
        notes=tuple(_text(note, "notes", 500) for note in notes),
    )


def write_house(house: HouseRules) -> dict[str, Any]:
    """The keys that `read_house` reads back as this house, in JSON's types."""
    keys = {"format": FORMAT} | {key: getattr(house, key) for key in _KEYS[1:]}
    keys |= {
        "wheel": house.wheel.value,
        "smallest_chip": written(house.smallest_chip),
        "limits": {
            kind.value: {"minimum": written(limit.minimum), "maximum": written(limit.maximum)}
            for kind, limit in house.limits.items()
        },
        "round_maximum": house.round_maximum and written(house.round_maximum),
        "notes": list(house.notes),
    }
    return {key: value for key, value in keys.items() if value is not None}


def _limits(table: Any, wheel: Wheel, smallest: Cents) -> dict[Kind, Limit]:
    """A kind's own limit comes first, then that of `inside` or `outside`, then the default."""
    if not isinstance(table, Mapping):
        raise _mistake("limits", "it must be a table, headed [limits]")
    _only(table, ("inside", "outside", *Kind), "limits.")
    given: dict[str, Cents] = {}
    for group, ends in table.items():
        if not isinstance(ends, Mapping):
            raise _mistake(f"limits.{group}", "write it like { minimum = 1, maximum = 100 }")
        _only(ends, ("minimum", "maximum"), f"limits.{group}.")
        for end, value in ends.items():
            key = f"limits.{group}.{end}"
            given[key] = _amount(value, key)
            if given[key] % smallest:
                raise _mistake(key, f"{short(given[key])} is not a whole number of smallest chips ({short(smallest)})")

    def end_of(kind: Kind, end: str, default: Cents) -> tuple[str, Cents]:
        own, shared = f"limits.{kind}.{end}", f"limits.{'inside' if kind.inside else 'outside'}.{end}"
        key = shared if shared in given and own not in given else own
        return key, given.get(key, default)

    limits = {}
    for kind in dict.fromkeys(position.kind for position in layout(wheel).values()):
        low_key, low = end_of(kind, "minimum", smallest)
        high_key, high = end_of(kind, "maximum", max(_MAXIMUM_PER_NUMBER * kind.covers // smallest, 1) * smallest)
        if high < low:
            raise _mistake(high_key, f"{short(high)} is below {low_key}, which is {short(low)}")
        limits[kind] = Limit(low, high)
    return limits


def _only(keys: Mapping[str, Any], known: Collection[str], prefix: str = "") -> None:
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(key[:40].lower(), known, 1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(known)}"
            if prefix and key in _KEYS:
                advice = "move it above [limits]"
            raise _mistake(prefix + key, f"there is no such key; {advice}")


def _one_of(keys: Mapping[str, Any], key: str, options: tuple[str, ...], default: str | None = None) -> Any:
    value = keys.get(key, default)
    if isinstance(value, str) and (word := value.strip().lower()) in options:
        return word
    found = "it is missing" if value is None else f'"{quoted(str(value))}" is not known'
    raise _mistake(key, f"{found}; write one of " + ", ".join(f'"{option}"' for option in options))


def _whole(keys: Mapping[str, Any], key: str, allowed: range, default: int) -> int:
    value = keys.get(key, default)
    if type(value) is not int or value not in allowed:
        raise _mistake(key, f"it must be a whole number from {allowed[0]} to {allowed[-1]}")
    return value


def _amount(value: Any, key: str) -> Cents:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise _mistake(key, "it must be an amount, such as 10 or 2.50")
    try:
        cents = read_amount(value if isinstance(value, str) else str(Decimal(value)))
    except Refusal as refusal:
        raise _mistake(key, str(refusal)) from None
    if not cents:
        raise _mistake(key, "it must be more than 0")
    return cents


def _text(value: Any, key: str, longest: int) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if not 0 < len(text) <= longest or any(map(is_control, text)):
        raise _mistake(key, f"it must be plain text in quotes, of 1 to {longest} characters")
    return text


def _mistake(key: str, problem: str) -> Refusal:
    ending = "" if problem.endswith((".", "?")) else "."
    return Refusal("house_key", "{key}: {problem}", key=quoted(key), problem=problem + ending)
