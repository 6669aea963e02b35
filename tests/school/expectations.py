"""What a question's answers should be, from the tests' own account of the game and from what the question shows."""

from decimal import Decimal
from fractions import Fraction
from math import ceil

from hypothesis import strategies as st

from croupier.rules.house_file import load_house
from tests.rules import reference

_SINGLE = "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26".split()  # noqa: SIM905
_DOUBLE = "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2"
WHEELS = {0: _SINGLE[1:], 1: _SINGLE, 2: _DOUBLE.split(), 3: ["0", "000", "00", *_SINGLE[1:]]}
SERIES = {
    "zero-game": {"0/3": 1, "12/15": 1, "26": 1, "32/35": 1},
    "orphelins": dict.fromkeys(["1", "6/9", "14/17", "17/20", "31/34"], 1),
    "tiers": dict.fromkeys(["5/8", "10/11", "13/16", "23/24", "27/30", "33/36"], 1),
    "voisins": {"0/2/3": 2, "25/26/28/29": 2} | dict.fromkeys(["4/7", "12/15", "18/21", "19/22", "32/35"], 1),
}
POSITIONS = {zeros: reference.positions(zeros) for zeros in WHEELS}
_KINDS = {1: "straight", 2: "split", 3: "street", 4: "corner", 5: "five-number", 6: "six-line", 18: "even-chance"}
_UNITS = {
    "en": "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen Seventeen "
    "Eighteen Nineteen Twenty Twenty-one Twenty-two Twenty-three Twenty-four Twenty-five Twenty-six Twenty-seven "
    "Twenty-eight Twenty-nine Thirty Thirty-one Thirty-two Thirty-three Thirty-four Thirty-five Thirty-six",
    "fr": "Un Deux Trois Quatre Cinq Six Sept Huit Neuf Dix Onze Douze Treize Quatorze Quinze Seize Dix-sept Dix-huit "
    "Dix-neuf Vingt Vingt_et_un Vingt-deux Vingt-trois Vingt-quatre Vingt-cinq Vingt-six Vingt-sept Vingt-huit "
    "Vingt-neuf Trente Trente_et_un Trente-deux Trente-trois Trente-quatre Trente-cinq Trente-six",
}

# Houses of a host's own, with whatever might trip a question up.
ODD_HOUSES = {
    "high": {"wheel": "single-zero", "zero": "prison", "second_zero": "halve", "smallest_chip": 5}
    | {"limits": {"inside": {"minimum": 25, "maximum": 200}, "outside": {"minimum": 100}}, "round_maximum": 900},
    "cents": {"wheel": "double-zero", "zero": "choice", "second_zero": "lose", "smallest_chip": "0.05"}
    | {"pays": {"straight": 30, "split": 1}, "call_bets": {"lucky": "1 on 7; 3 on 17/20"}, "rotor": "clockwise"},
    "tight": {"wheel": "triple-zero", "zero": "half", "limits": {"inside": {"maximum": 1}}, "round_maximum": 2},
    "open": {"wheel": "single-zero", "zero": "half", "marker": "rake", "marks_first": True, "pays_by": "bet"}
    | {"limits": {"inside": {"maximum": "none"}, "outside": {"maximum": "none"}}},
    "uneven": {"wheel": "single-zero", "zero": "lose", "fewest_laps": 1}
    | {"limits": {"straight": {"minimum": 10}, "split": {"maximum": 4}, "corner": {"minimum": 50}}},
}
HOUSES = {name: load_house(name) for name in reference.HOUSES} | {
    name: load_house(keys) for name, keys in ODD_HOUSES.items()
}
levels, seeds = st.sampled_from([1, 2, 3]), st.integers(0, 10**9 - 1)


def cents(amount):
    return int(Decimal(amount) * 100)


