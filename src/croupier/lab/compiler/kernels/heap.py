"""Deep copies of a translated system's state, which serve both `restart` and the garbage collector.

The collector runs only between two of the system's methods, when the state holds every container that is still in use.
It copies the state to the other half of the heap, and all that is left behind is free.
"""

from croupier.lab.compiler.kernels.keyed import copied_keyed
from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.kernels.sequences import copied, is_object
from croupier.lab.compiler.memory import *
from croupier.lab.compiler.words import *

# The garbage that is allowed between collections. It is small enough to stay in the processor's first cache.
NURSERY = 2048


@inlined
def empty_heap(memory: Memory, start: int) -> None:
    memory[TOP], memory[HEAP_END], memory[COLLECT_AT] = start, start + HALF_HEAP - 4, start + NURSERY


@inlined
def begin_collecting(memory: Memory) -> None:
    memory[EPOCH] += 1
    empty_heap(memory, HEAP + HALF_HEAP if memory[TOP] < HEAP + HALF_HEAP else HEAP)


@inlined
def end_collecting(memory: Memory) -> None:
    """The more is in use, the longer the wait for the next collection, so that its cost for each spin stays level."""
    in_use, free = memory[TOP] + HALF_HEAP - memory[HEAP_END], memory[HEAP_END] - memory[TOP]
    memory[COLLECT_AT] = memory[TOP] + min(NURSERY + 4 * in_use, free >> 1)


@called
def duplicate(memory: Memory, word: int, collecting: int, depth: int) -> int:
    """A deep copy. Within one EPOCH a container is copied once, so two names for it still share it afterwards."""
    if not is_object(word):
        return word
    old = word - OBJECT
    if memory[old + STAMP] == SHARED or (collecting and old >= POOL):
        return word
    if memory[old + STAMP] != memory[EPOCH]:
        require(depth < DEEPEST)
        sort = memory[old + SORT]
        new = copied_keyed(memory, old, sort) if sort & KEYED else copied(memory, old, sort)
        memory[old + STAMP], memory[old + COPY] = memory[EPOCH], new
        for run in range(2 if sort & DICTS else 1):
            first = memory[new + (END if run else START)]
            for at in range(first, first + memory[new + LENGTH]):
                if is_object(memory[at]):
                    memory[at] = duplicate(memory, memory[at], collecting, depth + 1)
    return OBJECT + memory[old + COPY]


@inlined
def detached(memory: Memory, word: int) -> int:
    """What `CopyOnAssignment` stores: a deep copy of a constant list, set, dict or deque, or else the value itself."""
    if is_object(word) and word - OBJECT >= POOL and memory[word - OBJECT + SORT] & (MUTABLE - RECORD):
        memory[EPOCH] += 1
        return duplicate(memory, word, False, 0)
    return word
