"""The stakes at a table as a record tells them, and what `rules` pays on each."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from croupier.game.books import Account, Zone
from croupier.record.reading import Fault
from croupier.record.shapes import cents
from croupier.remark import Remark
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
                raise Fault("unknown-position", position=quoted(position))
            if each["chips"] == "colour" and guest not in self.colours:
                raise Fault("no-colour-chips")
            if self._add(guest, Account("layout", "", position, each["chips"]), cents(each["amount"])) < 0:
                raise Fault("takes-too-much", position=position)
        totals: Counter[str] = Counter()
        for account, stake in self.of(guest, "layout").items():
            totals[account.position] += stake
        try:
            limits.check_totals(house, totals)
        except Refusal as refusal:
            raise Fault("limits", why=refusal) from None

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
                raise Fault("no-such-stake", position=quoted(account.position))
            stake = unpaid.pop(account)
            bet = f"{written(stake)} on {account.position}"
            if cents(payout["stake"]) != stake:
                raise Fault("other-stake", stake=payout["stake"], bet=bet)
            outcome = settle(account, stake)
            told = Outcome(payout["fate"], cents(payout["returned"]), cents(payout["held"]))
            if told != outcome:
                raise Fault("payout", bet=bet, told=_said(told), right=_said(outcome))
            self._add(guest, account._replace(zone="choice" if outcome.fate == "undecided" else "prison"), outcome.held)
        for account, stake in unpaid.items():
            raise Fault("unsettled", stake=written(stake), position=account.position)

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


def _said(outcome: Outcome) -> Remark:
    said = Remark("fault.outcome", fate=outcome.fate, returned=written(outcome.returned))
    return Remark("fault.outcome-held", outcome=said, held=written(outcome.held)) if outcome.held else said
