"""Every language has every text, and the page has words for all that the server can say."""

import json
import re
from typing import get_args

import pytest

from croupier.catalogue import PLACEHOLDER, texts
from croupier.game.commands import ColourName, NoSpinReason, Pace
from croupier.game.room import NoticeKind
from croupier.rules.house import Chips, Rotor, SecondZero, ZeroRule
from croupier.rules.house_file import built_in_names
from croupier.rules.layout import Kind, layout
from croupier.rules.settlement import Fate
from croupier.rules.wheel import Colour
from tests.surface.refusals import SOURCE, sentences, served
from tests.wheels import SINGLE_ZERO, WHEELS

LOCALES = SOURCE / "web" / "locales"
LANGUAGES = sorted(path.name for path in LOCALES.iterdir() if path.is_dir())

# These are met at the command line or in the library, before there is a page.
NEVER_SENT = {"no_lucky", "no_prison", "other_house", "unknown_choice"}


def parts(language):
    """The parts that the page may load. Those for the terminal are in English only."""
    paths = [path for path in (LOCALES / language).glob("*.json") if not path.stem.startswith("terminal")]
    return {path.stem: json.loads(path.read_text("utf-8")) for path in paths}


def catalogue(language):
    return {key: text for part in parts(language).values() for key, text in part.items()}


def placeholders(text):
    return set(PLACEHOLDER.findall(text))


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_a_translation_has_every_text_with_the_same_placeholders(language):
    english, translated = catalogue("en"), catalogue(language)
    # A language may have more plural forms than English has.
    extra = {key for key in translated.keys() - english.keys() if not re.search(r"\.(zero|two|few|many)$", key)}
    assert (english.keys() - translated.keys(), extra) == (set(), set())
    differing = [key for key in english if placeholders(english[key]) != placeholders(translated[key])]
    assert [key for key in differing if not key.endswith(".one")] == []
    assert all(text.strip(" ") for text in translated.values())


def test_every_language_is_listed_and_has_every_part():
    assert {"en", "fr"} <= set(LANGUAGES)
    assert json.loads((LOCALES / "languages.json").read_text("utf-8")) == LANGUAGES
    assert all(parts(language).keys() == parts("en").keys() for language in LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_in_two_parts(language):
    assert sum(map(len, parts(language).values())) == len(catalogue(language))


def test_the_page_has_words_for_every_refusal_that_it_can_meet():
    found = {key for key, _ in served()} - {f"refusal.{code}" for code in NEVER_SENT}
    assert {"refusal.above_maximum", "refusal.no_more_bets", "refusal.too_fast"} <= found
    assert sorted(key for key in found if not {key, f"{key}.other"} & catalogue("en").keys()) == []


def test_every_sentence_that_the_source_names_is_there_and_is_given_its_values():
    made = [each for path in SOURCE.rglob("*.py") for each in sentences(path)]
    assert len(made) > 150
    for words in (texts(), texts() | catalogue("en")):
        for key, details in made:
            wanted = {name for name, _ in placeholders(words.get(key) or words[f"{key}.other"])}
            assert None in details or wanted <= details, key


def test_the_terminal_repeats_no_sentence_of_the_page():
    page = catalogue("en")
    for path in (LOCALES / "en").glob("terminal*.json"):
        assert [key for key, text in json.loads(path.read_text("utf-8")).items() if page.get(key) == text] == []


def test_every_key_that_the_page_names_is_there():
    scripts = "".join(path.read_text("utf-8") for path in (SOURCE / "web").rglob("*.js"))
    named = set(re.findall(r'\bt\(\s*"([^"]+)"', scripts))
    counted = {f"{key}.other" for key in re.findall(r'\bplural\(\s*"([^"]+)"', scripts)}
    assert "cloth.label" in named
    assert (named | counted) - catalogue("en").keys() == set()


@pytest.mark.parametrize(
    ("prefix", "values"),
    [
        ("bet", [name.replace(" ", "-") for name in [*layout(SINGLE_ZERO), *SINGLE_ZERO.series] if name[0].isalpha()]),
        ("colour", get_args(ColourName)),
        ("fate", get_args(Fate)),
        ("house", built_in_names()),
        ("kind", Kind),
        ("no-spin", get_args(NoSpinReason)),
        ("notice", get_args(NoticeKind)),
        ("pace", get_args(Pace)),
        ("pocket", get_args(Colour)),
        ("rules.chips", get_args(Chips)),
        ("rules.rotor", get_args(Rotor)),
        ("rules.second-zero", get_args(SecondZero)),
        ("rules.zero", get_args(ZeroRule)),
        ("track", SINGLE_ZERO.series),
        ("wheel", map(str, WHEELS)),
        ("zero", get_args(ZeroRule)),
        ("zero-again", get_args(SecondZero)),
    ],
)
def test_every_value_that_the_server_sends_has_a_name(prefix, values):
    keys = {f"{prefix}.{value}" for value in values}
    assert keys
    assert keys - catalogue("en").keys() == set()
