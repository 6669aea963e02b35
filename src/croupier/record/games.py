"""The games of an evening as a record tells them: who took part, what they had, and who won which prize."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from croupier.game import prizes
from croupier.game.draw import RAFFLE_VERSION, digest
from croupier.game.room import UNNAMED_PRIZES, Place, TeamPlace
from croupier.record.guests import RecordedGuest, RecordedGuests
from croupier.record.reading import Fault
from croupier.record.shapes import cents
from croupier.record.table import Line, RecordedTable
from croupier.rules.money import Cents


@dataclass(slots=True)
class RecordedGame:
    """One game, from its `game_started` line on. Guests are given by their ids.

    `amounts` are those of the guests who have a place, once the standings are final. `places` are known once the
    raffle is `drawn`. `withdrawals` are the lines that took a guest out of the final standings or passed a prize on.
    `resealed` counts the restores that gave the raffle a new seed.
    """

    start: Line
    commitment: str
    prizes: tuple[str, ...]
    over: bool = False
    drawn: bool = False
    resealed: int = 0
    amounts: dict[str, Cents] | None = None
    places: tuple[Place, ...] = ()
    teams: tuple[TeamPlace, ...] = ()
    withdrawals: list[Line] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    not_admitted: list[str] = field(default_factory=list)

    @property
    def strict(self) -> bool:
        return "rules" in self.start

    @property
    def winners(self) -> list[str]:
        """Who takes each prize, best first."""
        return self.winners_after(len(self.withdrawals))

    def winners_after(self, withdrawals: int) -> list[str]:
        gone = [line["guest"] for line in self.withdrawals[:withdrawals]]
        order = prizes.without(self.places, gone, self.start["prize"], len(self.prizes))
        return [place.guest for place in order[: len(self.prizes)]]


class RecordedGames:
    """The check of a record's games. It is given each line once that line has been found to hold in all other ways."""

    def __init__(self, guests: RecordedGuests) -> None:
        self.games: list[RecordedGame] = []
        self._guests = guests
        self._prizes: tuple[str, ...] = UNNAMED_PRIZES
        # By table and guest, the gains that a correction would cancel.
        self._last_paid: dict[str, Counter[str]] = defaultdict(Counter)

    def follow(self, line: Line, tables: Iterable[RecordedTable]) -> None:
        game = self.games[-1] if self.games else None
        self._count_money(line, game)
        if line["type"] in ("game_started", "game_ended", "standings_fixed", "raffle_drawn") and not all(
            table.clear for table in tables
        ):
            raise Fault("table-not-clear")
        match line["type"]:
            case "game_started":
                self._begin(line, game)
            case "prizes_named":
                self._prizes = tuple(line["prizes"])
                if game and game.amounts is None:
                    game.prizes = self._prizes
            case "admitted":
                self._admit(line, _running(game), tables)
            case "game_ended":
                self._end(_running(game))
            case "standings_fixed":
                self._fix(line, game)
            case "raffle_drawn":
                self._draw(line, game)
            case "prize_passed":
                if game is None or game.amounts is None:
                    raise Fault("passed-too-soon")
                game.withdrawals.append(line)
                if game.drawn:
                    _check_passing(game, len(game.withdrawals) - 1)
            case _ if game:
                self._follow_during(line, game)

    def _follow_during(self, line: Line, game: RecordedGame) -> None:
        match line["type"]:
            case "staked" if game.over:
                raise Fault("staked-after-game")
            case "raffle_resealed":
                if game.amounts is not None:
                    raise Fault("resealed-too-late")
                game.commitment, game.resealed = line["commitment"], game.resealed + 1
            case "guest_joined":
                self._guests[line["guest"]].admitted = not (game.over or game.strict)
            case "enrolled" if not game.over:
                self._guests[line["guest"]].admitted = True
            case "counted" if game.amounts is None:
                self._let_in(line["guest"], game)
            case "guest_removed":
                game.removed.append(line["guest"])
                if game.amounts is not None:
                    game.withdrawals.append(line)

    def _count_money(self, line: Line, game: RecordedGame | None) -> None:
        kind = line["type"]
        if "amount" in line:
            guest, amount = self._guests[line["guest"]], cents(line["amount"])
            guest.held += amount
            if kind in ("topped_up", "extra_chips"):
                guest.given += amount
            elif kind == "made_good" and game and game.strict:
                guest.made_good += amount
            elif kind == "counted":
                guest.played = True
        elif "payouts" in line:
            gain = sum(cents(each["returned"]) + cents(each["held"]) - cents(each["stake"]) for each in line["payouts"])
            guest = self._guests[line["guest"]]
            guest.held, guest.played = guest.held + gain, True
            self._last_paid[line["table"]][line["guest"]] += gain
        elif kind == "result":
            self._last_paid[line["table"]] = Counter()
        elif kind == "corrected":
            if line["table"] not in self._last_paid:
                raise Fault("corrects-earlier-game")
            for key, gain in self._last_paid[line["table"]].items():
                self._guests[key].held -= gain

    def _begin(self, line: Line, before: RecordedGame | None) -> None:
        if line["game"] != len(self.games) + 1:
            raise Fault("game-number", game=len(self.games) + 1)
        if cents(line["chips_per_ticket"]) <= 0:
            raise Fault("free-ticket")
        game = RecordedGame(line, line["commitment"], self._prizes, left_out=list(line.get("left_out", ())))
        named = self._guests.in_order(line["guests"])
        if game.strict:
            if line["rules"] != prizes.GAME_RULES:
                raise Fault("unknown-game-rules", version=line["rules"])
            if before and not before.drawn:
                raise Fault("earlier-game-undrawn")
            if not set(self._guests.in_order(game.left_out)) <= set(named):
                raise Fault("left-out-stranger")
        self._guests.keep_only(named)
        for key in named:
            self._guests[key].start_afresh(cents(line["purse"]))
        for key in game.left_out:
            self._guests[key].admitted = False
        self.games.append(game)
        self._last_paid.clear()

    def _admit(self, line: Line, game: RecordedGame, tables: Iterable[RecordedTable]) -> None:
        key = line["guest"]
        if self._guests[key].admitted:
            raise Fault("admitted-twice")
        for table in tables:
            table.forget(key)
        for gains in self._last_paid.values():
            del gains[key]
        self._guests[key].start_afresh(cents(line["purse"]))
        self._let_in(key, game)

    def _let_in(self, key: str, game: RecordedGame) -> None:
        self._guests[key].admitted = True
        for outside in (game.left_out, game.not_admitted):
            if key in outside:
                outside.remove(key)

    def _end(self, game: RecordedGame) -> None:
        game.over = True
        waiting = (key for key, guest in self._guests.attending.items() if not guest.admitted)
        game.not_admitted = [key for key in waiting if key not in game.left_out]

    def _fix(self, line: Line, game: RecordedGame | None) -> None:
        if game is None or not game.over or game.amounts is not None:
            raise Fault("standings-untimely")
        game.amounts = self._amounts(game)
        members = ((key, self._guests[key]) for key in game.amounts)
        game.teams = prizes.team_places(
            (guest.team, key, game.amounts[key]) for key, guest in members if guest.team and guest.played
        )
        told = [(each["place"], each["team"], each["members"], cents(each["average"])) for each in line["teams"]]
        if told != [(each.place, each.team, list(each.members), each.average) for each in game.teams]:
            raise Fault("team-standings")
        self._last_paid.clear()

    def _amounts(self, game: RecordedGame) -> dict[str, Cents]:
        prize = game.start["prize"]

        def has_place(guest: RecordedGuest) -> bool:
            return not game.strict or prizes.takes_part(prize, played=guest.played, enrolled=guest.enrolled)

        return {
            key: guest.held - guest.made_good - (guest.given if prize == "won" else 0)
            for key, guest in self._guests.attending.items()
            if guest.admitted and has_place(guest)
        }

    def _draw(self, line: Line, game: RecordedGame | None) -> None:
        if game is None or not game.over or game.drawn or (game.strict and game.amounts is None):
            raise Fault("raffle-untimely")
        if line["version"] != RAFFLE_VERSION:
            raise Fault("unknown-raffle", version=line["version"])
        if digest(line["seed"]) != game.commitment:
            raise Fault("raffle-seed")
        amounts = self._amounts(game) if game.amounts is None else game.amounts
        placed = set(self._guests.in_order([place["guest"] for place in line["places"]]))
        missing = [key for key in amounts if key not in placed]
        if not placed <= amounts.keys() or (missing and game.strict):
            raise Fault("placed-guests")
        # Before version 3, a removal had no line of its own, and shows only here.
        game.removed += missing
        game.amounts = {key: amount for key, amount in amounts.items() if key in placed}
        terms = game.start["prize"], cents(game.start["chips_per_ticket"])
        game.places = prizes.places(*terms, line["seed"], game.amounts)
        for nth, (place, expected) in enumerate(zip(line["places"], game.places, strict=True), 1):
            if Place(place["guest"], cents(place["amount"]), place["tickets"]) != expected:
                raise Fault("place", place=nth)
        for nth in range(len(game.withdrawals)):
            _check_passing(game, nth)
        game.drawn = True
        self._last_paid.clear()


def _running(game: RecordedGame | None) -> RecordedGame:
    if game is None or game.over:
        raise Fault("no-game")
    return game


def _check_passing(game: RecordedGame, nth: int) -> None:
    """A prize that was passed on before the raffle's line can be checked only when that line has come."""
    line = game.withdrawals[nth]
    if line["type"] == "prize_passed":
        before, after = (dict(enumerate(game.winners_after(count), 1)) for count in (nth, nth + 1))
        if (before.get(line["place"]), after.get(line["place"])) != (line["guest"], line["to"]):
            raise Fault("prize-passed", place=line["place"])
