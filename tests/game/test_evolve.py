"""Every event has one case in `evolve`. A missing case would show only when a room first met that event."""

import ast
import inspect
from dataclasses import fields

import pytest

from croupier.game import events as e
from croupier.game import evolve as evolving
from croupier.game.evolve import UnhandledEvent, evolve
from tests.game.party import Party

KINDS = [kind for kind in vars(e).values() if inspect.isclass(kind) and issubclass(kind, e.Event)]
FAMILIES = [kind for kind in KINDS if kind.__subclasses__()]


@pytest.fixture(scope="module")
def room():
    party = Party()
    party.join()
    return party.room


def has_case(room, kind):
    """Give `evolve` an event that holds only what leads to its case. The case may then stumble over the rest."""
    leading = {"guest": "g1", "table": "t1", "postings": ()}
    try:
        evolving._changed(room, e.Entry(0, kind(**{field.name: leading.get(field.name) for field in fields(kind)})))
    except (TypeError, AttributeError, LookupError, AssertionError) as error:
        return not isinstance(error, UnhandledEvent)
    return True


def dead_cases(source):
    """The classes that a `match` names again after a case that takes every instance of them."""
    for match in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Match)):
        taken = set()
        for case in match.cases:
            options = case.pattern.patterns if isinstance(case.pattern, ast.MatchOr) else [case.pattern]
            for option in (each for each in options if isinstance(each, ast.MatchClass)):
                if (name := ast.unparse(option.cls)) in taken:
                    yield name
                only_captures = all(isinstance(each, ast.MatchAs) and not each.pattern for each in option.kwd_patterns)
                if only_captures and not case.guard:
                    taken.add(name)


def test_every_event_has_a_case(room):
    assert [kind.__name__ for kind in KINDS if kind not in FAMILIES and not has_case(room, kind)] == []


@pytest.mark.parametrize("family", FAMILIES)
def test_that_check_finds_an_event_of_any_family_that_has_no_case(room, family):
    assert not has_case(room, family)


def test_an_event_with_no_case_is_never_passed_over(room):
    with pytest.raises(UnhandledEvent):
        evolve(room, e.Entry(0, e.GuestEvent(guest="g1")))


def test_no_case_is_dead():
    assert list(dead_cases(inspect.getsource(evolving))) == []
    assert list(dead_cases("match x:\n case A(a=True) | B(b=b): ...\n case A() | B(): ...")) == ["B"]
