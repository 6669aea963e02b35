import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game import commands as c
from croupier.game import events as e
from croupier.game.draw import digest
from croupier.record.shapes import cents
from croupier.record.verifying import recorded_tables
from croupier.rules.money import written
from croupier.rules.refusal import Refusal
from croupier.text import is_control
from tests.examples import examples, quick_for
from tests.game.party import Party, seed_for
from tests.record import outsider
from tests.record.evenings import ALL_HOUSES, evening, lines_of, rechained, record_of, text_of, verdict_on
from tests.wheels import SINGLE_ZERO

SEEDS = range(56)


@pytest.mark.parametrize("seed", quick_for(range(len(ALL_HOUSES)), SEEDS))
def test_an_honest_evening_holds_and_gives_its_numbers(seed):
    party = evening(seed)
    lines = lines_of(party)
    verdict = verdict_on(lines, lines[-1]["hash"])
    assert (verdict.problem, verdict.lines) == (None, len(lines))
    numbers = {}
    for event in (entry.event for entry in party.entries if isinstance(entry.event, e.Settled)):
        numbers.setdefault(event.table, {})[event.round] = event.pocket
    for table in recorded_tables(io.BytesIO(record_of(party).encode())):
        assert table.pockets == list(numbers.get(table.id, {}).values())


@pytest.mark.exhaustive
def test_the_evenings_meet_every_fate_from_every_source():
    payouts = [each for seed in SEEDS for line in lines_of(evening(seed)) for each in line.get("payouts", ())]
    fates = {"layout": "won lost half imprisoned undecided", "prison": "freed lost half imprisoned undecided"}
    expected = {
        (source, fate) for source, own in (fates | {"choice": "half imprisoned"}).items() for fate in own.split()
    }
    assert {(each["source"], each["fate"]) for each in payouts} == expected


def short_evening():
    return lines_of(evening(1, steps=60))


def test_any_changed_removed_moved_or_repeated_line_is_found_where_it_is():
    lines = short_evening()
    for nth, line in enumerate(lines[:-1]):
        before, after = lines[:nth], lines[nth + 1 :]
        assert verdict_on([*before, line | {"at": "2001" + line["at"][4:]}, *after]).line == nth + 1
        assert verdict_on(before + after).line == nth + 1
        assert verdict_on([*before, after[0], line, *after[1:]]).line == nth + 1
        assert verdict_on([*before, line, line, *after]).line == nth + 2


def test_only_the_head_finds_a_shortened_lengthened_or_rewritten_record():
    lines = short_evening()
    head = lines[-1]["hash"]
    for length in range(1, len(lines)):
        assert verdict_on(lines[:length], head).line == length + 1
        assert verdict_on(lines, lines[length - 1]["hash"]).line == length + 1
    for other in (lines[:4], lines_of(evening(2)), rechained(line | {"at": "2001" + line["at"][4:]} for line in lines)):
        assert verdict_on(other).problem is None
        assert "cut short or rewritten" in verdict_on(other, head).problem


def a_cent_more(key):
    def forge(line):
        line["payouts"][-1][key] = written(cents(line["payouts"][-1][key]) + 1)

    return forge


def other_than(pocket):
    return "5" if pocket != "5" else "6"


def another_seed(line):
    pocket = other_than(line["draw"]["pocket"])
    line["draw"] |= {"pocket": pocket, "seed": seed_for(pocket, SINGLE_ZERO, "forged")}


