"""The routes for finding out: odds, statistics, a guest's history and the room's record."""

from collections.abc import AsyncIterator, Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import FileResponse

from croupier.game.books import PURSE
from croupier.game.refusals import Forbidden, Unknown
from croupier.rules.limits import place
from croupier.rules.money import written
from croupier.rules.notation import read_slip
from croupier.rules.odds import most_lost, slip_odds
from croupier.rules.settlement import Choice
from croupier.server.api.auth import REFUSALS, Authorised, Caller
from croupier.server.api.downloads import Wanted
from croupier.server.protocol import outgoing as out
from croupier.server.protocol.views import history_entry, history_totals
from croupier.store.history import WHOLE_ROOM, PlayedRound, Told, pocket_counts, read_history
from croupier.text import quoted

# The routes that are plain functions run in threads, so that reading the database never holds up the tables.
router = APIRouter(prefix="/api/rooms/{room}", responses=REFUSALS)

_LARGEST = 2**31 - 1
_TOTALS_PAGE = 1000
_JSON_LINES = "application/jsonl"
Count = Annotated[int, Query(ge=1, le=_LARGEST)]


@router.get("/tables/{table}/odds")
def view_odds(caller: Authorised, table: str, slip: str, on_zero: Choice = "half") -> out.OddsView:
    """The exact odds of a slip at a table. A share is of the caller's own purse."""
    house, guest = caller.table(table).house, caller.stored.room.guests.get(caller.link.guest or "")
    stakes = place(house, read_slip(house, slip, guest.balance(PURSE) if guest else None))
    odds = slip_odds(house, stakes, on_zero)
    return {
        "staked": written(sum(stakes.values())),
        "most_lost": written(most_lost(house, stakes)),
        "expected_net": str(odds.expected_net),
        "house_edge": str(odds.house_edge),
        "p_ahead": str(odds.p_ahead),
        "net_by_pocket": {pocket: str(net) for pocket, net in odds.net_by_pocket.items()},
    }


@router.get("/tables/{table}/statistics")
def view_statistics(caller: Authorised, table: str, last: Count = _LARGEST) -> out.Statistics:
    """How often each pocket has come up at a table, in its `last` spins or in all."""
    pockets = caller.table(table).house.wheel.pockets
    with caller.dispatcher.database.reading() as connection:
        counts = pocket_counts(connection, caller.stored.room.id, table, last)
    return {"spins": sum(counts.values()), "counts": {pocket: counts.get(pocket, 0) for pocket in pockets}}


@router.get("/history")
def view_history(
    caller: Authorised,
    before: Count = _LARGEST,
    after: Annotated[int, Query(ge=0, le=_LARGEST)] = 0,
    limit: Annotated[int, Query(ge=1, le=500)] = 500,
    notices: bool = False,
    rounds: bool = True,
    totals: bool = False,
    guest: str | None = None,
) -> out.History:
    """All that has changed a guest's result, newest first, and with `notices` all else that they were told.

    `before` and `after` are each the `seq` of an entry, not a round's number. The dealer or the host names a `guest`,
    or else gets the room's notices. `totals` adds up all the entries between the two, whatever the `limit`.
    """
    room, link = caller.stored.room, caller.link
    if link.role in ("television", "cashier") or (link.guest and guest not in (None, link.guest)):
        raise Forbidden("no_history")
    if (guest := guest or link.guest) and guest not in room.guests:
        raise Unknown("unknown_guest", guest=quoted(guest))
    wanted = {"money": True, "round": rounds, "notice": notices or not guest}
    kinds = tuple(kind for kind, is_wanted in wanted.items() if is_wanted)
    with caller.dispatcher.database.reading() as connection:
        found, more = read_history(connection, room.id, guest or WHOLE_ROOM, range(after + 1, before), limit, kinds)
    balances = room.guests[guest].balances if guest else ()
    held = sum(amount for account, amount in balances if account.zone in ("prison", "choice"))
    history: out.History = {"plays": [history_entry(*each) for each in found], "more": more, "held": written(held)}
    if totals:
        history["totals"] = history_totals(_whole_history(caller, guest or WHOLE_ROOM, range(after + 1, before)))
    return history


def _whole_history(caller: Caller, guest: str, seqs: range) -> Iterator[PlayedRound | Told]:
    more = True
    while more:
        with caller.dispatcher.database.reading() as connection:
            page, more = read_history(connection, caller.stored.room.id, guest, seqs, _TOTALS_PAGE, ("money", "round"))
        yield from (entry for _, entry in page)
        if more:
            seqs = range(seqs.start, page[-1][0])


async def _record_file(caller: Authorised, request: Request, seq: Count = _LARGEST) -> AsyncIterator[FileResponse]:
    """The file lasts until the response has been sent."""
    room, compressed = caller.stored.room.id, "gzip" in request.headers.get("Accept-Encoding", "")
    async with request.app.state.downloads.record(Wanted(room, min(seq, caller.stored.seq), compressed)) as path:
        headers = {"Content-Encoding": "gzip"} if compressed else {}
        yield FileResponse(path, headers=headers, media_type=_JSON_LINES, filename=f"croupier-{room}.jsonl")


@router.get("/record", response_class=FileResponse, responses={200: {"content": {_JSON_LINES: {}}}})
async def download_record(response: Annotated[Any, Depends(_record_file)]) -> Any:
    """The room's record. With the `seq` of a view or a change, it ends on the `head` that came with that."""
    return response
