"""The map of the general kernel's memory, which is one array of 64-bit words for each thread.

An address is an index into that array. `REGIONS` lists its regions in order, and each is defined below with what it
holds. Regions are placed one after another, with a gap that nothing may write to. Most pages are never touched, and so
take no room.

    Written by the kernel    SHOWN, OFFERS, PRISON, LAID                  one spin, and what a system is shown of it
    Written by `Book`        TERMS, POCKETS, FATES, LUCK, ALIASES,        the house's payouts and limits
                             ROWS, PARTS
    Written by `Answers`     ANSWERS, SMALL_ANSWERS                       what Python has said about texts
    The system's own         STATE, SAVED, HEAP, POOL                     its state, containers and constants
    A steps file's own       STEPS                                        its state and tables: see `steps_memory.py`

`words.py` explains how a system's values are held in words.
"""

from typing import NamedTuple

from croupier.lab.compiler.constants import WIDEST
from croupier.lab.compiler.words import MOST_TEXTS, QUESTION_STRIDE
from croupier.lab.play.draws import ALIAS_SLOTS
from croupier.lab.systems.format import MOST_BETS
from croupier.rules.lucky import MOST_LUCKY_ODDS


class Region(NamedTuple):
    """A run of addresses with one purpose."""

    name: str
    start: int
    size: int


REGIONS: list[Region] = []
GAP = 8


def _region(name: str, size: int) -> int:
    start = REGIONS[-1].start + REGIONS[-1].size + GAP if REGIONS else 0
    REGIONS.append(Region(name, start, size))
    return start


def _fields(name: str, count: int, each: int = 1) -> range:
    """The addresses of so many fields in a new region."""
    start = _region(name, count * each)
    return range(start, start + count * each, each)


(
    BANKROLL,  # table.bankroll
    PEAK,  # table.peak
    UNITS,  # wager.units
    NET,  # wager.net and spin.net
    DECIDED,  # spin.staked
    NUMBER,  # spin.number
    POCKET,  # The pocket's place on the wheel.
    EXTRA,  # What a lucky number adds to the odds of a straight-up bet on that pocket, in this spin.
    DICE,  # The counter of the stream behind table.random.
    STOPS,  # Whether the system has stopped the session.
    WAITING,  # Whether --after is making it sit out this spin.
    OFFERED,  # How many bets are listed in OFFERS.
    UNORDERED,  # Whether they came from a set, so that their order is not Python's.
    LAID_COUNT,  # How many positions are listed in LAID.
    TOP,  # The first free address in the heap.
    HEAP_END,  # The end of the half of the heap that is in use.
    COLLECT_AT,  # When TOP passes this, the garbage is collected.
    MARK,  # What TOP was when `stake` or `bets` was called. They must not change anything older.
    EPOCH,  # The number of the deep copy that is being made.
    WANTED,  # The question that the kernel stopped to ask, or else 0,
    WANTED_WORD,  # and its argument.
    WANTED_ROW,  # The row that the kernel stopped to have filled in, or else 0.
    HALT,  # Another thread sets this to end the work.
) = _fields("SHOWN", 23)

(
    OPENING,  # table.opening
    TARGET,  # table.goal, or 0 if there is none.
    UNIT,  # table.unit
    CAP,  # table.cap
    GAIN,  # The smallest win of one unit.
    SIZE,  # The number of pockets.
    FLOOR,  # The bankroll at which --stop-loss ends a session.
    RESTARTS,  # Whether --at-max is restart.
    ALL_IN,  # Whether --when-short is all-in.
    WAIT,  # The length of the run that --after waits for.
    MOST_IN_ALL,  # The most units on the whole layout.
    COMMON_DUE,  # The house's share of one unit, if that is the same on every position.
    RECORDED,  # In a replay, the number of spins up to the end of those that the kernel is given.
) = _fields("TERMS", 13)

