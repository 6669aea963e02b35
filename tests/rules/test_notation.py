import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House, MalformedBet, Refusal
from croupier.rules.house_file import load_house
from croupier.rules.naming import pattern_named
from croupier.rules.notation import read_slip, write_slip
from croupier.rules.patterns import call_bets
from croupier.rules.vocabulary import KINDS, NAMES
from tests.examples import examples
from tests.rules import reference

HOUSE = House.load("european")
ONE_OF_EACH = [load_house(name) for name in ("european", "american", "triple-zero", "no-zero")]


@pytest.mark.parametrize(
    "typed",
    [
        "10 on red; 5 on 17/20; 2 each on neighbours 12",
        "10 on red, 5 on 17/20, 10 on neighbours 12",
        "\ufeff10 on red\r\n5 on 17/20\r\n\r\n2 each on neighbours 12\r\n",
        " ;$10  ON  Rouge ;; 5 €\ton 20 - 17;2 EACH on 12\u00a0neighbors;",
        "10 sur rouge\u20285 sur cheval 17/20\x852 chacun sur voisins du 12",
    ],
)
def test_how_a_slip_is_typed_does_not_matter(typed):
    assert str(HOUSE.slip(typed)) == "10 on red; 5 on 17/20; 10 on neighbours 12"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" ; \n", "empty_slip"),
        ("red", "not_a_bet"),
        ("10 on", "not_a_bet"),
        ("on red", "not_a_bet"),
        ("10 on 17, 20", "not_a_bet"),
        ("10 on red 5 on black", "separator_missing"),
        ("0 on red", "zero_stake"),
        ("1 on " + "1/" * 200, "item_too_long"),
        ("1 on red;" * 2000, "slip_too_long"),
    ],
)
def test_a_malformed_slip_is_refused_with_its_cause(typed, code):
    with pytest.raises(MalformedBet) as caught:
        HOUSE.slip(typed)
    assert caught.value.code == code


def test_a_refusal_quotes_the_item_as_typed_and_survives_a_process_boundary():
    with pytest.raises(Refusal) as caught:
        HOUSE.slip("1 on red; 5  on Stret 7-9")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert str(copy) == '"5  on Stret 7-9": There is no bet called "Stret 7-9". The nearest legal bet is 7/8/9.'
    assert (type(copy), copy.code, copy.details["item"]) == (MalformedBet, "unknown_bet", "5  on Stret 7-9")


@pytest.mark.parametrize("house", ONE_OF_EACH)
def test_every_printed_name_reads_back_as_itself(house):
    wheel = house.wheel
    names = [*reference.positions(len(wheel.zeros)), *(call.name for call in call_bets(house))]
    assert [pattern_named(wheel, name).name for name in names] == names


BETS = [*reference.positions(1), *(call.name for call in call_bets(ONE_OF_EACH[0])), "neighbours 3 by 7"]


@given(st.lists(st.tuples(st.integers(1, 8), st.sampled_from(BETS)), min_size=1, max_size=12))
def test_notation_round_trips(items):
    slip = HOUSE.slip("\n".join(f"{chips} {'each ' * bet[0].isalpha()}on {bet}" for chips, bet in items))
    again = HOUSE.slip(str(slip))
    assert (again, str(again), hash(again)) == (slip, str(slip), hash(slip))
    assert HOUSE.slip(write_slip({bet: int(100 * stake) for bet, stake in slip.stakes.items()})) == slip


@given(
    st.sampled_from([name for name in reference.positions(1) if "/" in name]),
    st.randoms(use_true_random=False),
    st.sampled_from("/-"),
)
def test_the_numbers_of_a_position_may_come_in_any_order(name, random, joint):
    numbers = name.split("/")
    random.shuffle(numbers)
    assert str(HOUSE.slip(f"1 on {joint.join(numbers)}")) == f"1 on {name}"


WORDS = st.sampled_from([*NAMES, *KINDS, "neighbours", "final", "complete", "dozen", "by", "of", "the", "on", "each"])
FIGURES = st.sampled_from(["0", "00", "1", "2", "3", "9", "12", "36", "37", "007", "1,000", "2.50", "9" * 9, "9" * 40])
MARKS = st.sampled_from([" ", " ", " ", "/", "-", ",", ";", "&", "(", "{x}", "\x1b[2J", "\u202e", "\ud800", "é", "$"])
NEARLY_BETS = st.lists(WORDS | FIGURES | MARKS, max_size=7).map("".join)


@examples(1500)
@given(st.sampled_from(ONE_OF_EACH), st.text() | NEARLY_BETS | st.builds("{} on {}".format, FIGURES, NEARLY_BETS))
def test_any_text_is_read_or_refused_in_printable_words(house, text):
    try:
        names = [item.pattern.name for item in read_slip(house, text)]
    except Refusal as refusal:
        said, names = str(refusal), [refusal.details["nearest"]] if "nearest" in refusal.details else []
    else:
        said = ""
    assert not set(said) & set("\x1b\u202e\ud800\n")
    assert [pattern_named(house.wheel, name).name for name in names] == names
