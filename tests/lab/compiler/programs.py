"""Writes random system files from a grammar of the Python that the translator takes, and of its near misses.

In a production, `<name>` stands for a random production of that kind. Everything that a program works out goes into a
digest, which decides its stakes, so any difference in meaning shows in the figures of a session.
"""

import random
import re
import textwrap

PROGRAM = """\
import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from croupier.lab import System

class Pair(NamedTuple):
    low: int
    high: int = 4

    def gap(self):
        return self.high - self.low

@dataclass
class Line:
    units: int = 1
    past: list = field(default_factory=list)

    def press(self, more):
        self.units += more
        self.past.append(more)
        return self.units

class Phase(Enum):
    WATCH = 1
    PLAY = 2

START, ROWS, ODD, PAIRS = [3, 1, 2], [[1, 2], [3]], {1, 9, 3, 17, 35, 70}, (Pair(1, 2), Pair(5))
WEIGHTS, NAMES, CORNERS = {1: 5, 2: 7, 65: 9}, {"red": 1, "black": 2}, {(1, 2): 3, (2, 1): 4}

def clamp(number, low=0, *, high=9):
    if number < low:
        return low
    return min(number, high)

def fibonacci(n):
    return 1 if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

def evens(numbers):
    for number in numbers:
        if number > 30:
            return
        if number % 2 == 0:
            yield number
    yield 0

def grown(numbers, number):
    numbers.append(number)
    return numbers

class Generated(System):
    digest = 0
    count = 1
    rate = <start_number>
    maybe = None
    word = "r"
    flag = False
    line = [1, 2, 3]
    phase = Phase.WATCH

    def __init__(self):
        self.items = [4, 0]
        self.other = <start_list>
        self.grid = <start_grid>
        self.seen, self.table, self.hits = {2, 66}, {1: 2, 3: 4}, Counter([1, 1, 2])
        self.gaps, self.window = defaultdict(<start_factory>), deque([1], maxlen=<start_maxlen>)
        self.pair, self.record, self.entry = (1, 2), Line(), {"units": 1, "bet": "red"}

    def note(self, *, number=0, numbers=()):
        for each in [number, *numbers]:
            self.digest = (31 * self.digest + each) % 1_000_003
        return self.digest % 5

    def bump(self):
        self.count += 1
        self.items = self.items[-4:] + [self.count % 7]
        return self.count % 3

@BETTING
@METHODS
"""
LOCALS = """\
i, j, x, t, o = n % 5, n - 18, n / 4, "ab", None if n % 3 else n
xs, ys, s, d, p = [n % 4, 2, n], self.other, {n % 6, 3}, {n % 3: 1, 7: n}, (n % 2, 3)
def near(number, reach=2):
    return abs(number - i) <= reach
def step():
    nonlocal j
    j += 1
    return j
"""
SUMMARY = """\
self.note(number=i + j + int(x * 8) + len(t) + (o or 0) + sum(s) + sum(p), numbers=[*xs[:9], *ys[:9], *d, *d.values()])
self.note(number=self.count + int(self.rate * 8) + (self.maybe or 0) + self.flag + self.phase.value)
self.note(numbers=[*self.line[:9], *self.items[:9], *self.other[:9], *map(sum, self.grid), *sorted(self.seen)])
self.note(numbers=[*self.table, *self.table.values(), *self.hits, *self.hits.values(), *self.gaps, *self.window])
self.note(number=self.record.units + self.entry["units"] + sum(self.gaps.values()), numbers=self.pair)
self.word = self.word[-3:]
self.note(number=len(self.word))
self.note(number=self.late if hasattr(self, "late") else 0)
"""

