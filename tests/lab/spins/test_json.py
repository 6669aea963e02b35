import json

import pytest

from tests.lab.spins.shapes import objects, read, refusal, spun

SPINS = spun(60)
NUMBERS = ", ".join(SPINS)


@pytest.mark.parametrize(
    "text",
    [
        f"[{NUMBERS},]",
        f"spins = [\n{NUMBERS}\n]",
        json.dumps({"columns": ["round", "number"], "data": list(enumerate(SPINS))}),
        json.dumps({"number": dict(enumerate(SPINS))}),
        json.dumps({f"-k{at}": each for at, each in enumerate(objects(SPINS))}),
        json.dumps([each | {"luckyNumbers": [{"number": 7}], "dealer": None} for each in objects(SPINS)]),
    ],
)
def test_json_as_programs_and_people_write_it(text):
    assert list(read(text)) == SPINS


def test_json_that_is_cut_short_is_refused_with_its_line():
    text = "\n".join(map(json.dumps, objects(SPINS)))
    assert "not valid JSON: Unterminated string starting at: line 60" in str(refusal(text[:-9]))


@pytest.mark.parametrize("value", [None, True, 63, 2.5, "x"])
def test_a_value_that_is_no_pocket_is_refused_with_its_place(value):
    spins = objects(SPINS)
    spins[9]["number"] = value
    assert "on item 10 is not a pocket" in str(refusal(json.dumps(spins)))
    assert "on item 10 is not a pocket" in str(refusal(json.dumps([each["number"] for each in spins], indent=1)))
