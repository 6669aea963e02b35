"""The school's questions as plain text, in the catalogue's words, so that paper and screen say the same."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from croupier.catalogue import formatted, sentence, texts
from croupier.rules.house import HouseRules
from croupier.rules.money import Cents
from croupier.school.question import Part, Question, Stack, Text, text

_BLANK = "_" * 8
# A call bet is written out position by position, which takes a few whole lines.
_LINES_FOR_A_LAYOUT = ["", "_" * 70] * 3


class Worksheet:
    """Writes a paper's questions, and then its answers, in one language."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._words = texts(language)

    def lines(
        self, house: HouseRules, kind: str, level: int, seed: int, questions: Sequence[Question]
    ) -> Iterator[str]:
        title = self._words.get(f"house.{house.name}", house.title)
        yield self.worded(text("worksheet.title", kind=text(f"title.{kind}"), house=title, level=level, seed=seed))
        yield from _numbered(map(self._asked, questions))
        yield from ("", self.worded(text("worksheet.answers")))
        yield from _numbered(map(self._answered, questions))

    def worded(self, wording: Text) -> str:
        return wording.in_language(self._language)

    def prompt(self, question: Question) -> str:
        """Text has no wheel to read, so it says where the ball is."""
        if question.scene == "wheel":
            return self.worded(text("worksheet.ball-in", pocket=str(question.pocket)))
        return self.worded(question.prompt)

    def _asked(self, question: Question) -> Iterator[str]:
        yield self.prompt(question)
        if question.maximums:
            posted = (
                f"{self._words['school.whole-round' if kind == 'round' else f'kind.{kind}']} {self._figure(limit)}"
                for kind, limit in question.maximums.items()
            )
            yield self.worded(text("maximums", limits=" · ".join(posted)))
        groups: dict[str, list[Stack]] = {}
        for stack in question.stacks:
            own = f"colour.{stack.colour}" if question.colour else "school.worksheet.on-the-cloth"
            groups.setdefault("school.worksheet.in-prison" if stack.imprisoned else own, []).append(stack)
        for key, stacks in groups.items():
            yield f"{self._label(Text(key, {}))} {self._stacks(stacks, question.chip)}"
        for part in question.parts:
            yield from self._room_to_answer(part)

    def _room_to_answer(self, part: Part) -> list[str]:
        label = self._label(part.label)
        if part.options:
            return [f"{label} ({' / '.join(self._option(part, each) for each in part.options)})"]
        if part.form == "layout":
            return [label, *_LINES_FOR_A_LAYOUT]
        return [f"{label} {_BLANK * 4 if part.form == 'pockets' else _BLANK}"]

    def _answered(self, question: Question) -> Iterator[str]:
        yield self._words["slip.separator"].join(map(self._answer, question.parts))
        yield from (self.worded(step.text) for step in question.steps)

    def _answer(self, part: Part) -> str:
        answer = part.answer
        if isinstance(answer, Mapping):
            return self._slip(answer)
        if isinstance(answer, tuple):
            return " ".join(answer)
        return self._option(part, answer) if isinstance(answer, str) else self._figure(answer)

    def _option(self, part: Part, option: str) -> str:
        words = part.options[option]
        return self.worded(words) if words else option

    def _label(self, label: Text) -> str:
        return self.worded(text("labelled", label=label))

    def _stacks(self, stacks: Iterable[Stack], chip: Cents) -> str:
        """Stacks are listed in the order of the cloth, so that the list does not show which were made to win."""
        ordered = sorted(stacks, key=lambda stack: [(len(name), name) for name in stack.position.split("/")])
        return self._slip({stack.position: Decimal(stack.stake) / chip for stack in ordered})

    def _slip(self, chips: Mapping[str, int | Decimal]) -> str:
        items = (
            {"amount": self._figure(count), "bet": formatted(name, "bet", self._language)}
            for name, count in chips.items()
        )
        return self._words["slip.separator"].join(sentence("slip.item", item, self._language) for item in items)

    def _figure(self, value: int | Decimal) -> str:
        return formatted(value, "money", self._language)


def _numbered(entries: Iterable[Iterable[str]]) -> Iterator[str]:
    for number, (first, *rest) in enumerate(entries, 1):
        yield from ("", f"{number:>3}. {first}", *(f"     {line}".rstrip() for line in rest))
