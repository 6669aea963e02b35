"""The spins of several tables are never read as one wheel's, unless that is asked for."""

import json

import pytest

from tests.lab.spins.shapes import lines, read, refusal, shuffled, spun, when

FIRST, SECOND = spun(510, 1), spun(90, 2)
ROWS = [
    (table, when(at), pocket)
    for table, pockets in (("Table 1", FIRST), ("Table 2", SECOND))
    for at, pocket in enumerate(pockets)
]


def as_objects(rows, key):
    return json.dumps([{key: table, "number": int(pocket), "timestamp": str(at)} for table, at, pocket in rows])


@pytest.mark.parametrize(
    "text",
    [
        lines([("table", "time", "number"), *ROWS]),
        lines(shuffled(ROWS)),
        lines([("wheel", "number"), *((table * (at == when(0)), pocket) for table, at, pocket in ROWS)]),
        as_objects(shuffled(ROWS), "roulette_id"),
        as_objects(ROWS, "casino"),
        json.dumps({"Table 1": FIRST, "Table 2": SECOND}),
        json.dumps([{"name": "Table 1", "numbers": FIRST}, {"name": "Table 2", "numbers": SECOND}]),
        json.dumps({"Table 1": [{"n": each} for each in FIRST], "Table 2": [{"n": each} for each in SECOND]}),
    ],
    ids=["in turn", "no header", "named once", "objects", "casinos", "keyed", "named lists", "keyed objects"],
)
def test_pooled_tables_are_refused_until_one_is_chosen(text):
    assert '2 tables: "Table 1" (510), "Table 2" (90). Choose one, as in --table "Table 1"' in str(refusal(text))
    assert list(read(text, table="table 1")) == FIRST
    assert list(read(text, table="Table 2")) == SECOND
    pooled = read(text, table="all")
    assert sorted(pooled) == sorted(FIRST + SECOND)
    assert "2 tables are pooled" in pooled.warnings[0]
    assert refusal(text, table="Table 3").code == "no_such_table"


def test_a_game_id_names_a_table_only_if_it_comes_back():
    assert refusal(lines([("gameId", "result"), *zip([204, 225] * 45, SECOND, strict=True)])).code == "several_tables"
    assert list(read(lines([("gameId", "result"), *zip([204] * 45 + [225] * 45, SECOND, strict=True)]))) == SECOND


def test_any_column_can_filter():
    text = lines([("dealer", "number"), *zip(["Ann", "Bo"] * 45, SECOND, strict=True)])
    assert list(read(text, table="dealer=Bo")) == SECOND[1::2]
    assert "--table COLUMN=VALUE" in str(refusal(text, table="Bo"))
