"""The best possible play, against brute force and against every other built-in system."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import House, Refusal
from croupier.lab import simulate
from croupier.lab.play.plan import best_play
from croupier.lab.systems.loading import built_ins
from croupier.rules.settlement import settle
from tests.examples import examples
from tests.lab.evenings import plan_of, traced


def brute_force(plan):
    """Try every count of every kind and every stake, asking the rules what each pocket pays."""
    house, unit, chances = plan.unit.house, plan.chip, plan.outcomes.chances

    def disjoint_sets(kind):
        """On a fair wheel, any disjoint positions of a kind are as good as any others."""
        spots = sorted(
            (each for each in house.layout.values() if each.kind is kind), key=lambda each: min(map(int, each.pockets))
        )
        longest = ()
        for start in range(min(len(spots), 8)):
            chosen = []
            for spot in spots[start:]:
                chosen += [spot] * all(spot.pockets.isdisjoint(other.pockets) for other in chosen)
            longest = max(longest, chosen, key=len)
        return [longest[: count + 1] for count in range(len(longest))]

    bets = []
    for kind in {each.kind for each in house.layout.values()}:
        limit = house.limits[kind]
        for spots in disjoint_sets(kind):
            for stake in range(unit, min(limit.maximum, (plan.goal - 1) // len(spots)) + 1, unit):
                if stake < limit.minimum or stake * len(spots) > (house.round_maximum or plan.goal):
                    continue
                paid = [[settle(house, spot, stake, pocket, plan.unit.choice) for spot in spots] for pocket in chances]
                if not any(each.held for row in paid for each in row):
                    returns = [sum(each.returned for each in row) for row in paid]
                    bets.append(
                        (stake * len(spots), [(back, returns.count(back) / len(returns)) for back in set(returns)])
                    )

    @cache
    def chance(bankroll, spins):
        if bankroll >= plan.goal or bankroll <= plan.floor or not spins:
            return float(bankroll >= plan.goal)
        tried = (
            sum(share * chance(bankroll - cost + back, spins - 1) for back, share in results)
            for cost, results in bets
            if cost <= bankroll
        )
        return max(tried, default=0)

    return chance(plan.bankroll, plan.spins)


@st.composite
def terms(draw, spins):
    unit, units = draw(st.sampled_from([1, 1, 2, 0.25])), draw(st.integers(1, 16))
    house = {
        "wheel": draw(st.sampled_from(["single-zero", "double-zero"])),
        "zero": draw(st.sampled_from(["lose", "half", "prison"])),
        "smallest_chip": "0.25",
        "limits": {"inside": {"minimum": "0.25"}, "outside": {"minimum": draw(st.sampled_from(["0.25", "2"]))}},
    }
    house |= {"second_zero": "hold"} if house["zero"] == "prison" else {}
    return {
        "house": House.load(house),
        "unit": unit,
        "bankroll": units * unit,
        "goal": (units + draw(st.integers(1, 25))) * unit,
        "spins": draw(spins),
        "stop_loss": draw(st.none() | st.integers(1, units).map(lambda loss: loss * unit)),
        "max_bet": draw(st.sampled_from([None, 4])),
    }


@examples(16)
@given(terms(st.integers(1, 3)))
def test_brute_force_finds_the_same_chance_and_playing_it_achieves_that(options):
    result = simulate("best", exact=True, **options)
    assert result.p_goal == pytest.approx(result.p_goal_best, abs=1e-9)
    assert result.p_goal == pytest.approx(brute_force(plan_of("best", **options)), abs=1e-9)


SINGLE_BETS = [each.name for each in built_ins() if each.kind == "stake"] + ["follow-the-colour", "sleeping-dozen"]


@examples(30)
@given(st.sampled_from(SINGLE_BETS), st.sampled_from(["red", "dozen 2", "17/20", "7"]), terms(st.integers(1, 8)))
def test_no_built_in_system_with_one_position_a_spin_beats_it(system, on, options):
    options["house"] = "french" if options["unit"] >= 1 else "european"
    options |= {"unit": max(options["unit"], 1)} | ({} if system.endswith(("colour", "dozen")) else {"on": on})
    result = simulate(system, exact=True, **options)
    assert result.p_goal <= result.p_goal_best + 1e-9


def test_doubling_100_beats_bold_play_and_the_report_divides_the_shortfall():
    bold, best = simulate(["bold", "best"], house="european", goal=200, exact=True)
    assert (round(bold.p_goal, 4), round(best.p_goal, 4)) == (0.4865, 0.4897)
    assert bold.p_goal_best == pytest.approx(best.p_goal)
    assert "1.03 points are due to the house's edge and the limits, and 0.32 to the way" in " ".join(str(bold).split())


def test_a_long_limit_on_the_spins_is_as_good_as_none_and_a_short_one_is_not():
    none, long, short = (best_play(plan_of("flat", bankroll=20, goal=45, spins=spins)) for spins in (None, 10**6, 3))
    assert (none.counts_spins, long.counts_spins, short.counts_spins) == (False, False, True)
    assert none.chance == long.chance > short.chance
    assert best_play(plan_of("flat", bankroll=20, goal=45, spins=200)).chance == pytest.approx(none.chance, abs=1e-9)


def test_of_equal_bets_it_makes_the_simplest():
    (spin,) = traced("best", [1], house="european", bankroll=10, goal=20, spins=1)
    assert spin.slip == "10 on red"


def test_on_a_biased_wheel_it_finds_the_favoured_numbers():
    options = {"house": "european", "bankroll": 2, "goal": 36, "spins": 1, "exact": True}
    assert simulate("best", bias="17=10%, 35=20%", **options).p_goal == pytest.approx(0.3)


def test_too_many_bankrolls_are_refused_with_a_unit_that_would_do():
    options = {"house": "european", "bankroll": 100_000, "goal": 200_000, "spins": 5, "max_bet": 10**6}
    with pytest.raises(Refusal, match=r"Set --unit to \d+ or more") as refused:
        simulate("best", exact=True, **options)
    best_play(plan_of("flat", unit=refused.value.details["advice"].details["unit"], **options))._check_size(5)
    assert simulate("flat", exact=True, **options).p_goal_best is None
