"""Every sheet behind the menu, full of figures, on the smallest screens and in both languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.sheets import open_sheet, run_round, wait_for_tools
from tests.browser.sizes import SIDEWAYS, SMALL_PHONE

# English title, French title, and what shows that the sheet is filled.
SHEETS = [
    ("Favourites", "Favoris", "input"),
    ("Statistics", "Statistiques", ".number-grid"),
    ("The truth about this slip", "La vérité sur cette mise", ".number-grid"),
    ("Your history", "Votre historique", ".bets >> nth=0"),
    ("Fair play", "Jeu vérifiable", '[data-verdict="holds"]'),
    ("Autoplay", "Jeu automatique", "form"),
]


@pytest.mark.parametrize(("size", "locale"), [(SMALL_PHONE, "fr-FR"), (SIDEWAYS, "en-GB")])
def test_each_sheet_fits_and_passes_axe(sit, size, locale):
    player = wait_for_tools(sit("en-prison", numbers=[17], size=size, touch=True, locale=locale))
    slip = "400 on complete 17; 99 on red"
    player.room.bet(player.token, slip)
    player.hold_results()
    player.room.do("spin", player.token, round=1)
    run_round(player)
    player.room.bet(player.token, slip)
    expect(player.meter("stake")).to_have_text("499")
    for *titles, filled in SHEETS:
        sheet = open_sheet(player, titles[locale == "fr-FR"], tabbing=True)
        sheet.locator(filled).wait_for()
        if filled == "input":
            sheet.locator(filled).fill("W" * 40)
            sheet.locator(filled).press("Enter")
        assert_fits(player.page, ".sheet-head, .sheet-body")
        assert_accessible(player.page)
    sheet.locator(".primary").click()
    player.page.locator(".autoplay-stop").wait_for()
    assert_fits(player.page, ".autoplay-stop, .action")
    assert_accessible(player.page, again=True)
