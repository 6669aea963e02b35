"""Reaching the sheets that lie behind the menu, as someone with only a keyboard does."""

from playwright.sync_api import expect

from tests.serving import wait_until


def tab_to(control):
    control.wait_for()
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        control.page.keyboard.press("Tab")
    raise AssertionError("the Tab key never gets there")


def press(control):
    tab_to(control)
    control.page.keyboard.press("Enter")


def open_sheet(player, title):
    """Closes any that is open first."""
    page = player.page
    if page.locator("dialog").count():
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
    page.get_by_role("button", name="Menu").press("Enter")
    press(page.locator(".menu").get_by_role("button", name=title))
    sheet = page.get_by_role("dialog", name=title)
    sheet.wait_for()
    return sheet


def wait_for_tools(player):
    """They load after the table, with the page's check of the draw."""
    player.page.locator(".tools-slot button").first.wait_for(state="attached")
    return player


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
