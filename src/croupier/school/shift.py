"""The practice table: a few rounds with made-up guests, as the questions that a dealer meets in turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import get_args

from croupier.rules.announcements import phrase, phrases
from croupier.rules.house import Direction, HouseRules
from croupier.rules.layout import Kind, Position
from croupier.rules.limits import times_taken
from croupier.rules.money import Cents, decimal
from croupier.rules.patterns import Pattern, single
from croupier.rules.settlement import settle
from croupier.rules.wheel import Pocket, is_zero
from croupier.school import procedure
from croupier.school.drills import call_bets, calls, zero
from croupier.school.question import COLOURS, Level, Part, Question, Scene, Stack, Step, Text, Throw, text
from croupier.school.reckoning import Reckoning
from croupier.school.staking import covering, maximums, some, spread, stacks_of, stake_on, within

ROUNDS = 3
_CHIPS = {1: range(1, 3), 2: range(1, 6), 3: range(1, 13)}
_TRIES = 8
_HARMLESS = ("adds", "topples", "floor")
_REPLIES = ("take", "over", "late")


def shift(house: HouseRules, level: Level, seed: int) -> list[list[Question]]:
    """The questions of each round.

    Every shift has a late bet, a no-spin, an outside winner, and a bet over the limit where there are limits. From
    level 2 it has a zero.
    """
    rng = Random(f"shift {level} {seed}")
    numbers = [pocket for pocket in house.wheel.pockets if not is_zero(pocket)]
    last, *pockets = rng.sample(numbers, ROUNDS + 1)
    if level > 1 and house.wheel.zeros:
        pockets[1] = rng.choice(house.wheel.zeros)
        if level == 3 and house.second_zero and rng.random() < 0.5:
            pockets[2] = pockets[1]
    late, spoilt, over = (rng.randrange(ROUNDS) for _ in range(3))
    outside = rng.choice([nth for nth, pocket in enumerate(pockets) if not is_zero(pocket)])
    first, rounds = rng.randint(2, 3), []
    prison: tuple[Stack, ...] = ()
    for nth, pocket in enumerate(pockets):
        table = _Round(house, level, rng, pocket, prison)
        questions = [table.inviting(outside_wins=nth == outside), *table.requests(over=nth == over)]
        questions += table.throwing(first + nth, last, spoilt=nth == spoilt)
        if nth == late or rng.random() < 0.15 * level:
            questions.append(table.late_bet())
        rounds.append([*questions, *table.settling()])
        last, prison = pocket, table.prison_after()
    return rounds


class _Round:
    """One round of a shift. Call its methods in the round's order, since each starts from the cloth as it was left."""

    def __init__(self, house: HouseRules, level: Level, rng: Random, pocket: Pocket, prison: tuple[Stack, ...]) -> None:
        self.house, self.level, self.rng, self.pocket, self.prison = house, level, rng, pocket, prison
        self.chip = house.minimum
        self.stakes: dict[str, dict[str, Cents]] = {colour: {} for colour in COLOURS[: level + 1]}

    def inviting(self, *, outside_wins: bool) -> Question:
        calls = phrases(self.house.calls)
        options = dict.fromkeys(self.rng.sample(list(calls.values()), len(calls)))
        part = Part(text("ask.say"), "choice", calls["open"], options, self.house.calls)
        question = self._question(text("table.invite"), part, text("rule.invite", call=calls["open"]))
        self._place_bets(outside_wins=outside_wins)
        return question

    def requests(self, *, over: bool) -> Iterator[Question]:
        """A call bet, or a bet that is passed to the dealer. One that is `over` the limit comes beside it."""
        for too_much in self.rng.sample([False, True], 2) if over else [False]:
            colour = self.rng.choice(list(self.stakes))
            stakes, pattern = self.stakes[colour], self._some_bet(colour)
            allowed = times_taken(self.house, spread(pattern, self.chip), stakes)
            is_limited = bool(maximums(self.house, pattern))
            if too_much and is_limited:
                times = max(allowed.stop, allowed.start) + self.rng.randrange(5)
                yield self._request(colour, pattern, times, "over", self._limit_passed(colour, pattern, times))
            elif allowed:
                # Now and then it is the very maximum, which is still to be taken.
                is_losing_chip = pattern.chips == 1 and self.pocket not in pattern.pockets
                at_most = is_limited and is_losing_chip and self.rng.random() < 0.5
                times = allowed[-1] if at_most else within(self.rng, _CHIPS[self.level], allowed)
                yield self._request(colour, pattern, times, "take", text("rule.take"))
                self.stakes[colour] = dict(Counter(stakes) + Counter(spread(pattern, times * self.chip)))

    def throwing(self, number: int, last: Pocket, *, spoilt: bool) -> Iterator[Question]:
        direction = self.house.direction(number)
        before = text("table.launch", phrase=text(f"turned.{self.house.direction(number - 1)}"))
        yield self._launch(before, direction, last, text(f"rule.rotor-{self.house.rotor}"))
        throw = Throw(direction, last, self.pocket, *procedure.CLOSING_LAPS[self.house.closes])
        if spoilt:
            mishaps = ["object", "ball-out", "rotor-stopped", "floating"]
            mishap = self.rng.choice([*mishaps, "too-few-laps"] if (self.house.fewest_laps or 0) >= 3 else mishaps)
            pocket = self.rng.choice(self.house.wheel.pockets)
            incident = text(f"incident.{mishap}")
            yield self._throw(replace(throw, pocket=pocket, incident=incident, mishap=mishap))
            again = text("table.again", call=phrase("again", self.house.calls), phrase=text(f"turned.{direction}"))
            yield self._launch(again, direction, last, text("rule.again", pocket=last))
        elif self.rng.random() < 0.6:
            throw = replace(throw, incident=text(f"incident.{self.rng.choice(_HARMLESS)}"))
        yield self._throw(throw)

    def late_bet(self) -> Question:
        pattern, colour = single(self.house.layout[self.rng.choice(self.house.wheel.pockets)]), COLOURS[1]
        rule = text("rule.late", call=phrase("close", self.house.calls))
        return replace(self._request(colour, pattern, 1, "late", rule), scene="wheel")

    def settling(self) -> Iterator[Question]:
        house, pocket = self.house, self.pocket
        yield from self._announcing()

        fates = {stack: self._fate(stack) for stack in self._on_the_layout()}
        losers = tuple(dict.fromkeys(stack.position for stack, fate in fates.items() if fate == "lost"))
        if losers:
            options = {each: text(f"next.{each}") for each in self.rng.sample(["clear", "pay", "open"], 3)}
            part = Part(text("ask.next"), "choice", "clear", options)
            yield self._marked(text("table.marked", pocket=pocket), part, Step(text("rule.losers-first"), losers))
            part = Part(text("ask.sweep"), "sweep", dict.fromkeys(losers, 1))
            yield self._marked(
                text("table.sweep", pocket=pocket), part, Step(text("rule.sweep", pocket=pocket), losers)
            )
            self._keep([stack for stack, fate in fates.items() if fate != "lost"])

        for stack in [*self.prison, *(stack for stack, fate in fates.items() if fate not in ("won", "lost"))]:
            prompt = text("table.zero", pocket=pocket, colour=stack.colour)
            part, step = zero.fate_part(house, stack, pocket), zero.fate_step(house, stack, pocket)
            yield replace(self._marked(prompt, part, step), colour=stack.colour, chip=100)
        yield from self._paying()

    def prison_after(self) -> tuple[Stack, ...]:
        """Guests who have the choice take prison."""
        if not is_zero(self.pocket):
            return ()
        stacks = [*self.prison, *self._on_the_layout()]
        held = [
            settle(
                self.house, self.house.layout[each.position], each.stake, self.pocket, "prison", each.imprisoned
            ).held
            for each in stacks
        ]
        return tuple(
            replace(each, stake=kept, imprisoned=True) for each, kept in zip(stacks, held, strict=True) if kept
        )

    def _announcing(self) -> Iterator[Question]:
        """Which of calling and marking comes first, and then both, in the house's order."""
        house, pocket = self.house, self.pocket
        options = {each: text(f"next.{each}") for each in self.rng.sample(["call", house.marker, "clear"], 3)}
        first = Part(text("ask.next"), "choice", house.marker if house.marks_first else "call", options)
        order = self._question(text("table.rests"), first, procedure.marking_rule(house), scene="wheel")
        yield replace(order, pocket=pocket)

        said = calls.whole_call(house, pocket, self.rng)
        call = self._marked(text("table.call"), said, calls.call_steps(house, pocket)[0])
        marking = Part(text("ask.marker"), "marker", pocket)
        mark = self._question(text(f"table.mark.{house.marker}", pocket=pocket), marking)
        mark = replace(mark, steps=(Step(text(f"rule.mark.{house.marker}", pocket=pocket), (pocket,)),))
        yield from (mark, call) if house.marks_first else (replace(call, scene="wheel"), mark)

    def _paying(self) -> Iterator[Question]:
        """The order of payment, and then each payment in that order."""
        house, pocket, payments = self.house, self.pocket, []
        for colour, kinds in procedure.payments(house, list(self.stakes)):
            own = {name: stake for name, stake in self.stakes[colour].items() if house.layout[name].kind in kinds}
            reckoning = Reckoning(house, pocket, own, self.chip)
            if reckoning.total:
                payments.append(self._payment(colour, kinds, reckoning))
        if payments:
            options = {each: text(f"order.{each}") for each in self.rng.sample(["player", "bet", "largest"], 3)}
            part = Part(text("ask.pay-order"), "choice", house.pays_by, options)
            yield self._marked(text("table.pay-order", pocket=pocket), part, Step(procedure.paying_rule(house)))
        yield from payments

    def _payment(self, colour: str, kinds: list[Kind], reckoning: Reckoning) -> Question:
        inside = kinds[0].inside
        if len(kinds) == 1:
            prompt = text("table.pay-kind", pocket=self.pocket, colour=colour, kind=kinds[0].value)
        else:
            prompt = text("table.pay-inside" if inside else "table.pay-outside", pocket=self.pocket, colour=colour)
        question = self._marked(prompt, reckoning.part(), *reckoning.steps(), Step(text("rule.pay")))
        # Beside the number pad the whole cloth is small, and inside stacks would lie in a heap.
        stacks = [
            stack for stack in self._on_the_layout() if inside or not self.house.layout[stack.position].kind.inside
        ]
        return replace(question, scene="picture" if inside else "cloth", colour=colour, stacks=tuple(stacks))

    def _place_bets(self, *, outside_wins: bool) -> None:
        house, rng = self.house, self.rng
        chances = [spot for spot in house.layout.values() if spot.kind is Kind.EVEN_CHANCE]
        if outside_wins:
            chances = [spot for spot in chances if self.pocket in spot.pockets]
        for nth, colour in enumerate(self.stakes):
            spots = self._open_to(colour)
            outside = [spot for spot in spots if not spot.kind.inside]
            touching = [spot for spot in covering(house, self.pocket) if spot in spots]
            missing = [spot for spot in spots if spot.kind.inside and self.pocket not in spot.pockets]
            winning = some(rng, touching, self.level, self.level + 1) if nth < 2 else []
            wide = [rng.choice(outside if nth else chances)] if nth != 1 else []
            self.stakes[colour] = stake_on(
                house, rng, [*wide, *winning, *some(rng, missing, 1, 1)], _CHIPS[self.level], self.chip
            )

    def _open_to(self, colour: str) -> list[Position]:
        """Guests share no inside position, since two stacks side by side there would look like two other bets."""
        taken = {stack.position for stack in self._on_the_layout() if stack.colour != colour}
        return [spot for spot in self.house.layout.values() if not (spot.kind.inside and spot.name in taken)]

    def _some_bet(self, colour: str) -> Pattern:
        spots = self._open_to(colour)
        if call_bets.applies(self.house) and self.rng.random() < 0.6:
            for _ in range(_TRIES):
                call = call_bets.call_bet(self.house, 1 if self.level == 1 else 2, self.rng)
                if all(spot in spots for spot, _ in call.parts):
                    return call
        return single(self.rng.choice(spots))

    def _request(self, colour: str, pattern: Pattern, times: int, reply: str, rule: Text) -> Question:
        key = "table.asks" if pattern.chips == 1 else "table.calls"
        prompt = text(key, colour=colour, bet=pattern.name, amount=decimal(times * self.chip))
        part = Part(text("ask.reply"), "choice", reply, {each: text(f"reply.{each}") for each in _REPLIES})
        lit = tuple(spread(pattern, 1))
        question = self._question(prompt, replace(part, lit=lit))
        return replace(question, steps=(Step(rule, lit),), maximums=maximums(self.house, pattern))

    def _limit_passed(self, colour: str, pattern: Pattern, times: int) -> Text:
        totals = Counter(self.stakes[colour]) + Counter(spread(pattern, times * self.chip))
        for spot, _ in pattern.parts:
            if totals[spot.name] > (limit := self.house.limits[spot.kind].maximum):
                return text("rule.over", position=spot.name, total=decimal(totals[spot.name]), limit=decimal(limit))
        assert self.house.round_maximum
        return text("rule.over-round", total=decimal(totals.total()), limit=decimal(self.house.round_maximum))

    def _launch(self, prompt: Text, direction: Direction, last: Pocket, rule: Text) -> Question:
        ways = get_args(Direction)
        rotor = Part(text("ask.rotor"), "choice", direction, {way: text(f"way.{way}") for way in ways})
        against = ways[ways[0] == direction]
        ball = replace(rotor, label=text("ask.ball"), answer=against)
        steps = (Step(rule), Step(text("rule.against")))
        return replace(self._question(prompt, rotor, scene="wheel"), parts=(rotor, ball), steps=steps, pocket=last)

    def _throw(self, throw: Throw) -> Question:
        calls = phrases(self.house.calls)
        close, no_spin = calls["close"], calls["no_spin"]
        if throw.mishap:
            rule = text(f"rule.{throw.mishap}", call=no_spin, laps=self.house.fewest_laps or 0)
            pitfalls = dict.fromkeys(("late", close), text("pitfall.played-on"))
        else:
            rule, late = procedure.closing_rule(self.house), text(f"pitfall.late.{self.house.closes}")
            pitfalls = {"early": text("pitfall.early"), "late": late, no_spin: text("pitfall.void")}
        options = dict.fromkeys((close, no_spin))
        part = Part(text("ask.say"), "throw", no_spin if throw.mishap else close, options, self.house.calls, pitfalls)
        return replace(self._question(text("table.running"), part, rule, scene="wheel"), throw=throw)

    def _marked(self, prompt: Text, part: Part, *steps: Step) -> Question:
        return replace(self._question(prompt, part), steps=steps, pocket=self.pocket)

    def _question(self, prompt: Text, part: Part, *rules: Text, scene: Scene = "cloth") -> Question:
        stacks = (*self._on_the_layout(), *self.prison)
        return Question(prompt, (part,), tuple(map(Step, rules)), 0, scene, chip=self.chip, stacks=stacks)

    def _on_the_layout(self) -> list[Stack]:
        return [stack for colour, stakes in self.stakes.items() for stack in stacks_of(stakes, colour)]

    def _keep(self, stacks: list[Stack]) -> None:
        for colour in self.stakes:
            self.stakes[colour] = {stack.position: stack.stake for stack in stacks if stack.colour == colour}

    def _fate(self, stack: Stack) -> str:
        return settle(self.house, self.house.layout[stack.position], stack.stake, self.pocket, None).fate
