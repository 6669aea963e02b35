"""What the lab's page asks for.

A question is a line of JSON, and then the bytes of any file that it is about. The response is a stream of events:
`done` while it waits and runs, and last the `answer` or why it was `refused`. Closing the stream cancels the run.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import unquote

from fastapi import APIRouter, Body, Depends, Request
from fastapi.responses import StreamingResponse

from croupier.catalogue import ENGLISH
from croupier.game.refusals import Unknown
from croupier.rules.house import HouseRules
from croupier.rules.house_file import OWN_HOUSE, unknown_house
from croupier.rules.house_format import read_house, write_house
from croupier.rules.refusal import Refusal
from croupier.server.api import lab_runs
from croupier.server.api.auth import Authorised
from croupier.server.api.lab_questions import MOST_COMPARED, LabLimits, read_question
from croupier.server.api.sharing import AnyFragment, link_code
from croupier.server.bodies import read_body
from croupier.server.limits import Throttle
from croupier.server.network import address_of, is_from_this_computer
from croupier.server.protocol.houses import HouseDraft, HouseView, house_draft, house_view
from croupier.server.protocol.refusals import TooLarge, fault, refused
from croupier.server.setup import Setup
from croupier.server.workers import Job, Workers

if TYPE_CHECKING:
    from croupier.lab.questions.answers import BuiltIn

_NEWS_SECONDS = 0.3

router = APIRouter(prefix="/web/lab", include_in_schema=False)


class Laboratory:
    """What the lab's routes share: the workers, the server's setup and the rate limit."""

    def __init__(self, workers: Workers, setup: Setup) -> None:
        self.workers, self.setup, self.throttle = workers, setup, Throttle(setup.limits.lab_per_address)
        self._catalogue: asyncio.Task[BuiltIn] | None = None

    async def catalogue(self, workers: Workers | None = None) -> "BuiltIn":
        """The built-in systems. A worker is asked for them once, however many people open the lab at once."""
        asked = self._catalogue
        if asked is None or (asked.done() and asked.exception()):
            asked = self._catalogue = asyncio.create_task((workers or self.workers).run(lab_runs.catalogue))
        return await asyncio.shield(asked)

    async def house(self, asked: str | dict[str, Any]) -> HouseRules:
        """A house, by its name or from the keys of its file."""
        houses = self.setup.houses
        if isinstance(asked, dict):
            return await asyncio.to_thread(read_house, OWN_HOUSE, asked)
        if asked not in houses:
            raise unknown_house(asked, houses, Unknown)
        return houses[asked]

    def answering(self, job: Job, work: Callable[[], str]) -> StreamingResponse:
        # nginx would otherwise hold the events back.
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(self._events(job, work), media_type="text/event-stream", headers=headers)

    async def _events(self, job: Job, work: Callable[[], str]) -> AsyncIterator[str]:
        run = asyncio.create_task(self._outcome(job, work))
        try:
            while not (await asyncio.wait([run], timeout=_NEWS_SECONDS))[0]:
                yield f"data: {json.dumps({'done': job.done})}\n\n"
            yield f"data: {run.result()}\n\n"
        finally:
            run.cancel()

    async def _outcome(self, job: Job, work: Callable[[], str]) -> str:
        try:
            return await self.workers.do(job, work)
        except Refusal as refusal:
            return json.dumps({"refused": refused(refusal)})
        except Exception:
            logging.getLogger(__name__).exception("A run of the lab failed.")
            return json.dumps({"refused": refused(fault())})


async def _laboratory(request: Request) -> Laboratory:
    laboratory: Laboratory = request.app.state.lab
    laboratory.throttle.check(address_of(request))
    return laboratory


TheLab = Annotated[Laboratory, Depends(_laboratory)]


async def _key_holder(request: Request, lab: TheLab) -> None:
    """Whoever may open a room may use the lab."""
    lab.setup.check_key(unquote(request.headers.get("Authorization", "").removeprefix("Bearer ")))


async def _job(lab: TheLab) -> AsyncIterator[Job]:
    """A place in the workers' queue, which is held until the response has ended."""
    with lab.workers.job() as job:
        yield job


KEY_HOLDER = Depends(_key_holder)
Queued = Annotated[Job, Depends(_job)]


@router.get("/key", dependencies=[KEY_HOLDER])
async def try_key() -> None:
    """Check the server's key. The route's dependency refuses a wrong one."""


@router.get("/catalogue", dependencies=[KEY_HOLDER])
async def view_catalogue(request: Request, lab: TheLab) -> dict[str, Any]:
    """The built-in systems, what a steps file may hold, and the limits that the page can keep to by itself."""
    is_local = is_from_this_computer(request)
    try:
        catalogue = await lab.catalogue()
    except Refusal as refusal:
        raise (lab_runs.not_installed() if refusal.code == "missing_extra" and not is_local else refusal) from None
    limits: LabLimits = {"most_compared": MOST_COMPARED, "upload_bytes": lab.setup.limits.upload_bytes}
    return {**catalogue, **limits}


@router.post("/link", dependencies=[KEY_HOLDER])
def share(request: Request, lab: TheLab, fragment: AnyFragment) -> dict[str, object]:
    return link_code(request, lab.setup, fragment)


@router.get("/house", dependencies=[KEY_HOLDER])
async def view_house(lab: TheLab, name: str) -> HouseView:
    return house_view(await lab.house(name))


@router.post("/house", dependencies=[KEY_HOLDER])
def view_own_house(rules: Annotated[dict[str, Any], Body()]) -> HouseDraft:
    return house_draft(read_house(OWN_HOUSE, rules))


@router.get("/rooms/{room}/tables/{table}/house")
async def name_tables_house(caller: Authorised, table: str, lab: TheLab) -> str | dict[str, Any]:
    """A table's house as a question gives it. A host's own may have the name of one that the server offers."""
    house = caller.table(table).house
    return house.name if lab.setup.houses.get(house.name) == house else write_house(house)


@router.post("/answers", dependencies=[KEY_HOLDER])
async def ask(request: Request, lab: TheLab, job: Queued) -> StreamingResponse:
    limits = lab.setup.limits
    too_large = TooLarge("file_too_large", limit=limits.upload_bytes // 10**6)
    line, _, upload = (await read_body(request, limits.message_bytes + limits.upload_bytes, too_large)).partition(b"\n")
    question = read_question(line, limits.message_bytes)
    if len(upload) > limits.upload_bytes:
        raise too_large
    house = await lab.house(question.pop("house")) if "house" in question else None
    return lab.answering(job, partial(lab_runs.answer, question, house, upload))


@router.post("/rooms/{room}/tables/{table}/audit")
async def audit_table(
    caller: Authorised, table: str, lab: TheLab, job: Queued, report: bool = False, language: str = ENGLISH
) -> StreamingResponse:
    """Whoever may read a room's record may have it audited, with no key."""
    place, stored, key = caller.dispatcher.database.place, caller.stored, caller.table(table).id
    work = partial(lab_runs.audit_table, place, stored.room.id, stored.seq, key, report=report, language=language)
    return lab.answering(job, work)
