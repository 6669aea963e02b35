"""Bets typed in other languages, and in the shorthand of chat bots."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import AmbiguousBet, House, Refusal
from croupier.catalogue import languages, sentence, texts
from croupier.rules import patterns
from croupier.rules.glossary import glossaries
from croupier.rules.layout import layout
from croupier.rules.vocabulary import folded
from tests.examples import examples

HOUSE = House.load({"wheel": "single-zero", "zero": "lose"})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10 d1, c3 5, 2 color red and 1 on the first third", "10 on dozen 1; 5 on column 3; 2 on red; 1 on dozen 1"),
        ("10 sur 1re et 2e douzaines et 5 sur rouge", "10 on dozens 1/2; 5 on red"),
        ("7 sur 12 et ses voisins, 3 de chaque côté, 5 noir", "7 on neighbours 12 by 3; 5 on black"),
        ("10 rojo y 5 al 17", "10 on red; 5 on 17"),
        ("Apuesto 2,50 a la 2.ª docena por favor", "2.50 on dozen 2"),
        ("10 par", "10 on even"),
        ("10 par 5", "5 on 10"),
        ("5 cada uno en 7, 17 y 27", "5 on 7; 5 on 17; 5 on 27"),
        ("5 cada uno en rojo y docena 2", "5 on red; 5 on dozen 2"),
        ("vecinos del cero por 5; 10 al 12 y sus vecinos", "45 on voisins; 10 on neighbours 12"),
        (
            "10 a caballo 17/20; 12 en tiers en plein; 10 en docenas 1 y 2",
            "10 on 17/20; 12 on tiers en plein; 10 on dozens 1/2",
        ),
        ("je 5 auf 7, 17 und 27", "5 on 7; 5 on 17; 5 on 27"),
        ("10 auf das 2. Dutzend und Große Serie à 5", "10 on dozen 2; 45 on voisins"),
        ("die Hälfte auf Schwarz", "50 on black"),
        ("R$10 no vermelho e 5 na 3ª coluna", "10 on red; 5 on column 3"),
        ("10 transversal plena 13/14/15; 5 auf Sechsertransversale 31-36", "10 on 13/14/15; 5 on 31/32/33/34/35/36"),
        ("tudo no ímpar", "100 on odd"),
        ("10 rojo, 5 schwarz, 1 no zero", "10 on red; 5 on black; 1 on 0"),
    ],
)
def test_what_a_translated_slip_means(typed, meant):
    house = House.load({"wheel": "single-zero", "zero": "lose", "smallest_chip": "0.50"})
    assert str(house.slip(typed, purse=100)) == meant


@pytest.mark.parametrize(
    ("typed", "code", "nearest"),
    [
        ("corner 25 29", "two_readings", None),
        ("street 7 9", "two_readings", None),
        ("line 31 36", "two_readings", None),
        ("dozens 1 2", "two_readings", None),
        ("cuadro 25 29", "two_readings", None),
        ("10 on red -5", "negative_amount", None),
        ("10 on red - 5", "negative_amount", None),
        ("rojo -5", "negative_amount", None),
        ("10 en 40", "no_such_pocket", None),
        ("10 en docena", "numbers_missing", None),
        ("rojo", "not_a_bet", None),
        ("40 nero", "unknown_bet", "black"),
        ("10 on hero", "unknown_bet", None),
        ("10 auf schwartz", "unknown_bet", "black"),
    ],
)
def test_what_is_refused(typed, code, nearest):
    with pytest.raises(Refusal) as refused:
        HOUSE.slip(typed)
    assert (refused.value.code, refused.value.details.get("nearest")) == (code, nearest)
    assert refused.value.details["item"] == typed


@pytest.mark.parametrize("house", ["european", "american", "triple-zero"])
def test_a_basket_gets_a_question(house):
    with pytest.raises(AmbiguousBet, match=r"10 on 0/.* or .*10 on 0/"):
        House.load(house).slip("10 on basket")


def test_a_word_with_a_meaning_in_each_of_two_languages_is_refused_with_both():
    with pytest.raises(AmbiguousBet) as refused:
        HOUSE.slip("17 a 5")
    assert {refused.value.details["first"], refused.value.details["second"]} == {"5 on 17", "17 on 5"}


@pytest.mark.parametrize("name", ["d1", "Basket", "Rot und Schwarz", "Plan E", "Y", "Alto 7", "La Roja"])
def test_a_house_keeps_its_own_name_for_a_call_bet(name):
    house = House.load({"wheel": "single-zero", "zero": "lose", "call_bets": {name: "1 on 7"}})
    assert str(house.slip(f"2 on {name} and 3 auf {name} and 1 on red")) == f"2 on {name}; 3 on {name}; 1 on red"


def printed(name, language):
    family, _, numbers = name.partition(" ")
    if (key := "bet." + name.replace(" ", "-").replace("/", "-")) in texts(language):
        return texts(language)[key]
    if name.endswith(" en plein"):
        return sentence("call.en-plein", {"series": printed(family, language)}, language)
    number, _, width = numbers.partition(" by ")
    return sentence(f"call.{family}{'-by' if width else ''}", {"number": number, "width": width}, language)


@pytest.mark.parametrize("language", languages())
def test_every_name_that_the_page_prints_can_be_typed_back(language):
    names = {printed(call.name, language): call for call in patterns.call_bets(HOUSE._rules)}
    for pocket, width in (("0", 1), ("12", 3)):
        call = patterns.neighbours(HOUSE._rules.wheel, pocket, width)
        names[printed(call.name, language)] = call
    for spot in layout(HOUSE._rules.wheel).values():
        is_inside = spot.name[0].isdigit()
        name = f"{texts(language)[f'kind.{spot.kind}']} {spot.name}" if is_inside else printed(spot.name, language)
        names[name] = patterns.single(spot)
    for name, pattern in names.items():
        for key, amount in (("slip.item", pattern.chips), ("slip.each", 1)):
            typed = sentence(key, {"amount": amount, "bet": name}, language)
            assert str(HOUSE.slip(typed)) == f"{pattern.chips} on {pattern.name}", typed


@pytest.mark.parametrize("language", languages())
def test_the_examples_that_the_page_gives_can_be_typed(language):
    for key, meant in (("typed.example", ""), ("typed.help", "; 3 on final 7; 10 on neighbours 12")):
        assert str(HOUSE.slip(texts(language)[key].rpartition(":")[2])) == f"10 on red; 5 on 17/20{meant}"


def test_every_spelling_is_written_as_typed_text_is_compared():
    assert [word for glossary in glossaries() for word in glossary.meanings if folded(word) != word] == []


WORDS = sorted({word.replace("{}", "12") for glossary in glossaries() for word in glossary.meanings})


@examples(150)
@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(["5", "17", "1-2", "2,50", ",", "on", "{}", "\0"]), max_size=5)
)
def test_any_run_of_words_is_refused_or_read_as_a_slip_that_reads_back(words):
    try:
        slip = HOUSE.slip(" ".join(words), purse=100)
    except Refusal:
        return
    assert str(HOUSE.slip(str(slip))) == str(slip)


@pytest.mark.parametrize("typed", ["!bet 10 red", "10 bucks on red", "10 @ red", "red: 10", "10 on 🔴", "10,- auf Rot"])
def test_a_bet_is_read_as_it_is_typed_in_a_chat(typed):
    assert str(House.load("european").slip(typed)) == "10 on red"
