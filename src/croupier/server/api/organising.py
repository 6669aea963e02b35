"""The routes for organising an evening: the guest list and its cards, likely duplicates, and past games."""

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from croupier.game import cards
from croupier.game.guest_list import Row, read_guest_list
from croupier.game.standings import likely_duplicates
from croupier.rules.money import written
from croupier.server import tokens
from croupier.server.api.auth import BYTES_BODY, REFUSALS, Authorised, TheHost, UploadingHost
from croupier.server.protocol import outgoing as out
from croupier.server.protocol.games import finished_game
from croupier.server.protocol.refusals import TooLarge
from croupier.text import decoded

router = APIRouter(prefix="/api/rooms/{room}", responses=REFUSALS)


@router.post("/guest-list", openapi_extra=BYTES_BODY)
async def read_list(caller: UploadingHost, request: Request) -> out.GuestListView:
    """Read a guest list from pasted text or a CSV file, sent as it is. Nothing changes until `list_guests`."""
    limit, data = caller.dispatcher.setup.limits.guest_list_bytes, bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise TooLarge("too_large", limit=limit)
    read = await run_in_threadpool(lambda: read_guest_list(decoded(bytes(data)), caller.stored.room))
    return {
        "guests": [_row(row) for row in read.guests],
        "known": [_row(row) for row in read.known],
        "changed": [{**_row(row), "guest": guest} for guest, row in read.changed.items()],
        "mistakes": [{"row": row, "said": problem.as_json()} for row, problem in read.mistakes],
        "notes": [note.as_json() for note in read.notes],
    }


@router.get("/cards")
def view_cards(caller: TheHost) -> out.Cards:
    """The cards of the listed guests and of the teams, to print."""
    room, key = caller.stored.room, tokens.card_key(caller.token)
    return {
        "guests": [
            {
                "guest": guest.id,
                "name": guest.label,
                "team": guest.team,
                "claimed": guest.link is not None,
                "card": None if guest.link else cards.code_of(key, guest.card),
            }
            for guest in room.attending
            if guest.card
        ],
        "teams": [{"team": team, "card": cards.code_of(key, card)} for team, card in room.settings.teams.items()],
    }


@router.get("/duplicates")
def view_duplicates(caller: TheHost) -> out.Duplicates:
    """Seats that may belong to one person, for the host to look at before a game starts."""
    return {"groups": likely_duplicates(caller.stored.room)}


@router.get("/games")
def view_games(caller: Authorised) -> out.Games:
    """The standings and the winners of every game whose prizes have all been revealed, oldest first."""
    room = caller.stored.room
    return {
        "games": [finished_game(room, game) for game in (*room.earlier_games, room.game) if game and game.disclosed]
    }


def _row(row: Row) -> out.ListRow:
    return {"row": row.number, "name": row.name, "team": row.team, "extra": written(row.extra)}
