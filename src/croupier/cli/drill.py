"""`croupier drill`: the dealer school's questions as a worksheet."""

import json
import secrets
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, cast

import typer

from croupier.cli.options import HouseOption, JsonOption
from croupier.cli.output import print_json
from croupier.rules.house_file import DEFAULT_HOUSE, load_house
from croupier.rules.money import Cents, short
from croupier.school.papers import ROUND_LENGTH, SEEDS, TEST_LENGTH, Card, Drill, paper
from croupier.school.question import Answer, Level, Part, Question, Stack, Text
from croupier.text import inert

_MOST_QUESTIONS = 1000


def drill(
    kind: Annotated[
        Literal[Drill, "test"],
        typer.Argument(metavar="KIND", help="payouts, pictures, cash, neighbours, call-bets, zero, calls or test."),
    ],
    house: HouseOption = DEFAULT_HOUSE,
    level: Annotated[int, typer.Option(min=1, max=3, metavar="N", help="1 is the easiest.")] = 1,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=_MOST_QUESTIONS, metavar="N", help=f"{ROUND_LENGTH}, or {TEST_LENGTH} for a test."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=SEEDS[-1], metavar="N", help="One seed gives one paper, as on the page.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Print a dealer's worksheet: questions, and then their answers.

    \b
    Example:
      croupier drill pictures --house european --level 2 --seed 7
    """
    rules = load_house(house)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    cards = paper(rules, kind, cast(Level, level), seed, count or (TEST_LENGTH if kind == "test" else ROUND_LENGTH))
    if as_json:
        questions = [_for_programs(card) for card in cards]
        print_json({"kind": kind, "house": rules.name, "level": level, "seed": seed, "questions": questions})
        return
    print(inert(f"{_catalogue()[f'school.title.{kind}']}: {rules.title}, level {level}, seed {seed}"))
    _print_numbered(_asked(card.question) for card in cards)
    print("\nAnswers")
    _print_numbered(_answered(card.question) for card in cards)


def _print_numbered(entries: Iterable[Iterable[str]]) -> None:
    for number, (first, *rest) in enumerate(entries, 1):
        print(f"\n{number:>3}. {inert(first)}", *(f"     {inert(line)}" for line in rest), sep="\n")


def _asked(question: Question) -> Iterator[str]:
    yield _worded(question.prompt)
    if question.scene == "wheel":
        yield f"The ball is in {question.pocket}."
    if question.maximums:
        yield "Maximums: " + ", ".join(f"{name} {_figure(limit)}" for name, limit in question.maximums.items())
    groups: dict[str, list[Stack]] = {}
    for stack in question.stacks:
        name = "in prison" if stack.imprisoned else stack.colour if question.colour else "on the cloth"
        groups.setdefault(name, []).append(stack)
    for name, stacks in groups.items():
        yield f"{name.capitalize()}: {_slip(sorted(stacks, key=_place), question.chip)}"
    for part in question.parts:
        options = " / ".join(_option(part, each) for each in part.options)
        label = _worded(part.label)
        yield f"{label}{'' if label.endswith('?') else ':'} {f'({options})' if options else '________'}"


def _answered(question: Question) -> Iterator[str]:
    yield "; ".join(_answer_text(part) for part in question.parts)
    yield from (_worded(step.text) for step in question.steps)


def _for_programs(card: Card) -> dict[str, object]:
    question = card.question
    stacks = question.stacks or question.revealed
    own = [stack for stack in stacks if question.colour in (None, stack.colour)]
    answers = [part.answer for part in question.parts]
    return {
        "kind": card.drill,
        "question": _worded(question.prompt),
        "pocket": question.pocket,
        "chip": Decimal(question.chip).scaleb(-2),
        "slip": _slip([stack for stack in own if not stack.imprisoned], question.chip),
        "prison": _slip([stack for stack in own if stack.imprisoned], question.chip),
        "others": _slip([stack for stack in stacks if stack not in own], question.chip),
        "asks": [_worded(part.label) for part in question.parts],
        "answers": answers,
        "answer": answers[-1],
        "explanation": [_worded(step.text) for step in question.steps],
    }


def _place(stack: Stack) -> list[tuple[int, str]]:
    """The order of the cloth, so that a list does not show which stacks were made to win."""
    return [(len(name), name) for name in stack.position.split("/")]


def _slip(stacks: Iterable[Stack], chip: Cents) -> str:
    return "; ".join(f"{short(100 * stack.stake // chip)} on {stack.position}" for stack in stacks)


def _answer_text(part: Part) -> str:
    answer = part.answer
    if isinstance(answer, Mapping):
        return "; ".join(f"{chips} on {position}" for position, chips in answer.items())
    if isinstance(answer, tuple):
        return " ".join(answer)
    return _option(part, answer) if isinstance(answer, str) else _figure(answer)


def _option(part: Part, option: str) -> str:
    words = part.options[option]
    return _worded(words) if words else option


def _figure(value: Answer) -> str:
    return str(value).removesuffix(".00")


def _worded(text: Text) -> str:
    """In English, with bets as the notation writes them."""
    catalogue, key = _catalogue(), f"school.{text.key}"
    wording = catalogue.get(key) or catalogue[f"{key}.{'one' if text.values['count'] == 1 else 'other'}"]
    return wording.format_map({name: _figure(value) for name, value in text.values.items()})


@cache
def _catalogue() -> dict[str, str]:
    """The page's own words, so that paper and screen say the same."""
    return cast(dict[str, str], json.loads((files("croupier") / "web/locales/en/school.json").read_text("utf-8")))