# Each of these has a word for each pocket.
(
    TWO_UNITS,  # The net of two units on the bet of --on.
    ODD_CENTS,  # Twice what rounding adds to an odd number of units.
    IMPRISONS,  # Whether that bet goes to prison.
    WAITED,  # All ones if the pocket adds to the run that --after waits for.
    WATCHED,  # The net that moves a system which staked nothing.
    STRAIGHT_UP,  # What one unit of the bet of --on has on the pocket alone.
    NUMBERED,  # The pocket's number.
    DELICATE,  # Whether even chances must be settled one by one, because of prison or odd cents.
) = _fields("POCKETS", 8, WIDEST)

# The first two have a word for each even chance.
EVEN_CHANCES = 6
(
    EVEN_STAKES,  # Its stake in one unit of the bet of --on.
    HELD,  # What it has in prison.
    SURRENDERS,  # What leaving with 0 to 4 cents in prison returns.
) = _fields("PRISON", 3, EVEN_CHANCES)

# For each pocket and even chance, what becomes of 0 to 4 cents. From the layout, some are PAID and some JAILED. From
# prison, some are RELEASED and some are STAYING.
PAID, JAILED, RELEASED, STAYING, FATE = range(0, 25, 5)
FATES = _region("FATES", WIDEST * EVEN_CHANCES * FATE)

# The bounds of play/draws.py for lucky numbers, and the EXTRA that each result of `luck_of_spin` gives.
LUCKY_BOUNDS, EXTRAS = _fields("LUCK", 2, MOST_LUCKY_ODDS + 1)

# The alias table of a wheel whose pockets are not equally likely.
ALIASES = _region("ALIASES", ALIAS_SLOTS)

# The units and the row of each bet that a system offers for a spin, and then the row of each position that gets chips.
OFFERS = _region("OFFERS", 2 * MOST_BETS)
LAID = _region("LAID", 256)

# Each number and text has a row, since it may name a bet. So has each position, which alone uses the fields marked *.
(
    FEWEST,  # The fewest units that meet the minimums.
    PLAIN_MOST,  # The most units for which the bet can be settled without listing its positions.
    SPOTS,  # A bit for each of its positions.
    DUE,  # The house's share of one unit, as `Placing` counts it.
    MOST,  # The most units that meet the maximums.
    COVERS,  # A bit for each pocket that it covers, or NO_BET or UNREAD.
    FIRST_PART,  # The address of its entries in PARTS,
    PART_COUNT,  # and their number.
    EVEN_CHANCE,  # * Which even chance it is, or -1.
    TOTAL,  # * The units on it in this spin.
    RETURNS,  # For each pocket: what two units return, times FULL, plus the chips in the bet.
) = range(11)
BET_ROW, FULL = RETURNS + WIDEST, 1 << 30
NO_BET, UNREAD = -1, -2
ROWS = _region("ROWS", MOST_TEXTS * BET_ROW)
# For each position in each bet: its row, and its chips.
PARTS_SIZE = 1 << 17
PARTS = _region("PARTS", PARTS_SIZE)

# A hash table, whose entries are a question, its argument and the answer. `answers.py` explains them.
QUESTION, ARGUMENT, ANSWER = range(3)
ANSWER_SIZE, ANSWER_SLOTS = 4, 1 << 15
ANSWERS = _region("ANSWERS", ANSWER_SIZE * ANSWER_SLOTS)
# The answers for small numbers, each at its question plus its argument. They are XORed with UNSET, so that none is 0.
SMALL_ANSWERS = _region("SMALL_ANSWERS", QUESTION_STRIDE * (ANSWER_SLOTS + 1))

STEPS_SIZE = 1 << 19
STEPS = _region("STEPS", STEPS_SIZE)

# A word for each of the system's attributes, and the same again for the values that `restart` returns them to.
MOST_FIELDS = 1024
STATE = _region("STATE", MOST_FIELDS)
SAVED = _region("SAVED", MOST_FIELDS)

# Containers are made in one half of the heap. The garbage collector copies those still in use to the other half.
HALF_HEAP = 1 << 20
HEAP = _region("HEAP", 2 * HALF_HEAP)

# The starting value of each attribute, then the constant containers, and then those that `Answers` adds.
POOL_SIZE = 1 << 20
POOL = _region("POOL", POOL_SIZE)

MEMORY_SIZE = POOL + POOL_SIZE + GAP
