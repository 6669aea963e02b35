import hashlib
import json

import pytest
from playwright.sync_api import expect

from croupier.game.draw import digest, draw
from tests.browser.chromium import PLAIN_HOST
from tests.browser.sheets import open_sheet, play_live, press_by_keys, run_round, store, stored, wait_for_tools
from tests.game.party import seed_for
from tests.wheels import SINGLE_ZERO, WHEELS

# FIPS 180-4's examples.
SHA256 = {
    b"": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    b"abc": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    b"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq": (
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
    ),
    b"a" * 1_000_000: "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0",
}
# RFC 4231, cases 1, 2, 3 and 6.
HMAC = {
    (b"\x0b" * 20, b"Hi There"): "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7",
    (b"Jefe", b"what do ya want for nothing?"): "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
    (b"\xaa" * 20, b"\xdd" * 50): "773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe",
    (b"\xaa" * 131, b"Test Using Larger Than Block-Size Key - Hash Key First"): (
        "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54"
    ),
}
HASHING = """async ([name, cases]) => {
  const module = await import("/web/insight/sha256.js");
  const bytes = (text) => Uint8Array.from(text, (sign) => sign.charCodeAt(0));
  return cases.map((each) => module.hex(module[name](...each.map(bytes))));
}"""
DRAWING = """async ([seeds, pockets]) => {
  const { pocketOf } = await import("/web/insight/draw.js");
  return seeds.map((seed) => pocketOf(seed, pockets));
}"""
OTHER_SEED = seed_for("17", SINGLE_ZERO, "other")


@pytest.mark.journey
def test_the_pages_own_hashing_and_draw(serve, visit):
    page = visit(serve(), blank=True)

    def hashed(name, cases):
        return page.evaluate(HASHING, [name, [[part.decode("latin-1") for part in case] for case in cases]])

    assert hashed("sha256", zip(SHA256)) == list(SHA256.values())
    assert hashed("hmac", HMAC) == list(HMAC.values())
    lengths = [bytes(range(255, 255 - length, -1)) for length in range(200)]
    assert hashed("sha256", zip(lengths)) == [hashlib.sha256(each).hexdigest() for each in lengths]
    seeds = [digest(str(nth)) for nth in range(400)]
    for wheel in WHEELS:
        assert page.evaluate(DRAWING, [seeds, list(wheel.pockets)]) == [draw(seed, wheel).pocket for seed in seeds]


@pytest.mark.journey
def test_on_plain_http_a_round_is_checked_across_a_reload_and_the_record_verifies(sit, croupier, tmp_path):
    player = wait_for_tools(sit(numbers=[17], host=PLAIN_HOST))
    assert player.page.evaluate("crypto.subtle") is None
    commitment = player.table()["commitment"]
    player.type("5 on 17")
    player.reload()
    sheet = open_sheet(player, "Fair play")
    player.hold_results()
    player.room.do("spin", player.token, round=1)
    run_round(player)
    expect(sheet.locator("summary")).to_have_text(["Round 2Hash noted", "Round 1Number 17 verified"])
    press_by_keys(sheet.locator("summary").last)
    expect(sheet.get_by_text(commitment)).to_be_visible()

    head = player.room.view()["head"]
    expect(sheet.get_by_text(head)).to_be_visible()
    with player.page.expect_download() as download:
        press_by_keys(sheet.get_by_role("button", name="Download the record"))
    name = download.value.suggested_filename
    expect(sheet).to_contain_text(f"croupier verify {name} --head {head}")
    download.value.save_as(tmp_path / name)
    assert croupier("verify", tmp_path / name, "--head", head, "--json").json["payouts"] == 1


def another_seed(table):
    if table["draw"]:
        table["draw"]["seed"] = OTHER_SEED


def another_number(table):
    if table["result"]:
        table["result"]["pocket"] = "18"


def another_commitment(table):
    if table["draw"]:
        table |= {"commitment": digest(OTHER_SEED), "draw": {"seed": OTHER_SEED, "pocket": "17"}}


