"""Every question that a drill can set, at every house, can be answered rightly through the screen.

Questions that differ only in their figures are answered in the same way. So each is reduced to the things that its
screen must show and take, and it is set if it has one that no earlier question had. A script in the page then presses
the buttons and the cloth, which is far quicker than driving the mouse from here.
"""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from pydantic_core import to_json

from croupier.rules.house_file import built_in_names, load_house
from croupier.rules.patterns import call_bets
from croupier.school.papers import card, drills_of
from tests.browser.sizes import PHONE

TRAINEE = (Path(__file__).parent / "quick-trainee.js").read_text("utf-8")
LAID_OUT = {"series", "final", "final-cheval", "neighbours", "complete", "house"}
# How many cards of each level are looked through. A given complete is one call-bet card in about 200.
SEARCHED = {"call-bets": 2500, "pictures": 400}


def row(pocket):
    return (int(pocket) + 2) // 3


def demands(question):
    """What the screen must show and take for a question."""
    for part in question.parts:
        yield question.scene, part.form, len(part.options)
        if part.form == "layout":
            yield question.prompt.details["bet"]
        elif part.form == "pockets":
            yield from (("pocket", pocket) for pocket in part.answer)
        elif part.form == "choice" and not part.language:
            yield "option", part.answer
        elif part.form == "amount":
            yield "cents", part.answer % 1 > 0, part.answer == 0
    if question.scene == "picture" and row(question.pocket) in (0, 1, 12):
        yield from ((row(question.pocket), stack.position) for stack in question.stacks)


def telling_cards(house):
    met, cards = set(), []
    for drill in drills_of(house):
        for level in (1, 2, 3):
            for each in (card(house, drill, level, number) for number in range(SEARCHED.get(drill, 60))):
                if new := set(demands(each.question)) - met:
                    met |= new
                    cards.append(each)
    assert {pattern.name for pattern in call_bets(house) if pattern.family in LAID_OUT} <= met
    assert {("pocket", pocket) for pocket in house.wheel.pockets} <= met
    return cards


@pytest.mark.parametrize("name", built_in_names())
def test_every_sort_of_question_is_answered_rightly(serve, visit, name):
    cards = telling_cards(load_house(name))
    page = visit(serve(), "school", size=PHONE)
    page.route("**/drill?*", lambda route: route.fulfill(body=to_json({"cards": cards})))
    page.goto(f"{page.url}=payouts&house={name}&level=1&seed=1")
    page.locator(".classroom[data-form]").wait_for()
    assert page.evaluate(TRAINEE, to_json([each.question for each in cards]).decode()) is None
    expect(page.locator(".figures")).to_contain_text(f"{len(cards)} of {len(cards)}")
