from copy import deepcopy

import pytest

from tests.record import outsider
from tests.record.evenings import lines_of, lucky_evening, rechained, record_of, text_of, verdict_on

PARTY = lucky_evening()
LINES = lines_of(PARTY)


def place_of(kind, nth=0):
    return [at for at, line in enumerate(LINES) if line["type"] == kind][nth]


def test_both_verifiers_accept_a_lucky_evening():
    assert verdict_on(LINES, LINES[-1]["hash"]).problem is None
    assert outsider.verify(record_of(PARTY))[1] == {key: PARTY.worth(key) for key in PARTY.room.guests}
    assert PARTY.worth("g3") > PARTY.worth("g2") == 1052_00


def test_verify_says_how_many_draws_were_discarded(croupier, tmp_path):
    (tmp_path / "record.jsonl").write_text(record_of(PARTY))
    said = croupier("verify", tmp_path / "record.jsonl").out
    assert "3 draws of lucky numbers at Lucky (t1) were recomputed" in said
    assert "2 of them were shown and then discarded" in said


def other_odds(lines, at):
    lines[at]["numbers"][0]["pays"] += 50


def one_fewer(lines, at):
    lines[at]["numbers"].pop()


def another_seed(lines, at):
    lines[at]["seed"] = "chosen after the bets"


def the_old_seed(lines, at):
    lines[at]["commitment"] = lines[place_of("round_opened")]["commitment"]


def a_seed_of_its_own(lines, at):
    lines[at]["commitment"] = "0" * 64


def paid_as_usual(lines, at):
    next(each for each in lines[at]["payouts"] if each["position"] == "18")["returned"] = "30.00"


def better_weights(lines, at):
    lines[at]["house"]["lucky"]["pays"] = {"499": 1}


def twice(lines, at):
    lines.insert(at, lines[at])


@pytest.mark.parametrize(
    ("forge", "kind", "nth", "said"),
    [
        (other_odds, "lucky_drawn", 0, "lucky numbers are wrong"),
        (one_fewer, "lucky_drawn", -1, "lucky numbers are wrong"),
        (another_seed, "lucky_drawn", 0, "not the one that was committed to"),
        (list.pop, "lucky_drawn", 0, "lucky_drawn is missing"),
        (twice, "lucky_drawn", 0, "drawn once"),
        (list.pop, "lucky_resealed", 0, "lucky_resealed is missing"),
        (list.pop, "lucky_resealed", -1, "lucky_resealed is missing"),
        (twice, "lucky_resealed", 1, "replaced only after"),
        (the_old_seed, "lucky_resealed", 0, "used before"),
        (a_seed_of_its_own, "lucky_resealed", 1, "other layouts"),
        (a_seed_of_its_own, "round_opened", 2, "other layouts"),
        (paid_as_usual, "paid", 3, "payout on 1.00"),
        (better_weights, "table_opened", 0, "lucky numbers are wrong"),
    ],
)
def test_a_forgery_is_found(forge, kind, nth, said):
    lines = deepcopy(LINES)
    forge(lines, place_of(kind, nth))
    assert said in verdict_on(rechained(lines)).problem
    if forge in (other_odds, one_fewer, another_seed, paid_as_usual, better_weights):
        with pytest.raises(AssertionError):
            outsider.verify(text_of(rechained(lines)))


def test_a_record_cannot_end_on_a_close_without_its_lucky_numbers():
    assert "lucky_drawn is missing" in verdict_on(LINES[: place_of("lucky_drawn")]).problem
