from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from croupier import Refusal
from croupier.lab import replay, simulate
from croupier.lab.sampling.choosing import engine_for, obstacle_to
from croupier.lab.systems.loading import BUILT_IN, built_in, load_system
from tests.examples import slow
from tests.lab.compiling import compare_in_python
from tests.lab.evenings import plan_of, played_compiled, played_in_python, traced

VERSION_1 = Path(__file__).parent / "version-1.py"
MINE = """from croupier.lab import System

class Mine(System):
    "Double après une perte."
    units = 1

    def stake(self, table):
        return self.units

    def won(self, table, wager):
        self.units = 1

    def lost(self, table, wager):
        self.units = 2 * wager.units
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "mine.py").write_bytes(text.encode(encoding))
        return tmp_path / "mine.py"

    return save


def test_a_file_in_the_first_version_of_the_format_plays_as_it_always_has(monkeypatch):
    compare_in_python(monkeypatch)
    result = replay(VERSION_1, [2, 2, 2, 2, 1, 1, 1, 1, 1], house="european", goal=200)
    assert [line.stake for line in result.trace()] == [2, 3, 4, 0, 0, 6, 5, 2, 2]
    assert result.final == Decimal("106.00")


@pytest.mark.parametrize(
    "options", [slow({"house": "european"}), {"on_zero": "prison", "max_bet": 5, "at_max": "restart"}]
)
def test_that_file_is_compiled_and_means_the_same_compiled(options):
    engine = engine_for(plan_of(VERSION_1, goal=150, **options), 200)
    np.testing.assert_array_equal(played_compiled(engine, 1, 40, 200), played_in_python(engine.plan, 1, 40, 200))


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", [name for name, file in BUILT_IN.items() if file])
def test_a_built_in_is_an_ordinary_file_and_is_compiled(name, tmp_path):
    copy = tmp_path / ("mine.toml" if built_in(name).kind == "steps" else "mine.py")
    copy.write_text(built_in(name).text, encoding="utf-8")
    engine = engine_for(plan_of(copy, bankroll=500, goal=900), 100)
    np.testing.assert_array_equal(
        played_compiled(engine, 1, 20, 100), played_in_python(plan_of(name, bankroll=500, goal=900), 1, 20, 100)
    )


@pytest.mark.parametrize(
    ("typed", "name"), [("D'Alembert", "dalembert"), ("Labouchère", "labouchere"), ("1326", "1-3-2-6")]
)
def test_names_are_found_as_people_write_them(typed, name):
    assert load_system(typed).name == name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(saved, encoding):
    plan = plan_of(saved(MINE.replace("\n", "\r\n"), encoding))
    assert (plan.system.summary, obstacle_to(plan)) == ("Double après une perte.", None)


@pytest.mark.parametrize("exact", [slow(False), True])
@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("2 * wager.units", "2 * wager.unit", 14, "AttributeError.*A wager has net, units"),
        ("2 * wager.units", "8 // (4 - wager.units) + 2", 14, "ZeroDivisionError"),
        ("2 * wager.units", "1.5 * wager.units", 7, "whole number of units, 0 or more, not 1.5"),
        ("2 * wager.units", "iter([2])", 13, "type list_iterator, which cannot be part of the state"),
        ("2 * wager.units", "self.units * 10**3000", 13, "past 3,000 digits"),
        ("self.units = 2", "self.unts = 2", 14, "self.unts is not part of the state"),
        ("2 * wager.units", "2 *", 14, "not valid Python"),
        ("return self.units", "return self.units - 2", 7, "0 or more, not -1"),
        ("return self.units", "self.units", 7, "not None"),
        ("return self.units", "self.units += 1; return 1", 7, "leave the state as it is"),
        ("self.units = 1", "return 1", 10, "must not return a value"),
        ("def lost(self, table, wager)", "def lost(self)", 13, r"def lost\(self, table, wager\)"),
        ("def lost", "def lose", 13, "Did you mean lost"),
        ("def won", "def on_win", 10, "Did you mean won"),
        ("import System", "import Sistem", 1, "ImportError"),
        ("from croupier.lab import System", "", 3, "Start the file with: from croupier.lab import System"),
    ],
)
def test_a_mistake_is_shown_at_the_users_own_line(saved, right, wrong, line, cause, exact):
    with pytest.raises(Refusal, match=rf"mine\.py, line {line}: .*{cause}"):
        simulate(saved(MINE.replace(right, wrong)), sessions=50, seed=1, exact=exact)


def test_a_mistake_that_a_kernel_meets_is_shown_at_the_users_own_line(saved):
    with pytest.raises(Refusal, match="line 14: ZeroDivisionError"):
        simulate(saved(MINE.replace("2 * wager.units", "8 // (4 - wager.units) + 2")), sessions=50, seed=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has none"),
        (MINE + MINE.replace("Mine", "Other"), "has 2"),
        ("#" * 300_000, "at most 256 kB"),
        ("\0", "not valid"),
    ],
    ids=["empty", "two", "huge", "binary"],
)
def test_a_file_that_is_no_system_is_refused(saved, text, cause):
    with pytest.raises(Refusal, match=cause):
        load_system(saved(text))


def test_what_cannot_be_compiled_runs_in_python_and_says_why(saved):
    plain = saved(MINE.replace("2 * wager.units", '__import__("operator").mul(2, wager.units)'))
    mine, theirs = simulate([plain, "martingale"], sessions=100, seed=1)
    assert mine.mean_final == theirs.mean_final
    assert "plain Python because line 14" in " ".join(str(mine).split())
    np.testing.assert_equal(vars(mine.over_time()), vars(theirs.over_time()))
    assert simulate(plain, spins=20, exact=True).sd_final == pytest.approx(
        simulate("martingale", spins=20, exact=True).sd_final
    )


@pytest.mark.parametrize(
    ("line", "advice"),
    [("units = 1", r"Write self\.units"), ("self.restart", r"Write self\.restart\(\)"), ("self.units == 1", "one =")],
)
def test_a_line_that_does_nothing_is_refused_at_its_place(saved, line, advice):
    with pytest.raises(Refusal, match=f"line 11: .*{advice}"):
        simulate(saved(MINE.replace("self.units = 1", line)), exact=True)


def test_a_local_may_share_its_name_with_the_state_if_it_is_used(saved):
    mine = saved(MINE.replace("self.units = 1", "units = 1; self.units = units"))
    assert [spin.stake for spin in traced(mine, [2, 2, 1, 1])] == [1, 2, 4, 1]


CHOOSING = """from croupier.lab import System

