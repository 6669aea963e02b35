import pytest

from tests.lab.compiling import compare_in_python


@pytest.fixture
def spins(tmp_path):
    def save(text, name="spins.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("system", "text", "options", "expected"),
    [
        ("oscars-grind", "2\n0\n1", ["--after", "1 black"], ("100.00", 3, "2.00", 2)),
        ("labouchere", "2\n2\n1", ["--line", "2,5"], ("95.00", 3, "27.00", 3)),
        ("martingale", "1\n30\n13", ["--on", "1 on dozen 1; 1 on dozen 2"], ("101.00", 3, "8.00", 3)),
        ("martingale", "1\n2\n2", ["--newest-first", "--spins", 2], ("97.00", 2, "3.00", 2)),
    ],
)
def test_json(croupier, monkeypatch, spins, system, text, options, expected):
    compare_in_python(monkeypatch)
    answer = croupier("replay", system, spins(text), "--house", "european", *options, "--json").json
    assert (answer["final"], answer["spins"], answer["staked"], answer["spins_bet"]) == expected
    assert [each["final"] for each in answer["sessions"]] == [answer["final"]]


def test_repeat_lists_the_sessions_and_the_rank_among_fair_wheels(croupier, spins):
    answer = croupier("replay", "flat", spins("1\n2\n1\n1\n3"), "--goal", 101, "--repeat", "--trace", "--json").json
    assert [(each["final"], each["spins"]) for each in answer["sessions"]] == [
        ("101.00", 1),
        ("101.00", 3),
        ("101.00", 1),
    ]
    assert (answer["final"], len(answer["trace"])) == ("103.00", 5)
    low, high = answer["fair_wheel"]["interval"]
    assert 0.1 < low < answer["fair_wheel"]["p_as_good"] < high < 0.25


def test_it_says_what_it_read_used_and_bet_on(croupier, spins, tmp_path):
    file = spins("first,second\n2,1\n4,3\n1,5\n7,7\n", "two.csv")
    options = ("--column", "first", "--after", "2 black", "--goal", 101, "--trace", "--report", tmp_path / "out.html")
    text = " ".join(croupier("replay", "martingale", "flat", file, *options).out.split())
    assert "Read 4 spins of a single-zero wheel from two.csv" in text
    assert text.count("It used 3 of the 4 spins and bet on 1") == 2
    assert "2 4 black sat out 0.00 100.00" in text
    assert (tmp_path / "out.html").exists()


@pytest.mark.parametrize(("text", "cause"), [("1\n00\n0", "--house american"), ("1\n2\n3\n37\n5", "37")])
def test_spins_that_cannot_be_played_are_refused(croupier, spins, text, cause):
    done = croupier("replay", "flat", spins(text))
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


@pytest.mark.parametrize("arguments", [["mine.py"], ["spins.txt", "martingale"], ["spins.txt", "mine.toml"]])
def test_a_system_with_no_file_after_it_is_told_so(croupier, arguments):
    done = croupier("replay", *arguments)
    assert (done.status, done.err[:30]) == (2, "Name a system and then a file,")


def test_spins_on_the_command_line_are_sent_to_a_file(croupier):
    assert croupier("replay", "flat", 17, 4, 0).err.startswith("Put the spins in a file")