# The productions of each kind, separated by ` ; ` or new lines. Those before `...` need no further expansion.
_GRAMMAR = {
    "start_number": "1 ; 0.5",
    "start_list": "[5, 5] ; self.items ; list(START)",
    "start_grid": "[[0, 1], [2]] ; [[0, 1]] * 2 ; [self.items, [7]]",
    "start_factory": "int ; lambda: 2",
    "start_maxlen": "3 ; None",
    "small": "0 ; 1 ; 2 ; 3 ; -1 ; -2 ; i ; i - 2",
    "divisor": "2 ; 3 ; -4 ; (i + 1) ; (-1 - i) ; 7",
    "int": """n ; i ; j ; 0 ; 1 ; 2 ; 7 ; -3 ; self.count ; table.bankroll % 11 ; self.entry["units"]
        self.record.units
        ... (<int> + <int>) ; (<int> - <int>) ; (<int> * <small>) ; (<int> // <divisor>) ; (<int> % <divisor>)
        (-<int>)
        (<int> & <int>) ; (<int> | <small>) ; (<int> ^ <bool>) ; (<int> >> i) ; (<small> << i) ; (~<int>)
        (<small>) ** i
        (<int> * 2**61 // 2**60) ; (<bool> + <bool>) ; (<int> if <test> else <int>) ; (<int> or <int>)
        (<int> and <int>)
        abs(<int>) ; min(<int>, <int>) ; max(<int>, <int>, <int>) ; divmod(<int>, <divisor>)[<bool>] ; (<maybe> or 0)
        int(<number>) ; round(<number>) ; math.floor(<number>) ; math.ceil(<number>) ; len(<sized>) ; len(<text>)
        fibonacci(<int> % 9) ; sum(<unordered>)
        sum(<items>, <int>) ; max(<unordered>, default=<int>) ; min(<items>, key=<key>, default=-1)
        max(<int>, <int>, key=<key>) ; next((a for a in <items> if <each_test>), <int>) ; next(iter([*<items>, 1]))
        [*<items>, 5][-1] ; (<list> + [1, 2])[<small> % 2] ; <list>.count(<number>) ; [*<items>, i].index(i)
        <pair>[<bool>]
        <dict>.get(<int>, <int>) ; <counter>[<int>] ; <counter>.total() ; <named>.low ; <named>.gap() ; <named>[1]
        NAMES.get(<text>, 0) ; CORNERS.get(<pair>, 0) ; clamp(<int>) ; clamp(<int>, high=<int>, low=1)
        <text>.count("r")
        int(str(<int> % 50)) ; sum(map(len, <text>.split("b"))) ; (self.window.maxlen or 0) ; <effect> ; <effect>
        sum(a * b for a, b in <pairs>) ; sum(a for row in self.grid for a in row) ; <phase>.value
        (lambda a: a + j)(<int>)""",
    "effect": """table.random(4) ; self.bump() ; self.gaps[i] ; self.record.press(i) ; (j := j + 1) ; step()
        ... self.note(number=<int>) ; <own_dict>.setdefault(<small>, <int>) ; <own_dict>.pop(<small>, 0)
        grown(<own_list>, <int>).pop(<small> % 1) ; grown(<own_list>, <int>).pop()""",
    "number": """x ; self.rate ; 0.1 ; 1.5 ; -2.0 ; n ; i ; -0.0
        ... (<number> + <number>) ; (<number> - <int>) ; (<number> * <number>) ; (<number> / <divisor>) ; (-<number>)
        (<number> // 0.3) ; (<number> % -1.5) ; (<number> % <divisor>) ; (<number> // <divisor>) ; 1.5 ** <small>
        <int>
        round(<number>, 1) ; round(<int> / 200, 2)
        abs(<number>) ** 0.5 ; math.sqrt(abs(<number>)) ; float(<int>) ; min(<number>, <number>) ; max(<number>, 1)
        min(float("inf"), <number>) ; (<number> if <test> else <int>) ; max([<number>, <number>]) ; (<number> or 2)""",
    "bool": """True ; False ; self.flag ; (n > 18)
        ... (<int> < <int>) ; (<int> <= <int> < <int>) ; (<number> == <number>) ; (<number> >= <number>) ; (not <test>)
        (<any> == <any>) ; (<any> != <any>) ; (<list> == <list>) ; (<list> < <list>) ; (<pair> <= <pair>) ; bool(<test>)
        (<text> < <text>) ; (<text> == <text>) ; (<text> in <text>) ; <text>.startswith(("r", "a")) ; (<bool> & <bool>)
        (<int> in <sized>) ; (<int> not in <items>) ; (<number> in <list>) ; (<maybe> in (None, 1, i)) ; near(<int>)
        (<maybe> is None) ; (<bool> is True) ; (<phase> is Phase.PLAY) ; (<phase> in {Phase.WATCH})
        (<pair> in CORNERS)
        (<set> <= <set>) ; (<set> > <set>) ; (<set> == <set>) ; <set>.isdisjoint(<list>) ; <set>.issubset(<sized>)
        (<dict> == <dict>) ; (<pair> == range(<int> % 3)) ; (<list> in self.grid) ; (<pair> in {(1, 3), p, <pair>})
        isinstance(<maybe>, int) ; isinstance(<any> or <any>, (str, tuple, float))
        any(<each_test> for a in <unordered>) ; all(<unordered>) ; hasattr(self, "late")""",
    "test": "i ; o ; xs ... <bool> ; <bool> ; <any> ; (<test> and <test>) ; (<test> or <test>)",
    "any": "None ; n ... <int> ; <number> ; <bool> ; <text> ; <maybe> ; <sized> ; <pair> ; <named> ; <phase>",
    "maybe": "o ; self.maybe ; None ... <dict>.get(<int>) ; (<int> if <test> else None)",
    "phase": "self.phase ; Phase.PLAY ... (Phase.WATCH if <test> else <phase>)",
    "text": """t ; self.word ; "red" ; "" ; self.entry["bet"]
        ... f"{<small>}b{t}"[:4] ; f"{<small> % 2 > i}{self.flag}" ; f"{i:02d}{o!r}" ; str(<bool>)
        str(<maybe>)[:1] ; str(i / 2)
        (<text> + <text>)[-3:] ; ("%d/%s" % (i, <bool>)) ; "{}b".format(<small>) ; <text>.upper() ; (<text> * 2)[1:4]
        "b".join(str(a % 2) for a in <list>[:2]) ; "".join(reversed(<text>)) ; max(<text>, <text>) ; <phase>.name""",
    "own_list": "xs ; ys ; self.items ; self.other ; self.line ; self.grid[0] ; self.grid[-1] ; self.record.past",
    "list": """xs ; ys ; self.items ; self.line ; [1, 2] ; []
        ... <own_list> ; list(START) ; ROWS[i % 2][:] ; [<int>, <int>] ; [*<items>, <int>] ; list(<items>)
        <list>.copy()
        (<list> + <list>) ; (<list> * <small>) ; <list>[<small>:] ; <list>[<small>:<small>] ; <list>[::<divisor>]
        <list>[<small>:<small>:-1] ; [<each> for a in <items>] ; [a + b for a in <items> if <each_test> for b in <pair>]
        sorted(<unordered>) ; sorted(<items>, key=<key>, reverse=<bool>) ; sorted(<items>, key=<key>)[:2]
        sorted(<unordered>, reverse=True)[:i] ; (<list> if <test> else <list>) ; (<list> or <list>)
        grown([1], <int>)""",
    "pair": """p ; self.pair ; (1, 2) ... (<int>, <int>) ; tuple([<int>, i]) ; <pair>[::-1] ; max(<pair>, <pair>)
        <named>""",
    "named": "PAIRS[i % 2] ; Pair(i) ... Pair(<int>, high=<int>) ; <named>._replace(low=<int>) ; Pair(*<pair>)",
    "own_set": "s ; self.seen",
    "set": """s ; self.seen ; ODD ; set() ; {1, 2}
        ... {<int>, <int>} ; set(<unordered>) ; frozenset(<items>) ; {a % 5 for a in <unordered>} ; <set>.copy()
        (<set> | <set>) ; (<set> & <set>) ; (<set> - <set>) ; (<set> ^ <set>) ; <set>.union(<list>) ; {*<set>, <int>}
        <set>.difference(<list>) ; <set>.intersection(<sized>) ; (set(range(5)) - ODD)""",
    "own_dict": "d ; self.table ; self.gaps",
    "dict": """d ; self.table ; WEIGHTS ; {} ; self.hits
        ... {<int>: <int>, 1: <int>} ; {a: <each> for a in <items>} ; dict(<pairs>) ; dict(<dict>) ; <dict>.copy()
        {**<dict>, 2: <int>} ; (d | dict(<dict>)) ; dict.fromkeys(<items>, <int>) ; <counter> ; self.gaps""",
    "counter": "self.hits ... Counter(<items>) ; Counter(<dict>)",
    "sized": "xs ; self.window ; START ... <list> ; <set> ; <dict> ; <pair> ; range(<small>, <int> % 9, <divisor>)",
    "items": """xs ; self.items ; self.window ; range(i) ; START ; ODD
        ... <list> ; <list> ; <pair> ; <dict> ; <dict>.values() ; <dict>.keys() ; range(<int> % 9, <small>, <divisor>)
        (<each> for a in <items>) ; (a for a in <items> if <each_test>) ; map(<number_key>, <items>) ; evens(<items>)
        filter(None, <items>) ; filter(near, <items>) ; reversed(<list>) ; (a - b for a, b in <pairs>)""",
    "unordered": "s ; self.seen ... <set> ; <items> ; <items> ; (a % 4 for a in <set>)",
    "pairs": """self.table.items() ; PAIRS ; CORNERS
        ... enumerate(<items>) ; enumerate(<items>, start=<int>) ; zip(<list>, <list>) ; zip(<dict>, range(3))
        <dict>.items() ; <counter>.most_common(<small> % 3) ; <counter>.most_common() ; sorted(<pairs>)
        sorted(<pairs>, key=lambda pair: -pair[1])""",
    "each": "a ; a * 2 ; a % 3 ... a + <int> ; <int>",
    "each_test": "a > 1 ; a % 2 ; a not in xs ; a not in self.items ... a < <int> ; <test>",
    "number_key": "abs ; near ; clamp ; xs.count ... (lambda a: <each>)",
    "key": "abs ; (lambda a: a / 2) ; (lambda a: str(a % 12)) ... <number_key> ; (lambda a: (<each>, -a))",
    "statement": """i = (i + 1) % 5 ; self.count += 1 ; self.line = self.line[1:] ; self.line.append(i)
        self.window.rotate(j)
        ... self.note(number=<int>) ; self.note(number=<int>) ; self.note(number=<bool>) ; self.note(numbers=<list>)
        self.note(numbers=list(<items>)) ; self.note(number=int(<number> * 1e6)) ; self.note(number=len(<text>))
        j = <int> ; j += <int> ; x = <number> ; x *= <number> ; t = <text> ; o = <maybe> ; xs = <list>
        ys = xs = <list>
        s = set(<set>) ; d = dict(<dict>) ; p = tuple(<pair>) ; j, self.count = <pair> ; j, *xs = [<int>, *<items>]
        xs, ys = ys, xs ; self.count = <int> ; self.rate = <number> ; self.maybe = <maybe> ; self.word += <text>
        self.flag = <bool> ; self.phase = <phase> ; self.pair = tuple(<pair>) ; self.items = <list> ; self.other = START
        self.line = list(<items>) ; self.line = self.line[<small>:<small>] ; self.grid[<bool>] = <list>
        self.late = <int>
        self.seen = set(<set>) ; self.table = dict(<dict>) ; self.hits = <counter> ; self.record = Line(<int>)
        self.entry["units"] += <int> ; self.entry = {"bet": <text>, "units": <int>} ; self.record.units -= <int>
        <own_list>.append(<int>) ; <own_list>.extend(<list>) ; <own_list>.insert(<small>, <int>) ; <own_list>.reverse()
        xs.extend(a for a in <list>[:] if a not in xs) ; <own_list> += <pair>
        <own_list>.sort(key=<key>, reverse=<bool>)
        <own_list>[<small>:<small>] = <list> ; del <own_list>[<small>:] ; <own_list>.clear() ; <own_list>.sort()
        grown(<own_list>, 1)[<small> % 1] += <int> ; grown(<own_list>, i).remove(i) ; del grown(<own_list>, 1)[-1]
        <own_set>.add(<int>) ; <own_set>.discard(<int>) ; <own_set>.update(<list>) ; <own_set> |= <set>
        <own_set>.clear()
        <own_set> -= <set> ; <own_set> &= <set> ; <own_set> ^= <set> ; <own_set>.difference_update(<list>)
        <own_dict>[<int>] = <int> ; <own_dict>.update(<dict>.copy()) ; <own_dict>.clear() ; self.gaps[<int>] += <int>
        self.hits[<int>] -= 1 ; self.hits.update(<list>) ; self.window.append(<int>) ; self.window.appendleft(<int>)
        self.window.extend(<list>) ; self.window and self.window.popleft() ; <effect> ; <block> ; <block> ; <block>
        <block> ; <block> ; <block> ; <block> ; <block> ; <block> ; <block> ; <block> ; <block> ; <seldom>""",
    # These often raise, or are declined.
    "seldom": """self.restart() ; super().restart() ; self.stop()
        ... j = <list>[<int>] ; j = <dict>[<int>] ; j = <int> // <int> ; j = <maybe> + 1 ; j = self.late ; assert <test>
        xs = list(<set>) ; j = max(<set>, key=<key>) ; j = <any> < <any> ; j = sum(<any>) ; del <own_dict>[<int>]
        z = <items>{new}j = sum(z) + sum(z) ; j = 1 if evens([]) else 2 ; t = f"{n > 9 or i}" ; j = <int> ** <small>""",
    "block": """if <test>:{in}<statement>{out}
        if <test>:{in}<statement>{out}{new}else:{in}<statement>{new}<statement>{out}
        for a in <list>[:4]:{in}self.note(number=a){new}<statement>{out} ; if <test>:{in}<seldom>{out}
        for a in <items>:{in}<statement>{new}if self.note(number=a) < 2:{in}break{out}{out}{new}else:{in}j = 5{out}
        for a, b in list(<pairs>):{in}if <each_test>:{in}continue{out}{new}self.note(number=a - b){out}
        for a in evens(xs):{in}if len(xs) < 6:{in}xs.append(a + 2){out}{out} ; if <test>:{in}return{out}
        for a in <set>:{in}j = a{out} ; for row in self.grid:{in}row.append(<int>){out}
        k = 0{new}while k < 3 and <test>:{in}k += 1{new}self.note(number=<int>){out}
        match <maybe>:{in}case None:{in}<statement>{out}{new}case 0 | 3 if <test>:{in}<statement>{out}{out}""",
    "betting": """def stake(self, table):{in}return 1 + self.digest % 97{out}
        def bets(self, table):{in}yield 1 + self.digest % 97, "red"{new}<offer>{out}
        def bets(self, table):{in}return [(1 + (self.digest + a) % 31, a % 37) for a in <bet_on>]<more>{out}""",
    "more": '+ [(1, "odd")] ; [:3] ; or None ; if self.count else [[2, 0]] ; # Nothing.',
    "bet_on": "self.items[:5] ; sorted(self.seen) ; [0, *self.window][:5]",
    "offer": """yield self.gaps[self.count % 4] % 3, f"dozen {1 + self.count % 3}"
        yield 2.0, self.entry.get("on", "low")
        for a in self.seen:{in}yield 1 + table.random(1), a % 37{out} ; for a in self.seen:{in}yield 1, a % 37{out}
        yield from ((count % 5, a % 37) for a, count in self.hits.most_common(2))""",
}


