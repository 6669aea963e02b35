import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.browser.sheets import open_sheet, play_live, press_by_keys


def downloaded(sheet, button):
    with sheet.page.expect_download() as download:
        press_by_keys(sheet.get_by_role("button", name=button))
    return download.value.path().read_bytes()


@pytest.mark.journey
def test_each_round_with_its_number_bets_payout_and_purse(sit):
    player = sit("french", "live")
    expect(open_sheet(player, "Your history")).to_contain_text("not played a round")
    play_live(player.room, player.token, "10 on red; 1 on 17", 17, 0)
    player.room.do("choose", player.token, position="red", choice="prison")
    play_live(player.room, None, None, 1, 2)
    sheet = open_sheet(player, "Your history")
    rows = sheet.locator(".plays > tbody > tr")
    expect(rows).to_have_count(3)
    assert [row.locator("td, .bets span").all_inner_texts() for row in rows.all()] == [
        ["1", "10 in prison on Red", "10", "+10", "1,024"],
        ["0", "10 on Red; 1 on 17", "0", "−11", "1,014"],
        ["17", "10 on Red; 1 on 17", "36", "+25", "1,025"],
    ]
    expect(sheet.locator(".headlines dd")).to_have_text(["3", "22", "46", "+24"])
    expect(sheet.get_by_role("img", name="Your purse went from 1,000 to 1,024")).to_be_visible()
    expect(sheet.locator("polyline")).to_have_attribute("points", "0.00,100.00 33.33,0.00 66.67,44.00 100.00,4.00")
    press_by_keys(rows.last.get_by_role("button"))
    expect(sheet.locator(".itemised tbody th")).to_have_text(["17 won", "Red lost"])


def test_a_long_history_comes_a_part_at_a_time_and_is_downloaded_whole(sit):
    player = sit(pace="live")
    play_live(player.room, player.token, "1 on odd", *range(1, 31))
    # Short pages stand in for a history of more than 500 rounds.
    player.page.route(
        "**/api/**/history*",
        lambda route: route.continue_(url=route.request.url + "?&"["?" in route.request.url] + "limit=26"),
    )
    sheet = open_sheet(player, "Your history")
    expect(sheet.locator(".bets")).to_have_count(25)
    more = sheet.get_by_role("button", name="Earlier")
    player.page.expected.append("404")
    player.page.route("**/api/**/history*", lambda route: route.fulfill(status=404), times=1)
    press_by_keys(more)
    expect(player.page.locator(".toast.refusal")).to_be_visible()
    press_by_keys(more)
    expect(sheet.locator(".plays .number")).to_have_text([str(number) for number in range(30, 0, -1)])
    expect(sheet.locator(".bets").nth(25)).to_be_focused()
    expect(more).to_be_hidden()
    rows = list(csv.DictReader(io.StringIO(downloaded(sheet, "Download CSV").decode("utf-8-sig"))))
    assert [row["Round"] for row in rows] == [str(number) for number in range(1, 31)]


# People's spreadsheets rely on the file being just this.
ENGLISH = """\ufeff"Time","Table","Round","Number","Bets","Staked","Returned","Net","Purse"\r
"TIME","'=1+1,'""@a;'-b",1,"double zero","5 on Red",5.00,2.50,-2.50,997.50\r
"TIME","'=1+1,'""@a;'-b",2,1,"5 on Red",5.00,10.00,5.00,1002.50\r
"""
FRENCH = """\ufeff"Heure";"Table";"Coup";"Numéro";"Mises";"Misé";"Rendu";"Net";"Bourse"\r
"TIME";"'=1+1,'""@a;'-b";1;"double zéro";"5 sur Rouge";5,00;2,50;-2,50;997,50\r
"TIME";"'=1+1,'""@a;'-b";2;1;"5 sur Rouge";5,00;10,00;5,00;1002,50\r
"""


@pytest.mark.parametrize(
    ("locale", "title", "file"),
    [("en-GB", "Your history", ENGLISH), ("fr-FR", "Votre historique", FRENCH)],
    ids=["en", "fr"],
)
def test_the_csv_is_safe_to_open_in_the_readers_spreadsheet(sit, locale, title, file):
    player = sit("atlantic-city", "live", locale=locale)
    player.room.do("set_table", name='=1+1,"@a;-b')
    play_live(player.room, player.token, "5 on red", "00", 1)
    expect(player.page.get_by_role("heading", level=1)).to_contain_text("=1+1")
    text = downloaded(open_sheet(player, title), "CSV").decode()
    assert re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", "TIME", text) == file


def test_the_totals_cover_every_round_however_few_are_listed(sit):
    player = sit(pace="live")
    play_live(player.room, player.token, "1 on odd", *range(1, 31))
    # A short page stands in for a history of more than 500 rounds.
    player.page.route("**/api/**/history*", lambda route: route.continue_(url=f"{route.request.url}&limit=26"))
    sheet = open_sheet(player, "Your history")
    expect(sheet.locator(".headlines dd")).to_have_text(["30", "30", "30", "0"])
    expect(sheet).to_contain_text("The chart shows the latest 26 rounds.")
