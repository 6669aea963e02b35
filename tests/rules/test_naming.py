import pytest

from croupier import AmbiguousBet, IllegalBet, MalformedBet
from croupier.rules.naming import pattern_named
from croupier.rules.vocabulary import KINDS, NAMES, plain
from tests.wheels import DOUBLE_ZERO, SINGLE_ZERO

SINGLE, DOUBLE = SINGLE_ZERO, DOUBLE_ZERO

SPELLINGS = {
    "17": "straight 17|plein 17|En Plein 17|straight up 17|17 straight-up|single-number 17|single number 17",
    "0": "zero|Zéro|straight zero|single zero",
    "7": "07",
    "17/20": "20/17|17-20|17 – 20|split 17-20|cheval 17/20|à cheval 17/20|2-number 17/20|Split 17 & 20|17/20 split",
    "7/8/9": "9-7-8|street 7-9|row 7-9|transversale 7-9|transversale pleine 9-7|3-number 7/8/9|row 7,8,9",
    "0/2/3": "triple (2,3,0)|trio 0/2/3|0/2/3 street|row with the zero 0/2/3",
    "25/26/28/29": "corner 25/29|carré 25-29|en carre 25-29|square 25/29|quarter 25/29|4-number 25/29|25/29 corner",
    "28/29/30/31/32/33": "line 28-33|sixain 28-33|sixaine 28-33|Six Line 28-33|double row 28-33|"
    "transversale six 28-33|6-number 28-33",
    "0/1/2/3": "first four|The first four|top line|First Corner|first 4 numbers|corner with the zero|carre 0,1,2,3",
    "red": "Rouge|RED|red numbers|“Red”",
    "black": "noir",
    "odd": "impair|odd-number",
    "even": "pair|even-number",
    "low": "manque|1-18|1 - 18|low-number|Low Half (1-18)|low odds",
    "high": "passe|19-36|19 to 36|high-number|High Half|high odds",
    "dozen 1": "1st 12|1st12|dozen1|first dozen|1-12|12p|12^p|12ᵖ|première douzaine|la 1ère douzaine|Premier",
    "dozen 2": "2nd dozen|13-24|12M|12^m|milieu|moyenne|douzaine moyenne|middle dozen",
    "dozen 3": "25-36|12d|12ᴰ|dernière douzaine|dernier|last dozen|top dozen",
    "column 1": "1st column|colonne 34",
    "column 2": "col 2|col2",
    "column 3": "colonne 3|third column|3/6/9/12/15/18/21/24/27/30/33/36",
    "voisins": "voisins du zéro|voisins du 0|Series 0/2/3|Grand Series|Voison",
    "tiers": "Tier|series 5/8|small series|le tiers du cylindre",
    "orphelins": "orphans|Orfelins",
    "zero-game": "jeu zéro|zero spiel|zero game|Zer0-game|Zero-Shpiel|“Zero-spire”",
    "neighbours 12": "neighbors 12|12 neighbours|neighbours 12 by 2|12 and the neighbours|voisins du 12",
    "neighbours 0": "0 neighbours|neighbours zero",
    "neighbours 12 by 3": "12 neighbors by 3",
    "final 7": "finale 7",
    "complete 17": "complet 17",
}
DOUBLE_ZERO_SPELLINGS = {
    "00": "double zero|straight 00",
    "0/00": "00/0|0-00|split 00-0",
    "0/00/2": "trio 2/00/0",
    "0/00/1/2/3": "top line|five-number|5-number line bet|line 0/00/1/2/3|3/2/1/00/0",
    "neighbours 0": "neighbours of zero",
}


@pytest.mark.parametrize(
    ("wheel", "name", "spellings"),
    [(SINGLE, *each) for each in SPELLINGS.items()] + [(DOUBLE, *each) for each in DOUBLE_ZERO_SPELLINGS.items()],
)
def test_every_name_of_a_bet_is_read(wheel, name, spellings):
    for spelling in [name, *spellings.split("|")]:
        assert pattern_named(wheel, spelling).name == name, spelling


def test_every_word_of_the_vocabulary_can_be_typed():
    assert [word for word in [*NAMES, *KINDS] if plain(word) != word] == []


@pytest.mark.parametrize(
    ("wheel", "typed", "kind", "code", "nearest"),
    [
        (SINGLE, "3/4", IllegalBet, "not_on_layout", None),
        (SINGLE, "25/29", IllegalBet, "not_on_layout", None),
        (SINGLE, "17/17", IllegalBet, "not_on_layout", None),
        (SINGLE, "five-number", IllegalBet, "not_on_layout", None),
        (DOUBLE, "first four", IllegalBet, "not_on_layout", None),
        (DOUBLE, "0/2/3", IllegalBet, "not_on_layout", None),
        (SINGLE, "1-3", AmbiguousBet, "ambiguous_range", "1/2/3"),
        (SINGLE, "neighbours of zero", AmbiguousBet, "ambiguous_neighbours", None),
        (SINGLE, "street 1-9", IllegalBet, "not_that_kind", None),
        (SINGLE, "street 8", IllegalBet, "not_that_kind", "7/8/9"),
        (SINGLE, "split 7/8/9", IllegalBet, "not_that_kind", "7/8/9"),
        (SINGLE, "00", IllegalBet, "no_double_zero", None),
        (SINGLE, "37", IllegalBet, "no_such_pocket", None),
        (SINGLE, "19-39", IllegalBet, "no_such_pocket", None),
        (SINGLE, "neighbours 12 by 10", IllegalBet, "neighbours_width", "neighbours 12 by 9"),
        (SINGLE, "final 17", IllegalBet, "final_digit", "final 7"),
        (SINGLE, "dozen", MalformedBet, "numbers_missing", None),
        (SINGLE, "rouje", MalformedBet, "unknown_bet", "red"),
        (SINGLE, "stret 7-9", MalformedBet, "unknown_bet", "7/8/9"),
        (DOUBLE, "voisinz", MalformedBet, "unknown_bet", None),
        (SINGLE, "column 4", MalformedBet, "unknown_bet", None),
        (SINGLE, "2 to 1", MalformedBet, "unknown_bet", None),
        (SINGLE, "2 dozen", MalformedBet, "unknown_bet", None),
        (SINGLE, "1²", MalformedBet, "unknown_bet", None),
    ],
)
def test_the_parser_never_guesses(wheel, typed, kind, code, nearest):
    with pytest.raises(kind) as caught:
        pattern_named(wheel, typed)
    assert (caught.value.code, caught.value.details.get("nearest")) == (code, nearest)
