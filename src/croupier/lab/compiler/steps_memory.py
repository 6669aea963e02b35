"""The layout of the region STEPS in the general kernel's memory, which holds a steps file and its state.

`steps_tables.py` writes the tables, and `kernels/steps.py` plays from them. A list is given by two words: the address
of its first record, and the address just past its last. A set of pockets, or of a step's rules, is one word of bits.
"""

from croupier.lab.compiler.memory import STEPS, STEPS_SIZE
from croupier.lab.compiler.words import MOST_TEXTS
from croupier.lab.systems.moving import LONGEST_WINDOW

# The state of a session. CURRENT is the address of its step, and SEEN counts its spins.
CURRENT, LEVEL, GAIN_SINCE, LOSS_SINCE, SEEN = range(STEPS, STEPS + 5)
# A position is dropped if its word in DROPPED_IN equals ROUND. A restart begins a new round, and so clears them all.
ROUND, ANY_DROPPED = range(STEPS + 5, STEPS + 7)
# While a bet is in prison: the rules that its number left possible, and the end of its winners in WINNERS.
IN_PRISON, POSSIBLE, WINNERS_END = range(STEPS + 7, STEPS + 10)
# What stays the same: the starting level, whether any move drops winners, the end of the cells, the wheel's zeros,
# and three lists.
FIRST_LEVEL, MAY_DROP, CELLS_END, ZEROS = range(STEPS + 10, STEPS + 14)
TRACKERS, RUNS, RANKINGS = range(STEPS + 14, STEPS + 20, 2)

# The cells of `systems/past.py`, and the session's last pockets as a ring buffer.
CELLS, HISTORY, HISTORY_SIZE = STEPS + 32, STEPS + 2048, 1 << LONGEST_WINDOW.bit_length()
WINNERS = HISTORY + HISTORY_SIZE
DROPPED_IN = WINNERS + 4096
# The first step. The others follow it, and then come all the lists.
FIRST_STEP, STEPS_END = DROPPED_IN + MOST_TEXTS, STEPS + STEPS_SIZE

# A step. It watches up to the level WATCHES_TO. Its wait is a `Run`, or a `RankedRun` if the list WAITS_ON has any
# bets. BY_SIGNS is the address of the rules that can hold for each of the 27 signs of the net and of the bankroll
# against its peak and its opening. MOVES is the address of each rule's move.
WATCHES_TO, WAIT_LENGTH, WAIT_CELL, WAIT_COUNTERS, WAIT_NEGATED, BY_SIGNS, MOVES = range(7)
STAKES, WAITS_ON, HITS, THRESHOLDS, STEP_SIZE = range(7, 17, 2)

# A stake: its units, and the cell whose value picks its row from the table of rows, where -1 means no meaning yet.
STAKE_UNITS, STAKE_PER_LEVEL, STAKE_CELL, STAKE_ROWS, STAKE_SIZE = range(5)
# A bet that is only looked at: the cell whose value picks its pockets from a table.
COVER_CELL, COVER_POCKETS, COVER_SIZE = range(3)
# A condition `hit`: its rule's bit, whether it is negated, and its list of bets.
HIT_RULE, HIT_NEGATED, HIT_BETS, HIT_SIZE = 0, 1, 2, 4
# A condition `up`, `down` or `level`: its rule's bit, whether it is negated, what it looks at and the least that holds.
THRESHOLD_RULE, THRESHOLD_NEGATED, THRESHOLD_OF, THRESHOLD_LEAST, THRESHOLD_SIZE = range(5)
# A move has the fields of `Move`, with the address of its step.
MOVE_STEP, MOVE_LEAST, MOVE_TIMES, MOVE_PLUS, MOVE_RESTARTS, MOVE_DROPS, MOVE_STOPS, MOVE_SIZE = range(8)

# A tracker: its cell, and its table of next states by state and pocket.
TRACKER_CELL, TRACKER_ONWARD, TRACKER_SIZE = range(3)
# A run: its cell, and the pockets that add to it.
RUN_CELL, RUN_POCKETS, RUN_SIZE = range(3)
# A ranking. A hit adds RANK_STEP to a group's score, which is -1 for the hottest, so the lowest scores are the best.
# RANK_GROUP_OF is a table by pocket, with -1 for a pocket in no group. RANK_SCORES has each group's score, and
# RANK_BUCKETS the set of groups with each score. No score is below RANK_LOWEST.
RANK_CELL, RANK_CHIPS, RANK_SPAN, RANK_STEP, RANK_GROUPS, RANK_GROUP_OF = range(6)
RANK_SCORES, RANK_BUCKETS, RANK_LOWEST, RANK_SIZE = range(6, 10)
