"""However biased the wheel, and whatever surrounds the spins, they read back exactly or are refused."""

import random
import re
import shlex
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.rules.refusal import Refusal
from croupier.rules.wheel import colour, rank
from tests.examples import examples
from tests.lab.spins.books import excel
from tests.lab.spins.shapes import LISTS, SHAPES, TABLES, dozen, lines, read, refusal, spun, when
from tests.wheels import DOUBLE_ZERO, SINGLE_ZERO

TITLES = ("", "Casino night\n\n", "Spielbank Musterstadt\nTisch 3\n\n", "Table: 7\n", "Results of 14.03.2025\n")
FEET = (
    lambda counts: "",
    lambda counts: "\nRed: 13\nBlack: 16\n",
    lambda counts: "Red 14\nBlack 15\n",
    lambda counts: "\nTotal\n30\n",
    lambda counts: "Hot: 17, 4, 32\nCold: 1, 9, 20\n",
    lambda counts: "\nEnd of the evening\n",
    lambda counts: "\n" + lines(counts, ": "),
    lambda counts: "\nHäufigkeit\n" + lines(counts, "\t"),
    lambda counts: "\n" + lines(counts),
    lambda counts: "\nNumber,Count\n" + lines(row for row in counts if row[1]),
    lambda counts: "\n" + lines(zip(*counts, strict=True), " "),
)
DECOYS = {
    "Nr": lambda at, pocket, rng: at + 1,
    "when": lambda at, pocket, rng: when(at),
    "colour": lambda at, pocket, rng: colour(pocket),
    "won": lambda at, pocket, rng: rng.randrange(2),
    "dozen": lambda at, pocket, rng: dozen(pocket),
    "seat": lambda at, pocket, rng: 7,
    "mine": lambda at, pocket, rng: rng.randrange(37),
    "stake": lambda at, pocket, rng: rng.choice((5, 10, 25)),
}


@st.composite
def evenings(draw):
    """Spins in which up to three pockets take up to four fifths of the chances."""
    wheel, rng = draw(st.sampled_from([SINGLE_ZERO, DOUBLE_ZERO])), random.Random(draw(st.integers(0, 10**6)))
    favoured, weight = rng.sample(wheel.pockets, rng.randint(1, 3)), draw(st.sampled_from([1, 1, 10, 45]))
    weights = [weight if pocket in favoured else 1 for pocket in wheel.pockets]
    return wheel, rng.choices(wheel.pockets, weights, k=draw(st.sampled_from([24, 60, 150, 700])))


def framed(text, wheel, pockets, title, foot):
    counts = Counter(pockets)
    return title + text.rstrip("\n") + "\n" + foot([(each, counts[each]) for each in sorted(wheel.pockets, key=rank)])


@examples(300)
@given(evenings(), st.sampled_from(list(LISTS | TABLES)), st.sampled_from(TITLES), st.sampled_from(FEET))
def test_no_title_or_foot_is_read_as_spins(evening, shape, title, foot):
    wheel, pockets = evening
    try:
        spins = read(framed(SHAPES[shape](pockets), wheel, pockets, title, foot), wheel=wheel.name)
    except Refusal:
        assert title or foot is not FEET[0]
    else:
        assert list(spins) == pockets
        assert foot is FEET[0] or any("foot" in warning for warning in spins.warnings)


@examples(300)
@given(
    evening=evenings(),
    decoys=st.lists(st.sampled_from(list(DECOYS)), max_size=4, unique=True),
    name=st.sampled_from([None, "Tirage", "Winning number"]),
    frame=st.tuples(st.sampled_from(TITLES), st.sampled_from(FEET)),
    newest_first=st.booleans(),
    at=st.integers(0, 4),
)
def test_no_other_column_is_read_as_spins_and_naming_the_column_settles_it(
    evening, decoys, name, frame, newest_first, at
):
    (wheel, pockets), rng = evening, random.Random(1)
    at = min(at, len(decoys))
    names = [*decoys[:at], name, *decoys[at:]]
    rows = [
        [DECOYS[each](nth, pocket, rng) if each in decoys else pocket for each in names]
        for nth, pocket in enumerate(pockets)
    ]
    text = framed(lines([names] * bool(name) + rows[:: -1 if newest_first else 1]), wheel, pockets, *frame)
    options = {"wheel": wheel.name} | ({} if {"Nr", "when"} & set(decoys) else {"newest_first": newest_first})
    try:
        spins = read(text, **options)
    except Refusal as refused:
        if refused.code != "several_columns":
            return
        assert name != "Winning number"
        spins = read(text, column=name or at + 1, **options)
    assert list(spins) == pockets


SPINS = spun(300, wheel=DOUBLE_ZERO)
PLAIN = spun(300)


@pytest.mark.parametrize(
    ("content", "pockets"),
    [
        (lines([("a", "b"), *zip(SPINS, PLAIN, strict=True)]), SPINS),
        (lines([("table", "number"), ("B", 4), *(("A", each) for each in SPINS)]), SPINS),
        ("\n".join(SPINS).replace("00", "37"), SPINS),
        ("\n".join(each.zfill(2) for each in PLAIN), PLAIN),
        ("\n".join([*SPINS[:99], "63", *SPINS[99:]]), SPINS),
        ("\n".join([*SPINS[:99], " ".join(SPINS[99:101]), *SPINS[101:]]), SPINS),
        (excel(A=[[each] for each in SPINS], B=[[each] for each in PLAIN]), SPINS),
    ],
    ids=["columns", "tables", "37", "padded", "a typo", "two on a line", "sheets"],
)
def test_following_a_refusals_first_advice_gives_the_right_reading(content, pockets):
    advice = re.search(r'--(skip-invalid|\w+ (".*?"|[\w-]+))', str(refusal(content)))
    option, value, *_ = *shlex.split(advice[1]), True
    assert list(read(content, **{option.replace("-", "_"): value})) == pockets
