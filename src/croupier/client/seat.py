"""A guest's seat: betting, spinning and waiting for the number."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

from croupier.client.connection import Connection, Json, fetch
from croupier.rules.layout import Kind
from croupier.rules.library import House, Slip, checked_choice, rules_of
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import Choice
from croupier.rules.wheel import Pocket

_OPEN, _PAID = ("betting", "spinning"), ("result", "choosing")
# Another player's Spin may close the round just before ours arrives. The ball is thrown all the same.
_ALREADY_SPUN = ("no_more_bets", "wrong_round")


@dataclass(frozen=True, slots=True)
class Result:
    """A round's number, and its `net`, which is what came back to the purse less what was staked.

    If a straight-up bet of the guest's was paid as a lucky number, `lucky` has that pocket with its odds.
    """

    pocket: Pocket
    net: Decimal
    lucky: Mapping[Pocket, int] = field(default_factory=dict)


class _Round(NamedTuple):
    table: str
    number: int


class Seat:
    """A guest's place in a room. Get one from `join`. Its methods raise `Refusal` if the table turns them down.

    Inside a loop over `rounds()`, they act on that round alone, so a late bet is refused and never slips into the
    next. Outside one, `bet` waits for betting to open.
    """

    def __init__(self, connection: Connection, on_zero: Choice, quick: bool) -> None:
        self._connection, self._on_zero, self._quick = connection, on_zero, quick
        self._round: _Round | None = None
        self._is_looping = False
        self._houses: dict[tuple[str, int], House] = {}

    @property
    def purse(self) -> Decimal:
        """The money in hand, without what is on the layout or in prison. After the `with` block it stays as it was."""
        if not self._connection.is_closed:
            self._connection.catch_up()
        return Decimal(self._guest["purse"])

    @property
    def house(self) -> House:
        """The table's rules, with the limits that its host has set."""
        return self._house_at(self._table())

    def rounds(self) -> Iterator[int]:
        """Yield the round's number each time betting opens, starting with the present round if bets are open.

        It ends when the guest has no table, or the game or the evening is over.
        """
        played = None
        try:
            while played := self._next_open(after=played):
                self._round, self._is_looping = played, True
                yield played.number
        finally:
            self._is_looping = False

    def bet(self, slip: Slip | str | None) -> None:
        """Place a slip, whole or not at all. None places nothing."""
        if slip is None:
            return
        if not self._is_looping:
            self._round = None
        self._send("bet", slip=str(slip), chips="value")

    def spin(self) -> None:
        """Be ready for the spin. With no stake, this asks to watch it.

        It does nothing where the spin does not wait to be asked for: at a timed or a live table, or with no stake
        during a game.
        """
        key = self._this_round().table
        self._connection.catch_up()
        has_stake = any(stake["table"] == key for stake in (*self._guest["stakes"], *self._guest["prison"]))
        if self._table(key)["pace"] != "on-demand" or (self._connection.room["game"] and not has_stake):
            return
        try:
            self._send("spin", quick=self._quick, watch=not has_stake)
        except Refusal as refusal:
            if refusal.code not in _ALREADY_SPUN:
                raise

    def result(self) -> Result:
        """Wait until this round is paid. A choice after a zero is made as `join` was told to make it."""
        key, number = self._this_round()
        while _last_paid(self._table(key)) < number:
            self._connection.wait()
        self._choose(key)
        table = self._table(key)
        since = _last_paid(table) - number
        if since >= len(table["tally"]):
            raise Refusal("round_missed", round=number)
        pocket, payout = table["tally"][-1 - since], self._payout(table, number)
        if not self._is_looping:
            self._round = None
        if payout is None:
            return Result(pocket, Decimal("0.00"))
        return Result(pocket, Decimal(payout["net"]), self._lucky_in(payout, pocket, table))

    def leave(self) -> None:
        """Leave the table. Stakes on the layout come back, and any in prison are surrendered for half."""
        self._connection.send({"type": "leave", "table": self._table()["id"]})

    @property
    def _guest(self) -> Json:
        return self._connection.guests[self._connection.room["you"]["guest"]]

    def _table(self, key: str | None = None) -> Json:
        if table := self._connection.tables.get(key or self._guest["table"]):
            return table
        raise Refusal("no_seat")

    def _house_at(self, table: Json) -> House:
        key = table["id"], table["house_revision"]
        if key not in self._houses:
            self._houses[key] = House.load(self._connection.get(f"/tables/{table['id']}/rules"))
        return self._houses[key]

    def _send(self, kind: str, **fields: object) -> None:
        table, number = self._this_round()
        self._connection.send({"type": kind, "table": table, "round": number, **fields})

    def _this_round(self) -> _Round:
        self._round = self._round or self._next_open(after=None)
        if self._round is None:
            raise Refusal("no_seat")
        return self._round

    def _next_open(self, after: _Round | None) -> _Round | None:
        """Wait for betting to be open in another round than `after`. It returns None if that will not happen."""
        connection = self._connection
        connection.catch_up()
        while table := connection.tables.get(self._guest["table"]):
            if table.get("halt") == "finished":
                break
            now = _Round(table["id"], table["round"])
            if table["phase"] in _OPEN and "halt" not in table and now != after:
                return now
            if not self._choose(table["id"]):
                connection.wait()
        return None

    def _choose(self, table: str) -> bool:
        """Make the guest's choices after a zero, and return whether there were any."""
        positions = [choice["position"] for choice in self._guest["choices"] if choice["table"] == table]
        for position in positions:
            try:
                self._connection.send({"type": "choose", "table": table, "position": position, "choice": self._on_zero})
            except Refusal as refusal:
                if refusal.code != "nothing_to_choose":  # The countdown or the dealer has chosen first.
                    raise
        return bool(positions)

    def _payout(self, table: Json, number: int) -> Json | None:
        """The guest's payout for a round, if they had a stake in it. The view has only the latest round's."""
        if (result := table["result"]) and result["round"] == number:
            payout = self._connection.payouts.get(table["id"])
            return payout if payout and (payout["round"], payout["revision"]) == (number, result["revision"]) else None
        plays = self._connection.get("/history?limit=100")["plays"]
        rounds = (play for play in plays if not play["notice"])
        return next((play for play in rounds if (play["table"], play["round"]) == (table["id"], number)), None)

    def _lucky_in(self, payout: Json, pocket: Pocket, table: Json) -> dict[Pocket, int]:
        for line in payout["lines"]:
            if line["position"] == pocket:
                odds = int(Decimal(line["returned"]) / Decimal(line["stake"])) - 1
                if odds != rules_of(self._house_at(table)).pays[Kind.STRAIGHT]:
                    return {pocket: odds}
        return {}


