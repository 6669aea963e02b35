"""Calls: the announcement for a number, in the house's language."""

from random import Random

from croupier.rules.announcements import call_words, chance_word, joined_call, result_call
from croupier.rules.house import HouseRules
from croupier.rules.wheel import HIGHEST, Pocket, is_zero
from croupier.school.question import Level, Part, Question, Step, text

_PAIRS = {"colour": ("red", "black"), "parity": ("odd", "even"), "half": ("low", "high")}


def question(house: HouseRules, level: Level, rng: Random) -> Question:
    """The number is seen on the cloth, then bare, and at last in the wheel, where its name is asked for too."""
    pocket, language = rng.choice(house.wheel.pockets), house.calls
    if level == 1 or is_zero(pocket):
        parts = [whole_call(house, pocket, rng)]
    else:
        name, *words = call_words(pocket, language)
        parts = [
            Part(text(f"ask.{what}"), "choice", word, {chance_word(each, language): None for each in pair}, language)
            for (what, pair), word in zip(_PAIRS.items(), words, strict=True)
        ]
        if level == 3:
            names = [call_words(each, language)[0] for each in _like(pocket, rng)]
            parts.insert(0, Part(text("ask.name"), "choice", name, dict.fromkeys(names), language))
    steps = call_steps(house, pocket)
    if level == 3:
        return Question(text("calls.wheel"), tuple(parts), steps, 7, "wheel", pocket)
    prompt = text("calls.prompt", pocket=pocket)
    return Question(prompt, tuple(parts), steps, 6, "picture" if level == 1 else "number", pocket)


def whole_call(house: HouseRules, pocket: Pocket, rng: Random) -> Part:
    """The call among three others. Each word is wrong in two of the four, so that counting them gives nothing away."""
    language = house.calls
    name, *right = call_words(pocket, language)
    pairs = [[chance_word(each, language) for each in pair] for pair in _PAIRS.values()]
    if right:
        wrong = [pair[pair[0] == word] for pair, word in zip(pairs, right, strict=True)]
        others = [[name, *wrong[:kept], right[kept], *wrong[kept + 1 :]] for kept in range(len(right))]
    else:
        (_, black), (_, even), (low, _) = pairs
        others = [[name, even], [name, even, low], [name, black, even, low]]
    calls = [result_call(pocket, language), *(joined_call(words, language) for words in others)]
    return Part(text("ask.call"), "choice", calls[0], dict.fromkeys(rng.sample(calls, len(calls))), language)


def call_steps(house: HouseRules, pocket: Pocket) -> tuple[Step, ...]:
    call = result_call(pocket, house.calls)
    if is_zero(pocket):
        return (Step(text("calls.zero", call=call), (pocket,)),)
    half = call_words(pocket, house.calls)[-1]
    return (
        Step(text("calls.order", call=call), (pocket,)),
        Step(text("calls.chances", pocket=pocket, half=half), (pocket,)),
        Step(text("calls.colours")),
    )


def _like(pocket: Pocket, rng: Random) -> list[Pocket]:
    """Four numbers, with this one, that are easily misread for one another in a wheel."""
    number = int(pocket)
    near = {int(pocket[::-1]), *(number + step for step in (-20, -10, -3, -1, 1, 3, 10, 20))}
    others = sorted(each for each in near - {number} if 1 <= each <= HIGHEST)
    return [str(each) for each in rng.sample([number, *rng.sample(others, 3)], 4)]
