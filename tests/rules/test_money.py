from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import AmbiguousBet, MalformedBet
from croupier.rules.money import LARGEST_AMOUNT, decimal, read_amount, short, written


@pytest.mark.parametrize(
    ("cents", "spellings"),
    [
        (10_00, ["10", "$10", "10€", "£ 10", " 10.00 ", "10,0", "010"]),
        (2_50, ["2.5", "2,50", "€2.50", "2,50\u00a0€"]),
        (50, [".5", "0.50", "0.500"]),
        (1000_00, ["1000", "1 000", "1\u202f000", "1'000", "1,000.00", "1.000,00"]),
        (1_000_000_00, ["1,000,000", "1.000.000"]),
    ],
)
def test_amounts_as_people_write_them(cents, spellings):
    assert [read_amount(spelling) for spelling in spellings] == [cents] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "readings"), [("1,000", "1000 or 1"), ("$1.000", "1000 or 1"), ("12.500", "12500 or 12.5")]
)
def test_an_amount_with_two_readings_is_refused_with_both(typed, readings):
    with pytest.raises(AmbiguousBet, match=f"could mean {readings}\\."):
        read_amount(typed)


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("negative_amount", ["-5", "$-5", "-$5"]),
        ("finer_than_a_cent", ["0.001", "1.2345"]),
        ("amount_too_large", ["1000000000001"]),
        ("not_an_amount", ["", "$", "ten", "1e3", "NaN", "1_000", "1$000", "1,00,0", "1 0", "٣", "9" * 5000]),
    ],
)
def test_what_is_no_amount(code, spellings):
    for spelling in spellings:
        with pytest.raises(MalformedBet) as caught:
            read_amount(spelling)
        assert caught.value.code == code, spelling


@given(st.integers(0, LARGEST_AMOUNT))
def test_every_amount_reads_back_exactly(cents):
    assert read_amount(written(cents)) == read_amount(short(cents)) == cents
    assert decimal(-cents) == Decimal(-cents).scaleb(-2)
