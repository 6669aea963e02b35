"""The routes for finding out: odds, statistics, a guest's history and the room's record."""

from itertools import chain, islice
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from croupier.game.refusals import Forbidden
from croupier.record.writing import write_record
from croupier.rules.limits import place
from croupier.rules.money import written
from croupier.rules.notation import read_slip
from croupier.rules.odds import slip_odds
from croupier.rules.settlement import Choice
from croupier.server.api.auth import REFUSALS, Authorised
from croupier.server.protocol import outgoing as out
from croupier.server.protocol.views import itemised
from croupier.store.history import pocket_counts, rounds_played
from croupier.store.log import entries

# These routes are plain functions, which run in threads, so that a long one never holds up the tables.
router = APIRouter(prefix="/api/rooms/{room}", responses=REFUSALS)

_LARGEST = 2**31 - 1
_JSON_LINES = "application/jsonl"
Count = Annotated[int, Query(ge=1, le=_LARGEST)]


@router.get("/tables/{table}/odds")
def view_odds(caller: Authorised, table: str, slip: str, on_zero: Choice = "half") -> out.OddsView:
    """The exact odds of a slip at a table."""
    house = caller.table(table).house
    stakes = place(house, read_slip(house.wheel, slip))
    odds = slip_odds(house, stakes, on_zero)
    return {
        "staked": written(sum(stakes.values())),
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
    caller: Authorised, before: Count = _LARGEST, limit: Annotated[int, Query(ge=1, le=500)] = 500
) -> out.History:
    """A guest's own rounds, newest first. `before` is the `seq` of a play, not a round's number."""
    guest = caller.link.guest
    if guest is None:
        raise Forbidden("no_history", "Only a guest has a history.")
    with caller.dispatcher.database.reading() as connection:
        rounds = rounds_played(connection, caller.stored.room.id, guest, before, limit + 1)
    plays: list[out.Play] = [
        {
            **itemised(play.lines),
            "seq": seq,
            "at": play.at,
            "table": table,
            "round": number,
            "pocket": play.pocket,
            "worth": written(play.worth),
        }
        for seq, table, number, play in rounds[:limit]
    ]
    return {"plays": plays, "more": len(rounds) > limit}


@router.get("/record", response_class=StreamingResponse, responses={200: {"content": {_JSON_LINES: {}}}})
def download_record(caller: Authorised, seq: Count = _LARGEST) -> StreamingResponse:
    """The room's record. With the `seq` of a view or a change, it ends on the `head` that came with that."""
    room = caller.stored.room.id
    lines = write_record(entries(caller.dispatcher.database, room, min(seq, caller.stored.seq)))
    chunks = iter(lambda: "".join(islice(lines, 200)), "")
    # The first is read now, while a failure can still be a refusal.
    return StreamingResponse(
        chain([next(chunks, "")], chunks),
        media_type=_JSON_LINES,
        headers={"Content-Disposition": f'attachment; filename="croupier-{room}.jsonl"'},
    )
