"""Kill servers while a crowd plays, then hold the log to all that the crowd was told.

For a long run: python -m tests.server.kills 1000 [postgres]
"""

import io
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path

from croupier.game import events as e
from croupier.game.books import BANK, DEBT, PURSE
from croupier.record.chain import START
from croupier.record.verifying import verify_record
from croupier.record.writing import next_head, write_record
from croupier.store.backup import back_up, opened_backup
from croupier.store.database import Database
from croupier.store.restoring import restore_rooms
from tests.databases import throwaway_cluster
from tests.server.crowd import Player, Witnessed
from tests.server.mortal import AFTER_COMMIT, BEFORE_COMMIT, Clock, DistinctSeeds, MortalServer
from tests.serving import wait_until

_PACES = ("live", "live", "on-demand", "timed")
# The table that shares the wheel of t1.
_LAYOUT = "t3"


def play_and_kill(place, kills, *, servers=1, seed=1):
    """Counts of what happened. Of every five kills, three come at a random moment and two beside a commit.

    Each room has a second, live table, and a further layout on its first wheel. Its host lists guests, makes teams and
    gives out prizes. After one kill in 25, a lone server's rooms are backed up and restored.
    """
    chance, clock, deaths = random.Random(seed), Clock(), []
    with ExitStack() as stack:
        alive = [stack.enter_context(MortalServer(place, clock, seeds=DistinctSeeds)) for _ in range(servers)]
        rooms = {alive[0].open_room("french", pace): Witnessed() for pace in _PACES}
        players = [player for room in rooms for player in _players(alive, room, rooms[room], chance)]

        def accepted():
            assert not any(player.failure for player in players), [player.failure for player in players]
            return sum(len(witnessed.accepted) for witnessed in rooms.values())

        for player in players:
            player.start()
            stack.callback(player.leaving.set)
        for nth in range(kills):
            victim, enough = chance.choice(alive), accepted() + chance.randint(0, 30)
            wait_until(lambda enough=enough: accepted() >= enough, 120)
            time.sleep(chance.random() / 50)
            if nth % 5 > 2:
                victim.doom((BEFORE_COMMIT, AFTER_COMMIT)[nth % 5 - 3])
                victim.process.join(120)
                assert victim.process.exitcode == -9, victim.log
            victim.stop()
            clock.skip(0.1)
            if servers == 1 and nth % 25 == 4:
                _back_up_and_restore(place, victim.setup)
            deaths.append(clock())
            victim.start()
            if nth % 50 == 49:
                print(f"{nth + 1} kills so far", file=sys.stderr)
        for player in players:
            player.leaving.set()
        for player in players:
            player.join()
        counts = Counter(kills=kills, accepted=accepted())
        for room, witnessed in rooms.items():
            counts += _audit(place, room, witnessed, deaths)
        counts["lines logged"] = sum(len(server.log.splitlines()) for server in alive)
    return counts


def _back_up_and_restore(place, setup):
    with tempfile.TemporaryDirectory() as folder, Database(place) as database:
        back_up(database, Path(folder, "backup"))
        with opened_backup(Path(folder, "backup")) as backup:
            restore_rooms(backup, database, set(), setup.clock(), setup.new_seed, replace=True)
    setup.clock.skip(0.1)


def _players(servers, room, witnessed, chance):
    room.do("open_table", house="en-prison", pace="live")
    room.do("open_table", house="european", pace=room.view()["tables"][0]["pace"], wheel_of="t1")
    room.do("set_table", table="t2", countdowns={"result": 1})
    room.do("set_table", countdowns={"betting": 4, "spinning": 1, "ready": 2, "choice": 5, "result": 1})
    room.do("list_guests", guests=[{"name": "Ann", "team": "Owls"}])
    room.do("start_game", spins=4, prizes=["A", "B"])
    claim = {"card": room.get("/cards").json()["guests"][0]["card"]}
    listed = room.server.http.post(f"{room.path}/guests", json=claim).json()
    latecomer = room.join("Ben")
    witnessed.played_from = room.view()["seq"]
    yield Player(servers, room, witnessed, chance.random())
    yield Player(servers, room, witnessed, chance.random(), listed["guest"], listed["token"])
    yield Player(servers, room, witnessed, chance.random(), *latecomer, socket=True)


