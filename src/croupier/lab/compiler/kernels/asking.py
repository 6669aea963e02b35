"""Looks up what Python has answered about texts. `answers.py` explains the questions, and fills in the table."""

from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import *


@inlined
def asked(memory: Memory, question: int, word: int) -> int:
    entry = ANSWERS + ANSWER_SIZE * ((question + word) & (ANSWER_SLOTS - 1))
    if seldom(memory[entry + QUESTION] != question or memory[entry + ARGUMENT] != word):
        entry = probed(memory, question, word)
    return memory[entry + ANSWER]


@called
def probed(memory: Memory, question: int, word: int) -> int:
    """Find an entry that is not in its first slot. If there is none, stop the kernel so that Python can add it."""
    slot = question + word
    while True:
        entry = ANSWERS + ANSWER_SIZE * (slot & (ANSWER_SLOTS - 1))
        if memory[entry + QUESTION] == question and memory[entry + ARGUMENT] == word:
            return entry
        if not memory[entry + QUESTION]:
            memory[WANTED], memory[WANTED_WORD] = question, word
            raise ArithmeticError
        slot += (question + (word >> 40)) | 1
