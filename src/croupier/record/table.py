"""One table, dealt again from its lines of the record. Each type of line is checked by the method of that name."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from croupier.game.books import Account
from croupier.game.draw import DRAWS, LUCKY_VERSION, digest, draw, draw_lucky
from croupier.record.reading import Fault
from croupier.record.stakes import Stacks, Stakes
from croupier.remark import Remark
from croupier.rules import settlement
from croupier.rules.house import HouseRules
from croupier.rules.house_format import read_house
from croupier.rules.lucky import LuckyNumbers
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal
from croupier.rules.settlement import RULES_VERSIONS, Outcome
from croupier.rules.wheel import Pocket

Line = Mapping[str, Any]
_Phase = Literal["new", "open", "closed", "corrected", "settled", "shut"]


class RecordedTable:
    """A table as its record tells it.

    `pockets` holds each settled round's number, as last corrected. At a `live` table they came from a real wheel.
    `owes` is the type of a line about lucky numbers that the table must have before the evening goes on.
    """

    def __init__(self, line: Line) -> None:
        self.id: str = line["table"]
        self.name: str = line["name"]
        self.pace: str = line["pace"]
        self.live = self.pace == "live"
        self.pockets: list[Pocket] = []
        self.corrections = 0
        self._house = _house(line["house"])
        self.wheel = self._house.wheel
        self._phase: _Phase = "new"
        self._round = self._revision = 0
        self.commitment: str | None = None
        self.has_lucky = self._house.lucky is not None
        self.lucky_draws = self.discarded_draws = 0
        self.owes: Literal["lucky_drawn", "lucky_resealed"] | None = None
        self._lucky: LuckyNumbers = {}
        self._lucky_as_thrown: LuckyNumbers = {}
        self._expected: Pocket | None = None
        self._stakes = Stakes()
        self._as_thrown: dict[str, Stacks] = {}
        self._unpaid: set[str] = set()

    @property
    def awaits(self) -> str | None:
        """The type of line that must come next, if only one can."""
        return "paid" if self._unpaid else "result" if self._phase == "corrected" else None

    @property
    def shut(self) -> bool:
        return self._phase == "shut"

    @property
    def is_open(self) -> bool:
        return self._phase == "open"

    @property
    def clear(self) -> bool:
        return self._phase in ("open", "shut") and not self._stakes.stacks

    @property
    def revised(self) -> bool:
        return bool(self._revision)

    def forget(self, guest: str) -> None:
        """A guest starts afresh, so a correction of the last round no longer concerns them."""
        if guest in self._stakes.stacks:
            raise Fault("still-staking")
        self._as_thrown.pop(guest, None)

    def wheel_shared(self, _line: Line) -> None:
        self._in("new")

    def table_set(self, line: Line) -> None:
        old, new = self._house, _house(line["house"])
        fixed = ("name", "wheel", "zero", "second_zero", "pays", "lucky")
        if any(getattr(old, rule) != getattr(new, rule) for rule in fixed):
            raise Fault("house-changed")
        if new != old and (self._phase == "closed" or self._stakes.any_in("layout")):
            raise Fault("limits-changed")
        self.name, self._house = line["name"], new

    def table_closed(self, _line: Line) -> None:
        self._in("open", "settled")
        if self._stakes.stacks:
            raise Fault("closed-with-stakes")
        self._phase = "shut"

    def chips_bought(self, line: Line) -> None:
        self._stakes.colours.add(line["guest"])

    def cashed_in(self, line: Line) -> None:
        self._stakes.cash_in(line["guest"])

    def round_opened(self, line: Line) -> None:
        self._in("new", "settled")
        _is_round(line, len(self.pockets) + 1)
        if self._stakes.any_in("choice"):
            raise Fault("choice-pending")
        if (self.live and not self.has_lucky) != (line["commitment"] is None):
            raise Fault("commitment")
        self._phase, self._round, self.commitment = "open", line["round"], line["commitment"]

    def redrawn(self, line: Line) -> None:
        self._in("open", line=line)
        if self.live:
            raise Fault("live-redrawn")
        if self._stakes.any_in("layout"):
            raise Fault("redrawn-with-stakes")
        self.commitment = line["commitment"]

    def staked(self, line: Line) -> None:
        self._in("open", line=line)
        self._stakes.change(self._house, line["guest"], line["stakes"])

    def closed(self, line: Line) -> None:
        self._in("open", line=line)
        told = line["draw"]
        if self.live != (told is None):
            raise Fault("draw-and-pace")
        if told:
            _is_version("draw", told["version"], DRAWS)
            self._check_seed(told["seed"])
            if (drawn := draw(told["seed"], self.wheel, told["version"]).pocket) != told["pocket"]:
                raise Fault("draw", told=told["pocket"], drawn=drawn)
        self._phase, self._expected = "closed", told and told["pocket"]
        if self.has_lucky:
            self.owes = "lucky_drawn"

    def lucky_drawn(self, line: Line) -> None:
        if self.owes != "lucky_drawn" or self._house.lucky is None:
            raise Fault("lucky-untimely")
        _is_round(line, self._round)
        _is_version("lucky", line["version"], [LUCKY_VERSION])
        self._check_seed(line["seed"])
        drawn = draw_lucky(line["seed"], self.wheel, self._house.lucky).numbers
        if [(each["pocket"], each["pays"]) for each in line["numbers"]] != list(drawn.items()):
            right = [Remark("fault.lucky-number", pocket=pocket, odds=odds) for pocket, odds in drawn.items()]
            raise Fault("lucky-numbers", right=right) if right else Fault("no-lucky-numbers")
        self.owes, self._lucky = None, drawn
        self.lucky_draws += 1

    def lucky_resealed(self, line: Line) -> None:
        if self.owes != "lucky_resealed":
            raise Fault("lucky-resealed")
        _is_round(line, self._round)
        self.owes, self.commitment = None, line["commitment"]

    def distrust_seed(self) -> None:
        """The seed of an open round may have been seen, so a live table with lucky numbers needs a new one."""
        if self.live and self.has_lucky and self.is_open:
            self.owes = "lucky_resealed"

    def reopened(self, line: Line) -> None:
        self._open_again(line, "closed")

    def no_spin(self, line: Line) -> None:
        self._open_again(line, "open", "closed")

    def result(self, line: Line) -> None:
        self._in("closed", "corrected", line=line)
        _is_version("rules", line["rules"], RULES_VERSIONS)
        if line["rules"] < (needed := settlement.rules_version(self._house)):
            raise Fault("rules-too-old", version=needed)
        pocket, revision = line["pocket"], self._revision + 1 if self._phase == "corrected" else 0
        if pocket not in self.wheel.pockets:
            raise Fault("unknown-pocket", pocket=pocket)
        if self._expected not in (None, pocket):
            raise Fault("other-pocket", pocket=pocket, right=self._expected)
        if line["revision"] != revision:
            raise Fault("revision", revision=revision)
        self.pockets.append(pocket)
        self._phase, self._revision = "settled", revision
        if not revision:
            self._lucky_as_thrown = self._lucky
        self._as_thrown = {guest: dict(stacks) for guest, stacks in self._stakes.stacks.items()}
        self._unpaid = set(self._as_thrown)

    def paid(self, line: Line) -> None:
        self._in("settled", line=line)
        guest = line["guest"]
        if guest not in self._unpaid:
            raise Fault("nothing-to-pay")
        self._unpaid.remove(guest)
        self._stakes.pay(guest, self._as_thrown[guest], line["payouts"], self._on_the_number)

    def chosen(self, line: Line) -> None:
        self._in("settled", line=line)
        guest, choice = line["guest"], line["choice"]
        if line["by"] is None and choice != "half":
            raise Fault("default-choice")
        named = {payout["position"] for payout in line["payouts"]}
        due = {
            account: stake for account, stake in self._stakes.of(guest, "choice").items() if account.position in named
        }
        self._stakes.pay(guest, due, line["payouts"], lambda _account, stake: settlement.choose(stake, choice))

    def surrendered(self, line: Line) -> None:
        self._in("open", "settled")
        _is_round(line, len(self.pockets))
        due = self._stakes.of(line["guest"], "prison")
        self._stakes.pay(line["guest"], due, line["payouts"], lambda _account, stake: settlement.surrender(stake))

    def corrected(self, line: Line) -> None:
        self._only_live()
        self._in("open", "settled")
        if (line["round"], [line["wrong"]]) != (len(self.pockets), self.pockets[-1:]):
            raise Fault("not-last-number")
        if self._stakes.any_in("layout"):
            raise Fault("corrected-with-stakes")
        self.pockets.pop()
        self._stakes.put_back(self._as_thrown)
        self._phase, self._round, self._expected = "corrected", line["round"], line["pocket"]
        self.corrections += 1

    def shortfall(self, line: Line) -> None:
        self._in("settled", line=line)

    def _on_the_number(self, account: Account, stake: Cents) -> Outcome:
        position, imprisoned = self._house.layout[account.position], account.zone != "layout"
        return settlement.settle(
            self._house, position, stake, self.pockets[-1], None, imprisoned, self._lucky_as_thrown
        )

    def _open_again(self, line: Line, *phases: _Phase) -> None:
        self._only_live()
        self._in(*phases, line=line)
        if self.has_lucky and self._phase == "closed":
            self.discarded_draws += 1
        self._phase = "open"
        self.distrust_seed()

    def _check_seed(self, seed: str) -> None:
        if digest(seed) != self.commitment:
            raise Fault("round-seed")

    def _in(self, *phases: _Phase, line: Line | None = None) -> None:
        if self._phase not in phases:
            raise Fault("untimely", phase=Remark(f"fault.phase.{self._phase}"))
        if line:
            _is_round(line, self._round)

    def _only_live(self) -> None:
        if not self.live:
            raise Fault("not-live")


def _is_round(line: Line, number: int) -> None:
    if line["round"] != number:
        raise Fault("round", told=line["round"], right=number)


def _is_version(what: str, told: int, known: Collection[int]) -> None:
    if told not in known:
        raise Fault(f"unknown-{what}", version=told)


def _house(fields: Line) -> HouseRules:
    keys = {key: value for key, value in fields.items() if key not in ("name", "pockets") and value is not None}
    try:
        house = read_house(fields["name"], keys | {"title": "Recorded"})
    except Refusal as refusal:
        raise Fault("house", why=refusal) from None
    if tuple(fields.get("pockets", house.wheel.pockets)) != house.wheel.pockets:
        raise Fault("pockets", wheel=house.wheel)
    return house
