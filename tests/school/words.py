"""A question in the catalogue's words."""

import json

from tests.surface.refusals import SOURCE

CATALOGUES = [json.loads((SOURCE / f"web/locales/{each}/school.json").read_text("utf-8")) for each in ("fr", "en")]


def assert_worded(question):
    """Every text has words in both languages, and the values that they need. It gives the English ones."""
    texts = [question.prompt, *(step.text for step in question.steps), question.throw and question.throw.incident]
    texts += [each for part in question.parts for each in (part.label, *part.options.values(), *part.pitfalls.values())]
    return worded(texts)


def worded(texts):
    for catalogue in CATALOGUES:
        lines = [
            (catalogue.get(f"school.{text.key}") or catalogue[f"school.{text.key}.other"]).format_map(text.values)
            for text in filter(None, texts)
        ]
    return lines
