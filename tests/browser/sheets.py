"""Reaching the sheets that lie behind the menu, as someone with only a keyboard does."""

import json

from playwright.sync_api import expect

from tests.serving import wait_until


def tab_to(control):
    element = control.element_handle()
    element.wait_for_element_state("visible")
    for _ in range(60):
        if element.evaluate("element => element === document.activeElement"):
            return
        control.page.keyboard.press("Tab")
    raise AssertionError("the Tab key never gets there")


def press_by_keys(control):
    tab_to(control)
    control.page.keyboard.press("Enter")


def open_sheet(player, title, *, tabbing=False):
    """Closes any that is open first. Unless `tabbing`, the focus jumps to the menu's entry, which is quicker."""
    page = player.page
    if page.locator("dialog").count():
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
    page.locator(".top-bar").get_by_role("button", name="Menu").press("Enter")
    entry = page.locator(".menu").get_by_role("button", name=title)
    if tabbing:
        tab_to(entry)
    entry.press("Enter")
    sheet = page.get_by_role("dialog", name=title)
    sheet.wait_for()
    return sheet


def wait_for_tools(player):
    """They load after the table, with the page's check of the draw."""
    player.page.locator(".tools-slot button").first.wait_for(state="attached")
    return player


def stored(page, key):
    """What the page keeps in the browser."""
    return json.loads(page.evaluate("(key) => localStorage.getItem(key)", f"croupier.{key}"))


def store(page, key, value):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"croupier.{key}", json.dumps(value)])


def figures(sheet):
    """What the sheet's grid says of each pocket."""
    sheet.locator(".number-grid").wait_for()
    read = "cells => cells.map((cell) => [cell.dataset.pocket, cell.lastChild.textContent])"
    return dict(sheet.locator(".number-grid li").evaluate_all(read))


def play_live(room, token, slip, *numbers):
    """Rounds at a live table. With no slip, nobody bets."""
    for number in numbers:
        if slip:
            room.bet(token, slip)
        room.do("close")
        room.do("result", pocket=str(number))
        room.hurry()


def run_round(player):
    """Wait until someone has spun, then move the clock on to the next round or to the choice. Results must be held."""
    wait_until(lambda: player.table()["phase"] != "betting")
    player.server.skip(10)
    assert player.table()["phase"] == "result"
    player.room.hurry()
