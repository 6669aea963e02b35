"""What the page asks while it follows a system: the next bet, and where the session stands.

The next bet has workers of its own, so it never waits behind the lab's simulations. The standing is a simulation, and
takes its turn with the others. At a table, a guest's token is enough for both. Elsewhere they take the server's key.
"""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from croupier.game.handlers.checks import check_systems_allowed
from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal
from croupier.server.api import lab_runs
from croupier.server.api.auth import Authorised
from croupier.server.api.lab import KEY_HOLDER, Laboratory, Queued, TheLab
from croupier.server.api.lab_questions import Followed, FollowedAtAHouse
from croupier.server.workers import Workers

if TYPE_CHECKING:
    from croupier.lab.questions.answers import BuiltIn

router = APIRouter(prefix="/web/follow", include_in_schema=False)


async def _tables_house(caller: Authorised, table: str) -> HouseRules:
    check_systems_allowed(caller.stored.room)
    return caller.table(table).house


TablesHouse = Annotated[HouseRules, Depends(_tables_house)]


@router.post("/next", dependencies=[KEY_HOLDER])
async def next_bet(request: Request, lab: TheLab, asked: FollowedAtAHouse) -> Response:
    return await _next_bet(request, asked, await lab.house(asked.house))


@router.post("/standing", dependencies=[KEY_HOLDER])
async def standing(lab: TheLab, job: Queued, asked: FollowedAtAHouse) -> StreamingResponse:
    return lab.answering(job, partial(lab_runs.standing, _question(asked), await lab.house(asked.house)))


@router.get("/rooms/{room}/tables/{table}/catalogue", response_model=None)
async def systems_at_table(request: Request, _house: TablesHouse) -> "BuiltIn":
    lab: Laboratory = request.app.state.lab
    try:
        return await lab.catalogue(request.app.state.followers)
    except Refusal as refusal:
        raise (lab_runs.not_installed() if refusal.code == "missing_extra" else refusal) from None


@router.post("/rooms/{room}/tables/{table}/next")
async def next_bet_at_table(request: Request, house: TablesHouse, asked: Followed) -> Response:
    return await _next_bet(request, asked, house)


@router.post("/rooms/{room}/tables/{table}/standing")
async def standing_at_table(house: TablesHouse, lab: TheLab, job: Queued, asked: Followed) -> StreamingResponse:
    return lab.answering(job, partial(lab_runs.standing, _question(asked), house))


async def _next_bet(request: Request, asked: Followed, house: HouseRules) -> Response:
    workers: Workers = request.app.state.followers
    answer = await workers.run(partial(lab_runs.next_bet, _question(asked), house))
    return Response(answer, media_type="application/json")


def _question(asked: Followed) -> dict[str, Any]:
    return asked.model_dump(exclude_none=True, exclude={"house"})
