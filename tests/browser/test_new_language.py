"""Adding a language takes data files only. A made-up one, English in capitals, is added to a copy of those files."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from croupier import House, catalogue
from croupier.cli.worksheet import Worksheet
from croupier.rules import glossary
from croupier.school.papers import paper
from croupier.server.api import page as web_page

CODE = "eo"
CACHED = (catalogue.languages, catalogue.texts, glossary._files, glossary.glossaries, glossary.translations)


def shouted(key, text):
    if key.startswith("language."):
        return text.replace(" and ", " KAJ ")
    return re.sub(r"\{.*?\}|[^{]+", lambda found: found[0] if found[0][0] == "{" else found[0].upper(), text)


@pytest.fixture
def added(tmp_path, monkeypatch):
    web = shutil.copytree(web_page._WEB, tmp_path / "web")
    locales = web / "locales"
    (locales / CODE).mkdir()
    for part in (locales / "fr").iterdir():
        english = json.loads((locales / "en" / part.name).read_text("utf-8"))
        (locales / CODE / part.name).write_text(json.dumps({key: shouted(key, english[key]) for key in english}))
    (locales / "languages.json").write_text(json.dumps([*catalogue.languages(), CODE]))
    glossaries = shutil.copytree(glossary.FOLDER, tmp_path / "glossaries")
    (glossaries / f"{CODE}.toml").write_text('"red" = "rugxa"')

    monkeypatch.setattr(web_page, "_WEB", web)
    monkeypatch.setattr(catalogue, "LOCALES", locales)
    monkeypatch.setattr(glossary, "FOLDER", glossaries)
    for cached in CACHED:
        cached.cache_clear()
    yield
    for cached in CACHED:
        cached.cache_clear()


def test_the_page_the_dealer_and_typed_bets_follow_the_data(added, sit):
    player = sit("european", numbers=[7], locale=CODE)
    expect(player.page.locator(".call")).to_have_text("PLACE YOUR BETS")
    player.type("10 rugxa")
    expect(player.action("spin")).to_have_text("SPIN")
    player.action("spin").click()
    expect(player.page.get_by_text("SEVEN, RED, ODD KAJ LOW").first).to_be_attached(timeout=30_000)


def test_a_house_and_a_worksheet_can_call_in_it(added):
    assert (
        House.load({"wheel": "single-zero", "zero": "lose", "calls": CODE}).call(26)
        == "TWENTY-SIX, BLACK, EVEN KAJ HIGH"
    )
    rules = House.load("european")._rules.heard_in(CODE)
    questions = [card.question for card in paper(rules, "calls", 1, 1, 5)]
    sheet = "\n".join(Worksheet(CODE).lines(rules, "calls", 1, 1, questions))
    assert "CALL THE NUMBER" in sheet
    assert " KAJ " in sheet
