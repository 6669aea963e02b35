"""The keys of a house file: checking them, and writing a house back as such keys."""

import difflib
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any, get_args

from croupier.catalogue import languages
from croupier.remark import Remark
from croupier.rules.house import (
    NO_MAXIMUM,
    CallBet,
    Chips,
    Closes,
    ClothLayout,
    ClothWords,
    HouseRules,
    Limit,
    Marker,
    PaysBy,
    Rotor,
    SecondZero,
    ZeroRule,
)
from croupier.rules.layout import Kind, kinds
from croupier.rules.limits import spread
from croupier.rules.lucky import MOST_LUCKY_ODDS, LuckyRules
from croupier.rules.money import Cents, as_typed, read_amount, short, written
from croupier.rules.naming import bet_words, find_pattern
from croupier.rules.notation import read_slip
from croupier.rules.phrases import notation_phrase, read_stake
from croupier.rules.refusal import MalformedBet, Refusal
from croupier.rules.wheel import Wheel, wheels
from croupier.text import is_control, quoted

FORMAT = 3
_NONE = "none"
_MAXIMUM_PER_NUMBER: Cents = 100_00
_PAYS, _MOST_CALL_BETS, _MOST_CHIPS, _MOST_DENOMINATIONS = range(1, 1001), 24, 1000, 8
_LUCKY_ODDS, _WEIGHTS, _MOST_COUNTS = range(1, 10_001), range(1, 10**9 + 1), 100
_PLAIN_KEYS = (
    *("title", "zero", "second_zero", "chips", "colour_sets", "accepts_proof"),
    *("rotor", "fewest_laps", "calls", "cloth"),
    *("closes", "marker", "marks_first", "pays_by"),
)
_KEYS = (
    *("format", "wheel", *_PLAIN_KEYS, "layout", "smallest_chip", "denominations", "round_maximum", "notes"),
    *("limits", "pays", "lucky", "call_bets"),
)
# Older files may have call bets with these names.
_SINCE_FORMAT_3 = ("closes", "marker", "marks_first", "pays_by", "lucky")
_PROCEDURE_VALUES = (*get_args(Closes), *get_args(Marker), *get_args(PaysBy), True, False)


def read_house(name: str, keys: Mapping[str, Any]) -> HouseRules:
    """Check the keys of a house file. A mistake is refused by its key."""
    if _whole(keys, "format", range(1, 1000), FORMAT) > FORMAT:
        raise _mistake("format", Remark("house-file.later", format=FORMAT))
    _only(keys, _KEYS)
    wheel = wheels()[_one_of(keys, "wheel", tuple(wheels()))]
    zero: ZeroRule = _one_of(keys, "zero", get_args(ZeroRule), None if wheel.zeros else "lose")
    zero = zero if wheel.zeros else "lose"
    imprisons = zero in ("prison", "choice")
    if "second_zero" in keys and wheel.zeros and not imprisons:
        raise _mistake("second_zero", Remark("house-file.no-prison", zero=zero))
    smallest = _amount(keys.get("smallest_chip", 1), "smallest_chip")
    limits = _limits(_table(keys, "limits"), wheel, smallest)
    cap = None if _is_none(keys.get("round_maximum", _NONE)) else _amount(keys["round_maximum"], "round_maximum")
    if cap is not None and cap < (least := max(limit.minimum for limit in limits.values())):
        raise _mistake("round_maximum", Remark("house-file.below-a-minimum", amount=short(cap), minimum=short(least)))
    if not isinstance(notes := keys.get("notes", []), list | tuple) or len(notes) > 20:
        raise _mistake("notes", Remark("house-file.notes", limit=20))
    house = HouseRules(
        name=name,
        title=_text(keys.get("title", name), "title", 80),
        wheel=wheel,
        zero=zero,
        second_zero=_one_of(keys, "second_zero", get_args(SecondZero)) if imprisons else None,
        chips=_one_of(keys, "chips", get_args(Chips), "value"),
        colour_sets=_whole(keys, "colour_sets", range(5, 8), 7),
        accepts_proof=_flag(keys, "accepts_proof"),
        smallest_chip=smallest,
        limits=limits,
        round_maximum=cap,
        rotor=_one_of(keys, "rotor", get_args(Rotor), "alternates"),
        fewest_laps=_whole(keys, "fewest_laps", range(1, 21), 1) if "fewest_laps" in keys else None,
        calls=_one_of(keys, "calls", languages(), "en"),
        cloth=_one_of(keys, "cloth", get_args(ClothWords), "en"),
        notes=tuple(_text(note, "notes", 500) for note in notes),
        pays=_pays(_table(keys, "pays"), wheel),
        denominations=_denominations(keys.get("denominations", []), smallest),
        cloth_layout=_one_of(keys, "layout", get_args(ClothLayout), "american"),
        closes=_one_of(keys, "closes", get_args(Closes), "three-laps"),
        marker=_one_of(keys, "marker", get_args(Marker), "dolly"),
        marks_first=_flag(keys, "marks_first"),
        pays_by=_one_of(keys, "pays_by", get_args(PaysBy), "player"),
        lucky=_lucky(_table(keys, "lucky"), wheel) if "lucky" in keys else None,
    )
    return _with_call_bets(house, _table(keys, "call_bets"))


