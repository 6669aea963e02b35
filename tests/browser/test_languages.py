"""The page follows the browser's language. The cloth's words are a preference of their own."""

import re

import pytest
from playwright.sync_api import expect

from croupier import House
from croupier.catalogue import formatted, languages, sentence
from croupier.rules.announcements import result_call
from croupier.server.protocol.houses import house_summary
from tests.browser.staff import press, staff_page

_WORDED = """async (refused) => {
  await (await import("/web/core/text.js")).loadCatalogue();
  const { Refusal } = await import("/web/net/http.js");
  const { refusalText } = await import("/web/core/remarks.js");
  return refusalText(new Refusal(refused, 400));
}"""


def words(page):
    return page.locator(".layout .outside text")


@pytest.mark.journey
def test_a_french_browser_gets_french_with_its_refusals_and_amounts(sit):
    player = sit("european", locale="fr-FR")
    page = player.page
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(player.action("spin")).to_have_text("Lancer")
    expect(page.locator(".call")).to_have_attribute("lang", "fr")
    player.type("9 sur voisins; 2 chacun sur finale 7")
    box = page.locator(".under-cloth input")
    box.fill("2000 sur rouge")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Cela ferait 2 000 sur Rouge, où le maximum est de 1 800.")


def test_refused_settings_and_requests_are_worded_with_no_english(serve, visit):
    room = serve().open_room()
    page = visit(room.server, locale="fr-FR", blank=True)
    for mistake, wording in [
        ({"limits": {"split": {"minimum": "9999"}}}, "Cheval, Maximum : 100 est inférieur à « Cheval, Minimum »"),
        ({"smallest_chip": "0"}, "Plus petit jeton : il faut plus que 0."),
        ({"name": 7}, "Le serveur n’accepte pas ce qui est donné pour"),
    ]:
        refused = room.send("set_table", **mistake).json()
        text = page.evaluate(_WORDED, refused).replace("\N{NO-BREAK SPACE}", " ")
        assert text.startswith(wording)
        assert refused["details"]["problem"] not in text


def test_the_page_and_python_format_every_type_of_value_alike(serve, visit):
    cases = [
        *[(1234567, "count"), (0.04, "decimal1"), (1234.5, "money"), (1000, "money"), (3, "money2")],
        *[(0.4126, "percent"), (0.5, "percent0"), ([1000, 2, 3], "count and"), (["a", "b"], "or"), ("red", "")],
        *[(share, "chance") for share in (0, 1e-9, 0.000123, 0.4126, 0.99987, 1 - 1e-9, 1)],
    ]
    script = """async (cases) => {
      await (await import("/web/core/text.js")).loadCatalogue();
      const { formatted } = await import("/web/core/remarks.js");
      return cases.map(([value, type]) => formatted(value, type));
    }"""
    server = serve()
    for language in languages():
        shown = visit(server, locale=language, blank=True).evaluate(script, [list(case) for case in cases])
        assert shown == [formatted(value, kind, language) for value, kind in cases]


def test_a_language_that_the_page_lacks_gets_english(sit):
    expect(sit(locale="ja-JP").action("spin")).to_have_text("Spin")


def test_monte_carlo_starts_in_french_and_the_preference_is_remembered(sit):
    player = sit("monte-carlo")
    page = player.page
    assert {"Manque", "Passe", "Pair", "Impair", "12P", "12M", "12D"} <= set(words(page).all_text_contents())
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("switch", name="French words on the cloth").click()
    expect(words(page).filter(has_text="Odd")).to_have_count(1)
    player.reload()
    expect(words(page).filter(has_text="Odd")).to_have_count(1)


def catalogues_loaded(page):
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {found[1] for name in names if (found := re.search(r"/locales/(\w+)/", name))}


def test_the_page_and_python_call_every_number_alike(serve, visit):
    script = """async (house) => {
      const { loadCatalogue } = await import("/web/core/text.js");
      await loadCatalogue();
      const { resultCall } = await import("/web/core/announcements.js");
      return house.pockets.map(({ pocket }) => resultCall(pocket, house, document.documentElement.lang));
    }"""
    rules, server = House.load("triple-zero")._rules, serve()
    house = {"pockets": house_summary(rules)["pockets"]}
    for language in languages():
        said = visit(server, locale=language, blank=True).evaluate(script, house)
        assert said == [result_call(each["pocket"], language) for each in house["pockets"]]


def test_a_house_that_calls_in_french_loads_no_french_catalogue(sit):
    page = sit("monte-carlo").page
    expect(page.locator(".call")).to_have_text("Faites vos jeux")
    assert catalogues_loaded(page) == {"en"}


def test_a_guest_picks_a_language_and_keeps_it(sit):
    player = sit("european")
    for name in ("Menu", "Language", "Français"):
        player.page.get_by_role("button", name=name, exact=True).click()
    expect(player.action("spin")).to_have_text("Lancer")
    player.reload()
    expect(player.page.locator(".call")).to_have_text("Faites vos jeux")
    assert catalogues_loaded(player.page) == {"fr"}


def test_the_host_picks_the_language_of_a_television(serve, visit):
    desk = staff_page(visit, serve().open_room("european"), "host")
    press(desk, "Add a television")
    desk.get_by_label("Language").select_option("fr")
    link = desk.get_by_role("link", name="Open in a new tab")
    expect(link).to_have_attribute("href", re.compile("language=fr"))
    with desk.context.expect_page() as opened:
        link.click()
    expect(opened.value.locator(".tv")).to_contain_text("Faites vos jeux")
    for page, language in ((opened.value, "fr"), (desk, "en")):
        page.reload()
        page.locator("main h1").first.wait_for()
        expect(page.locator("html")).to_have_attribute("lang", language)
    desk.get_by_label("Switch the televisions to").select_option("de")
    expect(opened.value.locator(".tv")).to_contain_text("Sprache")
    assert "language=de" in opened.value.url
    expect(desk.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize(
    ("locale", "spin", "typed", "cells"),
    [
        ("de-DE", "Drehen", "1.700,50", "1;2,50"),
        ("de-CH", "Drehen", "1’700.50", "1;2.50"),
        ("es-ES", "Girar", "1.700,5", "1;2,50"),
        ("es-MX", "Girar", "1,700.50", "1,2.50"),
        ("es-419", "Girar", "1,700.50", "1,2.50"),
        ("pt-BR", "Girar", "1.700,50", "1;2,50"),
    ],
)
def test_a_country_has_its_language_its_amounts_and_its_csv(serve, visit, locale, spin, typed, cells):
    script = """async (value) => {
      const { loadCatalogue, plural, t } = await import("/web/core/text.js");
      await loadCatalogue();
      const { centsOf } = await import("/web/ui/amount-input.js");
      const { csvFile, moneyCell } = await import("/web/core/csv.js");
      const csv = await csvFile([[1, moneyCell(250)]]).text();
      return [t("action.spin"), centsOf({ value }), csv.trim(), plural("party.guests", 0)];
    }"""
    page = visit(serve(), locale=locale, blank=True)
    none = sentence("party.guests.other", {"count": 0}, locale[:2])
    assert page.evaluate(script, typed) == [spin, 170050, cells, none]
    assert catalogues_loaded(page) == {locale[:2]}
