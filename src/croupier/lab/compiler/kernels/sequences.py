"""Lists, tuples and deques for a translated system. A container is passed as the address of its header."""

from croupier.lab.compiler.kernels.arithmetic import range_length, whole
from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import HEAP_END, TOP
from croupier.lab.compiler.words import *

# The room that a container has for items beyond those that it starts with.
SPARE = 12


@inlined
def is_object(word: int) -> int:
    return uint64(word - OBJECT) < uint64(OBJECT_SPAN)


@inlined
def opened(memory: Memory, word: int, sorts: int) -> int:
    """The header of a word that must be a container of one of those sorts."""
    require(is_object(word) and memory[word - OBJECT + SORT] & sorts)
    return word - OBJECT


@inlined
def place(index: int, length: int) -> int:
    """The position that an index stands for."""
    if seldom(uint64(index) >= uint64(length)):
        require(-length <= index < 0)
        return index + length
    return index


@inlined
def bound(word: int, length: int, otherwise: int) -> int:
    """The position that one end of a slice stands for."""
    if word == NONE:
        return otherwise
    return max(word + length, 0) if whole(word) < 0 else min(word, length)


@inlined
def allocated(memory: Memory, words: int) -> int:
    at = memory[TOP]
    require(words <= memory[HEAP_END] - at)
    memory[TOP] = at + words
    return at


@inlined
def move(memory: Memory, to: int, start: int, length: int) -> None:
    """Copy words to a place that they do not overlap, four at a time. Up to three more words are overwritten there."""
    for nth in range(0, length, 4):
        at = start + nth
        a, b, c, d = memory[at], memory[at + 1], memory[at + 2], memory[at + 3]
        memory[to + nth], memory[to + nth + 1], memory[to + nth + 2], memory[to + nth + 3] = a, b, c, d


@inlined
def new_sequence(memory: Memory, sort: int, room: int) -> int:
    header = allocated(memory, add(room, HEADER))
    memory[header + START], memory[header + LENGTH] = header + HEADER, 0
    memory[header + END], memory[header + SORT], memory[header + STAMP] = header + HEADER + room, sort, 0
    return header


@called
def make_room(memory: Memory, header: int, more: int) -> None:
    length = memory[header + LENGTH]
    room = 2 * length + more + 2 * SPARE
    moved = allocated(memory, room)
    move(memory, moved, memory[header + START], length)
    memory[header + START], memory[header + END] = moved, moved + room


@inlined
def append(memory: Memory, header: int, word: int) -> None:
    length = memory[header + LENGTH]
    if seldom(memory[header + START] + length == memory[header + END]):
        make_room(memory, header, 1)
    memory[memory[header + START] + length] = word
    memory[header + LENGTH] = length + 1


def extend(memory: Memory, header: int, other: int) -> None:
    length, more = memory[header + LENGTH], memory[other + LENGTH]
    if seldom(memory[header + START] + length + more > memory[header + END]):
        make_room(memory, header, more)
    to, start = memory[header + START] + length, memory[other + START]
    for nth in range(more):
        memory[to + nth] = memory[start + nth]
    memory[header + LENGTH] = length + more


def insert(memory: Memory, header: int, index: int, word: int) -> None:
    length = memory[header + LENGTH]
    append(memory, header, word)
    start, at = memory[header + START], bound(index, length, 0)
    for nth in range(length, at, -1):
        memory[start + nth] = memory[start + nth - 1]
    memory[start + at] = word


@inlined
def pop(memory: Memory, header: int, index: int) -> int:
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
def push(memory: Memory, header: int, word: int, on_left: int) -> None:
    """Add an item to a deque. If it is full, one falls off the other end."""
    if on_left:
        insert(memory, header, 0, word)
    else:
        append(memory, header, word)
    if uint64(memory[header + LENGTH]) > uint64(memory[header + LIMIT]):
        pop(memory, header, -1 if on_left else 0)


def rotate(memory: Memory, header: int, steps: int) -> None:
    if memory[header + LENGTH]:
        for _ in range((-steps) % memory[header + LENGTH]):
            append(memory, header, pop(memory, header, 0))


@inlined
def keep(memory: Memory, header: int, low: int, high: int) -> None:
    """Shorten a list to a slice of itself."""
    length = memory[header + LENGTH]
    first, last = bound(low, length, 0), bound(high, length, length)
    memory[header + START] += first
    memory[header + LENGTH] = max(last - first, 0)


def splice(memory: Memory, header: int, low: int, high: int, other: int) -> None:
    """Replace a slice with the items of another list, which is used up."""
    length = memory[header + LENGTH]
    first = bound(low, length, 0)
    for nth in range(max(bound(high, length, length), first), length):
        append(memory, other, memory[memory[header + START] + nth])
    memory[header + LENGTH] = first
    extend(memory, header, other)


def reverse(memory: Memory, header: int) -> None:
    first = memory[header + START]
    last = first + memory[header + LENGTH] - 1
    while first < last:
        memory[first], memory[last] = memory[last], memory[first]
        first, last = first + 1, last - 1


def copied(memory: Memory, other: int, sort: int) -> int:
    """A new sequence with the items of any container."""
    length = memory[other + LENGTH]
    header = new_sequence(memory, sort, length + SPARE)
    move(memory, header + HEADER, memory[other + START], length)
    memory[header + LENGTH], memory[header + LIMIT] = length, memory[other + LIMIT]
    return header


@inlined
def concatenated(memory: Memory, first: int, second: int) -> int:
    require(memory[first + SORT] == memory[second + SORT])
    header = copied(memory, first, memory[first + SORT])
    extend(memory, header, second)
    return header


def repeated(memory: Memory, other: int, times: int) -> int:
    length = memory[other + LENGTH]
    header = new_sequence(memory, memory[other + SORT], multiply(length, max(times, 0)))
    for _ in range(times if length else 0):
        extend(memory, header, other)
    return header


@inlined
def sliced(memory: Memory, other: int, low: int, high: int, stride: int) -> int:
    start, length, step = memory[other + START], memory[other + LENGTH], 1 if stride == NONE else whole(stride)
    first, last = bound(low, length, 0), bound(high, length, length)
    if step < 0:
        first = length - 1 if low == NONE else -1 if low < -length else min(first, length - 1)
        last = -1 if high == NONE or high < -length else min(last, length - 1)
    count = range_length(first, last, step)
    header = new_sequence(memory, memory[other + SORT], count + 4)
    if step == 1:
        move(memory, header + HEADER, start + first, count)
    else:
        for nth in range(count):
            memory[header + HEADER + nth] = memory[start + first + nth * step]
    memory[header + LENGTH] = count
    return header


def stored_range(memory: Memory, first: int, count: int, step: int) -> int:
    header = new_sequence(memory, RANGE, count)
    for nth in range(count):
        memory[header + HEADER + nth] = whole(first + nth * step)
    memory[header + LENGTH] = count
    return header
