import json
import subprocess
import sys
import tempfile
from dataclasses import replace

import pytest

from croupier.rules.refusal import Refusal
from croupier.server.api import lab_runs
from croupier.server.api.lab import Laboratory
from croupier.server.limits import Rate
from tests.laboratory import EAGER, ENDLESS, MARTINGALE, allowing, ask, asking, body_of, events, outcome
from tests.serving import Server, wait_until

AUDIT = {"kind": "audit", "file": {"name": "spins.txt"}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab") / "rooms.db", [17, 4], limits=allowing(jobs=2)) as running:
        yield running


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "invalid_request"),
        (b"\xff\xfe", "invalid_request"),
        (b"[" * 5000, "too_deep"),
        (body_of({"kind": "run"}), "invalid_request"),
        (body_of(MARTINGALE | {"systems": []}), "invalid_request"),
        (body_of(MARTINGALE | {"systems": ["flat"] * 5}), "invalid_request"),
        (body_of(MARTINGALE | {"terms": {"house": "mine.toml"}}), "invalid_request"),
        (body_of(MARTINGALE | {"terms": {"spins": "many"}}), "invalid_request"),
        (body_of(MARTINGALE | {"house": "mine.toml"}), "unknown_house"),
        (body_of(MARTINGALE | {"house": {"wheel": "mine.toml"}}), "house_key"),
        (body_of(MARTINGALE | {"systems": [{"title": "x" * 70_000}]}), "too_large"),
        (body_of(AUDIT, b"1" * 5_000_001), "file_too_large"),
        (body_of(AUDIT, b"1" * 6_000_000), "file_too_large"),
    ],
    ids=lambda each: each if isinstance(each, str) else len(each),
)
def test_a_bad_question_is_refused_before_any_worker_hears_of_it(server, body, code):
    response = server.http.post("/web/lab/answers", content=body)
    assert (response.json()["code"], response.headers["Cache-Control"]) == (code, "no-store")


def test_a_file_of_no_stated_length_is_cut_off_at_the_limit(server):
    pieces = iter([body_of(AUDIT), *[b"1\n" * 500_000] * 6])
    assert server.http.post("/web/lab/answers", content=pieces).json()["code"] == "file_too_large"


def test_the_lab_takes_the_key_that_opens_rooms_and_an_address_has_a_rate(tmp_path):
    limits = replace(EAGER, lab_per_address=Rate(0.001, 6))
    with Server(tmp_path / "rooms.db", room_key="clé secrète", limits=limits) as server:
        for path in ("key", "catalogue", "house?name=french"):
            assert server.http.get(f"/web/lab/{path}").json()["code"] == "wrong_key"
        assert ask(server, MARTINGALE, headers={"Authorization": "Bearer no"})["refused"]["code"] == "wrong_key"
        key = {"Authorization": "Bearer cl%C3%A9%20secr%C3%A8te"}
        statuses = [server.http.get("/web/lab/house?name=french", headers=key).status_code for _ in range(3)]
        assert statuses == [200, 200, 429]


def test_without_the_extra_the_refusal_says_how_to_add_it(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("croupier.lab.questions")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)
    lab_runs.prepare()
    with pytest.raises(ImportError, match=r"\[lab\]"):
        lab_runs.catalogue()
    refused = json.loads(lab_runs.answer(AUDIT | {"report": False}, None, b"17"))["refused"]
    assert (refused["code"], refused["details"]) == ("missing_extra", {})


def test_only_the_servers_own_computer_is_shown_its_folders(server, monkeypatch):
    async def catalogue(_self):
        raise Refusal("missing_extra", library="NumPy", command="pip install /home/me")

    monkeypatch.setattr(Laboratory, "catalogue", catalogue)
    here, elsewhere = (server.http.get("/web/lab/catalogue", headers=each) for each in ({}, {"Host": "192.168.1.2"}))
    assert (here.json()["code"], elsewhere.json()["code"]) == ("missing_extra", "missing_extra")
    assert ("/home/me" in here.text, "/home/me" in elsewhere.text) == (True, False)


@pytest.mark.exhaustive
def test_the_server_itself_never_loads_the_lab():
    check = "import sys, croupier.server.run; print([name for name in sys.modules if 'croupier.lab' in name])"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"


@pytest.mark.exhaustive
def test_a_run_tells_its_progress_and_ends_when_its_page_has_gone(server):
    with asking(server, ENDLESS) as running, asking(server, MARTINGALE) as queued:
        progress, waiting = events(running), events(queued)
        next(event for event in progress if event["done"])
        assert next(waiting) == {"done": None}
        assert ask(server, MARTINGALE)["refused"]["code"] == "server_busy"
        running.close()
        assert round(list(waiting)[-1]["answer"]["systems"][0]["figures"]["p_ahead"]["value"], 3) == 0.505
    with asking(server, MARTINGALE) as first, asking(server, MARTINGALE) as second:
        assert outcome(first) == outcome(second)


@pytest.mark.exhaustive
def test_a_run_that_takes_too_long_is_stopped(tmp_path):
    with Server(tmp_path / "rooms.db", limits=allowing(seconds=1)) as server:
        assert ask(server, ENDLESS)["refused"]["code"] == "took_too_long"


@pytest.mark.exhaustive
def test_an_upload_and_its_report_leave_no_file(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with Server(tmp_path / "rooms.db", limits=EAGER) as server:
        question = {"kind": "audit", "file": {"name": "<script>.txt"}, "report": True}
        report = ask(server, question, b"17\n4\n" * 500_000)["answer"]["report"]
        assert "Read 1,000,000 spins" in report
        assert "<script>" not in report
        assert [path for path in scratch.rglob("*") if path.is_file()] == []


@pytest.mark.exhaustive
def test_a_guest_may_have_their_table_audited(server):
    room = server.open_room("european", "on-demand")
    _, token = room.join()
    path = f"/web/lab/rooms/{room.id}/tables/{room.table}/audit"

    def audit(bearer):
        with server.http.stream("POST", path, headers={"Authorization": f"Bearer {bearer}"}) as response:
            return outcome(response)

    assert audit("stranger")["refused"]["code"] == "bad_token"
    assert audit(token)["refused"]["code"] == "no_spins"
    for _ in range(2):
        room.bet(token, "1 on red")
        room.do("spin", token)
        wait_until(lambda: room.hurry()["phase"] == "betting")
    assert [each["pocket"] for each in audit(token)["answer"]["read"]["first"]] == ["17", "4"]


def test_a_tables_house_goes_by_its_name_only_if_it_is_the_one_that_is_offered(server):
    room = server.open_room("european")
    own = room.do("open_table", house="european", pace="live", rules={"wheel": "double-zero", "zero": "lose"})["table"]

    def house_of(table, token=room.host):
        path = f"/web/lab/rooms/{room.id}/tables/{table}/house"
        return server.http.get(path, headers={"Authorization": f"Bearer {token}"}).json()

    assert (house_of(room.table), house_of(own, "stranger")["code"]) == ("european", "bad_token")
    assert server.http.post("/web/lab/house", json=house_of(own)).json()["house"]["wheel"] == "double-zero"
