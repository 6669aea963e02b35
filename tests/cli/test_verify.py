import io
import json
from pathlib import Path

import pytest

from croupier.game import commands as c
from tests.game.party import Party
from tests.record.evenings import gala, lines_of, rechained, text_of


@pytest.fixture
def lines():
    """Two rounds on a real wheel, one of them corrected, and then one drawn round."""
    party = Party(numbers=[17])
    guest = party.join()
    for pocket in (3, 4):
        party.bet(guest, "10 on red")
        party.play(pocket)
    party.send(c.Correct(table="t1", pocket="5"))
    party.send(c.OpenTable(house="european", pace="on-demand", replaces="t1"))
    party.bet(guest, "20 on 17")
    party.do(guest, c.Spin)
    party.wait()
    return lines_of(party)


@pytest.fixture
def verify(croupier, tmp_path):
    def command(lines, *options):
        (tmp_path / "record.jsonl").write_text(text_of(lines))
        return croupier("verify", tmp_path / "record.jsonl", *options)

    return command


def test_alone_it_says_what_it_cannot_show(verify, lines):
    done = verify(lines)
    assert done.status == 0
    assert "1 drawn round and 4 payouts recomputed" in done.out
    assert "Rounds 1 to 2 at French (t1) came from a real wheel, with 1 correction" in done.out
    assert "only that the record is consistent" in done.out
    assert "European" not in done.out


def test_with_the_head_it_vouches_for_everything(verify, lines):
    head = lines[-1]["hash"]
    done = verify(lines, "--head", f" {head[:32].upper()} {head[32:]}\n")
    assert done.status == 0
    assert "nothing has been changed" in done.out
    assert verify(lines[:-2], "--head", head).status == 1


def test_a_wrong_payout_is_named_with_its_line(verify, lines):
    lines[-1]["payouts"][0]["returned"] = "700.00"
    done = verify(rechained(lines))
    assert (done.status, done.out) == (
        1,
        f"Line {len(lines)} does not hold. The payout on 20.00 on 17 is wrong: "
        "it says won, with 700.00 returned; the rules say won, with 720.00 returned.\n",
    )


def test_json(verify, lines):
    assert verify(lines, "--json").json == {
        "games": [],
        "removed": [],
        "restores": [],
        "holds": True,
        "line": None,
        "problem": None,
        "head": lines[-1]["hash"],
        "head_given": False,
        "lines": len(lines),
        "payouts": 4,
        "raffles": 0,
        "tables": [
            {"id": "t1", "name": "French", "live": True, "rounds": 2},
            {"id": "t2", "name": "European", "live": False, "rounds": 1},
        ],
    }
    done = verify(lines[1:], "--json")
    assert (done.status, json.loads(done.out)["holds"], json.loads(done.out)["line"]) == (1, False, 1)


def test_standard_input(croupier, lines, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text_of(lines).encode("utf-16"))))
    assert croupier("verify", "-", "--json").json["lines"] == len(lines)


def test_bad_input_gets_one_message_and_status_2(croupier, verify, lines, tmp_path):
    for done, message in (
        (verify([]), "is empty"),
        (verify([{"spins": [1, 2]}]), "does not begin as a room's record does"),
        (verify(rechained([lines[0] | {"version": 99, "more": 1}])), "of version 99"),
        (verify(lines, "--head", "abc123"), "64 digits"),
        (croupier("verify", tmp_path / "missing"), "cannot be read"),
        (croupier("verify", tmp_path), "cannot be read"),
    ):
        assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
        assert message in done.err


def test_it_names_the_winners_and_everybody_who_was_kept_from_a_prize(verify):
    lines = lines_of(gala())
    assert (
        "Game 1:\n"
        "  Prize 1 (A weekend away): Flo (g7)\n"
        "  Prize 2 (A hamper): Ed (g6)\n"
        "  Team 1: Red foxes, with an average of 40.00\n"
        "  Team 2: Owls, with an average of -10.00\n"
        "  Left out by the host: Di 2 (g5).\n"
        "  Joined during the game and not admitted: Gil (g8).\n"
        "  Removed from the room: Ben (g2).\n"
        "  Not there to take a prize, which was passed on: Di (g4).\n"
    ) in verify(lines).out
    [game] = verify(lines, "--json").json["games"]
    assert (game["winners"][0], game["absent"]) == (
        {"prize": "A weekend away", "guest": "g7", "name": "Flo"},
        [{"guest": "g4", "name": "Di"}],
    )


def test_it_names_a_leader_who_was_removed_before_the_reveal(verify):
    party = Party("european")
    leader, other = party.join("Leader"), party.join("Other")
    party.send(c.StartGame(spins=1))
    party.bet(leader, "10 on red")
    party.bet(other, "10 on black")
    party.play(1)
    party.send(c.RemoveGuest(guest=leader))
    party.send(c.Reveal(place=1))
    assert "Removed from the room: Leader (g1)." in verify(lines_of(party)).out


def test_it_reports_a_restore_and_a_raffle_that_may_have_been_drawn_again(croupier):
    out = croupier("verify", Path(__file__).parents[1] / "record" / "version-2-game.jsonl").out
    assert "restored from a backup at 1970-01-01T" in out
    assert out.count("Its raffle got a new seed after 1 restore") == 1
