"""Which of a guest's stakes were called as a series or as neighbours, so that the page can rest them on the racetrack.

The stakes themselves lie on their positions like any others, and are paid there.
"""

from collections import Counter
from collections.abc import Iterable

from croupier.game.draft import Draft
from croupier.game.events import Called
from croupier.game.room import RestingCall
from croupier.rules.notation import Item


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


def rest(draft: Draft, guest_id: str, table: str, added: Iterable[RestingCall]) -> None:
    """After the guest's stakes have changed. A call keeps only as much as still lies on every one of its positions."""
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
