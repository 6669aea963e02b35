"""What a translated system calls on lists, tuples and sets. Each is given by its header: see compiler/memory.py."""

from typing import TYPE_CHECKING, Any

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.compiler.kernels.arithmetic import Memory, multiply, range_length, require, seldom, whole
    from croupier.lab.compiler.kernels.draws import called, inlined
    from croupier.lab.compiler.memory import (
        ARENA,
        EMPTY_TEXT,
        END,
        HEADER,
        HOME,
        LENGTH,
        LIST,
        NONE,
        ORDERED,
        POOL,
        SEQUENCE,
        SORT,
        SPAN,
        START,
        TAGGED,
        TEXT,
        TOP,
        UNSET,
    )
    from croupier.lab.systems.format import LONGEST_LIST


@inlined
def is_sequence(word: int) -> Any:
    return uint64(word - SEQUENCE) < uint64(SPAN)


@inlined
def opened(memory: Memory, word: int, sorts: int) -> int:
    require(is_sequence(word) and memory[word - SEQUENCE + SORT] & sorts != 0)
    return word - SEQUENCE


@inlined
def changeable(memory: Memory, word: int, sort: int, lowest: int) -> Any:
    header = opened(memory, word, sort)
    require(lowest <= header < POOL)
    return header


@inlined
def truth(memory: Memory, word: int) -> Any:
    if word >= TAGGED:
        return word != 0
    require(word != UNSET)
    return memory[word - SEQUENCE + LENGTH] != 0 if is_sequence(word) else word != NONE and word != TEXT + EMPTY_TEXT


@inlined
def place(index: int, length: int) -> int:
    """An index as a list reads it."""
    if seldom(uint64(index) >= uint64(length)):
        require(-length <= index < 0)
        return index + length
    return index


@inlined
def bound(word: int, length: int, otherwise: int) -> int:
    """An index as a slice reads it."""
    if word == NONE:
        return otherwise
    return max(word + length, 0) if whole(word) < 0 else min(word, length)


@inlined
def reserved(memory: Memory, words: int) -> Any:
    at = memory[TOP]
    require(words <= POOL - at)
    memory[TOP] = at + words
    return at


@inlined
def new_sequence(memory: Memory, sort: int, room: int) -> Any:
    header = reserved(memory, room + HEADER)
    memory[header + START], memory[header + LENGTH] = header + HEADER, 0
    memory[header + END], memory[header + SORT] = header + HEADER + room, sort
    return header


@called
def make_room(memory: Memory, header: int) -> None:
    """A list of the state moves back to the front of its home, and any other to a larger place."""
    start, length, moved = memory[header + START], memory[header + LENGTH], header + HEADER
    if header >= ARENA:
        moved = reserved(memory, 2 * length + 16)
        memory[header + END] = moved + 2 * length + 16
    for nth in range(length):
        memory[moved + nth] = memory[start + nth]
    memory[header + START] = moved


@inlined
def append(memory: Memory, header: int, word: int) -> None:
    length = memory[header + LENGTH]
    if header < ARENA:
        require(word >= TAGGED and length < LONGEST_LIST)
    if seldom(memory[header + START] + length == memory[header + END]):
        make_room(memory, header)
    memory[memory[header + START] + length] = word
    memory[header + LENGTH] = length + 1


@inlined
def set_item(memory: Memory, header: int, index: int, word: int) -> None:
    require(header >= ARENA or word >= TAGGED)
    memory[memory[header + START] + place(index, memory[header + LENGTH])] = word


@called
def extend(memory: Memory, header: int, other: int) -> None:
    for nth in range(memory[other + LENGTH]):
        append(memory, header, memory[memory[other + START] + nth])


@called
def insert(memory: Memory, header: int, index: int, word: int) -> None:
    length = memory[header + LENGTH]
    append(memory, header, word)
    start, at = memory[header + START], bound(index, length, 0)
    for nth in range(length, at, -1):
        memory[start + nth] = memory[start + nth - 1]
    memory[start + at] = word


@inlined
def pop(memory: Memory, header: int, index: int) -> Any:
    start, length = memory[header + START], memory[header + LENGTH]
    at = place(length - 1 if index == -1 else index, length)
    word = memory[start + at]
    memory[header + LENGTH] = length - 1
    if index == 0:
        memory[header + START] = start + 1
    elif index != -1:
        for nth in range(at, length - 1):
            memory[start + nth] = memory[start + nth + 1]
    return word


@inlined
def keep(memory: Memory, header: int, low: int, high: int) -> None:
    """Shorten a list to a slice of itself."""
    length = memory[header + LENGTH]
    first, last = bound(low, length, 0), bound(high, length, length)
    memory[header + START] += first
    memory[header + LENGTH] = max(last - first, 0)


@called
def splice(memory: Memory, header: int, low: int, high: int, other: int) -> None:
    length = memory[header + LENGTH]
    first = bound(low, length, 0)
    for nth in range(max(bound(high, length, length), first), length):
        append(memory, other, memory[memory[header + START] + nth])
    memory[header + LENGTH] = first
    extend(memory, header, other)


@called
def reverse(memory: Memory, header: int) -> None:
    first = memory[header + START]
    last = first + memory[header + LENGTH] - 1
    while first < last:
        memory[first], memory[last] = memory[last], memory[first]
        first, last = first + 1, last - 1


@called
def copied(memory: Memory, other: int, sort: int) -> Any:
    start, length = memory[other + START], memory[other + LENGTH]
    header = new_sequence(memory, sort, length + 16)
    for nth in range(length):
        memory[header + HEADER + nth] = memory[start + nth]
    memory[header + LENGTH] = length
    return header