def _audit(place, room, witnessed, deaths):
    view = room.view()
    for sent in witnessed.accepted:
        assert sent.player.again(sent.command) == (200, sent.answer), "an answer was forgotten"
    assert room.view() == view, "a command took effect when it was sent again"
    with Database(place) as database:
        log = list(database.entries(room.id, view["seq"]))
    events, live = [entry.event for entry in log], {table["id"] for table in view["tables"] if table["pace"] == "live"}

    # These two are accepted and do nothing when their work is done already.
    counted = [sent for sent in witnessed.accepted if sent.command["type"] not in ("reveal", "finish_game")]
    asked = Counter(map(_asked, counted))
    done = Counter(filter(None, (_done(event, live - {_LAYOUT}) for event in events[witnessed.played_from :])))
    assert not asked - done, f"lost: {asked - done}"
    assert not done - asked, f"applied twice, or though refused: {done - asked}"

    heads, head = set(), START
    for seq, entry in enumerate(log, 1):
        heads.add((seq, head := next_head(head, entry)))
    assert witnessed.heads <= heads, "somebody was shown a state that the log never reached"
    for table in {"t1", _LAYOUT} - live:
        own = [event for event in events if isinstance(event, e.RoundEvent) and event.table == table]
        drawn = [(event.round, event.draw.pocket) for event in own if isinstance(event, e.Closed)]
        paid = [(event.round, event.pocket) for event in own if isinstance(event, e.Settled)]
        assert witnessed.draws <= set(drawn), "a round that had closed ended on another number"
        assert paid in (drawn, drawn[:-1])

    _check_books(events, view)
    verdict = verify_record(io.BytesIO("".join(write_record(log)).encode()), view["head"])
    assert verdict.problem is None, verdict.problem

    counts = Counter(kind for kind, *_ in asked.elements())
    for sent in witnessed.accepted:
        stored_at = log[sent.answer["seq"] - 1].at
        counts["sent again"] += sent.tries > 1
        counts["stored, answer lost"] += sent.tries > 1 and any(stored_at < death <= sent.at for death in deaths)
    counts["games drawn"] = verdict.raffles
    counts["rooms restored"] = view["settings"]["restores"]
    return counts + Counter(rounds=sum(isinstance(event, e.Settled) and not event.revision for event in events))


def _check_books(events, view):
    """What the server shows, and the bank's side by the log, must sum to zero."""
    books = Counter()
    for posting in (posting for event in events for posting in event.postings):
        books[posting.guest, posting.source] -= posting.amount
        books[posting.guest, posting.target] += posting.amount
    assert all(amount >= 0 for (_, account), amount in books.items() if account not in (BANK, DEBT))
    for guest in view["guests"]:
        held = [guest["purse"], guest["staked"], *(each["amount"] for each in guest["prison"])]
        held += [each["stake"] for each in guest["choices"]] + [f"-{guest['owes']}"]
        assert sum(map(Decimal, held)) * 100 + books[guest["id"], BANK] == 0
        assert Decimal(guest["purse"]) * 100 == books[guest["id"], PURSE]


def _asked(sent):
    command, guest = sent.command, sent.player.guest
    particulars = {
        "bet": ("round", "slip"),
        "choose": ("position", "choice"),
        "result": ("pocket",),
        "correct": ("pocket",),
        "set_team": ("team",),
    }.get(command["type"], ())
    return command["type"], command.get("guest", guest), *(command[key] for key in particulars)


def _done(event, live):
    """The command that must lie behind an event, if one must."""
    match event:
        case e.Staked(action="bet"):
            return "bet", event.guest, event.round, event.slip
        case e.Chosen(by="guest", lines=[line]):
            return "choose", event.guest, line.position, "half" if line.fate == "half" else "prison"
        case e.Readied():
            return "spin", event.guest
        case e.ToppedUp(opening=False):
            return "top_up", event.guest
        case e.Closed() if event.table in live:
            return "close", None
        case e.Settled(revision=0) if event.table in live:
            return "result", None, event.pocket
        case e.Corrected() if event.table in live:
            return "correct", None, event.pocket
        case e.GameStarted():
            return "start_game", None
        case e.GuestsListed():
            return "list_guests", None
        case e.Admitted():
            return "admit", event.guest
        case e.ExtraGiven():
            return "give_extra", event.guest
        case e.TeamSet():
            return "set_team", event.guest, event.team
        case e.PrizePassed():
            return "not_here", event.guest


if __name__ == "__main__":
    with ExitStack() as opened:
        if sys.argv[2:] == ["postgres"]:
            found = play_and_kill(opened.enter_context(throwaway_cluster()).new_database(), int(sys.argv[1]), servers=2)
        else:
            found = play_and_kill(f"{opened.enter_context(tempfile.TemporaryDirectory())}/rooms.db", int(sys.argv[1]))
    print("Nothing was lost or applied twice, and the books sum to zero.")
    for name, count in found.items():
        print(f"{count:>9,}  {name}")
