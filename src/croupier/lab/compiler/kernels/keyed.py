"""Sets and dicts for a translated system. `words.py` has their layout.

A key is a whole number, a text, None, a member of an enum or a tuple of keys. Any other makes the kernel give up.
"""

from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.kernels.sequences import SPARE, allocated, append, is_object, move, new_sequence, opened
from croupier.lab.compiler.words import *


@inlined
def is_simple(word: int) -> int:
    """Whether a word equals no other word but perhaps a float, as is so of whole numbers, texts and None."""
    return word >= LEAST_INT or (word >= TEXT and not is_object(word))


@called
def compound_hash(memory: Memory, word: int, depth: int) -> int:
    header = opened(memory, word, TUPLE | MEMBER)
    if memory[header + SORT] == MEMBER:
        return header >> 3
    require(depth < DEEPEST)
    total = 0
    for nth in range(memory[header + LENGTH]):
        item = memory[memory[header + START] + nth]
        total = 5 * total + (item if is_simple(item) else compound_hash(memory, item, depth + 1))
    return total


@inlined
def slot_of(memory: Memory, word: int) -> int:
    return (word if is_simple(word) else compound_hash(memory, word, 0)) & (SLOTS - 1)


def same_key(memory: Memory, left: int, right: int) -> int:
    if left == right or not (is_object(left) and is_object(right)):
        return left == right
    first, second = left - OBJECT, right - OBJECT
    if memory[first + SORT] | memory[second + SORT] != TUPLE or memory[first + LENGTH] != memory[second + LENGTH]:
        return False
    for nth in range(memory[first + LENGTH]):
        if not same_key(memory, memory[memory[first + START] + nth], memory[memory[second + START] + nth]):
            return False
    return True


@called
def search_keys(memory: Memory, header: int, word: int) -> int:
    for nth in range(memory[header + LENGTH]):
        key = memory[memory[header + START] + nth]
        if key == word or (is_object(word) and same_key(memory, key, word)):
            return nth
    return -1


@inlined
def find_key(memory: Memory, header: int, word: int) -> int:
    """The position of a key, or -1."""
    slot = slot_of(memory, word)
    if not memory[header + USED] >> slot & 1:
        return -1
    at = memory[header + INDEX + slot]
    if seldom(memory[memory[header + START] + at] != word):
        at = search_keys(memory, header, word)
    return at


def new_keyed(memory: Memory, sort: int, room: int) -> int:
    header = allocated(memory, KEYED_HEADER + (2 * room if sort & DICTS else room))
    memory[header + START], memory[header + LENGTH], memory[header + USED] = header + KEYED_HEADER, 0, 0
    memory[header + END], memory[header + SORT], memory[header + STAMP] = header + KEYED_HEADER + room, sort, 0
    return header


@called
def grow_keyed(memory: Memory, header: int) -> None:
    length = memory[header + LENGTH]
    room = 2 * length + SPARE
    moved = allocated(memory, 2 * room)
    move(memory, moved, memory[header + START], length)
    if memory[header + SORT] & DICTS:
        move(memory, moved + room, memory[header + END], length)
    memory[header + START], memory[header + END] = moved, moved + room


@inlined
def note_key(memory: Memory, header: int, word: int, at: int) -> None:
    slot = slot_of(memory, word)
    memory[header + USED] |= 1 << slot
    memory[header + INDEX + slot] = at


@inlined
def add_key(memory: Memory, header: int, word: int) -> int:
    """Add a key that is not there yet, and give its position."""
    at = memory[header + LENGTH]
    if seldom(memory[header + START] + at == memory[header + END]):
        grow_keyed(memory, header)
    memory[memory[header + START] + at], memory[header + LENGTH] = word, at + 1
    note_key(memory, header, word, at)
    return at


def include(memory: Memory, header: int, word: int) -> None:
    if find_key(memory, header, word) < 0:
        add_key(memory, header, word)


def set_value(memory: Memory, header: int, key: int, value: int) -> None:
    at = find_key(memory, header, key)
    if at < 0:
        at = add_key(memory, header, key)
    memory[memory[header + END] + at] = value


@inlined
def tally(memory: Memory, header: int, key: int, more: int) -> None:
    """Add to a count in a Counter."""
    at = find_key(memory, header, key)
    if at < 0:
        at = add_key(memory, header, key)
    else:
        require(memory[memory[header + END] + at] >= LEAST_INT)
        more = add(more, memory[memory[header + END] + at])
    require(more >= LEAST_INT)
    memory[memory[header + END] + at] = more


