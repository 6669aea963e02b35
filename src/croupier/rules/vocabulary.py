"""The notation's own words for bets, which are English and French, in the form that `plain` gives."""

import re
import unicodedata

from croupier.rules.layout import Kind


def folded(text: str) -> str:
    """The text without what does not matter: case, accents, quotes, brackets, spare spaces and styles of dash."""
    # Superscript letters, as in the cloth's 12P, become ordinary. Superscript figures do not, or 1 squared would be 12.
    lowered = "".join(unicodedata.normalize("NFKD", sign) if sign.isalpha() else sign for sign in text)
    letters = re.sub("[()\"'\u00ab\u00bb\u2018-\u201f]", " ", unicodedata.normalize("NFD", lowered.casefold()))
    kept = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", kept).split())


def plain(text: str) -> str:
    """The folded text, with words parted by spaces and numbers joined by their signs alone: `six line 1-6`."""
    joined = re.sub(" ?([-/&]) ?", r"\1", folded(text))
    return re.sub("-(?=[a-z])|(?<=[a-z])-?(?=[0-9])", " ", joined)


def _each(spellings: str) -> list[str]:
    return spellings.split(", ")


_ORDINALS = {
    1: "1, 1st, first, 1er, 1re, 1ere, premier, premiere",
    2: "2, 2nd, second, middle, 2e, 2eme, deuxieme, seconde, moyenne, milieu",
    3: "3, 3rd, third, last, 3e, 3eme, troisieme, dernier, derniere",
}


def _nth(nth: int, nouns: str) -> list[str]:
    pairs = [(ordinal, noun) for ordinal in _each(_ORDINALS[nth]) for noun in _each(nouns)]
    # "2 dozen" or "2 columns" may be a count, so a bare figure only follows its noun.
    return [f"{noun} {word}" for word, noun in pairs] + [f"{word} {noun}" for word, noun in pairs if not word.isdigit()]


def _run(names: str, first: int, last: int) -> list[str]:
    return [f"{first}-{last}", f"{first} to {last}", *_each(names), *(f"{n} {first}-{last}" for n in _each(names))]


def _dozen(nth: int, letter: str, names: str) -> list[str]:
    last = 12 * nth
    on_the_cloth = [f"12{letter}", f"12 {letter}", f"12^{letter}", f"{letter} 12"]
    by_numbers = [f"{noun} {last - 11}-{last}" for noun in ("dozen", "dozens", "douzaine")]
    return _nth(nth, "dozen, dozens, douzaine, twelve") + _run(names, last - 11, last) + on_the_cloth + by_numbers


def _pairs(nouns: str) -> dict[str, list[str]]:
    joints = ("/", "-", "&", " and ", " et ")
    return {
        f"{_each(nouns)[0]} {nth}/{nth + 1}": [
            f"{noun} {nth}{joint}{nth + 1}" for noun in _each(nouns) for joint in joints
        ]
        for nth in (1, 2)
    }


_SPELLINGS = {
    "red": _each("red, rouge, red numbers, reds"),
    "black": _each("black, noir, black numbers, blacks"),
    "odd": _each("odd, impair, odd number, odd numbers, odds"),
    "even": _each("even, pair, even number, even numbers, evens"),
    "low": _run("low, manque, low number, low numbers, low half, low odds, first half, 1st half, lower half", 1, 18),
    "high": _run(
        "high, passe, high number, high numbers, high half, high odds, second half, 2nd half, upper half", 19, 36
    ),
    "dozen 1": _dozen(1, "p", "1st 12, first 12, premier, premiere"),
    "dozen 2": _dozen(2, "m", "2nd 12, second 12, moyenne, milieu"),
    "dozen 3": _dozen(3, "d", "3rd 12, third 12, dernier, derniere, top dozen"),
    "column 1": _nth(1, "column, col, colonne") + _each("column 34, colonne 34"),
    "column 2": _nth(2, "column, col, colonne") + _each("column 35, colonne 35"),
    "column 3": _nth(3, "column, col, colonne") + _each("column 36, colonne 36"),
    "0/1/2/3": _each(
        "first four, first 4, first four numbers, first 4 numbers, first corner, corner with zero, "
        "corner with the zero, quatre premiers"
    ),
    "0/00/1/2/3": _each("first five, first 5, five number, 5 number, five number line, 5 number line"),
    "top line": ["top line"],
    "green": _each("green, vert, zeros"),
    "red splits": _each("red splits, chevaux rouges"),
    "black splits": _each("black splits, chevaux noirs"),
    "snake": _each("snake, red snake, serpent"),
    **_pairs("dozens, dozen, douzaines, douzaine"),
    **_pairs("columns, column, cols, colonnes, colonne"),
    "voisins": _each(
        "voisins, voisin, voison, voisons, voisins du zero, voisins de zero, series 0/2/3, serie 0/2/3, "
        "voisins du 0, voisins de 0, series 0-2-3, serie 0-2-3, grand series, grande serie"
    ),
    "tiers": _each(
        "tiers, tier, tiers du cylindre, series 5/8, serie 5/8, series 5-8, serie 5-8, small series, petite serie, "
        "third of the wheel, tiers a cheval"
    ),
    "orphelins": _each("orphelins, orphans, orfelins, orphelins a cheval"),
    "zero-game": _each(
        "zero game, zer 0 game, 0 game, jeu zero, jeu du zero, jeu 0, zero spiel, zerospiel, zero shpiel, zero spire"
    ),
}

# Spelling to printed name.
NAMES = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings}

COLOURS = {"red": "red", "rouge": "red", "black": "black", "noir": "black", "green": "green", "vert": "green"}

_KIND_SPELLINGS = {
    (Kind.STRAIGHT,): "straight, straight up, single, singles, single number, one number, number, plein, en plein",
    (Kind.SPLIT,): "split, cheval, a cheval, 2 number, two numbers",
    (Kind.STREET,): "street, row, row with 0, row with the 0, triple, trio, transversale pleine, "
    "full transversale, 3 number, three numbers",
    (Kind.STREET, Kind.SIX_LINE): "transversale",
    (Kind.CORNER,): "corner, square, quarter, carre, en carre, 4 number, four numbers, first four, first corner",
    (Kind.CORNER, Kind.FIVE_NUMBER, Kind.SIX_LINE): "top line",
    (Kind.FIVE_NUMBER,): "five number, 5 number, five numbers, five number line, 5 number line",
    (Kind.SIX_LINE, Kind.FIVE_NUMBER): "line",
    (Kind.SIX_LINE,): "six line, sixline, sixain, sixaine, double row, double street, transversale six, "
    "transversale simple, 6 number, six numbers",
}

# A word that goes with numbers, to the kinds of position that it may name.
KINDS = {spelling: kinds for kinds, spellings in _KIND_SPELLINGS.items() for spelling in _each(spellings)}
