"""The numbers that the kernels and the code that feeds them agree on. `memory.py` has those of the general kernel."""

from croupier.lab.play.referee import Ending

SPINS, GOAL, RUIN, STOPPED = map(int, Ending)
# The rows that a kernel may write: see `Played`.
FINAL_ROW, SPINS_ROW, ENDING_ROW, DUE_ROW, SPINS_BET_ROW, LARGEST_STAKE_ROW = 0, 1, 6, 7, 8, 9
# The ending of a session that is still to be played.
UNPLAYED = -1
# The most pockets on a wheel, and one to spare.
WIDEST = 40

# The walking kernel's node, which its edges follow: see sampling/walk.py.
COST, PLACED, OWED, OVER, STOPS_AT, LEAVING, SHORT, NODE = range(8)
MOVES_BY, DECIDES, UNDER_MARK, AT_MARK, OVER_MARK, EDGE = range(6)
UNEXPLORED = -1

# The table kernel's row for one spin or several, which sampling/lookup.py explains.
NEXT, NEED, CHANGE, RISE, DIP, SLIP, FALL, STAKED = range(8)
LOSSES_BEFORE, NO_WIN, LOSSES_AFTER, LOSSES_WITHIN, HIT_MAXIMUM, SPUN, SURRENDER, ENDING = range(8, 16)
ROW_WIDTH = 16

# The counting kernel has 2 ** SLOT_BITS slots.
SLOT_BITS = 11
