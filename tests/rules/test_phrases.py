"""Bets as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import AmbiguousBet, House, Refusal
from tests.examples import examples
from tests.rules import reference

HOUSE = House.load({"wheel": "single-zero", "zero": "lose", "call_bets": {"salt and pepper": "1 on 7; 2 on 17/20"}})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10 red", "10 on red"),
        ("red 10", "10 on red"),
        ("10 17/20", "10 on 17/20"),
        ("25 dozen 2", "25 on dozen 2"),
        ("10 on red and 5 on 17 + 1 on green", "10 on red; 5 on 17; 1 on 0"),
        ("1k on first half", "1000 on low"),
        ("half on red; 25% on black", "750 on red; 375 on black"),
        ("10% on voisins", "144 on voisins"),
        ("17 to the maximum", "100 on 17"),
        ("60 on 17; maximum on 17", "60 on 17; 40 on 17"),
        ("voisins par 25", "225 on voisins"),
        ("17 and the neighbours by 5", "25 on neighbours 17"),
        ("14 on neighbours 12 by 3", "14 on neighbours 12 by 3"),
        ("10 each on 1,2,3", "10 on 1; 10 on 2; 10 on 3"),
        ("10 each on 7, 17 and 27", "10 on 7; 10 on 17; 10 on 27"),
        ("5 each on dozen 1 and dozen 2", "5 on dozen 1; 5 on dozen 2"),
        ("$5 each on 1st 12, 2nd 12, odd + 10 black", "5 on dozen 1; 5 on dozen 2; 5 on odd; 10 on black"),
        ("5  EACH \t on\u00a0red and odd", "5 on red; 5 on odd"),
        ("5 chacun sur 7, 17 et rouge", "5 on 7; 5 on 17; 5 on red"),
        ("10 each on split 17,20", "10 on 17/20"),
        ("10 on 23 red", "10 on 23"),
        ("1 on street 7; 1 on corner 25; 1 on line 28", "1 on 7/8/9; 1 on 25/26/28/29; 1 on 28/29/30/31/32/33"),
        ("2 each on salt and pepper and 1 on red", "6 on salt and pepper; 1 on red"),
    ],
)
def test_what_a_phrase_means(typed, meant):
    assert str(HOUSE.slip(typed, purse=1501)) == meant


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("10 17", "two_readings"),
        ("5 each on red; odd", "not_a_bet"),
        ("5 on red and odd", "not_a_bet"),
        ("5 each on red, 10 on 17 and odd", "not_a_bet"),
        ("5 each on dozen 1, 2", "not_a_bet"),
        ("9 each on red and voisins", "not_a_bet"),
        ("10 each on 17/20", "ambiguous_each"),
        ("10 each on 13-24", "ambiguous_each"),
        ("neighbours 12 by 3", "ambiguous_by"),
        ("10 on 23 black", "wrong_colour"),
        ("half on red", "no_purse"),
        ("101% on red", "not_a_share"),
        ("1 on final 9/10", "final_pair"),
        ("1 on 1-24", None),
        ("1 on 1,17,32", None),
    ],
)
def test_what_is_refused_with_no_misleading_offer(typed, code):
    with pytest.raises(Refusal) as refused:
        HOUSE.slip(typed)
    assert code in (None, refused.value.code)
    assert refused.value.details.get("nearest") in (None, "dozens 1/2")


@pytest.mark.parametrize(
    ("call", "positions"),
    [
        ("final 1/2", "1/2 11/12 21 22 31/32"),
        ("final 0/3", "0/3 10/13 20/23 30/33"),
        ("orphelins en plein", "1 6 9 14 17 20 31 34"),
        ("red splits", "9/12 16/19 18/21 27/30"),
        ("black splits", "8/11 10/11 10/13 17/20 26/29 28/29 28/31"),
        ("snake", "1 5 9 12 14 16 19 23 27 30 32 34"),
    ],
)
def test_where_a_call_bets_chips_go(call, positions):
    assert HOUSE.slip(f"1 each on {call}").stakes == dict.fromkeys(positions.split(), 1)


def stakes_of(text):
    try:
        return frozenset(HOUSE.slip(text).stakes.items())
    except Refusal:
        return None


WORDS = [
    "1",
    "2",
    "3",
    "5",
    "10",
    "12",
    "17",
    "20",
    "17/20",
    "1-18",
    "red",
    "dozen",
    "column",
    "final",
    "neighbours",
    "street",
]


@examples(600)
@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=4))
def test_a_text_with_no_on_is_accepted_only_with_the_one_meaning_that_it_has_with_one(words):
    readings = {stakes_of(f"{words[0]} on {' '.join(words[1:])}"), stakes_of(f"{words[-1]} on {' '.join(words[:-1])}")}
    if accepted := stakes_of(" ".join(words)):
        assert readings - {None} == {accepted}


@given(st.integers(1, 36), st.integers(1, 36))
def test_two_numbers_alone_are_ambiguous_unless_they_are_the_same(one, other):
    if one == other:
        assert HOUSE.slip(f"{one} {other}").stakes == {str(one): one}
    else:
        with pytest.raises(AmbiguousBet):
            HOUSE.slip(f"{one} {other}")


AMOUNTS = {"5": 5, "05": 5, "$5": 5, "5 €": 5, "5.00": 5, "5,00": 5, "12": 12}


@examples(300)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(list(AMOUNTS)),
            st.sampled_from(["on", "ON", "sur"]),
            st.sampled_from(list(reference.positions(1))),
            st.sampled_from("/-,"),
        ),
        min_size=1,
        max_size=5,
        unique_by=lambda item: item[2],
    ),
    st.sampled_from([";", "; ", ", ", "\n"]),
)
def test_the_first_releases_slips_mean_what_they_did(items, separator):
    text = separator.join(f"{amount} {on} {name.replace('/', joint)}" for amount, on, name, joint in items)
    assert HOUSE.slip(text).stakes == {name: AMOUNTS[amount] for amount, _, name, _ in items}