def _productions(text):
    return [each.strip() for line in text.splitlines() for each in line.split(" ; ") if each.strip()]


GRAMMAR = {
    kind: (_productions(text.partition("...")[0]), _productions(text.replace("...", "\n")))
    for kind, text in _GRAMMAR.items()
}


def expanded(text, chance, depth):
    def produce(found):
        simple, every = GRAMMAR[found[1]]
        is_free = found[1] in ("statement", "block", "betting", "offer") and depth > 0
        production = chance.choice(every if depth > 0 and (is_free or chance.random() < 0.8) else simple)
        return expanded(production, chance, depth - (not production.startswith("<") or " " in production))

    return re.sub(r"<([a-z_]+)>", produce, text)


def laid_out(text):
    """Turn the marks {in}, {out} and {new} into lines and their indentation."""
    depth, lines = 0, ""
    for piece in re.split(r"(\{in\}|\{out\}|\{new\})", text):
        depth += (piece == "{in}") - (piece == "{out}")
        lines += "" if piece == "{out}" else "\n" + "    " * depth if piece in ("{in}", "{new}") else piece
    return lines + "\n"


def program(seed, statements=8):
    chance = random.Random(seed)

    def method(head, number, count):
        lines = "".join(laid_out(expanded("<statement>", chance, chance.choice((2, 3, 4)))) for _ in range(count))
        return f"def {head}:\n" + textwrap.indent(
            f"n = {number}\n{LOCALS}{lines}{SUMMARY if count > 1 else ''}", "    "
        )

    methods = method("saw(self, table, spin)", "spin.number", statements)
    for head in chance.sample(["begin(self, table)", "won(self, table, wager)", "lost(self, table, wager)"], 1):
        methods += method(head, "table.random(37)", 1)
    parts = {"@BETTING": laid_out(expanded("<betting>", chance, 2)), "@METHODS": methods}
    text = expanded(PROGRAM, chance, 1)
    for mark, part in parts.items():
        text = text.replace(mark, textwrap.indent(part, "    "))
    return text