def write_house(house: HouseRules) -> dict[str, Any]:
    """The keys that `read_house` reads back as this house, in JSON's types."""
    keys = {"format": FORMAT, "wheel": house.wheel.name} | {key: getattr(house, key) for key in _PLAIN_KEYS}
    keys |= {
        "layout": house.cloth_layout,
        "denominations": list(map(written, house.denominations)),
        "smallest_chip": written(house.smallest_chip),
        "limits": {
            kind.value: {
                "minimum": written(limit.minimum),
                "maximum": written(limit.maximum) if limit.has_maximum else _NONE,
            }
            for kind, limit in house.limits.items()
        },
        "round_maximum": house.round_maximum and written(house.round_maximum),
        "notes": list(house.notes),
        "pays": {kind.value: pays for kind, pays in house.pays.items()},
        "lucky": house.lucky and _lucky_keys(house.lucky),
        "call_bets": {
            call.name: "; ".join(f"{chips} on {position}" for position, chips in call.parts) for call in house.call_bets
        },
    }
    return {key: value for key, value in keys.items() if value is not None}


def _lucky_keys(lucky: LuckyRules) -> dict[str, Any]:
    return {"counts": list(lucky.counts), "pays": {str(odds): weight for odds, weight in lucky.pays}}


def _table(keys: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    if not isinstance(table := keys.get(key, {}), Mapping):
        raise _mistake(key, Remark("house-file.table", key=key))
    return table


def _limits(table: Mapping[str, Any], wheel: Wheel, smallest: Cents) -> dict[Kind, Limit]:
    """A kind's own limit comes first, then that of `inside` or `outside`, then the default."""
    _only(table, ("inside", "outside", *Kind), "limits.")
    given: dict[str, Cents] = {}
    for group, ends in table.items():
        if not isinstance(ends, Mapping):
            raise _mistake(f"limits.{group}", Remark("house-file.limit"))
        _only(ends, ("minimum", "maximum"), f"limits.{group}.")
        for end, value in ends.items():
            key = f"limits.{group}.{end}"
            given[key] = NO_MAXIMUM if end == "maximum" and _is_none(value) else _amount(value, key)
            if given[key] % smallest and given[key] != NO_MAXIMUM:
                raise _mistake(key, Remark("house-file.whole-chips", amount=short(given[key]), chip=short(smallest)))

    def end_of(kind: Kind, end: str, default: Cents) -> tuple[str, Cents]:
        own, shared = f"limits.{kind}.{end}", f"limits.{'inside' if kind.inside else 'outside'}.{end}"
        key = shared if shared in given and own not in given else own
        return key, given.get(key, default)

    limits = {}
    for kind in kinds(wheel):
        low_key, low = end_of(kind, "minimum", smallest)
        high_key, high = end_of(kind, "maximum", max(_MAXIMUM_PER_NUMBER * kind.covers // smallest, 1) * smallest)
        if high < low:
            raise _mistake(high_key, Remark("house-file.below", amount=short(high), key=low_key, minimum=short(low)))
        limits[kind] = Limit(low, high)
    return limits


def _pays(table: Mapping[str, Any], wheel: Wheel) -> dict[Kind, int]:
    _only(table, tuple(Kind), "pays.")
    given = {f"pays.{kind}": pays for kind, pays in table.items()}
    pays = {kind: _whole(given, f"pays.{kind}", _PAYS, kind.usually_pays) for kind in Kind}
    return {kind: pays[kind] for kind in kinds(wheel)}


def _lucky(table: Mapping[str, Any], wheel: Wheel) -> LuckyRules:
    _only(table, ("counts", "pays"), "lucky.")
    counts, pockets = table.get("counts", ()), len(wheel.pockets)
    is_list = isinstance(counts, list | tuple) and len(counts) <= _MOST_COUNTS
    if not is_list or not any(counts) or not all(type(count) is int and 0 <= count <= pockets for count in counts):
        raise _mistake("lucky.counts", Remark("house-file.lucky-counts", limit=_MOST_COUNTS, pockets=pockets))
    return LuckyRules(tuple(sorted(counts)), _lucky_pays(table.get("pays")))


def _lucky_pays(table: Any) -> tuple[tuple[int, int], ...]:
    if not isinstance(table, Mapping) or not 0 < len(table) <= MOST_LUCKY_ODDS:
        raise _mistake("lucky.pays", Remark("house-file.lucky-pays", limit=MOST_LUCKY_ODDS))
    weights: dict[int, int] = {}
    for typed, weight in table.items():
        key = f"lucky.pays.{typed}"
        odds = int(typed) if re.fullmatch("[0-9]{1,9}", str(typed)) else 0
        if odds not in _LUCKY_ODDS or odds in weights:
            raise _mistake(key, Remark("house-file.lucky-odds", most=_LUCKY_ODDS[-1]))
        if type(weight) is not int or weight not in _WEIGHTS:
            raise _mistake(key, Remark("house-file.lucky-weight", most=_WEIGHTS[-1]))
        weights[odds] = weight
    return tuple(sorted(weights.items()))


def _denominations(values: Any, smallest: Cents) -> tuple[Cents, ...]:
    if not isinstance(values, list | tuple) or len(values) > _MOST_DENOMINATIONS:
        raise _mistake("denominations", Remark("house-file.denominations", limit=_MOST_DENOMINATIONS))
    chips = sorted({_amount(value, "denominations") for value in values})
    if odd := [chip for chip in chips if chip % smallest]:
        raise _mistake("denominations", Remark("house-file.whole-chips", amount=short(odd[0]), chip=short(smallest)))
    return tuple(chips)


def _with_call_bets(house: HouseRules, table: Mapping[str, Any]) -> HouseRules:
    """The house with the call bets of its own. Each may be defined in terms of those before it."""
    if len(table) > _MOST_CALL_BETS:
        raise _mistake("call_bets", Remark("house-file.many-calls", limit=_MOST_CALL_BETS))
    for typed, slip in table.items():
        key = f"call_bets.{typed}"
        if typed in _KEYS and (typed not in _SINCE_FORMAT_3 or slip in _PROCEDURE_VALUES):
            raise _mistake(key, Remark("house-file.move-up", table="call_bets"))
        name = _text(typed, key, 40)
        call = CallBet(name, _chips(house, _text(slip, key, 3000), key))
        added = replace(house, call_bets=(*house.call_bets, call))
        if _is_read(house, name) or not _names_alone(added, name):
            raise _mistake(key, Remark("house-file.name-taken"))
        house = added
    return house


def _chips(house: HouseRules, slip: str, key: str) -> tuple[tuple[str, int], ...]:
    parts: dict[str, int] = {}
    try:
        for item in read_slip(house, slip, chip=100):
            for position, stake in spread(item, 100).items():
                parts[position] = parts.get(position, 0) + stake // 100
    except Refusal as refusal:
        raise _mistake(key, refusal.remark) from None
    if sum(parts.values()) > _MOST_CHIPS or len(parts) > 60:
        raise _mistake(key, Remark("house-file.large-call", chips=_MOST_CHIPS, positions=60))
    return tuple(parts.items())


def _is_read(house: HouseRules, name: str) -> bool:
    """Whether the notation's own words make the text a bet, a stake or both, even one that this house does not take."""
    for read in (
        lambda: find_pattern(house.wheel, name, house.call_bets),
        lambda: read_stake(name),
        lambda: notation_phrase(house.wheel, house.call_bets, name),
    ):
        try:
            if read():
                return True
        except Refusal as refusal:
            if not isinstance(refusal, MalformedBet):
                return True
    return False


def _names_alone(house: HouseRules, name: str) -> bool:
    try:
        items = read_slip(house, f"1 each on {name}; 1 on red")
    except Refusal:
        return False
    return [item.pattern.name for item in items] == [name, "red"] and bool(re.search(r"[^\W\d]", bet_words(name)))


def _only(keys: Mapping[str, Any], known: Collection[str], prefix: str = "") -> None:
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(str(key)[:40].lower(), known, 1)
            advice = (
                Remark("house-file.misspelt-key", meant=close[0])
                if close
                else Remark("house-file.keys", keys=list(known))
            )
            if prefix and key in _KEYS:
                advice = Remark("house-file.move-up", table=prefix.partition(".")[0])
            raise _mistake(f"{prefix}{key}", Remark("house-file.no-such-key", advice=advice))


def _one_of(keys: Mapping[str, Any], key: str, options: tuple[str, ...], default: str | None = None) -> Any:
    value = keys.get(key, default)
    if isinstance(value, str) and (word := value.strip().lower()) in options:
        return word
    choices = [f'"{option}"' for option in options]
    if value is None:
        raise _mistake(key, Remark("house-file.missing", choices=choices))
    raise _mistake(key, Remark("house-file.not-known", value=quoted(str(value)), choices=choices))


def _whole(keys: Mapping[str, Any], key: str, allowed: range, default: int) -> int:
    value = keys.get(key, default)
    if type(value) is not int or value not in allowed:
        raise _mistake(key, Remark("house-file.whole", least=allowed[0], most=allowed[-1]))
    return value


def _flag(keys: Mapping[str, Any], key: str) -> bool:
    if not isinstance(value := keys.get(key, False), bool):
        raise _mistake(key, Remark("house-file.true-or-false"))
    return value


def _is_none(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() == _NONE


def _amount(value: Any, key: str) -> Cents:
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        raise _mistake(key, Remark("house-file.amount"))
    try:
        cents = read_amount(as_typed(value))
    except Refusal as refusal:
        raise _mistake(key, refusal.remark) from None
    if not cents:
        raise _mistake(key, Remark("house-file.above-zero"))
    return cents


def _text(value: Any, key: str, longest: int) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if not 0 < len(text) <= longest or any(map(is_control, text)):
        raise _mistake(key, Remark("house-file.text", limit=longest))
    return text


def _mistake(key: str, problem: Remark) -> Refusal:
    return Refusal("house_key", key=quoted(key), problem=problem)
