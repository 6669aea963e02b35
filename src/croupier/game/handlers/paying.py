"""Turning the outcomes that `rules` decides into lines and postings, in value chips or in colour."""

from collections.abc import Mapping
from typing import Literal, cast

from croupier.game.books import BANK, PURSE, RACK, Account, Posting, transfer
from croupier.game.draft import Draft
from croupier.game.events import Chosen, Settled, Surrendered
from croupier.game.room import SET_SIZE, GameTable, Guest, PayoutLine, Role
from croupier.rules import settlement
from croupier.rules.money import Cents
from croupier.rules.settlement import Choice, Outcome
from croupier.rules.wheel import Pocket

_QUICK_PAUSE = 1.5


def settle(draft: Draft, table: GameTable, round_number: int, revision: int, pocket: Pocket) -> None:
    lines: list[PayoutLine] = []
    postings: list[Posting] = []
    house, drawn = table.house, draft.table(table.id).lucky
    lucky = drawn.numbers if drawn else None
    for guest in draft.room.staking(table.id):
        outcomes = {
            account: settlement.settle(
                house, house.layout[account.position], stake, pocket, None, account.zone != "layout", lucky
            )
            for account, stake in guest.stacks(table.id).items()
        }
        own_lines, own_postings = _pay(guest, table, outcomes)
        lines += own_lines
        postings += own_postings
    pause = draft.layouts(table)[0].countdowns["result"]
    draft.emit(
        Settled(
            table=table.id,
            round=round_number,
            revision=revision,
            pocket=pocket,
            lines=tuple(lines),
            postings=tuple(postings),
            rules_version=settlement.rules_version(house),
            deadline=draft.after(min(pause, _QUICK_PAUSE) if table.quick else pause),
        )
    )


def answer(
    draft: Draft, guest_id: str, table: GameTable, choice: Choice, by: Role | None, position: str | None = None
) -> bool:
    """Make a guest's choice for one chance, or for all. False if there was none to make."""
    guest = draft.room.guests[guest_id]
    outcomes = {
        account: settlement.choose(stake, choice)
        for account, stake in guest.stacks(table.id, "choice").items()
        if position in (None, account.position)
    }
    if outcomes:
        assert table.result is not None
        lines, postings = _pay(guest, table, outcomes)
        number, revision = table.result.round, table.result.revision
        draft.emit(
            Chosen(
                table=table.id, round=number, revision=revision, guest=guest.id, by=by, lines=lines, postings=postings
            )
        )
    return bool(outcomes)


def surrender(draft: Draft, guest_id: str, table: GameTable) -> None:
    """Give back half of whatever a guest has in prison or undecided."""
    answer(draft, guest_id, table, "half", None)
    guest = draft.room.guests[guest_id]
    outcomes = {account: settlement.surrender(stake) for account, stake in guest.stacks(table.id, "prison").items()}
    if outcomes:
        assert table.result is not None
        lines, postings = _pay(guest, table, outcomes)
        number, revision = table.result.round, table.result.revision
        draft.emit(
            Surrendered(table=table.id, round=number, revision=revision, guest=guest.id, lines=lines, postings=postings)
        )


def left_in_set(guest: Guest, table: GameTable, in_play: Cents | None = None) -> int:
    """How many chips of a guest's colour the dealer still has, given what is `in_play` in that colour."""
    marker = guest.marker_at(table.id)
    if marker is None:
        return SET_SIZE
    if in_play is None:
        in_play = sum(stake for account, stake in guest.stacks(table.id).items() if account.chips == "colour")
    return max((SET_SIZE * marker.value - guest.balance(RACK) - in_play) // marker.value, 0)


def _pay(
    guest: Guest, table: GameTable, outcomes: Mapping[Account, Outcome]
) -> tuple[tuple[PayoutLine, ...], tuple[Posting, ...]]:
    stacks, marker = guest.stacks(table.id), guest.marker_at(table.id)
    staying = sum(
        outcomes[account].held if account in outcomes else stake
        for account, stake in stacks.items()
        if account.chips == "colour"
    )
    spare = left_in_set(guest, table, staying)
    lines: list[PayoutLine] = []
    postings: list[Posting] = []
    # Losers are collected first, then winners paid.
    for account, outcome in sorted(
        outcomes.items(), key=lambda entry: (entry[1].fate != "lost", entry[1].fate == "won")
    ):
        stake, in_colour = stacks[account], 0
        if marker and account.chips == "colour":
            count = min(outcome.returned // marker.value, spare)
            spare, in_colour = spare - count, count * marker.value
        postings += transfer(guest.id, BANK, account, outcome.returned + outcome.held - stake)
        if outcome.held:
            block = account._replace(zone="choice" if outcome.fate == "undecided" else "prison")
            postings += transfer(guest.id, account, block, outcome.held)
        if outcome.returned:
            postings += transfer(guest.id, account, RACK, in_colour)
            postings += transfer(guest.id, account, PURSE, outcome.returned - in_colour)
        source = cast("Literal['layout', 'prison', 'choice']", account.zone)
        lines.append(
            PayoutLine(
                guest.id, source, account.position, account.chips, stake, outcome.fate, outcome.returned, outcome.held
            )
        )
    return tuple(lines), tuple(postings)