@called
def remove_key(memory: Memory, header: int, at: int) -> None:
    require(at >= 0)
    keys, values, length = memory[header + START], memory[header + END], memory[header + LENGTH] - 1
    for nth in range(at, length):
        memory[keys + nth] = memory[keys + nth + 1]
        if memory[header + SORT] & DICTS:
            memory[values + nth] = memory[values + nth + 1]
    memory[header + LENGTH], memory[header + USED] = length, 0
    memory[header + REMOVALS] += 1
    for nth in range(length):
        note_key(memory, header, memory[keys + nth], nth)


@inlined
def clear_keys(memory: Memory, header: int) -> None:
    memory[header + LENGTH] = memory[header + USED] = 0
    memory[header + REMOVALS] += 1


@called
def copied_keyed(memory: Memory, other: int, sort: int) -> int:
    length = memory[other + LENGTH]
    header = new_keyed(memory, sort, length + SPARE)
    move(memory, header + USED, other + USED, 1 + SLOTS)
    move(memory, memory[header + START], memory[other + START], length)
    if sort & DICTS:
        move(memory, memory[header + END], memory[other + END], length)
    memory[header + LENGTH] = length
    return header


@called
def add_where(memory: Memory, header: int, source: int, other: int, is_in_other: int) -> None:
    """Add the keys of `source` that are in `other`, or those that are not. None of them may be there yet."""
    for nth in range(memory[source + LENGTH]):
        key = memory[memory[source + START] + nth]
        if (find_key(memory, other, key) >= 0) == is_in_other:
            add_key(memory, header, key)


def intersection(memory: Memory, first: int, second: int) -> int:
    header = new_keyed(memory, memory[first + SORT], memory[first + LENGTH])
    if memory[first + USED] & memory[second + USED]:
        add_where(memory, header, first, second, True)
    return header


def difference(memory: Memory, first: int, second: int) -> int:
    header = new_keyed(memory, memory[first + SORT], memory[first + LENGTH])
    add_where(memory, header, first, second, False)
    return header


def union(memory: Memory, first: int, second: int) -> int:
    header = copied_keyed(memory, first, memory[first + SORT])
    add_where(memory, header, second, first, False)
    return header


def symmetric_difference(memory: Memory, first: int, second: int) -> int:
    header = difference(memory, first, second)
    add_where(memory, header, second, first, False)
    return header


def take_over(memory: Memory, header: int, other: int) -> None:
    """Give a set the keys of a new one, which is used up."""
    memory[header + START], memory[header + END] = memory[other + START], memory[other + END]
    memory[header + LENGTH] = memory[other + LENGTH]
    memory[header + REMOVALS] += 1
    for nth in range(1 + SLOTS):
        memory[header + USED + nth] = memory[other + USED + nth]


def is_subset(memory: Memory, first: int, second: int) -> int:
    for nth in range(memory[first + LENGTH]):
        if find_key(memory, second, memory[memory[first + START] + nth]) < 0:
            return False
    return True


@called
def put_in_table(memory: Memory, table: int, size: int, number: int) -> None:
    """Put a number where CPython's sets do: in the first free slot of ten in a row, or else after a jump."""
    start, perturb = number & (size - 1), number
    while True:
        for slot in range(start, start + (10 if start + 10 <= size else 1)):
            if memory[table + slot] < 0:
                memory[table + slot] = number
                return
        perturb >>= 5
        start = (5 * start + 1 + perturb) & (size - 1)


@called
def rehashed(memory: Memory, old: int, old_size: int, size: int) -> int:
    table = allocated(memory, size)
    for slot in range(size):
        memory[table + slot] = -1
    for slot in range(old_size):
        if memory[old + slot] >= 0:
            put_in_table(memory, table, size, memory[old + slot])
    return table


@called
def in_python_order(memory: Memory, header: int) -> int:
    """A list of a set's whole numbers, in the order that CPython gives a set to which they were added one by one.

    Such a number is its own hash. The table starts with 8 slots, and grows when three fifths of them are used.
    """
    length, size = memory[header + LENGTH], 8
    require(length <= 50_000)
    table = rehashed(memory, 0, 0, size)
    for used in range(1, length + 1):
        number = memory[memory[header + START] + used - 1]
        require(0 <= number < 1 << 60)
        put_in_table(memory, table, size, number)
        if 5 * used >= 3 * (size - 1):
            old_size = size
            while size <= 4 * used:
                size *= 2
            table = rehashed(memory, table, old_size, size)
    listed = new_sequence(memory, LIST, length + SPARE)
    for slot in range(size):
        if memory[table + slot] >= 0:
            append(memory, listed, memory[table + slot])
    return listed
