import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House, Refusal
from croupier.rules.house_file import load_house
from croupier.rules.house_format import read_house, write_house
from tests.examples import examples
from tests.rules import reference

FIXTURE = Path(__file__).parent / "version-1.toml"
TEXT = FIXTURE.read_text(encoding="utf-8")
PLAIN = 'wheel = "single-zero"\nzero = "lose"\n'


def test_a_file_of_format_1_opens_whole():
    limits = {
        "straight": ("0.50", "25.00"),
        "split": ("1.00", "50.00"),
        "street": ("1.00", "75.00"),
        "corner": ("1.00", "100.00"),
        "five-number": ("2.50", "150.00"),
        "six-line": ("3.00", "150.00"),
        "dozen": ("5.00", "300.00"),
        "column": ("5.00", "350.00"),
        "even-chance": ("10.00", "900.00"),
    }
    assert write_house(load_house(FIXTURE)) == {
        "format": 3,
        "closes": "three-laps",
        "marker": "dolly",
        "marks_first": False,
        "pays_by": "player",
        "layout": "american",
        "denominations": [],
        "call_bets": {},
        "pays": dict(zip(limits, (35, 17, 11, 8, 6, 5, 2, 2, 1), strict=True)),
        "title": "Cercle de l'Étoile",
        "wheel": "double-zero",
        "zero": "choice",
        "second_zero": "halve",
        "chips": "colour",
        "colour_sets": 5,
        "accepts_proof": True,
        "smallest_chip": "0.50",
        "limits": {kind: {"minimum": least, "maximum": most} for kind, (least, most) in limits.items()},
        "round_maximum": "2500.00",
        "rotor": "clockwise",
        "fewest_laps": 4,
        "calls": "fr",
        "cloth": "fr",
        "notes": ["Jackets after eight.", "The host's word is final."],
    }


@pytest.mark.parametrize(
    ("name", "procedure"),
    [
        ("american", ("colour", "counter-clockwise", None, "en", "en", False)),
        ("en-prison", ("colour", "counter-clockwise", None, "en", "en", False)),
        ("monte-carlo", ("value", "alternates", None, "fr", "fr", False)),
        ("french", ("value", "alternates", None, "fr", "en", False)),
        ("cosmopol", ("colour", "alternates", 7, "en", "en", True)),
        ("european", ("colour", "alternates", 3, "en", "en", False)),
        ("atlantic-city", ("colour", "counter-clockwise", None, "en", "en", False)),
    ],
)
def test_the_built_in_houses(name, procedure):
    house = load_house(name)
    assert (house.zero, house.second_zero) == reference.HOUSES[name][1:]
    assert (house.chips, house.rotor, house.fewest_laps, house.calls, house.cloth, house.accepts_proof) == procedure
    assert (house.smallest_chip, house.round_maximum, house.colour_sets) == (1_00, None, 7)
    assert (house.direction(1) != house.direction(2)) == (house.rotor == "alternates")


@pytest.mark.parametrize("name", [*reference.HOUSES, FIXTURE])
def test_a_house_survives_being_stored_as_json(name):
    house = load_house(name)
    assert read_house(house.name, json.loads(json.dumps(write_house(house)))) == house


def test_a_file_of_format_2_opens_whole():
    house = load_house(FIXTURE.with_name("version-2.toml"))
    keys = write_house(house)
    assert (keys["wheel"], keys["layout"], keys["denominations"]) == (
        "triple-zero",
        "french",
        ["2.00", "10.00", "50.00"],
    )
    assert (keys["pays"]["straight"], keys["pays"]["split"], keys["pays"]["street"]) == (38, 18, 11)
    assert keys["call_bets"] == {"Greens and 17": "1 on 0/00/000; 2 on 17"}
    assert read_house(house.name, keys) == house


def procedure_of(house):
    return house.closes, house.marker, house.marks_first, house.pays_by


def test_a_file_of_format_3_opens_whole():
    house = load_house(FIXTURE.with_name("version-3.toml"))
    keys = write_house(house)
    assert procedure_of(house) == ("at-the-drop", "rake", True, "bet")
    maximums = [keys["limits"][kind]["maximum"] for kind in ("straight", "split", "dozen", "even-chance")]
    assert (maximums, house.round_maximum) == (["30.00", "none", "600.00", "none"], None)
    assert keys["lucky"] == {"counts": [0, 2, 2], "pays": {"39": 9, "99": 1}}
    assert read_house(house.name, keys) == house


