"""The stakes at a table as a record tells them, and what `rules` pays on each."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from croupier.game.books import Account, Zone
from croupier.record.reading import Fault
from croupier.record.shapes import cents
from croupier.rules import limits
from croupier.rules.house import HouseRules
from croupier.rules.money import Cents, written
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import Outcome
from croupier.text import quoted

Stacks = dict[Account, Cents]


class Stakes:
    """The stacks at one table, by guest. Colour and value chips are kept apart, since each stack is halved alone."""

    def __init__(self) -> None:
        self.stacks: dict[str, Stacks] = {}
        self.colours: set[str] = set()

    def any_in(self, zone: Zone) -> bool:
        return any(self.of(guest, zone) for guest in self.stacks)

    def of(self, guest: str, zone: Zone) -> Stacks:
        return {account: stake for account, stake in self.stacks.get(guest, {}).items() if account.zone == zone}

    def change(self, house: HouseRules, guest: str, changes: Iterable[Mapping[str, Any]]) -> None:
        for each in changes:
            position = each["position"]
            if position not in house.layout:
                raise Fault(f'This layout has no position "{quoted(position)}".')
            if each["chips"] == "colour" and guest not in self.colours:
                raise Fault("The guest holds no colour chips at this table.")
            if self._add(guest, Account("layout", "", position, each["chips"]), cents(each["amount"])) < 0:
                raise Fault(f"It takes more from {position} than the guest had there.")
        totals: Counter[str] = Counter()
        for account, stake in self.of(guest, "layout").items():
            totals[account.position] += stake
        try:
            limits.check_totals(house, totals)
        except Refusal as refusal:
            raise Fault(f"The table's limits forbid it. {refusal}") from None

    def pay(
        self, guest: str, due: Stacks, payouts: Sequence[Mapping[str, Any]], settle: Callable[[Account, Cents], Outcome]
    ) -> None:
        """Check that the payouts settle each stack that is `due`, once and rightly, and keep what stays in play."""
        unpaid = dict(due)
        for account, stake in due.items():
            self._add(guest, account, -stake)
        for payout in payouts:
            account = Account(payout["source"], "", payout["position"], payout["chips"])
            if account not in unpaid:
                raise Fault(f"It settles a stake on {quoted(account.position)} that was not there to settle.")
            stake = unpaid.pop(account)
            bet = f"{written(stake)} on {account.position}"
            if cents(payout["stake"]) != stake:
                raise Fault(f"It settles a stake of {payout['stake']}, but the guest had {bet}.")
            outcome = settle(account, stake)
            told = Outcome(payout["fate"], cents(payout["returned"]), cents(payout["held"]))
            if told != outcome:
                raise Fault(f"The payout on {bet} is wrong: it says {_said(told)}; the rules say {_said(outcome)}.")
            self._add(guest, account._replace(zone="choice" if outcome.fate == "undecided" else "prison"), outcome.held)
        for account, stake in unpaid.items():
            raise Fault(f"It leaves {written(stake)} on {account.position} unsettled.")

    def cash_in(self, guest: str) -> None:
        self.colours.discard(guest)
        self._lay(guest, self.stacks.pop(guest, {}))

    def put_back(self, earlier: Mapping[str, Stacks]) -> None:
        self.stacks = {}
        for guest, stacks in earlier.items():
            self._lay(guest, stacks)

    def _lay(self, guest: str, stacks: Stacks) -> None:
        for account, stake in stacks.items():
            self._add(guest, account if guest in self.colours else account._replace(chips="value"), stake)

    def _add(self, guest: str, account: Account, amount: Cents) -> Cents:
        stacks = self.stacks.setdefault(guest, {})
        total = stacks[account] = stacks.get(account, 0) + amount
        if not total:
            del stacks[account]
        if not stacks:
            del self.stacks[guest]
        return total


def _said(outcome: Outcome) -> str:
    held = f" and {written(outcome.held)} held" if outcome.held else ""
    return f"{outcome.fate}, with {written(outcome.returned)} returned{held}"
