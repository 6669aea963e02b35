"""`croupier drill`: the dealer school's questions as a worksheet."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Literal, cast

import typer

from croupier.catalogue import ENGLISH, languages
from croupier.cli.options import HouseOption, JsonOption
from croupier.cli.output import print_json
from croupier.cli.worksheet import Worksheet
from croupier.rules.house_file import DEFAULT_HOUSE, load_house
from croupier.rules.money import Cents, decimal, short
from croupier.school.papers import ROUND_LENGTH, SEEDS, TEST_LENGTH, Card, Drill, paper
from croupier.school.question import Level, Stack
from croupier.text import inert

_MOST_QUESTIONS = 1000


def drill(
    kind: Annotated[
        Literal[Drill, "test"],
        typer.Argument(metavar="KIND", help="A drill, or test for a mix of them all."),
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
    language: Annotated[str, typer.Option(metavar="|".join(languages()), help="The worksheet's language.")] = ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Print a dealer's worksheet: questions, and then their answers.

    The school in the browser prints the same papers with pictures of the cloth.

    \b
    Example:
      croupier drill pictures --house european --level 2 --seed 7
    """
    if language not in languages():
        raise typer.BadParameter(f"Write one of {', '.join(languages())}.", param_hint="--language")
    rules = load_house(house).heard_in(language)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    cards = paper(rules, kind, cast(Level, level), seed, count or (TEST_LENGTH if kind == "test" else ROUND_LENGTH))
    sheet = Worksheet(language)
    if as_json:
        questions = [_for_programs(sheet, card) for card in cards]
        print_json({"kind": kind, "house": rules.name, "level": level, "seed": seed, "questions": questions})
    else:
        print(*map(inert, sheet.lines(rules, kind, level, seed, [card.question for card in cards])), sep="\n")


def _for_programs(sheet: Worksheet, card: Card) -> dict[str, object]:
    question = card.question
    stacks = question.stacks or question.revealed
    own = [stack for stack in stacks if question.colour in (None, stack.colour)]
    answers = [part.answer for part in question.parts]
    return {
        "kind": card.drill,
        "question": sheet.prompt(question),
        "pocket": question.pocket,
        "chip": decimal(question.chip),
        "slip": _slip([stack for stack in own if not stack.imprisoned], question.chip),
        "prison": _slip([stack for stack in own if stack.imprisoned], question.chip),
        "others": _slip([stack for stack in stacks if stack not in own], question.chip),
        "asks": [sheet.worded(part.label) for part in question.parts],
        "answers": answers,
        "answer": answers[-1],
        "explanation": [sheet.worded(step.text) for step in question.steps],
    }


def _slip(stacks: Iterable[Stack], chip: Cents) -> str:
    return "; ".join(f"{short(100 * stack.stake // chip)} on {stack.position}" for stack in stacks)
