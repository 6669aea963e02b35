"""How a translated system keeps its values: all in one array of 64-bit words, which the kernels call `memory`.

A word is a whole number, unless it is below TAGGED. Then it is None, a text or a sequence. The compiled code checks
which whenever it matters, and raises if Python would have done anything else.
"""

from croupier.lab.systems.format import LONGEST_LIST, MOST_BETS, NUMBERS

TAGGED = -(2**62)
NONE, UNSET = TAGGED - 1, TAGGED - 2
# A text is TEXT plus its number, and a sequence is SEQUENCE plus the address of its header.
TEXT, SEQUENCE, SPAN = TAGGED - 2**33, TAGGED - 2**34, 2**32

# A sequence's header: where its items start, how many there are, where its room ends, and its sort.
START, LENGTH, END, SORT, HEADER = range(5)
LIST, TUPLE, SET = 1, 2, 4
ORDERED, ANY_SORT = LIST | TUPLE, LIST | TUPLE | SET
# Each list of the state has a home of this size.
HOME = HEADER + 2 * LONGEST_LIST + 2

# The first texts' numbers are kept for the pockets, so that any bet is a number in one range.
EMPTY_TEXT, MOST_TEXTS = len(NUMBERS), 4096

# What a system is shown, and what it sets.
BANKROLL, PEAK, UNITS, NET, DECIDED, POCKET, NUMBER, DICE, STOPS, OFFERED, TOP = range(11)
OPENING, TARGET, UNIT, CAP, GAIN = range(11, 16)
# Another thread sets this to end the work.
HALT = 16
# Whether `--after` made a system that chooses its bets sit the spin out.
WAITING = 17
# The units and the row of each bet that a system offers for a spin.
OFFERS = 32
# The state's numbers, and then its lists. What lies before them belongs to the kernels: see compiler/constants.py.
HOUSE = OFFERS + 2 * MOST_BETS + 2
STATE, MOST_FIELDS, MOST_LISTS = 1 << 19, 1024, 64
HOMES = STATE + MOST_FIELDS
# Other sequences are made in the arena, which is emptied before each of a system's methods. Constants are in the pool.
ARENA = HOMES + MOST_LISTS * HOME
POOL = ARENA + (1 << 20)
