"""The layout of the region STEPS in the general kernel's memory, which holds a steps file and its state.

`steps_tables.py` writes the tables, and `kernels/steps.py` plays from them. A list is given by two words: the address
of its first record, and the address just past its last. A set of pockets, of rules or of groups is one word of bits.
"""

from croupier.lab.compiler.constants import WIDEST
from croupier.lab.compiler.memory import STEPS, STEPS_SIZE
from croupier.lab.systems.moving import LONGEST_WINDOW

# The state of a session. CURRENT is the address of its step, and SEEN counts its spins.
CURRENT, LEVELS_UP, GAIN_SINCE, SEEN, ANY_DROPPED = range(STEPS, STEPS + 5)
# While a bet is in prison: the pocket that it was placed for, and the rules that this pocket left possible.
IN_PRISON, LANDED_ON, POSSIBLE = range(STEPS + 5, STEPS + 8)
# What stays the same: the most LEVELS_UP, whether there is more than one step, whether any move drops winners, whether
# there are any cells but the first, the end of the cells, the wheel's zeros, and four lists.
MOST_LEVELS_UP, HAS_MORE_STEPS, MAY_DROP, REMEMBERS, CELLS_END, ZEROS = range(STEPS + 8, STEPS + 14)
TRACKERS, RUNS, RANKINGS, POSITION_SETS = range(STEPS + 14, STEPS + 22, 2)

# The cells of `systems/past.py`, and the session's last pockets as a ring buffer.
CELLS, HISTORY, HISTORY_SIZE = STEPS + 32, STEPS + 2048, 1 << LONGEST_WINDOW.bit_length()
# The first step. The others follow it, and then come all the lists.
FIRST_STEP, STEPS_END = HISTORY + HISTORY_SIZE, STEPS + STEPS_SIZE

# A step. It watches while LEVELS_UP is under WATCHES_UNDER. Its wait is a `Run`, or a `RankedRun` if the list WAITS_ON
# has any bets. MOVES is the address of each rule's move, and FIXED that of two words for each set of positions: its
# fixed positions at the starting level, and above it.
WATCHES_UNDER, WAIT_LENGTH, WAIT_CELL, WAIT_COUNTERS, WAIT_NEGATED, MOVES, FIXED = range(7)
STAKES, WAITS_ON, HITS, THRESHOLDS = range(7, 15, 2)
# Two tables end a step, with the rules that can hold. BY_SIGNS has them for each of the 27 signs of the net and of the
# bankroll against its peak and its opening. BY_POCKET has them for each pocket, as far as `hit` names fixed bets.
BY_SIGNS = 15
BY_POCKET = BY_SIGNS + 27
STEP_SIZE = BY_POCKET + WIDEST

# A stake: its units, and its bet. If that is 0, the bet moves, and the value of the cell picks it from the table of
# meanings, where 0 stands for no meaning yet. A bet is a row, or in a file that drops winners, a list of clusters.
STAKE_UNITS, STAKE_PER_LEVEL, STAKE_BET, STAKE_CELL, STAKE_MEANINGS, STAKE_SIZE = range(6)
# A bet that is only looked at: the cell whose value picks its pockets from a table.
COVER_CELL, COVER_POCKETS, COVER_SIZE = range(3)
# A condition `hit` that names a moving bet: its rule's bit, whether it is negated, and its list of bets.
HIT_RULE, HIT_NEGATED, HIT_BETS, HIT_SIZE = 0, 1, 2, 4
# A condition `up`, `down` or `level`: the address of what it looks at, and a bound for that. Then come the rules that
# can hold under the bound, and those that can hold from the bound up.
THRESHOLD_OF, THRESHOLD_BOUND, THRESHOLD_RULES, THRESHOLD_SIZE = 0, 1, 2, 4
# A move is a `Move` that counts in LEVELS_UP. MOVE_KEEPS is 0 if it restarts, and MOVE_DROPS is 0 unless it drops
# winners. Otherwise each is all ones.
MOVE_STEP, MOVE_LEAST, MOVE_TIMES, MOVE_PLUS, MOVE_KEEPS, MOVE_DROPS, MOVE_STOPS = range(7)
MOVE_SIZE = 8

# In a file that drops winners, each position is one bit in a set of up to SET_BITS. A set has words for the positions
# that are dropped, for those that the latest bet named, and for those that cover each pocket.
SET_DROPPED, SET_NAMED, SET_COVERING = range(3)
SET_SIZE, SET_BITS = SET_COVERING + WIDEST, 63
# A cluster is a few positions of a bet whose bits are side by side: their set, their bits, and the place of the lowest.
# CLUSTER_ROWS is a table with the row of what is left for each value of those bits, or 0 where nothing is. The units of
# that row are multiplied by CLUSTER_CHIPS.
CLUSTER_SET, CLUSTER_BITS, CLUSTER_SHIFT, CLUSTER_ROWS, CLUSTER_CHIPS, CLUSTER_SIZE = range(6)

# A tracker: its cell, and its table of next states by state and pocket.
TRACKER_CELL, TRACKER_ONWARD, TRACKER_SIZE = range(3)
# A run: its cell, and the pockets that add to it.
RUN_CELL, RUN_POCKETS, RUN_SIZE = range(3)
# A ranking. A hit adds RANK_STEP to a group's score, which is -1 for the hottest, so the lowest scores are the best.
# A score is the address of a word that holds the groups with that score or less. Those words are the list RANK_AT_MOST,
# and RANK_UNHIT is the score of a group with no hits. RANK_SCORES lists the score of each group, and then that of the
# pockets in no group. RANK_BY_POCKET is a table with two words for each pocket: the address of its group's score, and
# that group's bit. RANK_ALL has the bits of all the groups, and RANK_CELLS lists the cells for the chosen ones.
RANK_SPAN, RANK_STEP, RANK_ALL, RANK_UNHIT, RANK_BEST, RANK_BY_POCKET = range(6)
RANK_CELLS, RANK_SCORES, RANK_AT_MOST, RANK_SIZE = range(6, 14, 2)
