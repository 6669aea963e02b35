"""Looks up what Python has answered about texts. `answers.py` explains the questions, and fills in the table."""

from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import *
from croupier.lab.compiler.words import QUESTION_STRIDE, UNSET


@inlined
def ask(memory: Memory, question: int, word: int) -> None:
    """Stop the kernel, so that Python can add an answer."""
    memory[WANTED], memory[WANTED_WORD] = question, word
    raise ArithmeticError


@inlined
def asked(memory: Memory, question: int, word: int) -> int:
    if uint64(word) < uint64(QUESTION_STRIDE):
        if seldom(not memory[SMALL_ANSWERS + question + word]):
            ask(memory, question, word)
        return memory[SMALL_ANSWERS + question + word] ^ UNSET
    entry = ANSWERS + ANSWER_SIZE * ((question + word) & (ANSWER_SLOTS - 1))
    if seldom(memory[entry + QUESTION] != question or memory[entry + ARGUMENT] != word):
        entry = probed(memory, question, word)
    return memory[entry + ANSWER]


@called
def probed(memory: Memory, question: int, word: int) -> int:
    """Find an entry that is not in its first slot."""
    slot = question + word
    while True:
        entry = ANSWERS + ANSWER_SIZE * (slot & (ANSWER_SLOTS - 1))
        if memory[entry + QUESTION] == question and memory[entry + ARGUMENT] == word:
            return entry
        if not memory[entry + QUESTION]:
            ask(memory, question, word)
        slot += (question + (word >> 40)) | 1