def _last_paid(table: Json) -> int:
    """The round that gave the last number of the table's tally."""
    return int(table["round"] if table["phase"] in _PAID else table["round"] - 1)


@contextmanager
def join(
    link: str, name: str = "", *, on_zero: Choice = "half", quick: bool = True, patience: float = 60
) -> Iterator[Seat]:
    """Join a room as a guest, and give their seat. `link` is an invitation link, or a room's `/#room=ROOM`.

    A guest's card or seat link works too, and needs no `name`. `on_zero` is the choice to make where the house offers
    one, and `quick` asks for quick spins. If the server cannot be reached for `patience` seconds, a method raises the
    refusal `unreachable`. Leaving the block is like closing the page: the guest stays seated until they `leave`.
    """
    choice, (address, given) = checked_choice(on_zero), _read_link(link)
    if not (token := given.get("token")):
        body = {"id": secrets.token_hex(16), "name": name, "invite": given.get("invite"), "card": given.get("card")}
        token = fetch(f"{address}/guests", patience, body=body)["token"]
    with closing(Connection(address, token, patience)) as connection:
        connection.catch_up()
        if connection.room["you"]["guest"] is None:
            raise Refusal("bad_link.staff")
        yield Seat(connection, choice, quick)


def _read_link(link: str) -> tuple[str, dict[str, str]]:
    """The address of the room's API, and the keys of the link's fragment. A link is secret, so no refusal quotes it."""
    try:
        parts = urlsplit(link.strip())
        _ = parts.port  # Reading it checks it.
    except ValueError:
        raise Refusal("bad_link") from None
    given = dict(parse_qsl(parts.fragment))
    if parts.scheme not in ("http", "https") or not parts.hostname or "room" not in given:
        raise Refusal("bad_link")
    return f"{parts.scheme}://{parts.netloc}/api/rooms/{quote(given['room'], safe='')}", given
