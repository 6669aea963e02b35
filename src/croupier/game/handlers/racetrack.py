"""Which of a guest's stakes were called as a series or as neighbours, so that the page can rest them on the racetrack.

The stakes themselves lie on their positions like any others, and are paid there.
"""

from collections import Counter
from collections.abc import Iterable

from croupier.game.draft import Draft
from croupier.game.events import Called
from croupier.game.room import GameTable, Guest, RestingCall
from croupier.rules.naming import pattern_named
from croupier.rules.notation import Item
from croupier.rules.refusal import Quoting
from croupier.text import quoted


def called(table: str, items: Iterable[Item]) -> list[RestingCall]:
    return [
        RestingCall(
            table,
            item.pattern.name,
            item.total // item.pattern.chips,
            tuple((position.name, chips) for position, chips in item.pattern.parts),
        )
        for item in items
        if item.pattern.family in ("series", "neighbours")
    ]


def resting_named(guest: Guest, table: GameTable, typed: str) -> RestingCall | None:
    """The guest's call bet of that name on the table's racetrack, if there is one."""
    with Quoting(typed):
        name = pattern_named(table.house.wheel, quoted(typed), table.house.call_bets).name
    return next((call for call in guest.calls if (call.table, call.name) == (table.id, name)), None)


def rest(draft: Draft, guest_id: str, table: str, added: Iterable[RestingCall]) -> None:
    """Update the guest's calls after their stakes have changed. A call with a negative `chip` is taken away.

    A call keeps only as much as still lies on every one of its positions.
    """
    guest = draft.room.guests[guest_id]
    chips: Counter[RestingCall] = Counter()
    for call in (*guest.calls, *added):
        if call.table == table:
            chips[call._replace(chip=0)] += call.chip
    unclaimed: Counter[str] = Counter()
    for account, stake in guest.stacks(table, "layout").items():
        unclaimed[account.position] += stake
    calls = [call for call in guest.calls if call.table != table]
    for call, wanted in chips.items():
        if chip := min(wanted, *(unclaimed[position] // count for position, count in call.parts)):
            unclaimed.subtract({position: chip * count for position, count in call.parts})
            calls.append(call._replace(chip=chip))
    if tuple(calls) != guest.calls:
        draft.emit(Called(guest=guest.id, calls=tuple(calls)))
