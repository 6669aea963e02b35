"""The routes with which a host makes a house. They only check it: `open_table` is what puts it to use."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool

from croupier.game.refusals import Unknown
from croupier.rules.house_file import OWN_HOUSE, read_house_file, unknown_house
from croupier.rules.house_format import read_house
from croupier.server.api.auth import BYTES_BODY, REFUSALS, Authorised, the_host
from croupier.server.protocol.houses import HouseDraft, house_draft

router = APIRouter(prefix="/api/rooms/{room}/house", responses=REFUSALS, dependencies=[Depends(the_host)])


@router.get("")
def start_house(caller: Authorised, name: str) -> HouseDraft:
    """A house to start from: one that the server offers, or that of a table, by the table's id."""
    houses = {
        **caller.dispatcher.setup.houses,
        **{key: table.house for key, table in caller.stored.room.tables.items()},
    }
    if name not in houses:
        raise unknown_house(name, houses, Unknown)
    return house_draft(houses[name])


@router.post("")
def check_house(rules: Annotated[dict[str, Any], Body()]) -> HouseDraft:
    """Check the keys of a house file."""
    return house_draft(read_house(OWN_HOUSE, rules))


@router.post("/file", openapi_extra=BYTES_BODY)
async def check_house_file(request: Request, name: Annotated[str, Query(min_length=1, max_length=80)]) -> HouseDraft:
    """Check a house file, sent as it is. `name` is the file's, less its suffix."""
    data = await request.body()
    return await run_in_threadpool(lambda: house_draft(read_house_file(name, data)))