@called
def concatenated(memory: Memory, first: int, second: int) -> Any:
    require(memory[first + SORT] == memory[second + SORT])
    header = copied(memory, first, memory[first + SORT])
    extend(memory, header, second)
    return header


@called
def repeated(memory: Memory, other: int, times: int) -> Any:
    start, length = memory[other + START], memory[other + LENGTH]
    total = multiply(length, max(times, 0))
    require(total < POOL)
    header = new_sequence(memory, memory[other + SORT], total)
    for nth in range(length):
        word = memory[start + nth]
        for lap in range(times):
            memory[header + HEADER + lap * length + nth] = word
    memory[header + LENGTH] = total
    return header


@called
def sliced(memory: Memory, other: int, low: int, high: int, stride: int) -> Any:
    start, length, step = memory[other + START], memory[other + LENGTH], 1 if stride == NONE else whole(stride)
    first, last = bound(low, length, 0), bound(high, length, length)
    if step < 0:
        first = length - 1 if low == NONE else -1 if low < -length else min(first, length - 1)
        last = -1 if high == NONE or high < -length else min(last, length - 1)
    count = max(range_length(first, last, step), 0)
    header = new_sequence(memory, memory[other + SORT], count)
    for nth in range(count):
        memory[header + HEADER + nth] = memory[start + first + nth * step]
    memory[header + LENGTH] = count
    return header


@inlined
def refill(memory: Memory, home: int, constant: int, length: int) -> None:
    """Put a list of the state back to its start."""
    memory[home + START], memory[home + LENGTH] = home + HEADER, length
    memory[home + END], memory[home + SORT] = home + HOME, LIST
    for nth in range(length):
        memory[home + HEADER + nth] = memory[constant + HEADER + nth]


@called
def fill(memory: Memory, header: int, other: int) -> None:
    """Give a list the items of another."""
    start, length = memory[other + START], memory[other + LENGTH]
    require(memory[other + SORT] == LIST)
    if header >= ARENA:
        memory[header + LENGTH] = 0
        extend(memory, header, other)
        return
    require(length <= LONGEST_LIST)
    least = 0
    for nth in range(length):
        least = min(least, memory[start + nth])
        memory[header + HEADER + nth] = memory[start + nth]
    whole(least)
    memory[header + START], memory[header + LENGTH] = header + HEADER, length


@called
def set_aside(memory: Memory, at: int, home: int) -> None:
    if memory[at] != SEQUENCE + home:
        memory[at] = SEQUENCE + copied(memory, opened(memory, memory[at], LIST), LIST)


@called
def bring_home(memory: Memory, at: int, home: int) -> None:
    if memory[at] != SEQUENCE + home:
        fill(memory, home, memory[at] - SEQUENCE)
        memory[at] = SEQUENCE + home


@called
def same_items(memory: Memory, first: int, second: int) -> Any:
    if memory[first + LENGTH] != memory[second + LENGTH]:
        return False
    for nth in range(memory[first + LENGTH]):
        left, right = memory[memory[first + START] + nth], memory[memory[second + START] + nth]
        if left != right:
            require(not (is_sequence(left) and is_sequence(right)))
            return False
    return True


@inlined
def equal(memory: Memory, left: int, right: int) -> Any:
    if not (is_sequence(left) and is_sequence(right)):
        return left == right
    first, second = opened(memory, left, ORDERED), opened(memory, right, ORDERED)
    return memory[first + SORT] == memory[second + SORT] and same_items(memory, first, second)


@called
def order_of_items(memory: Memory, first: int, second: int) -> Any:
    require(memory[first + SORT] == memory[second + SORT])
    for nth in range(min(memory[first + LENGTH], memory[second + LENGTH])):
        left, right = memory[memory[first + START] + nth], memory[memory[second + START] + nth]
        if left != right:
            return 1 if whole(left) > whole(right) else -1
    return memory[first + LENGTH] - memory[second + LENGTH]


@inlined
def order(memory: Memory, left: int, right: int) -> Any:
    """Negative if the left is the lesser, and positive if it is the greater."""
    if min(left, right) >= TAGGED:
        return 1 if left > right else -1 if left < right else 0
    return order_of_items(memory, opened(memory, left, ORDERED), opened(memory, right, ORDERED))


@inlined
def find(memory: Memory, header: int, word: int) -> int:
    start = memory[header + START]
    for nth in range(memory[header + LENGTH]):
        if equal(memory, word, memory[start + nth]):
            return nth
    return -1


@inlined
def index_of(memory: Memory, header: int, word: int) -> Any:
    index = find(memory, header, word)
    require(index >= 0)
    return index


@inlined
def occurrences(memory: Memory, header: int, word: int) -> int:
    start, found = memory[header + START], 0
    for nth in range(memory[header + LENGTH]):
        found += equal(memory, word, memory[start + nth])
    return found


@inlined
def include(memory: Memory, header: int, word: int) -> None:
    if find(memory, header, word) < 0:
        append(memory, header, word)


@inlined
def rank(memory: Memory, items: int, keys: int, word: int, key: int, sign: int, most: int) -> None:
    """Put an item in its place among the first `most`, after those that are its equals."""
    at = memory[keys + LENGTH]
    if at < most:
        append(memory, items, word)
        append(memory, keys, key)
    elif at == 0 or sign * order(memory, key, memory[memory[keys + START] + at - 1]) >= 0:
        return
    else:
        at -= 1
    first_item, first_key = memory[items + START], memory[keys + START]
    while at and sign * order(memory, key, memory[first_key + at - 1]) < 0:
        memory[first_item + at], memory[first_key + at] = memory[first_item + at - 1], memory[first_key + at - 1]
        at -= 1
    memory[first_item + at], memory[first_key + at] = word, key