@pytest.mark.parametrize(
    ("cheat", "said"),
    [
        (another_seed, "Its seed does not match the hash"),
        (another_number, "18 does not follow from the seed"),
        (another_commitment, "Its hash was changed"),
    ],
)
def test_a_round_that_does_not_hold_is_shown_unasked(sit, cheat, said):
    player = sit(numbers=[17])

    def dishonest(socket):
        def relay(text):
            frame = json.loads(text)
            for table in frame.get("tables", []):
                cheat(table)
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(relay)

    player.page.route_web_socket("**/live", dishonest)
    player.reload()
    wait_for_tools(player).type("5 on 17")
    player.spin()
    sheet = player.page.get_by_role("dialog", name="Fair play")
    expect(sheet).to_contain_text("1 round failed the check")
    expect(sheet.locator("details[open] summary")).to_contain_text(said)


def test_a_round_that_ended_while_the_page_was_away_is_checked_from_the_record(sit):
    player = wait_for_tools(sit(numbers=[17, 5]))
    player.type("5 on 17")
    address = player.page.url
    player.page.goto("about:blank")
    player.hold_results()
    player.room.do("spin", player.token, round=1)
    run_round(player)
    player.room.bet(player.token, "1 on red")
    player.page.goto(address)
    sheet = open_sheet(player, "Fair play")
    press_by_keys(sheet.get_by_role("button", name="Check 1 missed round from the record"))
    expect(sheet.locator("summary").last).to_contain_text("Number 17 verified")
    # The second round's chips were down before this page saw its hash.
    player.room.do("spin", player.token, round=2)
    player.room.hurry()
    expect(sheet).to_contain_text("5 adds up, but its hash was seen too late")
    expect(sheet).to_contain_text("1 recent round was checked")


def test_the_notes_of_version_1_are_read_and_written(sit):
    """Every later version must read these as they stand."""
    player = sit(numbers=[17])
    room = player.room
    commitment = player.table()["commitment"]
    player.hold_results()
    room.bet(player.token, "5 on 17")
    room.do("spin", player.token, round=1)
    seed = player.table()["draw"]["seed"]
    run_round(player)
    player.expect_phase("betting")
    expect(open_sheet(player, "Fair play").locator("summary").first).to_contain_text("Round 2")

    def note(table, number, verdict, **found):
        return {"room": room.id, "table": table, "round": number, "early": True, "verdict": verdict} | found

    wheel, shown = list(SINGLE_ZERO.pockets), {"commitment": "ab" * 32, "seed": "cd" * 32, "pocket": "5"}
    older = [
        note("t9", 5, "holds", **shown),
        note("t9", 4, "late", **shown, early=False),
        note("t9", 3, "swapped", commitment="ab" * 32, wheel=wheel),
        note("t9", 2, "wrong-seed", **shown),
        note("t9", 1, "wrong-number", **shown),
    ]
    missed = note(room.table, 1, "awaited", commitment=commitment, wheel=wheel)
    store(player.page, "draws", {"version": 1, "notes": [missed, *older]})
    sheet = open_sheet(player, "Fair play")
    press_by_keys(sheet.get_by_role("button", name="Check 1 missed round from the record"))
    expect(sheet.locator("summary > :last-child")).to_have_text(
        [
            "Number 17 verified",
            "Number 5 verified",
            "5 adds up, but its hash was seen too late",
            "Its hash was changed",
            "Its seed does not match the hash",
            "5 does not follow from the seed",
        ]
    )
    checked = note(room.table, 1, "holds", commitment=commitment, seed=seed, pocket="17")
    assert stored(player.page, "draws") == {"version": 1, "notes": [checked, *older]}


def test_a_real_wheel_is_not_vouched_for(sit):
    player = sit(pace="live")
    play_live(player.room, player.token, "1 on red", 1)
    sheet = open_sheet(player, "Fair play")
    expect(sheet).to_contain_text("its numbers cannot be recomputed")
    expect(sheet.locator("summary")).to_have_count(0)