def test_each_house_deals_by_its_own_rulebook():
    usual = ("three-laps", "dolly", False, "player")
    found = {name: procedure_of(load_house(name)) for name in House.names()}
    assert {name: procedure for name, procedure in found.items() if procedure != usual} == {
        "monte-carlo": ("at-the-drop", "rake", False, "bet"),
        "cosmopol": ("three-laps", "dolly", True, "player"),
    }


def test_a_lifted_maximum_takes_any_stake_and_cannot_be_asked_for(croupier):
    path = FIXTURE.with_name("version-3.toml")
    house = House.load(path)
    assert house.slip("3000000000 on red").settle("1").net == 3_000_000_000
    assert [str(bet.maximum) for bet in house.bets if bet.name in ("17", "red")] == ["30.00", "Infinity"]
    for slip, code in [("33 on 17", "above_maximum"), ("maximum on red", "no_maximum")]:
        with pytest.raises(Refusal) as refused:
            house.slip(slip)
        assert refused.value.code == code
    card = " ".join(croupier("houses", path).out.split())
    assert "even-chance 1 to 1 3 none" in card
    assert "points to the number with the rake, and then calls it" in card


def test_houses_by_name():
    assert sorted(House.names()) == sorted(reference.HOUSES)
    assert House.load().name == House.names()[0] == "french"
    assert House.load(" Monte Carlo ") == House.load("monte-carlo")
    with pytest.raises(Refusal, match=r'no house called "montecarlo"\. Did you mean monte-carlo\?'):
        House.load("montecarlo")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("cp1252"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(" = ", "\u00a0= ").rstrip().encode(),
        TEXT.replace('"choice"', '" Choice"').replace("= 2500", '= "€2 500"').encode(),
    ],
    ids=["byte-order mark", "utf-16", "windows-1252", "old line ends", "no-break spaces", "typed loosely"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / FIXTURE.name).write_bytes(saved)
    assert load_house(tmp_path / FIXTURE.name) == load_house(FIXTURE)


@pytest.mark.parametrize(
    ("text", "key", "advice"),
    [
        ('zero = "lose"', "wheel", "it is missing"),
        ('wheel = "four-zero"', "wheel", '"single-zero", "double-zero"'),
        ('wheel = "single-zero"\nzero = "prison"', "second_zero", "it is missing"),
        (PLAIN + 'second_zero = "hold"', "second_zero", "there is no prison"),
        (PLAIN + "format = 4\nsurprise = 1", "format", "later version"),
        (PLAIN + 'closes = "at the drop"', "closes", '"three-laps", "at-the-drop"'),
        (PLAIN + 'marks_first = "yes"', "marks_first", "true or false"),
        (PLAIN + 'limits.inside.minimum = "none"', "limits.inside.minimum", "none"),
        (PLAIN + "smalest_chip = 1", "smalest_chip", "did you mean smallest_chip"),
        (PLAIN + "smallest_chip = 0", "smallest_chip", "more than 0"),
        (PLAIN + "smallest_chip = 0.005", "smallest_chip", "whole number of cents"),
        (PLAIN + "smallest_chip = true", "smallest_chip", "an amount"),
        (PLAIN + "round_maximum = 1.000", "round_maximum", "1000 or 1"),
        (PLAIN + "round_maximum = 5\nlimits.outside.minimum = 10", "round_maximum", "below a minimum of 10"),
        (PLAIN + "pays.straight = 0", "pays.straight", "from 1 to 1000"),
        (PLAIN + "pays.strait = 30", "pays.strait", "did you mean straight"),
        (PLAIN + "denominations = [5, 2.5]", "denominations", "smallest chips"),
        (PLAIN + 'layout = "greek"', "layout", '"american", "french"'),
        (PLAIN + 'call_bets.rouge = "1 on 1"', "call_bets.rouge", "already reads"),
        (PLAIN + 'call_bets.half = "1 on 1"', "call_bets.half", "already reads"),
        (PLAIN + 'call_bets.lucky = "1 on 3/4"', "call_bets.lucky", "3/4"),
        (PLAIN + "colour_sets = 8", "colour_sets", "from 5 to 7"),
        (PLAIN + "fewest_laps = 2.5", "fewest_laps", "whole number"),
        (PLAIN + 'accepts_proof = "yes"', "accepts_proof", "true or false"),
        (PLAIN + 'title = "\\u001b[2J"', "title", "plain text"),
        (PLAIN + 'notes = "One."', "notes", "a list"),
        (PLAIN + "limits = 100", "limits", "a table"),
        (PLAIN + "[limits]\nstraight = 100", "limits.straight", "write it like"),
        (PLAIN + '[limits]\nrotor = "clockwise"', "limits.rotor", "move it above"),
        (PLAIN + "limits.split.maximun = 5", "limits.split.maximun", "did you mean maximum"),
        (PLAIN + "limits.split.maximum = -5", "limits.split.maximum", "negative"),
        (PLAIN + "limits.split.minimum = 1.50", "limits.split.minimum", "smallest chips"),
        (PLAIN + "limits.inside.maximum = 5\nlimits.split.minimum = 9", "limits.inside.maximum", "split.minimum"),
    ],
)
def test_a_mistake_is_reported_by_key(tmp_path, text, key, advice):
    with pytest.raises(Refusal, match=advice) as caught:
        load_house(reference.house_file(tmp_path, text))
    assert caught.value.details["key"] == key
    assert f"club.toml: {key}: " in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nwheel = single-zero", "not valid TOML.*line 2"),
        ("notes = " + "[" * 30_000, "not valid TOML"),
        (PLAIN + "smallest_chip = 1e9999999999999999999999", "smallest_chip"),
        ("#" * 70_000, "at most 64 kB"),
        ("a." * 30_000 + "a = 1", "too many dots"),
        ("[" + '"=" . ' * 10_000 + "a]", "too many dots"),
        ("a = '''#'''\nb = {" + "'\"'." * 15_000 + "a = 1}", "too many dots"),
    ],
    ids=["no quotes", "deep", "huge exponent", "large", "dotted key", "dotted heading", "dotted inline key"],
)
def test_a_file_that_is_no_house(tmp_path, text, cause):
    with pytest.raises(Refusal, match=cause):
        load_house(reference.house_file(tmp_path, text))


