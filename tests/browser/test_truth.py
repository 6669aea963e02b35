import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits
from tests.browser.sheets import figures, open_sheet, press_by_keys, stored, wait_for_tools
from tests.browser.sizes import SIDEWAYS, SMALL_PHONE
from tests.rules.reference import RED


@pytest.mark.journey
def test_once_wanted_the_figures_follow_the_chips(sit):
    player = wait_for_tools(sit(numbers=[5]))
    page, asked = player.page, []
    page.on("request", lambda request: asked.append(request.url))
    marks, line = page.locator(".marks > div"), page.locator(".truth-figures")
    player.type("10 on red")
    expect(marks).to_have_count(0)
    assert not [url for url in asked if "/odds" in url]

    press_by_keys(page.get_by_role("button", name="The truth about this slip"))
    expect(line).to_have_text("Ahead 48.6% Avg. loss ≈0.135")
    player.place("17")
    expect(line).to_have_text("Ahead 51.4% Avg. loss ≈0.162")
    assert sorted(marks.all_inner_texts()) == sorted(["+9"] * 18 + ["−11"] * 17 + ["+25", "−6"])
    assert stored(page, "overlay") == "truth"
    player.reload()
    expect(marks).to_have_count(37)
    player.spin()
    expect(marks).to_have_count(0)
    expect(line).to_be_hidden()


def test_the_sheet_gives_every_pocket_and_the_exact_fractions(sit):
    player = sit("american")
    sheet = open_sheet(player, "The truth about this slip")
    expect(sheet).to_contain_text("Place a chip")
    player.room.bet(player.token, "10 on red; 2 on 0/00")
    expected = {str(n): "+8" if n in RED else "−12" for n in range(1, 37)} | {"0": "+24", "00": "+24"}
    assert figures(sheet) == expected
    told = ["12", "52.6%exactly 10/19", "≈0.632exactly 12/19", "5.26%exactly 1/19"]
    expect(sheet.locator(".headlines dd")).to_have_text(told)


@pytest.mark.parametrize(
    ("house", "note"),
    [
        ("french", "Half: 5 for certain. Prison: 5 on average."),
        ("monte-carlo", "Half: 5 for certain. Prison: ≈4.93 on average."),
    ],
)
def test_a_choice_says_what_each_answer_is_worth(sit, house, note):
    player = sit(house, numbers=[0])
    player.type("10 on red")
    player.spin()
    player.next_round()
    expect(player.page.locator(".choice-note")).to_have_text(note)


@pytest.mark.parametrize("size", [SMALL_PHONE, SIDEWAYS])
def test_on_a_phone_the_figures_cover_no_position(sit, size):
    player = sit(size=size, touch=True, locale="fr-FR")
    player.room.bet(player.token, "1000 on red")
    press_by_keys(open_sheet(player, "La vérité sur cette mise").get_by_role("switch"))
    player.page.keyboard.press("Escape")
    expect(player.page.locator(".truth-figures")).to_have_text("Gagnant 48,6 % Perte moy. ≈13,51")
    expect(player.page.locator(".truth-figures")).to_be_visible()
    edge = ("0", "dozen 1", "low", "even")
    assert_fits(player.page, ", ".join([".truth-figures", *(f'[data-position="{name}"]' for name in edge)]))
