"""No line of a log is lost in silence, and no spin for being written a little differently."""

import pytest

from tests.lab.spins.shapes import read, refusal, spun, when

SPINS = spun(60)


def log(line="INFO Result: {}", *, middle=None, foot=()):
    lines = [f"{when(at)} {line.format(pocket)}" for at, pocket in enumerate(SPINS)]
    lines[30] = f"{when(30)} {middle.format(SPINS[30])}" if middle else lines[30]
    return "\n".join([*lines, *foot])


@pytest.mark.parametrize(
    "middle", ["WARN Result: {}", "INFO result: {}", "INFO Result: {}.0", "INFO Result: {}, 3 players won"]
)
def test_a_spin_that_is_written_another_way_is_read(middle):
    spins = read(log(middle=middle))
    assert (list(spins), spins.warnings) == (SPINS, ())


def test_a_colour_is_no_part_of_the_label_or_the_number():
    assert list(read(log("colour=red number={}", middle="colour=black number={}"))) == SPINS
    assert list(read(log(middle="INFO Result: Red 14"))) == [*SPINS[:30], "14", *SPINS[31:]]


def test_a_spin_with_no_time_keeps_its_place():
    assert list(read(log().replace(f"{when(30)} ", ""))) == SPINS


def test_a_last_spin_needs_no_other_label():
    assert list(read(log("stake=5 seat=2 landed={}", foot=[f"{when(60)} landed=7"]))) == [*SPINS, "7"]


@pytest.mark.parametrize("value", ["l7", "-1", "None", "?", "14, 3"])
def test_a_mistyped_spin_is_refused_with_its_line(value):
    assert f'"{value}" on line 31 is not a pocket' in str(refusal(log(middle=f"INFO Result: {value}")))


def test_the_lines_that_gave_no_spin_are_told():
    spins = read("Starting\n\n" + log(middle="INFO Players: 4", foot=["", "Hot: 17, 4, 32", "Red: 13", "-----", "End"]))
    assert list(spins) == SPINS[:30] + SPINS[31:]
    assert spins.warnings == (
        'Passed over 2 lines of the log with no spin, first on line 1: "Starting".',
        'Left out the foot of the file: "Hot: 17, 4, 32" and 2 more lines.',
    )


@pytest.mark.parametrize("line", ["{1}", "{0} INFO The ball is in {1}"])
def test_the_spins_after_a_passing_remark_are_no_foot(line):
    lines = [line.format(when(at), pocket) for at, pocket in enumerate(SPINS)]
    assert list(read("\n".join([*lines[:40], "Updating stats", *lines[40:]]), skip_invalid=True)) == SPINS
