import pytest

from croupier.game import commands as c
from croupier.game.handlers.contest import spins_left
from tests.game.party import DEALER, Party, refused
from tests.record.evenings import lines_of, rechained, verdict_on


def two_layouts(pace="live", second="european", **options):
    """Ann sits at t1 and Ben at t2."""
    party = Party("european", pace, **options)
    party.send(c.OpenTable(house=second, pace=pace, wheel_of="t1"))
    ann, ben = party.join(), party.join("Ben")
    party.do(ben, c.Sit, table="t2")
    return party, ann, ben


def of_each(party, name):
    return [getattr(table, name) for table in party.room.tables.values()]


def holds(party):
    return verdict_on(lines_of(party)).problem is None


def test_a_call_at_either_layout_applies_to_both_and_each_pays_by_its_own_house():
    party, ann, ben = two_layouts(second="french")
    party.bet(ann, "100 on red")
    party.bet(ben, "100 on red", table="t2")
    for command, phase in (
        (c.Launch(table="t2"), "spinning"),
        (c.Close(table="t1"), "closed"),
        (c.Reopen(table="t2"), "betting"),
        (c.Close(table="t2"), "closed"),
        (c.NoSpin(table="t1", reason="object"), "betting"),
    ):
        party.send(command, DEALER)
        assert of_each(party, "phase") == [phase, phase]
    party.land(0, "t2")
    party.wait()
    assert of_each(party, "phase") == ["choosing", "choosing"]
    party.send(c.ChooseForAll(table="t1", choice="half"), DEALER)
    assert (of_each(party, "round"), party.purse(ann), party.purse(ben)) == ([2, 2], 900_00, 950_00)
    assert holds(party)


def test_a_drawn_round_has_one_commitment_and_waits_for_the_guests_of_every_layout():
    party, ann, ben = two_layouts("on-demand", numbers=[17, 4])
    party.send(c.Restore())
    assert len(set(of_each(party, "commitment"))) == 1
    party.bet(ann, "10 on 4")
    party.bet(ben, "10 on 4", table="t2")
    party.do(ann, c.Spin)
    assert of_each(party, "phase") == ["betting", "betting"]
    party.do(ben, c.Spin, table="t2")
    party.finish()
    assert (of_each(party, "tally"), party.purse(ben)) == ([("4",), ("4",)], 1350_00)
    assert holds(party)


def test_the_oldest_open_layouts_countdowns_govern_and_the_wheel_outlasts_it():
    party, _, ben = two_layouts("timed")
    party.send(c.SetTable(table="t2", countdowns={"betting": 99}))
    party.present.add(ben)
    party.wait(0)
    assert of_each(party, "deadline") == [party.now + 25_000] * 2
    party.wait()
    party.send(c.OpenTable(house="french", pace="timed", wheel_of="t2"))
    party.send(c.CloseTable(table="t1"))
    party.wait()
    party.finish()
    assert (of_each(party, "deadline"), of_each(party, "round")) == ([party.now + 99_000] * 2, [2, 2])
    assert holds(party)


def test_a_layout_needs_the_same_wheel_and_pace_and_open_bets():
    party = Party("european")
    with refused("other_wheel"):
        party.send(c.OpenTable(house="american", pace="live", wheel_of="t1"))
    with refused("other_pace"):
        party.send(c.OpenTable(house="french", pace="timed", wheel_of="t1"))
    party.send(c.Close(table="t1"))
    with refused("wheel_in_play"):
        party.send(c.OpenTable(house="french", pace="live", wheel_of="t1"))


def test_a_replaced_layout_stays_on_its_wheel_if_it_can():
    party, *_ = two_layouts()
    party.send(c.OpenTable(house="french", pace="live", replaces="t1"))
    assert of_each(party, "wheel") == ["t1", "t1"]
    party.send(c.OpenTable(house="american", pace="live", replaces="t2"))
    assert of_each(party, "wheel") == ["t1", "t4"]


def test_a_correction_sets_a_guests_loss_at_one_layout_against_their_win_at_another():
    party, ann, _ = two_layouts()
    party.bet(ann, "500 on red")
    party.bet(ann, "500 on black", table="t2")
    party.play(1)
    party.send(c.Adjust(guest=ann, amount="-1000", reason="Spent"))
    party.send(c.Correct(table="t2", pocket="2"), DEALER)
    assert (party.worth(ann), of_each(party, "tally")) == (0, [("2",), ("2",)])
    assert "owed" not in [notice.kind for notice in party.room.notices]
    assert holds(party)


def test_a_layout_added_after_a_wrong_number_waits_for_its_correction():
    party = Party("european")
    ann = party.join()
    party.send(c.StartGame(spins=3))
    party.play(1)
    party.send(c.OpenTable(house="french", pace="live", wheel_of="t1"))
    party.bet(ann, "10 on red", table="t2")
    party.send(c.Launch(table="t1"))
    party.send(c.Correct(table="t2", pocket="2"), DEALER)
    assert (of_each(party, "phase"), party.purse(ann)) == (["result", "betting"], 1000_00)
    with refused("no_more_bets"):
        party.send(c.Close(table="t2"), DEALER)
    party.finish()
    assert [(table.round, spins_left(party.room, table)) for table in party.room.tables.values()] == [(2, 2), (1, 2)]
    party.play(3)
    party.play(4)
    assert (party.room.game.over, of_each(party, "tally")) == (True, [("2", "3", "4"), ("3", "4")])
    assert holds(party)


def test_a_board_beside_a_layout_that_takes_bets_must_close_before_its_number():
    party = Party("european")
    party.send(c.OpenTable(house="european", pace="live", wheel_of="t1", board=True))
    with refused("not_closed"):
        party.send(c.Result(table="t2", pocket="8"), DEALER)


def at_t2(lines, kind):
    return next(nth for nth, line in enumerate(lines) if (line["type"], line.get("table")) == (kind, "t2"))


@pytest.mark.parametrize(
    ("forge", "problem"),
    [
        (lambda lines: lines[at_t2(lines, "result")].update(pocket="2"), "not what the other layouts"),
        (lambda lines: lines.insert(at_t2(lines, "closed"), lines[at_t2(lines, "staked")]), "not what the other"),
        (lambda lines: lines.pop(at_t2(lines, "corrected")), "not what the other layouts"),
        (lambda lines: lines.pop(), "round_opened is missing"),
        (lambda lines: lines[at_t2(lines, "table_opened")].update(pace="timed"), "same pace"),
    ],
)
def test_layouts_that_tell_of_different_throws_do_not_verify(forge, problem):
    party, _, ben = two_layouts()
    party.bet(ben, "10 on red", table="t2")
    party.play(1)
    party.send(c.Correct(table="t1", pocket="3"))
    party.finish()
    lines = lines_of(party)
    forge(lines)
    assert problem in verdict_on(rechained(lines)).problem
