"""A trainee at the dealer school, who is told the questions and answers them with a mouse."""

import json
from collections.abc import Mapping
from pathlib import Path

from playwright.sync_api import expect

from croupier.rules.house_file import load_house
from croupier.school.papers import ROUND_LENGTH, paper
from tests.browser.cloth import chip_points
from tests.browser.visiting import deliberately

STORED = (Path(__file__).parent / "school-1.json").read_text("utf-8")
REMEMBERED = f"localStorage['croupier.school'] ??= {json.dumps(STORED)}"


def questions_of(kind, house, level, seed, count=ROUND_LENGTH):
    return [card.question for card in paper(load_house(house), kind, level, seed, count)]


class Trainee:
    def __init__(self, page):
        self.page, self.desk = page, page.locator(".school-desk")

    def answer(self, question, *, wrongly=False):
        """Done `wrongly`, its first part is wrong."""
        for nth, part in enumerate(question.parts):
            self.await_part(part)
            self.give(part, mistake(part) if wrongly and not nth else part.answer)

    def await_part(self, part):
        expect(self.page.locator(".classroom")).to_have_attribute("data-form", part.form)

    def give(self, part, answer):
        if part.form in ("choice", "throw"):
            return deliberately(self.desk.locator(f'[data-option="{answer}"]'))
        if part.form == "marker":
            return self.tap(answer)
        if isinstance(answer, Mapping):
            for position, chips in answer.items():
                if part.rack:
                    self.page.keyboard.press(str(chips))
                for _ in range(1 if part.rack else chips):
                    self.tap(position)
        elif part.form == "pockets":
            self.page.keyboard.type(" ".join(answer))
        else:
            self.page.keyboard.type(str(answer))
        return self.page.keyboard.press("Enter")

    def tap(self, position):
        self.page.keyboard.press("Shift")
        self.page.mouse.click(*chip_points(self.page, [position])[position])

    def go_on(self):
        deliberately(self.desk.locator(".go-on"))


def mistake(part):
    if part.options:
        return next(option for option in part.options if option != part.answer)
    if isinstance(part.answer, Mapping):
        return dict(list(part.answer.items())[1:]) or {"36": 1}
    if part.form == "pockets":
        return (*part.answer[1:], part.answer[1])
    return str(int(part.answer) % 36 + 1) if part.form == "marker" else part.answer + 1
