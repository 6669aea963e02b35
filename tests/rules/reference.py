"""The game written out a second time, by other means than the engine's, for the tests to compare it with."""

RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
NUMBERS = range(1, 37)

# Name: how many zeros, the even chances on zero, and on a second zero.
HOUSES = {
    "american": (2, "lose", None),
    "en-prison": (1, "prison", "split"),
    "monte-carlo": (1, "choice", "halve"),
    "french": (1, "choice", "hold"),
    "cosmopol": (1, "half", None),
    "european": (1, "lose", None),
    "atlantic-city": (2, "half", None),
    "triple-zero": (3, "lose", None),
    "no-zero": (0, "lose", None),
    "lucky": (1, "lose", None),
}

PAYS_BY_SIZE = {1: 35, 2: 17, 3: 11, 4: 8, 5: 6, 6: 5, 12: 2, 18: 1}
LUCKY_WEIGHTS = {49: 60, 99: 21, 199: 10, 299: 5, 399: 2, 499: 2}

OUTSIDE = {
    "red": lambda n: n in RED,
    "black": lambda n: n not in RED,
    "odd": lambda n: n % 2 == 1,
    "even": lambda n: n % 2 == 0,
    "low": lambda n: n < 19,
    "high": lambda n: n > 18,
    "dozen 1": lambda n: n <= 12,
    "dozen 2": lambda n: 13 <= n <= 24,
    "dozen 3": lambda n: n >= 25,
    "column 1": lambda n: n % 3 == 1,
    "column 2": lambda n: n % 3 == 2,
    "column 3": lambda n: n % 3 == 0,
}
EVEN_CHANCES = list(OUTSIDE)[:6]

_TWO_ZEROS = ["0", "00", "0/1", "0/2", "00/2", "00/3", "0/00", "0/1/2", "0/00/2", "00/2/3"]
_WITH_ZERO = {
    0: [],
    1: ["0", "0/1", "0/2", "0/3", "0/1/2", "0/2/3", "0/1/2/3"],
    2: [*_TWO_ZEROS, "0/00/1/2/3"],
    3: [*_TWO_ZEROS, "000", "0/000", "00/000", "0/00/000", "0/00/000/1/2/3"],
}


def pockets(zeros):
    return [*["0", "00", "000"][:zeros], *map(str, NUMBERS)]


def pays(house, size):
    """The odds on a position of so many pockets, when its number is not lucky."""
    return 29 if (house, size) == ("lucky", 1) else PAYS_BY_SIZE[size]


def positions(zeros):
    """Each position's pockets. The inside ones are the rectangles that one chip can touch on a 12 by 3 grid."""
    names = list(_WITH_ZERO[zeros])
    for rows, columns in ((1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (2, 3)):
        for top in range(13 - rows):
            for left in range(4 - columns):
                cells = [3 * (top + row) + left + column + 1 for row in range(rows) for column in range(columns)]
                names.append("/".join(map(str, cells)))
    outside = {name: {str(n) for n in NUMBERS if covers(n)} for name, covers in OUTSIDE.items()}
    return {name: set(name.split("/")) for name in names} | outside


def house_file(folder, text, name="club.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def prison_house(folder, second_zero, wheel="single-zero", zero="prison"):
    return house_file(folder, f'wheel = "{wheel}"\nzero = "{zero}"\nsecond_zero = "{second_zero}"')