class Expected:
    def __init__(self, name):
        keys = ODD_HOUSES.get(name)
        self.name, self.house, self.keys = name, HOUSES[name], keys or {}
        zeros = keys and ["no-zero", "single-zero", "double-zero", "triple-zero"].index(keys["wheel"])
        self.zeros, self.zero, self.again = (
            (zeros, keys["zero"], keys.get("second_zero")) if keys else reference.HOUSES[name]
        )
        self.positions, self.wheel = POSITIONS[self.zeros], WHEELS[self.zeros]
        self.language = "fr" if name in ("french", "monte-carlo") else "en"
        self.marker, self.pays_by = ("rake", "bet") if name in ("monte-carlo", "open") else ("dolly", "player")
        self.marks_first, self.closes_at_the_drop = name in ("cosmopol", "open"), name == "monte-carlo"

    def kind(self, position):
        return _KINDS.get(len(self.positions[position]), position.split()[0])

    def pays(self, position):
        usual = reference.pays(self.name, len(self.positions[position]))
        return self.keys.get("pays", {}).get(self.kind(position), usual)

    def winnings(self, stakes, pocket):
        return sum(stake * self.pays(name) for name, stake in stakes.items() if pocket in self.positions[name])

    def is_legal(self, stakes):
        limits = {name: self.house.limits[self.kind(name)] for name in stakes}
        return sum(stakes.values()) <= (self.house.round_maximum or float("inf")) and all(
            limits[name].minimum <= stake <= limits[name].maximum and stake % self.house.smallest_chip == 0
            for name, stake in stakes.items()
        )

    def neighbours(self, pocket, width):
        at = self.wheel.index(pocket) + len(self.wheel)
        return (self.wheel * 3)[at - width : at + width + 1]

    def chips_of(self, bet):
        family, _, number = bet.partition(" ")
        if bet in self.positions:
            return {bet: 1}
        if family == "neighbours":
            return dict.fromkeys(self.neighbours(number, 2), 1)
        if family == "complete":
            return {name: len(on) for name, on in self.positions.items() if number in on and len(on) <= 6}
        if family == "final":
            groups = [[str(int(end) + tens) for end in number.split("/")] for tens in (0, 10, 20, 30)]
            chips = [["/".join(group)] if "/".join(group) in self.positions else group for group in groups]
            return {name: 1 for group in chips for name in group if name in self.positions}
        return {"7": 1, "17/20": 3} if bet == "lucky" else SERIES[bet]

    def fate(self, stack, pocket, choice=None):
        """Its name, and the cents that go back at once."""
        stake, hit, half = stack.stake, pocket in self.positions[stack.position], ceil(Fraction(stack.stake, 2))
        rule = choice if choice and self.zero == "choice" else self.zero
        if stack.imprisoned and int(pocket):
            return ("freed", stake) if hit else ("lost", 0)
        if stack.imprisoned:
            halved = ("half", ceil(Fraction(half, 2))) if rule == "half" else ("halved", 0)
            return {"hold": ("stays", 0), "split": ("half", half), "lose": ("lost", 0), "halve": halved}[self.again]
        if hit:
            return "won", stake * (1 + self.pays(stack.position))
        if int(pocket) or stack.position not in reference.EVEN_CHANCES:
            return "lost", 0
        return {"lose": ("lost", 0), "half": ("half", half), "prison": ("imprisoned", 0)}.get(rule, ("undecided", 0))

    def call_words(self, pocket):
        french, number = self.language == "fr", int(pocket)
        if not number:
            return [(["", "double ", "triple "][len(pocket) - 1] + ("zéro" if french else "zero")).capitalize()]
        words = ("noir rouge", "pair impair", "manque passe") if french else ("black red", "even odd", "low high")
        sides = (number in reference.RED, number % 2, number > 18)
        name = _UNITS[self.language].split()[number - 1].replace("_", " ")
        return [name, *(pair.split()[side] for pair, side in zip(words, sides, strict=True))]

    def call(self, pocket):
        words = self.call_words(pocket)
        pattern = "{}, {}, {} et {}" if self.language == "fr" else "{}, {}, {} and {}"
        return pattern.format(*words) if len(words) > 1 else words[0]


def stakes_of(stacks, colour=None):
    return {each.position: each.stake for each in stacks if colour in (None, each.colour) and not each.imprisoned}
