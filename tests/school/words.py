"""A question in the catalogue's words."""

from decimal import Decimal

from croupier.catalogue import PLACEHOLDER, languages, texts


def key_of(text):
    return text.code.removeprefix("school.")


def assert_worded(question):
    """Every text has words in each language, and the values that they need. It gives the English ones."""
    said = [question.prompt, *(step.text for step in question.steps), question.throw and question.throw.incident]
    said += [each for part in question.parts for each in (part.label, *part.options.values(), *part.pitfalls.values())]
    return worded(said)


def worded(said):
    for text in filter(None, said):
        for name, kind in PLACEHOLDER.findall(texts().get(text.code) or texts()[f"{text.code}.other"]):
            assert (kind == "money") == isinstance(text.details[name], Decimal), (text.code, name)
        assert all(text.in_language(language) for language in languages())
    return [text.in_language("en") for text in filter(None, said)]
