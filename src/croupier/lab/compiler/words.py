"""How a translated system holds each of its values in one 64-bit word. The range that a word is in gives its type.

    LEAST_INT and above    A whole number, as itself. False and True are 0 and 1.
    NONE, UNSET            None, and a variable that has no value yet.
    OBJECT + address       A container, whose header is at that address.
    TEXT + number          A text. Equal texts have the same number, and only Python knows their characters.
    Below TEXT             A float, with two bits fewer of exponent: see `kernels/floats.py`.

A value that has no word, such as 2 ** 64, makes the kernel give up, and that session is then played in Python.

A container is a header, followed by its items until they outgrow their room and move. After `line = [5, 7]` and
`line.pop(0)`, a list at address 100 has START 109, LENGTH 1 and SORT LIST, and its one item, 7, is at address 109.
"""

from croupier.lab.systems.format import NUMBERS

LEAST_INT, TEXT = -(2**61), -(2**62)
OBJECT_SPAN = 2**32
OBJECT = TEXT + OBJECT_SPAN
NONE, UNSET = TEXT + 3 * OBJECT_SPAN - 1, TEXT + 3 * OBJECT_SPAN - 2
# What is taken off a float's exponent, and the packed form of infinity.
EXPONENT_OFFSET, PACKED_INFINITY = 767 << 52, (1 << 61) - 1

# No text has the number of a pocket, so a bet's row is found in the same way whether it is a number or a text.
EMPTY_TEXT, MOST_TEXTS = len(NUMBERS), 1 << 14

(
    START,  # The address of the first item.
    LENGTH,  # The number of items.
    END,  # The address at which the room for them ends.
    SORT,  # One of the sorts below.
    LIMIT,  # A deque's maxlen, or -1.
    REMOVALS,  # It changes when a set, a dict or a deque loses an item. A loop over it then gives up, as Python's does.
    STAMP,  # The last deep copy that reached it, or SHARED,
    COPY,  # and the header of the copy that was made then.
    HEADER,
) = range(9)
# The stamp of a constant that nothing can change, which therefore never needs copying.
SHARED = -1

# The items of a set or a dict are its keys, in the order of their insertion. A dict's values are in a second run of
# the same size, which starts at END. A key hashes to one of 64 slots. USED has a bit for each slot that has a key, and
# INDEX has the position of one such key. The numbers up to 63 never collide.
USED, INDEX, SLOTS = HEADER, HEADER + 1, 64
KEYED_HEADER = INDEX + SLOTS

# Each sort is a bit, so that one test can accept several. A RECORD is a dataclass, and a MEMBER is of an enum.
LIST, TUPLE, DEQUE, RANGE, SET, FROZENSET, DICT, COUNTER, DEFAULTDICT, RECORD, MEMBER = (1 << n for n in range(11))
SEQUENCES, SETS, DICTS = LIST | TUPLE | DEQUE | RANGE, SET | FROZENSET, DICT | COUNTER | DEFAULTDICT
KEYED = SETS | DICTS
COLLECTIONS = SEQUENCES | KEYED
MUTABLE = LIST | DEQUE | SET | DICTS | RECORD

# A deep copy or a comparison gives up on containers that are nested deeper than this.
DEEPEST = 100
# The question that orders two texts, which every translation numbers first: see `answers.py`.
QUESTION_STRIDE = 67
TEXT_ORDER = QUESTION_STRIDE
