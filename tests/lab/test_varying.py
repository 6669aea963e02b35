import pytest

from croupier import Refusal
from croupier.lab import simulate


def test_each_setting_gives_what_it_would_alone_and_the_first_name_changes_slowest():
    results = simulate("martingale", vary={"spins": "5, 9", "units": [1, 3]}, sessions=500, seed=1)
    assert [tuple(each.varied.values()) for each in results] == [(5, 1), (5, 3), (9, 1), (9, 3)]
    alone = simulate("martingale", spins=9, set={"units": 3}, sessions=500, seed=1)
    assert (results[3].mean_final, results[3].percentiles) == (alone.mean_final, alone.percentiles)
    assert list(results.to_frame().columns[:2]) == ["spins", "units"]
    assert "Do not pick the luckiest" in str(results)


def test_solved_settings_need_no_warning_and_the_best_is_named():
    said = " ".join(str(simulate("bold", bankroll=4, vary={"goal": [8, 5, "6.00"]}, exact=True)).split())
    assert "luckiest" not in said
    assert "from 49.3% (goal 8) to 78.9% (goal 5)" in said


@pytest.mark.exhaustive
@pytest.mark.parametrize(("language", "heading"), [("en", "The results by stop-loss"), ("fr", "selon limite de perte")])
def test_the_report_has_charts_against_each_setting(tmp_path, language, heading):
    results = simulate(["flat", "paroli"], vary={"stop_loss": [5, 9], "unit": [1, 2]}, sessions=200, seed=1)
    results.report(tmp_path / "varied.html", language=language)
    page = (tmp_path / "varied.html").read_text("utf-8")
    assert (page.count("<svg"), heading in page) == (4, True)


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ({"gaol": [110]}, '"gaol" cannot be varied. Choose unit, bankroll, goal, .* or units'),
        ({"goal": ""}, "from 1 to 400 values"),
        ({"goal": range(101, 10**12)}, "from 1 to 400 values"),
        ({"goal": "110,many"}, '--goal: "many" is not an amount'),
        ({"goal": [110, 90]}, "The goal, 90, must be above"),
        ({"spins": [2.5]}, "--spins must be a whole number"),
        ({"goal": range(101, 131), "spins": range(1, 31)}, "900 runs"),
        ({"goal": [110], "spins": [5], "unit": [1]}, "At most 2"),
    ],
)
def test_what_cannot_be_varied_is_refused(vary, cause):
    with pytest.raises(Refusal, match=cause):
        simulate("martingale", vary=vary)
