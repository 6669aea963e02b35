"""The school's questions as plain text. The words are the page's own, so that paper and screen say the same."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from importlib.resources import files

from croupier.rules.house import HouseRules, Language
from croupier.rules.money import Cents
from croupier.school.question import Part, Question, Stack, Text, text


class Worksheet:
    def __init__(self, language: Language) -> None:
        folder = files("croupier") / "web" / "locales" / language
        self._words: dict[str, str] = {}
        for part in ("table", "school"):
            self._words |= json.loads((folder / f"{part}.json").read_text("utf-8"))

    def lines(
        self, house: HouseRules, kind: str, level: int, seed: int, questions: Sequence[Question]
    ) -> Iterator[str]:
        title, drill = self._words.get(f"house.{house.name}", house.title), self._words[f"school.title.{kind}"]
        yield self._words["school.worksheet.title"].format(kind=drill, house=title, level=level, seed=seed)
        yield from _numbered(map(self._asked, questions))
        yield from ("", self._words["school.worksheet.answers"])
        yield from _numbered(map(self._answered, questions))

    def worded(self, wording: Text) -> str:
        key, values = f"school.{wording.key}", wording.values
        template = self._words.get(key) or self._words[f"{key}.{'one' if values['count'] == 1 else 'other'}"]
        return template.format_map({name: self._value(name, value) for name, value in values.items()})

    def _asked(self, question: Question) -> Iterator[str]:
        yield self.worded(question.prompt)
        if question.scene == "wheel":
            yield self.worded(text("worksheet.ball-in", pocket=str(question.pocket)))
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
            yield self._labelled(self._words[key], self._stacks(stacks, question.chip))
        for part in question.parts:
            options = " / ".join(self._option(part, each) for each in part.options)
            yield self._labelled(self.worded(part.label), f"({options})" if options else "________")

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

    def _labelled(self, label: str, rest: str) -> str:
        return f"{self.worded(text('labelled', label=label))} {rest}"

    def _stacks(self, stacks: Iterable[Stack], chip: Cents) -> str:
        """In the order of the cloth, so that the list does not show which stacks were made to win."""
        ordered = sorted(stacks, key=lambda stack: [(len(name), name) for name in stack.position.split("/")])
        return self._slip({stack.position: Decimal(stack.stake) / chip for stack in ordered})

    def _slip(self, chips: Mapping[str, int | Decimal]) -> str:
        item = self._words["slip.item"]
        items = (item.format(amount=self._figure(count), bet=self._bet(name)) for name, count in chips.items())
        return self._words["slip.separator"].join(items)

    def _value(self, name: str, value: int | Decimal | str) -> str:
        if not isinstance(value, str):
            return self._figure(value)
        if name == "colour":
            return self._words[f"colour.{value}"].lower()
        return self._bet(value) if name in ("bet", "position") else value

    def _bet(self, name: str) -> str:
        """A bet's name, from the notation's."""
        if series := re.fullmatch(r"(.+) en plein", name):
            return self._words["call.en-plein"].format(series=self._bet(series[1]))
        if call := re.fullmatch(r"(neighbours|final|complete) ([\d/]+)", name):
            return self._words[f"call.{call[1]}"].format(number=call[2])
        return self._words.get(f"bet.{re.sub('[ /]', '-', name)}", name)

    def _figure(self, value: int | Decimal) -> str:
        return str(value).removesuffix(".00").replace(".", self._words["school.worksheet.decimal-point"])


def _numbered(entries: Iterable[Iterable[str]]) -> Iterator[str]:
    for number, (first, *rest) in enumerate(entries, 1):
        yield from ("", f"{number:>3}. {first}", *(f"     {line}" for line in rest))
