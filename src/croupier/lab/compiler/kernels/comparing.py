"""Truth, equality and order of any values of a translated system, and the searching and sorting that need them."""

from croupier.lab.compiler.kernels.asking import asked
from croupier.lab.compiler.kernels.floats import bits_of, float_order, is_float, is_zero, unpacked
from croupier.lab.compiler.kernels.keyed import find_key, is_simple, is_subset
from croupier.lab.compiler.kernels.placing import is_text
from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.kernels.sequences import append, is_object, opened
from croupier.lab.compiler.words import *


@inlined
def truth(memory: Memory, word: int) -> int:
    if word >= LEAST_INT:
        return word != 0
    if is_object(word):
        return memory[word - OBJECT + LENGTH] != 0
    return not is_zero(unpacked(word)) if is_float(word) else word != NONE and word != TEXT + EMPTY_TEXT


@inlined
def equal(memory: Memory, left: int, right: int) -> int:
    if left == right or (is_simple(left) and is_simple(right)):
        return left == right
    return deeply_equal(memory, left, right, 0)


@called
def deeply_equal(memory: Memory, left: int, right: int, depth: int) -> int:
    if left == right:
        return True
    if not (is_object(left) and is_object(right)):
        are_numbers = (is_float(left) or left >= LEAST_INT) and (is_float(right) or right >= LEAST_INT)
        return are_numbers and is_float(min(left, right)) and float_order(bits_of(left), bits_of(right)) == 0
    first, second = left - OBJECT, right - OBJECT
    sort, other_sort, length = memory[first + SORT], memory[second + SORT], memory[first + LENGTH]
    # The kernel does not know which class a dataclass is, and two Counters can be equal with different keys.
    require(depth < DEEPEST and sort & other_sort != RECORD)
    if sort & other_sort == COUNTER:
        require(has_no_zeros(memory, first) and has_no_zeros(memory, second))
    if length != memory[second + LENGTH] or sort == MEMBER:
        return False
    if sort & SETS:
        return other_sort & SETS != 0 and is_subset(memory, first, second)
    if sort != other_sort and not (sort & DICTS and other_sort & DICTS):
        return False
    items = END if sort & DICTS else START
    for nth in range(length):
        at = find_key(memory, second, memory[memory[first + START] + nth]) if sort & DICTS else nth
        if at < 0:
            return False
        item, other = memory[memory[first + items] + nth], memory[memory[second + items] + at]
        if item != other and not deeply_equal(memory, item, other, depth + 1):
            return False
    return True


def has_no_zeros(memory: Memory, header: int) -> int:
    for nth in range(memory[header + LENGTH]):
        if not truth(memory, memory[memory[header + END] + nth]):
            return False
    return True


@inlined
def order(memory: Memory, left: int, right: int) -> int:
    """A negative number if the left is less, zero if they are equal, and a positive number if it is greater."""
    if min(left, right) >= LEAST_INT:
        return (left > right) - (left < right)
    return deep_order(memory, left, right)


@called
def deep_order(memory: Memory, left: int, right: int) -> int:
    if is_text(left) and is_text(right):
        return asked(memory, asked(memory, TEXT_ORDER, left), right)
    if min(left, right) >= LEAST_INT:
        return (left > right) - (left < right)
    if not is_object(left):
        return float_order(bits_of(left), bits_of(right))
    first = opened(memory, left, LIST | TUPLE | DEQUE)
    second = opened(memory, right, memory[first + SORT])
    for nth in range(min(memory[first + LENGTH], memory[second + LENGTH])):
        item, other = memory[memory[first + START] + nth], memory[memory[second + START] + nth]
        if not equal(memory, item, other):
            return order(memory, item, other)
    return memory[first + LENGTH] - memory[second + LENGTH]


@inlined
def matches(memory: Memory, left: int, right: int, by_word: int) -> int:
    """`by_word` is set if the translator knows that equal values have equal words."""
    return left == right if by_word else equal(memory, left, right)


@inlined
def find(memory: Memory, header: int, word: int, by_word: int) -> int:
    start = memory[header + START]
    for nth in range(memory[header + LENGTH]):
        if matches(memory, word, memory[start + nth], by_word):
            return nth
    return -1


@inlined
def occurrences(memory: Memory, header: int, word: int, by_word: int) -> int:
    start, found = memory[header + START], 0
    for nth in range(memory[header + LENGTH]):
        found += matches(memory, word, memory[start + nth], by_word)
    return found


@inlined
def precedes(memory: Memory, key: int, other: int, sign: int, are_ints: int) -> int:
    if are_ints:
        return key < other if sign > 0 else key > other
    return sign * order(memory, key, other) < 0


@inlined
def put_in_order(
    memory: Memory, items: int, keys: int, word: int, key: int, sign: int, most: int, are_ints: int
) -> None:
    """One step of a stable insertion sort, which keeps only the first `most` items. A `sign` of -1 reverses it."""
    at = memory[keys + LENGTH]
    if at < most:
        append(memory, items, word)
        append(memory, keys, key)
    elif at == 0 or not precedes(memory, key, memory[memory[keys + START] + at - 1], sign, are_ints):
        return
    else:
        at -= 1
    first_item, first_key = memory[items + START], memory[keys + START]
    while at and precedes(memory, key, memory[first_key + at - 1], sign, are_ints):
        memory[first_item + at], memory[first_key + at] = memory[first_item + at - 1], memory[first_key + at - 1]
        at -= 1
    memory[first_item + at], memory[first_key + at] = word, key
