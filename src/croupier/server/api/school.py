"""What the school's page asks for, and the live dealer's reckoning. Each answer is a small, fixed amount of work."""

from typing import Annotated, Any, cast
from urllib.parse import urlencode

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from pydantic import Field
from pydantic_core import to_json

from croupier.catalogue import ENGLISH, languages
from croupier.game.refusals import Unknown
from croupier.rules.house import HouseRules
from croupier.rules.house_file import unknown_house
from croupier.rules.money import LARGEST_AMOUNT
from croupier.school import papers
from croupier.school.primers import Subject, primer
from croupier.school.question import Level
from croupier.school.reckoning import Reckoning
from croupier.school.shift import shift
from croupier.server.api.auth import Authorised, TheDispatcher
from croupier.server.api.sharing import link_code
from croupier.server.network import address_of
from croupier.server.protocol.houses import house_view
from croupier.server.protocol.refusals import bad_request
from croupier.server.protocol.school import DrillRound, Paper, Reckoned, Shift, Syllabus

router = APIRouter(prefix="/web/school", include_in_schema=False)

_MOST_AGAIN = 4
_Seed = Annotated[int, Field(ge=0, lt=len(papers.SEEDS))]
_Cents = Annotated[int, Field(gt=0, le=LARGEST_AMOUNT)]


async def _house(request: Request, dispatcher: TheDispatcher, house: str, language: str = ENGLISH) -> HouseRules:
    # Counted apart from the door, so that a class at work keeps nobody out of a party.
    request.app.state.address_throttle.check(f"{address_of(request)} school")
    houses = dispatcher.setup.houses
    if house not in houses:
        raise unknown_house(house, houses, Unknown)
    return houses[house].heard_in(language if language in languages() else ENGLISH)


async def _level(level: Annotated[int, Query(ge=1, le=3)]) -> Level:
    return cast(Level, level)


_House = Annotated[HouseRules, Depends(_house)]
_Level = Annotated[Level, Depends(_level)]


@router.get("/house")
def _syllabus(house: _House) -> Response:
    drills = papers.drills_of(house)
    subjects: list[Subject] = [*drills, "table"]
    primers = {each: primer(house, each) for each in subjects}
    return _json(Syllabus(house=house_view(house), drills=drills, primers=primers))


@router.get("/drill")
def _drill(
    house: _House,
    level: _Level,
    drill: papers.Drill,
    seed: _Seed,
    again: Annotated[list[_Seed], Query(max_length=_MOST_AGAIN, default_factory=list)],
) -> Response:
    """A round of a drill. The cards that are asked for `again` take every other place, from the second."""
    cards = papers.paper(house, drill, level, seed, papers.ROUND_LENGTH)
    for nth, number in enumerate(again):
        cards[2 * nth + 1] = papers.card(house, drill, level, number)
    return _json(DrillRound(cards=cards))


@router.get("/test")
def _test(house: _House, level: _Level, seed: _Seed) -> Response:
    cards = papers.paper(house, "test", level, seed, papers.TEST_LENGTH)
    return _json(Paper(cards=cards, seconds=papers.seconds_allowed(cards)))


@router.get("/test/link")
def _test_link(request: Request, dispatcher: TheDispatcher, house: _House, level: _Level, seed: _Seed) -> Response:
    fragment = urlencode({"school": "test", "house": house.name, "level": level, "seed": seed})
    return _json(link_code(request, dispatcher.setup, fragment))


@router.get("/shift")
def _shift(house: _House, level: _Level, seed: _Seed) -> Response:
    return _json(Shift(rounds=shift(house, level, seed)))


@router.post("/rooms/{room}/reckoning")
async def _reckoning(
    caller: Authorised,
    table: Annotated[str, Body(max_length=100)],
    pocket: Annotated[str, Body(max_length=10)],
    stakes: Annotated[dict[str, _Cents], Body(max_length=200)],
    chip: Annotated[_Cents, Body()],
) -> Response:
    """How a guest's stakes at a real table, in cents, are paid in chips of one value. Its last lucky numbers apply."""
    house, result = caller.table(table).house, caller.table(table).result
    if any(name not in house.layout or stake % chip for name, stake in stakes.items()):
        raise bad_request("Each stake must be whole chips, on a position of this table.")
    lucky = result.lucky.numbers if result and result.lucky else None
    return _json(Reckoned(steps=Reckoning(house, house.wheel.pocket(pocket), stakes, chip, lucky).steps()))


def _json(value: Any) -> Response:
    """Dataclasses become objects, and a `Decimal` becomes text."""
    return Response(to_json(value), media_type="application/json")
