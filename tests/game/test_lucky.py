import hashlib
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency, chisquare

from croupier.game import commands as c
from croupier.game import events as e
from croupier.game.draw import digest, draw, draw_lucky
from croupier.game.room import HOST
from croupier.rules.refusal import Refusal
from tests.examples import examples
from tests.game.party import DEALER, HOUSES, Party, refused
from tests.record import outsider
from tests.record.evenings import lines_of, record_of, verdict_on
from tests.rules.reference import LUCKY_WEIGHTS

LUCKY = HOUSES["lucky"]


def closed(party):
    party.send(c.Close(table=party.table.id), DEALER)
    return party.table.lucky.numbers


def test_the_draws_have_the_stated_chances_whatever_the_pocket():
    seeds = [hashlib.sha256(b"%d" % nth).hexdigest() for nth in range(12_000)]
    rounds = [(draw(seed, LUCKY.wheel).pocket, draw_lucky(seed, LUCKY.wheel, LUCKY.lucky).numbers) for seed in seeds]
    counts = Counter(len(numbers) for _, numbers in rounds)
    pockets = Counter(pocket for _, numbers in rounds for pocket in numbers)
    odds = Counter(each for _, numbers in rounds for each in numbers.values())
    assert (sorted(counts), len(pockets)) == ([1, 2, 3, 4, 5], 37)
    expected = [odds.total() * weight / 100 for weight in LUCKY_WEIGHTS.values()]
    hits = sum(pocket in numbers for pocket, numbers in rounds)
    pairs = Counter((pocket, each) for pocket, numbers in rounds for each in numbers)
    tests = [
        chisquare(list(counts.values())),
        chisquare(list(pockets.values())),
        chisquare([odds[each] for each in LUCKY_WEIGHTS], expected),
        chisquare([hits, len(rounds) - hits], [len(rounds) * 3 / 37, len(rounds) * 34 / 37]),
        chi2_contingency([[pairs[pocket, each] for each in pockets] for pocket in pockets]),
    ]
    assert min(test.pvalue for test in tests) > 0.001


@pytest.mark.parametrize("pace", ["on-demand", "timed"])
def test_a_drawn_round_reveals_them_with_its_seed_at_the_close(pace):
    party = Party(replace(LUCKY, lucky=replace(LUCKY.lucky, counts=(37,))), pace, [17])
    ann, commitment = party.join(), party.table.commitment
    party.bet(ann, "1 on 17")
    assert party.table.lucky is None
    if pace == "on-demand":
        party.do(ann, c.Spin)
    while party.table.open_for_bets:
        assert party.table.lucky is None
        party.wait()
    lucky = party.table.lucky
    assert (digest(lucky.seed), lucky.seed) == (commitment, party.table.draw.seed)
    party.finish()
    assert (party.worth(ann), party.table.lucky) == (1000_00 + lucky.numbers["17"] * 100, None)


@pytest.mark.parametrize("again", [c.Reopen(table="t1"), c.NoSpin(table="t1", reason="ball-out"), c.StartGame()])
def test_betting_opens_again_only_on_a_new_seed(again):
    party = Party("lucky")
    closed(party)
    seen = party.table.lucky
    assert seen.seed not in party.vault.only(party.room.sealed).values()
    party.send(again)
    assert party.table.lucky is None
    closed(party)
    assert party.table.lucky.seed != seen.seed


def test_a_correction_keeps_the_lucky_numbers_even_after_the_next_round_has_shown_its_own():
    party = Party("lucky")
    ann = party.join()
    party.bet(ann, "1 each on " + ", ".join(LUCKY.wheel.pockets))
    numbers = closed(party)
    party.send(c.Result(table="t1", pocket=next(each for each in LUCKY.wheel.pockets if each not in numbers)))
    party.finish()
    assert party.worth(ann) == 993_00
    assert closed(party) != numbers
    party.send(c.Reopen(table="t1"))
    pocket, odds = next(iter(numbers.items()))
    party.send(c.Correct(table="t1", pocket=pocket))
    assert (party.worth(ann), party.table.lucky.numbers) == ((964 + odds) * 100, numbers)
    assert party.table.commitment == digest(party.table.lucky.seed)
    with refused("no_more_bets"):
        party.bet(ann, f"1 on {pocket}")


def test_layouts_with_the_same_terms_share_their_numbers_and_a_plain_one_has_no_seed():
    party = Party("european")
    for _ in range(2):
        party.send(c.OpenTable(house="lucky", pace="live", wheel_of="t1"))
    party.send(c.Close(table="t3"))
    plain, one, other = party.room.tables.values()
    assert (plain.commitment, plain.lucky) == (None, None)
    assert one.lucky == other.lucky is not None


