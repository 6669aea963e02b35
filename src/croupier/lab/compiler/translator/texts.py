"""Translates everything that is done with texts, by having the kernel ask Python: see `compiler/answers.py`."""

from collections.abc import Callable, Sequence
from typing import Any

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator.translation import Question
from croupier.lab.compiler.translator.values import (
    BOOL,
    INT,
    OPAQUE,
    TEXT,
    Scalar,
    Site,
    Type,
    Unfit,
    Unreachable,
    Value,
    only,
    sites,
)
from croupier.lab.compiler.translator.writer import Writer

# The methods of `str` that are translated, by the type of their results.
_METHODS = {
    TEXT: "capitalize casefold format lower lstrip removeprefix removesuffix replace rstrip strip title upper zfill",
    BOOL: "endswith isalpha isdecimal isdigit isnumeric startswith",
    INT: "count find index rfind rindex",
}


def asked(code: Writer, function: Callable[..., Any], operands: Sequence[Value], result: Scalar | Type) -> Value:
    """The result of a pure function of scalars and constants. The caller vouches for its type."""
    varying = [each for each in operands if not each.is_known]
    for each in operands:
        if OPAQUE in each.type or (each.is_known and code.facts.may_change(each.type)):
            raise each.misfit()
        if each.is_known and sites(code.facts.within(each.type), w.SETS):
            raise Unfit("set_order")
    for each in varying:
        if len(sites(each.type)) == len(each.type):
            raise Unfit
        if each.may_be(INT) and each.may_be(BOOL):
            raise Unfit("number_or_bool")

    def answer(*given: Any) -> Any:
        left = iter(given)
        return function(*(each.constant if each.is_known else _retyped(next(left), each) for each in operands))

    if not varying:
        try:
            return code.known(answer())
        except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError, NameError):
            raise Unreachable from None
    code.questions.append(Question(answer, len(varying)))
    found = str(len(code.questions) * w.QUESTION_STRIDE)
    for each in varying:
        found = f"asked(memory, {found}, {each.code if not each.is_integer else code.word(each)})"
    return code.typed(found, only(result) if isinstance(result, Scalar) else result)


def pieces(code: Writer, function: Callable[..., Sequence[str]], operands: Sequence[Value]) -> Value:
    """The texts that a function gives, as a tuple."""
    kinds = only(Site(w.TUPLE, code.place))
    code.facts.put(kinds, only(TEXT))
    return asked(code, lambda *given: tuple(function(*given)), operands, kinds)


def method(code: Writer, text: Value, name: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
    def call(*given: Any) -> Any:
        split = 1 + len(arguments)
        return getattr(str, name)(*given[:split], **dict(zip(keywords, given[split:], strict=True)))

    operands = [text, *arguments, *keywords.values()]
    if name in ("split", "rsplit"):
        return code.made(f"copied(memory, {code.header(pieces(code, call, operands))}, LIST)", w.LIST, only(TEXT))
    if name in ("partition", "rpartition"):
        return pieces(code, call, operands)
    for result, names in _METHODS.items():
        if name in names.split():
            return asked(code, call, operands, result)
    raise Unfit


def _retyped(given: Any, operand: Value) -> Any:
    """A word does not tell True from 1, but the operand's type does."""
    return bool(given) if type(given) is int and operand.may_be(BOOL) else given