def test_dots_in_texts_and_comments_are_no_keys(tmp_path):
    dots = "0.32.15.19.4.21.2.25.17.34"
    assert load_house(reference.house_file(tmp_path, f'{PLAIN}# {dots}\ntitle = """{dots}"""')).title == dots


def test_a_path_that_cannot_be_read(tmp_path):
    for path in (tmp_path / "missing.toml", tmp_path, str(tmp_path / ("long" * 999))):
        with pytest.raises(Refusal, match="cannot be read"):
            load_house(path)


VALUES = ["0", "-1", "1e400", "nan", "0x" + "f" * 5000, "true", '""', "[]", "[[1]]", "{}", "2007-05-14", '"{x}"', "7"]
SPLICED = st.builds(
    lambda at, cut, junk: TEXT.encode()[:at] + junk + TEXT.encode()[at + cut :],
    st.integers(0, len(TEXT)),
    st.integers(0, 30),
    st.binary(max_size=6),
)
RETYPED = st.builds(
    lambda line, value: TEXT.replace(line, f"{line.split(' = ')[0]} = {value}").encode(),
    st.sampled_from([line for line in TEXT.splitlines() if " = " in line]),
    st.sampled_from(VALUES),
)


def test_any_bytes_give_a_playable_house_or_a_refusal(tmp_path):
    @examples(600)
    @given(st.binary() | SPLICED | RETYPED)
    def holds(data):
        (tmp_path / "club.toml").write_bytes(data)
        try:
            house, said = House.load(tmp_path / "club.toml"), ""
        except Refusal as refusal:
            house, said = None, str(refusal)
        assert not set(said) & set("\n\x1b\0")
        if house:
            bet = house.bets[0]
            assert house.slip(f"{bet.minimum} on {bet.name}").settle(bet.name).returned == 36 * bet.minimum

    holds()


def test_calling_the_class_says_how_to_get_a_house():
    with pytest.raises(TypeError, match=r"House\.load"):
        House("french")


def test_a_house_that_is_pasted_from_a_chat_is_read_from_its_code_block(tmp_path):
    (path := tmp_path / "club.toml").write_text(f"Here is your house:\n```toml\n{PLAIN}\n```\nEnjoy!")
    assert len(House.load(path).pockets) == 37
    path.write_text(PLAIN + 'notes = ["""Our bet:\n```\n1 on 7\n```\n"""]')
    assert load_house(path).notes == ("Our bet: ``` 1 on 7 ```",)


def test_a_computed_amount_is_read_as_it_was_meant():
    house = House.load({"wheel": "no-zero", "smallest_chip": 0.1 + 0.2})
    assert str(house.slip("all on red", purse=3 * 1.1)) == "3.30 on red"
