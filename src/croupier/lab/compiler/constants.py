"""The numbers that the kernels and the code that feeds them agree on."""

from croupier.lab.compiler.memory import HOUSE, MOST_TEXTS
from croupier.lab.play.draws import ALIAS_SLOTS
from croupier.lab.play.referee import Ending

SPINS, GOAL, RUIN, STOPPED = map(int, Ending)
# The rows that a kernel may write: see `Played`.
FINAL_ROW, SPINS_ROW, ENDING_ROW, DUE_ROW, SPINS_BET_ROW, LARGEST_STAKE_ROW = 0, 1, 6, 7, 8, 9
# The ending of a session that is still to be played.
UNPLAYED = -1
# The most pockets on a wheel, and one to spare.
WIDEST = 40

# The general kernel's part of the memory. First come the plan's terms, and what the kernel is doing.
SIZE, FLOOR, RESTARTS, ALL_IN, WAIT, MOST_IN_ALL, LAID_COUNT, WANTED = range(HOUSE, HOUSE + 8)
# Then figures for each pocket: the net of two units; twice what rounding adds to an odd number of units; whether the
# even chances go to prison; all ones if it adds to the awaited run; the net for a system that watches; its number;
# and whether even chances must be settled to the cent.
TWO_UNITS, ODD_CENTS, IMPRISONS, WAITED, WATCHED, NUMBERED, DELICATE, EVEN_STAKES = range(
    HOUSE + 8, HOUSE + 8 + 8 * WIDEST, WIDEST
)
# For each even chance: its stake in one unit, and what it has in prison. Then what surrendering 0 to 4 cents returns.
EVEN_CHANCES = 6
HELD, SURRENDERS, FATES = EVEN_STAKES + 8, EVEN_STAKES + 16, EVEN_STAKES + 24
# By pocket and even chance, what becomes of 0 to 4 cents: back from the cloth, to prison, back from there, and staying.
PAID, JAILED, RELEASED, STAYING, FATE = range(0, 25, 5)
# The positions that have chips on them.
LAID = FATES + WIDEST * EVEN_CHANCES * FATE
# The alias table of a wheel that is not fair: see kernels/weighted.py.
ALIASES = LAID + 256
# Pairs of a key and a text, by which joined texts are found: see compiler/book.py.
JOINS, JOIN_BITS = ALIASES + ALIAS_SLOTS, 14
# A row for each bet. A position is a bet too, and only a position uses EVEN_CHANCE and TOTAL.
ROWS = JOINS + (2 << JOIN_BITS)
FEWEST, PLAIN_MOST, SPOTS, DUE, MOST, COVERS, FIRST_PART, PART_COUNT, EVEN_CHANCE, TOTAL = range(10)
# For each pocket: what two units return, times FULL, plus the chips in the bet.
RETURNS = 10
BET_ROW = RETURNS + WIDEST
# The row and the chips of each position in each bet. They may run up to the state.
PARTS = ROWS + MOST_TEXTS * BET_ROW
FULL = 1 << 30

# The walking kernel's node, which its edges follow: see sampling/walk.py.
COST, PLACED, OWED, OVER, STOPS_AT, LEAVING, SHORT, NODE = range(8)
MOVES_BY, DECIDES, UNDER_PEAK, AT_PEAK, OVER_PEAK, EDGE = range(6)
UNEXPLORED = -1

# The table kernel's row for one spin or several, which sampling/lookup.py explains.
NEXT, NEED, CHANGE, RISE, DIP, SLIP, FALL, STAKED = range(8)
LOSSES_BEFORE, NO_WIN, LOSSES_AFTER, LOSSES_WITHIN, HIT_MAXIMUM, SPUN, SURRENDER, ENDING = range(8, 16)
ROW_WIDTH = 16

# The counting kernel has 2 ** SLOT_BITS slots.
SLOT_BITS = 11