class Mine(System):
    units = 1

    def bets(self, table):
        yield 1, "red"
        yield self.units, 17
"""


@pytest.mark.parametrize(
    ("wrong", "line", "cause"),
    [
        ('yield 1, "blak"', 8, "nearest legal bet is black"),
        ('yield "red", 1', 8, "units come first"),
        ("yield -1, 17", 8, "0 or more"),
        ("yield 1, 37", 8, "has no 00"),
        ("yield 1", 8, "units and a bet"),
        ("yield table.random(0), 1", 8, "from 1 to"),
        ("self.stop", 8, r"Write self\.stop\(\)"),
        ("self.units = 2", 6, "leave the state as it is"),
    ],
)
def test_a_mistaken_bet_is_shown_at_its_line(saved, wrong, line, cause):
    with pytest.raises(Refusal, match=rf"line {line}: .*{cause}"):
        simulate(saved(CHOOSING.replace("yield self.units, 17", wrong)), sessions=1)


def test_the_state_may_be_called_bets_saw_or_stop(saved):
    mine = MINE.replace("units = 1\n\n    def stake", "bets = 1\n    saw = [1]\n    stop = 0\n\n    def stake")
    mine = saved(mine.replace("self.units", "self.bets"))
    assert [spin.stake for spin in traced(mine, [2, 2, 1, 1])] == [1, 2, 4, 1]
    assert obstacle_to(plan_of(mine)) is None


def test_dice_follow_the_seed_and_cannot_be_solved(saved):
    mine = saved(CHOOSING.replace("17", "table.random(37)"))
    first, again, other = ([spin.slip for spin in traced(mine, [1] * 9, seed)] for seed in (1, 1, 2))
    assert first == again != other
    with pytest.raises(Refusal, match=r"table\.random"):
        simulate(mine, exact=True)


def test_a_plain_python_system_that_reads_the_peak_is_solved_with_it(saved):
    mine = CHOOSING.replace("yield self.units, 17", "yield (table.peak - table.bankroll) // 100, 17")
    compiled = simulate(saved(mine), spins=4, exact=True)
    assert simulate(saved(mine.replace("// 100", '// eval("100")')), spins=4, exact=True).sd_final == pytest.approx(
        compiled.sd_final
    )
