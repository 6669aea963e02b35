import re
import runpy
import sys
import threading
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

import pytest

from croupier import Refusal
from croupier.client import Result, join
from croupier.lab import follow
from tests.game.party import refused
from tests.server.mortal import AFTER_COMMIT, BEFORE_COMMIT, MortalServer
from tests.serving import Server, wait_until

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def link_to(room):
    return f"{room.server.url}/#room={room.id}" + (f"&invite={room.invite}" if room.invite else "")


@contextmanager
def meanwhile(work):
    """Do some work again and again in another thread."""
    done = threading.Event()

    def repeat():
        while not done.wait(0.02):
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def hurried(room):
    """Cut every flight and pause short. An on-demand table has no countdown while one guest bets."""

    def hurry():
        if room.view()["tables"][0]["deadline"]:
            room.hurry()

    return meanwhile(hurry)


@pytest.mark.exhaustive
def test_a_seat_bets_watches_and_chooses_after_a_zero(tmp_path):
    with Server(tmp_path / "rooms.db", numbers=[7, 4, 0, 1]) as server:
        room = server.open_room("monte-carlo", "on-demand", invite=True)
        with hurried(room), join(link_to(room), "Bot", on_zero="prison") as seat:
            seat.bet(seat.house.slip("10 on red"))
            assert seat.purse == 990
            results = []
            for slip in (None, None, "20 on red", None):
                seat.bet(slip)
                seat.spin()
                results.append(seat.result())
            with refused("purse_short"):
                seat.bet("1000 on red; 11 on black")
            assert seat.purse == Decimal("1010.00")
            seat.leave()
            assert list(seat.rounds()) == []
        assert results == [Result("7", 10), Result("4", 0), Result("0", -20), Result("1", 20)]
        with refused("seat_closed"):
            seat.spin()


def test_a_slow_bot_is_told_its_own_round_and_cannot_bet_on_the_next(tmp_path):
    with Server(tmp_path / "rooms.db") as server:
        room = server.open_room("european")
        with join(link_to(room), "Bot") as seat:
            rounds = seat.rounds()
            assert next(rounds) == 1
            seat.bet("2 on 17")
            seat.spin()
            for pocket in ("17", "5", "9"):
                room.do("close")
                room.do("result", pocket=pocket)
                room.hurry()
            with refused("wrong_round"):
                seat.bet("1 on red")
            assert seat.result() == Result("17", 70)
            assert next(rounds) == 4
            room.do("remove_guest", guest="g1")
            with refused("bad_token"):
                seat.result()


@pytest.mark.exhaustive
def test_a_link_that_does_not_lead_to_a_seat_is_refused(tmp_path):
    with Server(tmp_path / "rooms.db") as server:
        room = server.open_room(invite=True)
        for link, code in [
            (server.url, "bad_link"),
            (f"127.0.0.1:{server.port}/#room={room.id}", "bad_link"),
            (f"{server.url}/#room={room.id}", "wrong_invite"),
            (f"{server.url}/#room=other", "unknown_room"),
            (f"{server.url}/#room={room.id}&token={room.host}", "bad_link"),
        ]:
            with pytest.raises(Refusal) as raised, join(link, "Bot"):
                pass
            assert raised.value.code == code
        with join(link_to(room), "Bot", patience=0.2) as seat:
            server.stop()
            with refused("unreachable"):
                seat.bet("1 on red")
            server.start()
            seat.bet("2 on red")
            assert seat.purse == 998


@pytest.mark.exhaustive
def test_no_bet_is_lost_or_doubled_when_the_server_is_killed(tmp_path):
    lives = []
    with MortalServer(tmp_path / "rooms.db") as server:
        room = server.open_room("en-prison", "on-demand")

        def revive():
            if not server.process.is_alive():
                lives.append(server.process.pid)
                server.start()

        with meanwhile(revive), join(link_to(room), "Bot") as seat:
            system = follow("martingale", house=seat.house, bankroll=seat.purse)
            for nth, _ in zip(range(3), seat.rounds(), strict=False):
                # The server dies on each side of storing the round's first command, and once more while the ball runs.
                server.doom((BEFORE_COMMIT, AFTER_COMMIT)[nth % 2])
                seat.bet(system.slip)
                seat.spin()
                server.process.kill()
                wait_until(lambda nth=nth: len(lives) == 2 * nth + 2)
                server.skip(3)
                system.saw(seat.result().pocket)
                assert seat.purse == system.bankroll
                server.skip(3)
        totals = room.get("/history", guest="g1", totals=True).json()["totals"]
    assert Decimal(totals["staked"]) == system.staked > 0


@pytest.mark.exhaustive
def test_the_documented_bot_plays_a_system_from_an_invitation(tmp_path, capsys, monkeypatch):
    page = PAGE.read_text(encoding="utf-8")
    source = re.search(r"```python[^\n]*\n(.*?)```", page, re.DOTALL)[1]
    assert len(source.splitlines()) < 15
    (bot := tmp_path / "system_bot.py").write_text(source)
    (steps := tmp_path / "patient.toml").write_text('[[step]]\nbet = "5 on red"\nwait = "2 black"\nwon = "stop"')
    with Server(tmp_path / "rooms.db", numbers=[2, 4, 6, 1]) as server:
        room = server.open_room("european", "on-demand", invite=True)
        monkeypatch.setattr(sys, "argv", [str(bot), link_to(room), str(steps)])
        with hurried(room):
            runpy.run_path(str(bot))
    assert capsys.readouterr().out.splitlines() == ["2 1000.00", "4 1000.00", "6 995.00", "1 1000.00"]
