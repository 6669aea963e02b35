"""The games of an evening as a record tells them, with the money that their standings rest on."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from croupier.game import prizes
from croupier.game.draw import RAFFLE_VERSION, digest
from croupier.game.room import Place
from croupier.record.reading import Fault
from croupier.record.shapes import cents
from croupier.record.table import Line, RecordedTable
from croupier.rules.money import Cents


class RecordedGames:
    """It follows every line that has been found to hold in all other ways."""

    def __init__(self) -> None:
        self._held: dict[str, Cents] = {}
        self._given: Counter[str] = Counter()
        # By table, what a correction would cancel.
        self._last_paid: dict[str, Counter[str]] = defaultdict(Counter)
        self._number, self._commitment = 0, ""
        self._start: Line | None = None
        self._over = False

    def follow(self, line: Line, tables: Iterable[RecordedTable]) -> None:
        self._count(line)
        match line["type"]:
            case "staked" if self._over:
                raise Fault("It moves stakes when the game is over.")
            case "game_started":
                _check_clear(tables)
                self._begin(line)
            case "game_ended":
                _check_clear(tables)
                if self._over or not self._start:
                    raise Fault("No game is being played.")
                self._over = True
            case "raffle_resealed":
                self._commitment = line["commitment"]
            case "raffle_drawn":
                _check_clear(tables)
                self._check_places(line)
                self._start = None
                self._last_paid.clear()

    def _count(self, line: Line) -> None:
        kind = line["type"]
        if kind == "guest_joined":
            self._held[line["guest"]] = 0
        elif "amount" in line:
            self._held[line["guest"]] += cents(line["amount"])
            self._given[line["guest"]] += cents(line["amount"]) if kind == "topped_up" else 0
        elif "payouts" in line:
            gain = sum(cents(each["returned"]) + cents(each["held"]) - cents(each["stake"]) for each in line["payouts"])
            self._held[line["guest"]] += gain
            self._last_paid[line["table"]][line["guest"]] += gain
        elif kind == "result":
            self._last_paid[line["table"]] = Counter()
        elif kind == "corrected":
            if line["table"] not in self._last_paid:
                raise Fault("It corrects a round from before a game's start or its raffle.")
            for guest, gain in self._last_paid[line["table"]].items():
                self._held[guest] -= gain

    def _begin(self, line: Line) -> None:
        if line["game"] != self._number + 1:
            raise Fault(f"It should start game {self._number + 1}.")
        if cents(line["chips_per_ticket"]) <= 0:
            raise Fault("A ticket must take some chips.")
        for guest in self._joined(line["guests"]):
            self._held[guest] = self._given[guest] = cents(line["purse"])
        self._number, self._commitment, self._start, self._over = line["game"], line["commitment"], line, False
        self._last_paid.clear()

    def _check_places(self, line: Line) -> None:
        if not (self._start and self._over):
            raise Fault("A raffle is drawn once, when its game is over.")
        if line["version"] != RAFFLE_VERSION:
            raise Fault(f"It uses version {line['version']} of the raffle, which this Croupier does not know.")
        if digest(line["seed"]) != self._commitment:
            raise Fault("The seed is not the one that was committed to when the game started.")
        prize, told = self._start["prize"], line["places"]
        amounts = {
            guest: self._held[guest] - (self._given[guest] if prize == "won" else 0)
            for guest in self._joined([place["guest"] for place in told])
        }
        right = prizes.places(prize, cents(self._start["chips_per_ticket"]), line["seed"], amounts)
        for nth, (place, expected) in enumerate(zip(told, right, strict=True), 1):
            if Place(place["guest"], cents(place["amount"]), place["tickets"]) != expected:
                raise Fault(f"Place {nth} is not what the guests' money and the seed give.")

    def _joined(self, guests: list[str]) -> list[str]:
        """In the order of their joining."""
        named = set(guests)
        if len(named) != len(guests) or not named <= self._held.keys():
            raise Fault("It names a guest twice, or one who has not joined.")
        return [guest for guest in self._held if guest in named]


def _check_clear(tables: Iterable[RecordedTable]) -> None:
    if not all(table.clear for table in tables):
        raise Fault("A table still has stakes on it, or a ball running.")