PAYOUT_FORGERIES = {
    "returned": a_cent_more("returned"),
    "held": a_cent_more("held"),
    "stake": a_cent_more("stake"),
    "fate": lambda line: line["payouts"][0].update(fate="won" if line["payouts"][0]["fate"] != "won" else "lost"),
    "twice": lambda line: line["payouts"].append(line["payouts"][0]),
    "unstaked": lambda line: line["payouts"].append(line["payouts"][0] | {"position": "36", "fate": "lost"}),
}
FORGERIES = {
    f"{kind}-{name}": (lambda line, kind=kind: line["type"] == kind, forge)
    for kind in ("paid", "chosen", "surrendered")
    for name, forge in PAYOUT_FORGERIES.items()
} | {
    "omitted": (lambda line: line["type"] == "paid" and len(line["payouts"]) > 1, lambda line: line["payouts"].pop()),
    "choice": (lambda line: line.get("choice") == "prison", lambda line: line.update(choice="half")),
    "drawn-pocket": (
        lambda line: line.get("draw"),
        lambda line: line["draw"].update(pocket=other_than(line["draw"]["pocket"])),
    ),
    "seed": (lambda line: line.get("draw"), another_seed),
    "revised-result": (lambda line: line.get("revision"), lambda line: line.update(pocket=other_than(line["pocket"]))),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_found_at_its_line_though_the_chain_is_redone(name):
    suits, forge = FORGERIES[name]
    tried = 0
    for seed in SEEDS:
        lines = lines_of(evening(seed))
        if places := [nth for nth, line in enumerate(lines) if suits(line)]:
            nth = random.Random(seed).choice(places)
            forge(lines[nth])
            forged = rechained(lines)
            assert verdict_on(forged).line == nth + 1
            with pytest.raises(AssertionError):
                outsider.verify(text_of(forged))
            if (tried := tried + 1) == 6:
                break
    assert tried == 6


@pytest.mark.parametrize("kind", ["round_opened", "closed", "result", "paid", "chosen", "corrected", "guest_joined"])
def test_a_line_that_matters_cannot_be_dropped_though_the_chain_is_redone(kind):
    lines = next(each for seed in range(8, 44) if kind in str(each := lines_of(evening(seed))))
    first = next(nth for nth, line in enumerate(lines) if line["type"] == kind)
    assert verdict_on(rechained(lines[:first] + lines[first + 1 :])).line > first


def drawn_round():
    """Ann stakes 10 on red, and 17 comes. The keys name the lines in order."""
    party = Party("french", "on-demand", [17])
    guest = party.join()
    party.bet(guest, "10 on red")
    party.do(guest, c.Spin)
    party.wait()
    party.wait()
    return dict(
        zip(
            ["room", "table", "open", "join", "purse", "bet", "close", "result", "paid", "next"],
            lines_of(party),
            strict=True,
        )
    )


def story(order, **changes):
    named = drawn_round()
    named |= {
        "void": {key: named["close"][key] for key in ("at", "table", "round")}
        | {"type": "no_spin", "reason": "object"},
        "fix": {key: named["close"][key] for key in ("at", "table", "round")}
        | {"type": "corrected", "wrong": "17", "pocket": "1"},
        "set": {key: named["table"][key] for key in ("at", "table", "name", "house")} | {"type": "table_set"},
        "shut": {"type": "table_closed", "at": named["room"]["at"], "table": "t1"},
        "raise": {"type": "version_raised", "at": named["room"]["at"], "version": 2},
        "redraw": named["next"] | {"type": "redrawn", "round": 1},
        "gift": named["purse"] | {"type": "made_good"},
        "end": {"type": "evening_ended", "at": named["room"]["at"]},
    }
    return rechained(named[key] | changes.get(key, {}) for key in f"room table join purse {order}".split())


def stake(amount, position="red", chips="value"):
    return {"stakes": [{"position": position, "chips": chips, "amount": amount}]}


HOUSE = drawn_round()["table"]["house"]


@pytest.mark.parametrize(
    ("order", "changes", "problem"),
    [
        ("bet", {}, "no round has opened"),
        ("open bet open", {}, "commitment was used before"),
        ("open bet next", {"next": {"round": 1}}, "bets are open"),
        ("open bet close bet", {}, "bets are closed"),
        ("open bet close", {"open": {"commitment": digest("another")}}, "not the one that was committed"),
        ("open bet close", {"close": {"draw": None}}, "closes with a draw"),
        ("open", {"open": {"commitment": None}}, "opens with a commitment"),
        ("open bet close result", {"result": {"pocket": "1"}}, "its number was 17"),
        ("open bet close result", {"result": {"pocket": "00"}}, "has no 00"),
        ("open bet close result", {"result": {"rules": 99}}, "version 99 of the rules"),
        ("open bet close result", {"result": {"revision": 1}}, "revision should be 0"),
        ("open bet close result next", {}, "paid is missing"),
        ("open bet close result paid paid", {}, "no stake waiting"),
        ("open bet close result paid next", {"next": {"round": 3}}, "should name round 2"),
        ("open bet close void", {}, "cannot be voided, reopened or corrected"),
        ("open bet close result paid fix", {}, "cannot be voided, reopened or corrected"),
        ("open close shut", {}, "bets are closed"),
        ("open bet shut", {}, "stakes still on it"),
        ("open shut bet", {}, 'No table "t1"'),
        ("open end", {}, "table still open"),
        ("open shut end purse", {}, "after the end"),
        ("open set", {"set": {"house": HOUSE | {"wheel": "double-zero"}}}, "cannot change"),
        ("open bet set", {"set": {"house": HOUSE | {"round_maximum": "5.00"}}}, "while stakes are on"),
        ("open set", {"set": {"house": HOUSE | {"second_zero": None}}}, "not a possible one"),
        ("open bet", {"bet": stake("-1.00")}, "more from red"),
        ("open bet", {"bet": stake("1001.00")}, "the maximum is 1000"),
        ("open bet", {"bet": stake("1.00", "3/4")}, 'no position "3/4"'),
        ("open bet", {"bet": stake("1.00", chips="colour")}, "no colour chips"),
        ("open bet", {"bet": {"guest": "g9\x1b"}}, r'No guest "g9\x1b"'),
        ("open bet", {"bet": {"note": ""}}, 'no field "note"'),
        ("open bet", {"bet": {"round": True}}, '"round" is malformed'),
        ("open bet", {"bet": {"type": "awaits"}}, "type is not one"),
        ("open redraw", {}, "not one that version 1 of the record has"),
        ("raise raise", {}, "a version above 2"),
        ("raise open bet redraw", {}, "must be handed back"),
        ("raise open close redraw", {}, "bets are closed"),
        ("raise open redraw close", {}, "not the one that was committed"),
        ("raise gift", {}, "only from a correction"),
        ("room", {}, "first line"),
        ("table", {}, "opened already"),
        ("join", {}, "joined already"),
    ],
)
def test_a_story_that_cannot_have_happened_fails_at_its_last_line(order, changes, problem):
    lines = story(order, **changes)
    verdict = verdict_on(lines)
    assert verdict.line == len(lines)
    assert problem in verdict.problem


def test_a_record_cannot_stop_between_a_result_and_its_payouts():
    assert verdict_on(story("open bet close result paid")).problem is None
    assert "paid is missing" in verdict_on(story("open bet close result")).problem


def test_spins_are_not_taken_from_a_record_that_does_not_hold():
    with pytest.raises(Refusal, match="Line 5 of the record does not hold"):
        recorded_tables(io.BytesIO(text_of(story("bet")).encode()))


def leaves(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from leaves(value[key])


@examples(300)
@given(st.integers(0, 3), st.randoms(use_true_random=True), st.none() | st.booleans() | st.integers() | st.text())
def test_no_value_in_a_redone_chain_gives_a_traceback(seed, chance, odd):
    lines = lines_of(evening(seed, steps=90))
    nth = chance.randrange(1, len(lines))
    holder, key = chance.choice(list(leaves(lines[nth])))
    alike = [each[key] for each, name in leaves(lines) if name == key]
    holder[key] = chance.choice([odd, [odd], {"x": odd}, "\ud800", "-0.01", *chance.choices(alike, k=8)])
    verdict = verdict_on(rechained(lines))
    assert verdict.line is None or verdict.line > nth
    assert not any(map(is_control, verdict.problem or ""))