def test_a_board_shows_them_when_asked_or_else_with_the_result():
    party = Party("european")
    party.send(c.OpenTable(house="lucky", pace="live", board=True, replaces="t1"))
    assert closed(party)
    party.send(c.Result(table="t2", pocket="4"))
    party.finish()
    party.send(c.Result(table="t2", pocket="5"))
    assert party.table.lucky.numbers


def test_a_house_without_them_has_no_event_about_them():
    party = Party("european")
    party.send(c.Close(table="t1"))
    party.send(c.Reopen(table="t1"))
    party.send(c.Restore())
    party.play(4)
    assert "lucky" not in record_of(party)
    assert list(party.room.sealed) == []


ACTIONS = {
    "close": lambda table: c.Close(table=table.id),
    "launch": lambda table: c.Launch(table=table.id),
    "reopen": lambda table: c.Reopen(table=table.id),
    "no-spin": lambda table: c.NoSpin(table=table.id, reason="ball-out"),
    "result": lambda table: c.Result(table=table.id, pocket="17"),
    "correct": lambda table: c.Correct(table=table.id, pocket="17" if table.tally[-1:] == ("0",) else "0"),
    "spin": lambda table: c.Spin(table=table.id),
    "add lucky": lambda table: c.OpenTable(house="lucky", pace=table.pace, wheel_of=table.id),
    "add plain": lambda table: c.OpenTable(house="french", pace=table.pace, wheel_of=table.id),
    "replace": lambda table: c.OpenTable(house="lucky", pace=table.pace, replaces=table.id),
    "game": lambda _table: c.StartGame(),
}
STEPS = [*ACTIONS, *["close", "result", "play", "correct", "wait", "wait", "back up", "restore"]]


@examples(160)
@given(
    st.sampled_from(["lucky", "french"]),
    st.sampled_from(["live", "live", "live", "on-demand", "timed"]),
    st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 2)), min_size=8, max_size=30),
)
def test_no_order_of_events_lets_anybody_bet_knowing_them(house, pace, steps):
    """What was seen before a restore stays seen. After each step, somebody bets wherever bets are open."""
    party, seen = Party(house, pace), set()
    ann = party.join()
    backup = party.room, list(party.entries)
    for step, nth in steps:
        tables = list(party.room.tables.values())
        table = tables[nth % len(tables)]
        with suppress(Refusal):
            if step == "wait":
                party.wait(None if party.room.deadline else 1)
            elif step == "play":
                party.land(17, table.id)
                party.wait()
            elif step == "back up":
                backup = party.room, list(party.entries)
            elif step == "restore":
                party.room, party.entries = backup[0], list(backup[1])
                party.send(c.Restore())
            else:
                party.send(ACTIONS[step](table), HOST)
        seen |= {digest(each.event.lucky.seed) for each in party.entries if isinstance(each.event, e.LuckyDrawn)}
        open_tables = [each for each in party.room.tables.values() if each.open_for_bets and each.house.lucky]
        assert len({(each.wheel, each.commitment) for each in open_tables}) == len({each.wheel for each in open_tables})
        for each in open_tables:
            assert each.lucky is None
            assert each.commitment in set(party.room.sealed) - seen
            with suppress(Refusal):
                party.bet(ann, "1 on 17; 1 on 0", table=each.id)
    assert verdict_on(lines_of(party)).problem is None
    assert outsider.verify(record_of(party))[1][ann] == party.worth(ann)


def test_a_layout_that_stayed_open_through_a_correction_keeps_its_seed_for_the_wheel():
    party = Party("lucky")
    party.play(4)
    party.send(c.OpenTable(house="lucky", pace="live", wheel_of="t1"))
    party.send(c.Correct(table="t1", pocket="5"))
    party.send(c.Restore())
    party.finish()
    closed(party)
    assert party.room.tables["t1"].lucky == party.room.tables["t2"].lucky
    assert verdict_on(lines_of(party)).problem is None


@pytest.mark.parametrize("house", ["lucky", "en-prison"])
@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_restore_removes_a_guest_again_while_a_real_ball_runs_and_leaves_the_others_riding(house, in_a_game):
    party = Party(house)
    stranger, friend = party.join("Stranger"), party.join("Friend")
    party.send(c.OpenTable(house="lucky", pace="live", wheel_of="t1"))
    if in_a_game:
        party.send(c.StartGame(spins=1))
    for guest in (stranger, friend):
        party.bet(guest, "10 on red")
    party.send(c.Close(table="t1"), DEALER)
    party.send(c.Restore(removed=(stranger,)))
    assert [guest.id for guest in party.room.attending] == [friend]
    assert [table.phase for table in party.room.tables.values()] == ["closed", "closed"]
    party.send(c.Result(table="t1", pocket="1"), DEALER)
    assert party.worth(friend) - party.worth(stranger) == 1000
    assert verdict_on(lines_of(party)).problem is None
