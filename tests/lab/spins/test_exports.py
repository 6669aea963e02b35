"""Files as scrapers, browsers and spreadsheets write them read back exactly, or are refused with advice that works."""

import csv
import io
import json
from datetime import datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from croupier.rules.refusal import Refusal
from croupier.rules.wheel import colour
from tests.examples import examples
from tests.lab.spins.shapes import lines, read, spun, when, wrapped


def twelve(time):
    return f"{time.hour % 12 or 12}:{time:%M:%S}"


TIMES = {
    "ISO": lambda time: f"{time.isoformat()}.250Z",
    "Chrome": lambda time: f"{time.month}/{time.day}/{time.year}, {twelve(time)}\u202f{time:%p}",
    "Canadian": lambda time: f"{time:%Y-%m-%d}, {twelve(time)} {'p.m.' if time.hour > 11 else 'a.m.'}",
    "Spanish": lambda time: f"{time:%d/%m/%Y}, {twelve(time)} {'p. m.' if time.hour > 11 else 'a. m.'}",
    "Chinese": lambda time: f"{time:%Y/%m/%d} {'下午' if time.hour > 11 else '上午'}{twelve(time)}",
    "French": lambda time: f"{time.day} {'déc.' if time.month == 12 else 'janv.'} {time:%Y à %H:%M}",
    "JavaScript": lambda time: f"{time:%a %b %d %Y %X} GMT+0100 (Central European Standard Time)",
    "Java": lambda time: f"{time:%a %b %d %X} CET {time.year}",
    "Excel": lambda time: f"{time:%d-%b-%y %H:%M}",
    "German": lambda time: f"{time:%d.%m.%Y %H:%M} Uhr",
    "no year": lambda time: f"{time:%b %d %X}",
    "no year, in figures": lambda time: f"{time:%d/%m %H:%M}",
    "no AM or PM": lambda time: f"{time:%Y-%m-%d} {twelve(time)}",
    "the evening's date": lambda time: f"{time - timedelta(hours=6):%Y-%m-%d} {time:%X}",
    "clock alone": lambda time: f"{twelve(time)} {time:%p}",
    "milliseconds": lambda time: str(int(time.timestamp() * 1000)),
}
STARTS = (datetime(2025, 12, 31, 23, 20), datetime(2026, 1, 4, 11, 35), datetime(2025, 12, 12, 12, 40))
EXTRAS = {
    "colour": lambda at, pocket: colour(pocket),
    "lucky_numbers": lambda at, pocket: ",".join(spun(1 + at % 5, at)),
    "boosts": lambda at, pocket: ", ".join(f"{each} (100x)" for each in spun(1 + at % 3, at)),
    "notes": lambda at, pocket: "" if at % 6 else f"new dealer, seat {at % 9}",
    "paid": lambda at, pocket: f"{1000 + at * 7919 % 90_000:,}",
    "round": lambda at, pocket: f"R{5000 + at}",
}
NAMES = (
    "Speed Roulette",
    "Lucky",
    "Hot Spot",
    "Garden",
    "Second Floor",
    "VIP",
    "Dealer's Club",
    "Türkçe",
    "Salon Privé",
)
POOLED = {
    "keys": json.dumps,
    "keyed records": lambda tables: json.dumps({name: [{"n": each} for each in tables[name]] for name in tables}),
    "labels": lambda tables: json.dumps(
        [{"id": f"x{len(name)}{name[0]}", "label": name, "last": tables[name]} for name in tables]
    ),
    "any field": lambda tables: json.dumps({"data": [{"shown": name, "results": tables[name]} for name in tables]}),
    "a column": lambda tables: lines([("name", "number"), *((name, each) for name in tables for each in tables[name])]),
    "a row each": lambda tables: lines([name, *tables[name]] for name in tables),
    "a cell each": lambda tables: lines([("where", "spins"), *((name, " ".join(tables[name])) for name in tables)]),
    "labelled lines": lambda tables: "".join(
        f"{name}: {' '.join(row)}\n" for name in tables for row in wrapped(tables[name], 12)
    ),
}


def read_as_advised(text):
    """The spins, after taking the first way out of any refusal. A refusal with none is a failure."""
    try:
        return read(text)
    except Refusal as refused:
        (option, value, _), advice = refused.ways[0], str(refused)
    assert f"--{option.replace('_', '-')}" in advice
    return read(text, **{option: value})


@examples(400)
@given(
    seed=st.integers(0, 1000),
    written=st.sampled_from(list(TIMES)),
    start=st.sampled_from(STARTS),
    extras=st.lists(st.sampled_from(list(EXTRAS)), max_size=3, unique=True),
    name=st.sampled_from(["number", "Tirage", None]),
    delimiter=st.sampled_from(",;\t"),
    way=st.sampled_from([1, -1]),
)
def test_a_scrapers_table_reads_back_in_order(seed, written, start, extras, name, delimiter, way):
    pockets, name = spun(45, seed), name or ("number" if written == "milliseconds" else None)
    rows = [
        [TIMES[written](start + timedelta(minutes=2 * at)), pocket, *(EXTRAS[each](at, pocket) for each in extras)]
        for at, pocket in enumerate(pockets)
    ]
    header = [["time", name, *extras]] if name else []
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(header + rows[::way])
    assert list(read_as_advised(file.getvalue())) == pockets


@examples(120)
@given(st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True), st.sampled_from(list(POOLED)), st.data())
def test_tables_of_any_name_are_never_pooled_or_dropped(names, shape, data):
    tables = {name: spun(data.draw(st.sampled_from([24, 60])), seed) for seed, name in enumerate(names)}
    text = POOLED[shape](tables)
    assert list(read_as_advised(text)) in tables.values()
    assert sorted(read(text, table="all")) == sorted(each for pockets in tables.values() for each in pockets)
    for name, pockets in tables.items():
        spins = read(text, table=name)
        assert (list(spins), len(spins.passed_over)) == (pockets, len(tables) - 1)


LAYOUTS = (
    lambda at, pocket: [pocket],
    lambda at, pocket: [pocket, colour(pocket)],
    lambda at, pocket: [pocket, colour(pocket), when(at)],
    lambda at, pocket: [when(at), pocket],
    lambda at, pocket: [when(at), pocket, colour(pocket), at % 2],
    lambda at, pocket: [at + 1, when(at), pocket, colour(pocket)],
)


@examples(80)
@given(st.lists(st.tuples(st.sampled_from(LAYOUTS), st.sampled_from([15, 40, 130, 620])), min_size=2, max_size=2))
def test_rows_that_grow_or_shrink_lose_no_spin(runs):
    layouts = [layout for layout, count in runs for _ in range(count)]
    pockets = spun(len(layouts))
    assert list(read_as_advised(lines(layouts[at](at, pocket) for at, pocket in enumerate(pockets)))) == pockets
