"""The numbers that the kernels and the code that feeds them agree on."""

from croupier.lab.play.referee import Ending

SPINS, GOAL, RUIN = int(Ending.SPINS), int(Ending.GOAL), int(Ending.RUIN)

# The general kernel's figures for a pocket: the net of two units; twice what rounding adds to an odd number of units;
# whether the even chances go to prison; all ones if it adds to the awaited run; and the net for a system that watches.
TWO_UNITS, ODD_CENTS, IMPRISONS, WAITED, WATCHED = range(5)

# The table kernel's row for one spin or several, which sampling/lookup.py explains.
NEXT, NEED, CHANGE, RISE, DIP, SLIP, FALL, STAKED = range(8)
LOSSES_BEFORE, NO_WIN, LOSSES_AFTER, LOSSES_WITHIN, HIT_MAXIMUM, SPUN, SURRENDER, ENDING = range(8, 16)
ROW_WIDTH = 16

# The counting kernel has 2 ** SLOT_BITS slots.
SLOT_BITS = 11
