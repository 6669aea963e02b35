"""A payment as a dealer works it out: stack by stack, the longest odds first."""

from collections import Counter
from collections.abc import Mapping

from croupier.rules.house import HouseRules
from croupier.rules.lucky import LuckyNumbers
from croupier.rules.money import Cents
from croupier.rules.settlement import settle
from croupier.rules.wheel import Pocket
from croupier.school.question import Part, Step, Text, text


class Reckoning:
    """What one guest's stakes win on a number, in chips of one value, with the stakes left out."""

    def __init__(
        self,
        house: HouseRules,
        pocket: Pocket,
        stakes: Mapping[str, Cents],
        chip: Cents,
        lucky: LuckyNumbers | None = None,
    ) -> None:
        self._pocket = pocket
        self._pays = {name: house.pays[house.layout[name].kind] for name in stakes} | dict(lucky or {})
        self._chips = {name: stakes[name] // chip for name in sorted(stakes, key=lambda name: -self._pays[name])}
        outcomes = {
            name: settle(house, house.layout[name], stakes[name], pocket, None, lucky=lucky) for name in self._chips
        }
        self._won = {
            name: (outcome.returned - stakes[name]) // chip
            for name, outcome in outcomes.items()
            if outcome.fate == "won"
        }
        self._lost = tuple(name for name, outcome in outcomes.items() if outcome.fate == "lost")
        self.total = sum(self._won.values())

    def steps(self) -> tuple[Step, ...]:
        steps = []
        if self._lost:
            steps.append(Step(text("reckon.lost", count=len(self._lost), pocket=self._pocket), self._lost))
        so_far = 0
        for name, won in self._won.items():
            key, so_far = "reckon.next" if so_far else "reckon.first", so_far + won
            line = text(key, position=name, chips=self._chips[name], pays=self._pays[name], won=won, total=so_far)
            steps.append(Step(line, (name,)))
        by_odds: Counter[int] = Counter()
        for name in self._won:
            by_odds[self._pays[name]] += self._chips[name]
        if len(by_odds) < len(self._won):
            terms = " + ".join(f"{chips} \u00d7 {pays}" for pays, chips in by_odds.items())
            steps.append(Step(text("reckon.by-kind", terms=terms, total=self.total), tuple(self._won)))
        return tuple(steps)

    def pitfalls(self) -> dict[str, Text]:
        """The wrong totals that only one of the usual mistakes leads to."""
        staked = sum(self._chips[name] for name in self._won)
        wrong = [(self.total + staked, text("pitfall.stakes"))]
        wrong += [(self.total - won, text("pitfall.missed", position=name)) for name, won in self._won.items()]
        wrong += [
            (self.total + self._chips[name] * self._pays[name], text("pitfall.loser", position=name))
            for name in self._lost
        ]
        ways = Counter(total for total, _ in wrong)
        return {str(total): mistake for total, mistake in wrong if total and ways[total] == 1}

    def part(self) -> Part:
        return Part(text("ask.chips"), "chips", self.total, pitfalls=self.pitfalls())
