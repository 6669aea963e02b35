"""Guests and dealers who play at random, and send every command again until they have an answer to it."""

import json
import random
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException

from websockets.exceptions import WebSocketException

from tests.server.watching import watch

BETS = ("red", "black", "odd", "high", "17", "0", "17/20", "dozen 2")
_PATIENCE = 120


@dataclass
class Sent:
    """`at` is the servers' time when the answer came."""

    player: "Player"
    command: dict
    answer: dict
    tries: int
    at: int


@dataclass
class Witnessed:
    """All that the crowd was told about one room, since the place in its log that it `played_from`."""

    played_from: int = 0
    accepted: list[Sent] = field(default_factory=list)
    heads: set[tuple[int, str]] = field(default_factory=set)
    draws: set[tuple[int, str]] = field(default_factory=set)


class Player(threading.Thread):
    """With no `guest`, the host, who deals. Each try goes to any of the servers."""

    def __init__(self, servers, room, witnessed, seed, guest=None, token=None, socket=False):
        super().__init__(daemon=True)
        self.room, self.guest, self.token, self.failure = room, guest, token or room.host, None
        self.leaving, self._line = threading.Event(), ExitStack()
        self._servers, self._witnessed, self._chance = servers, witnessed, random.Random(seed)
        self._carry, self._socket = self._by_socket if socket else self._by_http, None

    def run(self):
        try:
            while not self.leaving.is_set():
                self._take_turn()
        except BaseException as error:
            self.failure = error
        self._hang_up()

    def again(self, command):
        return self._insist(self._by_http, command)[:2]

    def _take_turn(self):
        status, view, _ = self._insist(self._by_http, None)
        assert status == 200, view
        self._note(view)
        clock = self._servers[0].clock
        clock.skip(0.1)
        table = self._chance.choice(view["tables"])
        if wanted := (self._play if self.guest else self._deal)(view, table):
            command = {"id": f"{self._chance.getrandbits(64):x}", "table": table["id"], **wanted}
            status, answer, tries = self._insist(self._carry, command)
            assert status in (200, 422), answer
            if status == 200:
                self._witnessed.accepted.append(Sent(self, command, answer, tries, clock()))
        else:
            time.sleep(0.02)

    def _play(self, view, table):
        chance, me = self._chance, next(guest for guest in view["guests"] if guest["id"] == self.guest)
        if me["choices"]:
            asked = {key: me["choices"][0][key] for key in ("table", "position")}
            return {"type": "choose", **asked, "choice": chance.choice(("half", "prison"))}
        stakes = [stake for stake in me["stakes"] if stake["table"] == table["id"]]
        if table["phase"] not in ("betting", "spinning") or len(stakes) > 3:
            return table["pace"] == "on-demand" and self._spin(table, me)
        if table["pace"] == "on-demand" and stakes and chance.random() < 0.5:
            return self._spin(table, me)
        return {"type": "bet", "round": table["round"], "slip": f"{chance.choice((10, 20))} on {chance.choice(BETS)}"}

    def _spin(self, table, me):
        return table["phase"] == "betting" and table["id"] not in me["ready"] and {"type": "spin", "quick": True}

    def _deal(self, view, table):
        chance = self._chance
        pocket = str(chance.choice((0, chance.randint(0, 36))))
        if poor := [guest["id"] for guest in view["guests"] if float(guest["purse"]) < 100]:
            return {"type": "top_up", "guest": poor[0]}
        if chance.random() < 0.15:
            return self._organise(view)
        if table["pace"] != "live":
            return None
        if table["phase"] == "closed":
            return {"type": "result", "pocket": pocket}
        if table["result"] and chance.random() < 0.1:
            return {"type": "correct", "pocket": pocket}
        staked = sum(stake["table"] == table["id"] for guest in view["guests"] for stake in guest["stakes"])
        return table["phase"] == "betting" and staked > 2 and {"type": "close"}

    def _organise(self, view):
        chance, game = self._chance, view["game"]
        guest, name = chance.choice(view["guests"])["id"], f"{chance.getrandbits(32):x}"
        if not game or (game["shown"] == 1 and chance.random() < 0.5):
            return {"type": "start_game", "spins": 4, "prize": chance.choice(("won", "raffle")), "prizes": [name, "B"]}
        if game["over"]:
            winner = game["prizes"][-1]["winner"]
            if winner and chance.random() < 0.5:
                return {"type": "not_here", "guest": winner["guest"]}
            return {"type": "reveal", "place": 1 if game["shown"] else 2}
        if waiting := [each["id"] for each in view["guests"] if each.get("unplaced") == "waiting"]:
            return {"type": "admit", "guest": waiting[0]}
        errands = [
            {"type": "give_extra", "guest": guest, "amount": "7"},
            {"type": "set_team", "guest": guest, "team": name},
            {"type": "list_guests", "guests": [{"name": name, "team": "Owls", "extra": "5"}]},
            {"type": "finish_game"},
        ]
        return chance.choice(errands if len(view["guests"]) < 20 else errands[-1:])

    def _insist(self, carry, command):
        tries, deadline = 0, time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            tries += 1
            try:
                status, answer = carry(command)
                if status < 500:
                    return status, answer, tries
                assert status == 503, answer
            except (OSError, HTTPException, WebSocketException):
                self._hang_up()
            time.sleep(0.005)
        raise AssertionError(f"no answer to {command}")

    def _by_http(self, command):
        connection = HTTPConnection("127.0.0.1", random.choice(self._servers).port, timeout=_PATIENCE)
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        try:
            if command:
                connection.request("POST", f"{self.room.path}/commands", json.dumps(command).encode(), headers)
            else:
                connection.request("GET", self.room.path, headers=headers)
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        finally:
            connection.close()

    def _by_socket(self, command):
        if not self._socket:
            self._socket = self._line.enter_context(watch(random.choice(self._servers), self.room, self.token))
        self._socket.send(json.dumps(command))
        while True:
            frame = json.loads(self._socket.recv(_PATIENCE))
            if frame.get("id") == command["id"]:
                status = frame.pop("status", 200)
                return status, {key: value for key, value in frame.items() if key not in ("type", "id")}
            if "head" in frame:
                self._note(frame)

    def _note(self, frame):
        self._witnessed.heads.add((frame["seq"], frame["head"]))
        for table in frame.get("tables", ()):
            if table["draw"]:
                self._witnessed.draws.add((table["round"], table["draw"]["pocket"]))

    def _hang_up(self):
        self._line.close()
        self._socket = None
