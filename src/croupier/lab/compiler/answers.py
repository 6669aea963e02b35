"""Answers a kernel's questions about texts. A kernel knows a text only by its number, so it cannot build or read one.

The translator turns each operation on texts into a numbered question. Take `f"dozen {n}"`, as question 134. When the
kernel first needs it for n = 2, it finds no entry for (134, 2) in its tables, and stops. Python works out the
text, numbers it and adds the entry, and the session is played again. From then on it costs one look-up.

A question with several operands takes them one at a time. Each answer but the last is the number of a further question.
"""

from typing import TYPE_CHECKING, Any

from croupier.lab.compiler import memory as m
from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator.pool import header_words, packed, unpacked
from croupier.lab.compiler.translator.translation import Translation
from croupier.lab.compiler.translator.values import Unfit

if TYPE_CHECKING:
    from croupier.lab.compiler.book import Book

_LONGEST_TEXT = 200


class Answers:
    """The answers that one thread's kernel has asked for so far."""

    def __init__(self, book: "Book", translation: Translation) -> None:
        self._book, self._count, self._pool_end = book, 0, m.POOL + len(translation.pool)
        # Question n is at index n / QUESTION_STRIDE - 1, with the operands that it has been given.
        self._questions = [(question, tuple[Any, ...]()) for question in translation.questions]

    def add(self, number: int, word: int) -> bool:
        """Work out an answer and enter it. It returns False if that raises or there is no room."""
        if self._count >= m.ANSWER_SLOTS // 2 or len(self._questions) >= m.ANSWER_SLOTS:
            return False
        question, operands = self._questions[number // w.QUESTION_STRIDE - 1]
        try:
            operands = (*operands, self._value_of(word))
            if len(operands) < question.arity:
                self._questions.append((question, operands))
                answer = len(self._questions) * w.QUESTION_STRIDE
            else:
                answer = self._word_of(question.function(*operands))
        except (Unfit, ArithmeticError, LookupError, TypeError, ValueError, AttributeError, NameError, RecursionError):
            return False
        if 0 <= word < w.QUESTION_STRIDE:
            self._book.write(m.SMALL_ANSWERS + number + word, answer ^ w.UNSET)
            return True
        # This is the order in which `probed`, in kernels/asking.py, tries the slots.
        slot = number + word
        while self._book.words[entry := m.ANSWERS + m.ANSWER_SIZE * (slot % m.ANSWER_SLOTS)]:
            slot += (number + (word >> 40)) | 1
        self._book.write(entry, number, word, answer)
        self._count += 1
        return True

    def _value_of(self, word: int) -> Any:
        if word >= w.LEAST_INT:
            return word
        if word == w.NONE:
            return None
        return unpacked(word) if word < w.TEXT else self._book.texts[word - w.TEXT]

    def _word_of(self, answer: Any) -> int:
        if isinstance(answer, str) and len(answer) <= _LONGEST_TEXT:
            return w.TEXT + self._book.number_of(answer)
        if isinstance(answer, int) and w.LEAST_INT <= answer < 2**63:
            return int(answer)
        if isinstance(answer, float):
            return packed(answer)
        if isinstance(answer, tuple) and self._pool_end + w.HEADER + len(answer) <= m.POOL + m.POOL_SIZE:
            header, words = self._pool_end, [self._word_of(each) for each in answer]
            self._book.write(header, *header_words(header, w.TUPLE, len(words)), *words)
            self._pool_end += w.HEADER + len(words)
            return w.OBJECT + header
        raise Unfit
