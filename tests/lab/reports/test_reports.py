import re

import pytest
from matplotlib import pyplot

from croupier.lab import System, audit, replay, simulate
from croupier.lab.reports.drawing import edges_for
from croupier.lab.reports.words import percent
from tests.examples import slow


def said(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (1, "100%"), (0.4685, "46.9%"), (0.00042, "0.042%"), (0.99958, "99.958%"), (1e-30, "under 0.0001%")],
)
def test_a_rare_thing_is_never_rounded_to_never(chance, words):
    assert percent(chance) == words


def test_the_report_leads_with_plain_sentences():
    text = said(simulate("martingale", house="european", bankroll=1000, spins=1000, max_bet=500, exact=True))
    assert text.startswith(
        "With martingale you end ahead in 53.1% of sessions, and are ruined in 46.9%. "
        "On average a session costs you 108.92. That is the house edge at work. You stake 4,030.09 in all"
    )
    assert "keeps 1/37 (2.70%) of whatever is staked, which comes to 108.92." in text


def test_a_lifted_maximum_is_not_given_as_a_figure():
    house = {"wheel": "single-zero", "zero": "lose", "limits": {"outside": {"maximum": "none"}}}
    lifted, inside = (said(simulate("flat", house=house, on=on, spins=1, exact=True)) for on in ("red", "17"))
    assert "One unit is 1 on red, and the table has no maximum for it." in lifted
    assert "One unit is 1 on 17. A stake over" in inside


def test_a_bankroll_below_the_first_stake_is_not_blamed_on_the_edge():
    assert "cannot cover the first stake" in said(simulate("flat", bankroll="0.50", exact=True))


def test_sessions_that_were_cut_off_are_owned_up_to():
    result = simulate("flat", bankroll=10**6, goal=2 * 10**6, sessions=3, seed=1)
    assert (result.p_cut_off, result.mean_spins) == (1, 10**6)
    assert "cut off at a million spins" in said(result)


def test_systems_side_by_side_get_the_same_spins():
    flat, paroli = both = simulate(["flat", "paroli"], bankroll=1000, sessions=50, seed=9)
    assert [line.pocket for line in flat.trace(3)] == [line.pocket for line in paroli.trace(3)]
    assert paroli.mean_final == simulate("paroli", bankroll=1000, sessions=50, seed=9).mean_final
    assert "All were played on the same spins" in said(both)


@pytest.mark.parametrize(
    ("make", "charts"),
    [
        (lambda: simulate(["martingale", "flat", "bold"], goal=120, sessions=300, seed=1), 3),
        slow(lambda: simulate("paroli", bankroll=10, goal=20, exact=True), 3),
        slow(lambda: simulate("flat", unit=200, sessions=1), 3),
        slow(lambda: simulate("flat", unit=200, exact=True), 3),
        (lambda: replay("martingale", [1, 2, 0, 4, 5] * 8, goal=103, repeat=True), 2),
        slow(lambda: replay("martingale", [1, 2, 0, 4, 5] * 400, goal=110, repeat=True), 2),
    ],
)
def test_a_page_is_one_file_with_its_charts(tmp_path, make, charts):
    make().report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == charts
    assert not re.search(r'<script|<link|src=|href="[^#]', page)


def test_a_users_text_stays_text(tmp_path):
    class Marked(System):
        """<script>alert(1)</script> \x1b[31m $x^$"""

        def stake(self, table):
            return 1

    Marked.__name__ = "<b>$\\frac$"
    result = simulate(Marked, spins=3, exact=True)
    result.report(tmp_path / "report.html")
    assert not re.search("<script|<b>", (tmp_path / "report.html").read_text(encoding="utf-8"))
    assert "\x1b" not in str(result)


@pytest.mark.exhaustive
def test_chances_that_add_up_to_over_a_hundred_are_explained():
    result = simulate("martingale", spins=1000, exact=True)
    assert result.p_ahead + result.p_ruin > 1.1
    assert "Some sessions are both" in said(result)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "make",
    [
        lambda: simulate("two-dozens", spins=10, exact=True),
        lambda: simulate(["flat", "james-bond"], spins=10, exact=True),
        lambda: replay("martingale", [2, 4, 1]),
        lambda: audit([17, 4, 0, 32] * 9),
    ],
)
def test_a_notebook_gets_charts_a_figure_and_numbers_to_plot(make):
    result = make()
    assert "<svg" in result._repr_html_()
    assert "<body" not in result._repr_html_()
    assert result.plot().axes
    assert len(result.to_frame().plot().lines) > 1
    pyplot.close("all")


def test_no_bar_reaches_below_a_bankroll_of_nothing():
    edges = edges_for([simulate("flat", house="european", bankroll=10, goal=20, exact=True).distribution], 10)
    assert (edges[0], edges[1] < 1) == (0, True)


def test_a_chosen_session_is_among_the_paths():
    result = simulate("flat", house="european", spins=20, sessions=9, seed=1)
    finals = sorted(path[-1] for path in result.paths(9))
    assert [result.trace(which).totals.final for which in ("worst", "typical", "best")] == finals[::4]
