"""No text is cut or covered, on any screen, with the longest names, in each language."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import croupier
from tests.browser.crowd import LONG_NAMES, full_names
from tests.browser.player import Player
from tests.browser.sizes import DESKTOP, LAPTOP, SMALL_PHONE, TELEVISION
from tests.browser.staff import dismiss, expect_sheets, press, staff_page
from tests.browser.whole_text import broken_texts

LOCALES = Path(croupier.__file__).parent / "web" / "locales"
LANGUAGES = json.loads((LOCALES / "languages.json").read_text("utf-8"))
EVENT = "St Bartholomew’s Hospice Winter Ball, 40"
TABLE = "The Long Table by the Orangery Windows 2"
TEAM = "The Friends of the Lower Bramblewick Zoo"
PRIZE = "A weekend for two in Lisbon, with flights, given by Hartley and Daughters Travel"


class Reader:
    """Reads screens in one language, and gathers every fault, so that one run reports them all."""

    def __init__(self, language):
        self.faults, self.words = [], {}
        for part in ("party", "table"):
            self.words |= json.loads((LOCALES / language / f"{part}.json").read_text("utf-8"))

    def read(self, page, where, *sizes):
        for size in sizes or [None]:
            if size:
                page.set_viewport_size({"width": size[0], "height": size[1]})
            self.faults += [f"{where} {page.viewport_size}: {fault}" for fault in broken_texts(page)]

    def sheet(self, page, key, label=None):
        """Open the sheet behind a button, read it, and close it."""
        press(page, label or self.words[key])
        expect_sheets(page, 1)
        self.read(page, key)
        dismiss(page)


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


def test_the_screens_of_a_night(serve, visit, language):
    reader = Reader(language)
    room = serve().open_room("french", "live", invite=True)
    room.do("set_room", name=EVENT, lines=["With our thanks to everybody who gave a prize, " * 2])
    room.do("add_team", name=TEAM)
    room.do("set_prizes", prizes=[PRIZE] * 4)
    room.do("set_table", name=TABLE, countdowns={"result": 600})
    phone = Player.join(visit, room, LONG_NAMES[0], size=SMALL_PHONE, touch=True, locale=language)
    tokens = [phone.token, *(room.join(name)[1] for name in (LONG_NAMES[1], *full_names(4)))]
    desk, cashier, dealer, television = (
        staff_page(visit, room, role, locale=language) for role in ("host", "cashier", "dealer", "television")
    )

    def read_all(when):
        reader.read(desk, f"desk, {when}", DESKTOP, SMALL_PHONE)
        reader.read(television, f"television, {when}", LAPTOP, TELEVISION)
        for name, page in (("cashier", cashier), ("dealer", dealer), ("phone", phone.page)):
            reader.read(page, f"{name}, {when}")

    desk.set_viewport_size({"width": SMALL_PHONE[0], "height": SMALL_PHONE[1]})
    for key in ("host.settings", "game.start", "maker.title", "list.title", "teams.title", "host.end"):
        reader.sheet(desk, key)
    reader.sheet(desk, "a guest", LONG_NAMES[1])
    reader.sheet(desk, "a table", f"{reader.words['host.set']}: {TABLE}")
    reader.sheet(phone.page, "menu.guests")

    room.do("start_game", spins=2)
    room.join(LONG_NAMES[1])
    room.do("set_team", guest=phone.guest, team=TEAM)
    for nth, token in enumerate(tokens):
        room.bet(token, f"{90 - nth} on 17; 5 on red")
    room.do("ask_for_chips", tokens[1])
    room.do("close")
    room.do("result", pocket="17")
    phone.expect_phase("result", "paid")
    read_all("a result")

    room.do("finish_game")
    room.hurry()
    room.do("reveal", place=1)
    expect(television.locator(".podium [data-state=shown]")).to_have_count(3)
    read_all("the podium")
    assert not reader.faults, "\n".join(reader.faults)


def test_a_phones_payout_card_has_room_for_the_longest_name_of_a_bet(serve, visit):
    room = serve().open_room("french", "live")
    player = Player.join(visit, room, size=SMALL_PHONE, locale="de")
    player.hold_results()
    room.bet(player.token, "90 on 31/32/33/34/35/36")
    room.do("close")
    room.do("result", pocket="31")
    row = player.page.locator(".payout tbody th")
    expect(row).to_be_visible()
    assert row.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")


def test_the_screens_that_need_no_room(serve, visit, language):
    reader, server = Reader(language), serve()
    room = server.open_room()
    room.do("set_room", name=EVENT)
    page = visit(server, locale=language)
    screens = {"": ".houses", f"room={room.id}": ".door", "lab=system": ".lab", "lab=wheel": ".lab", "school": "h1"}
    for address, part in screens.items():
        page.goto("about:blank")
        page.goto(f"{server.url}/#{address}")
        page.locator(f"main {part}").first.wait_for()
        reader.read(page, f"#{address}", LAPTOP, SMALL_PHONE)
    assert not reader.faults, "\n".join(reader.faults)


def test_the_check_finds_text_that_is_cut_and_text_that_is_covered(serve, visit):
    page = visit(serve(), blank=True)
    page.set_content("""<main>
      <p style="width: 3em; overflow: hidden; white-space: nowrap">Charlotte Richardson</p>
      <p style="position: relative"><i>Priya</i><b style="position: absolute; inset: 0; background: red"></b></p>
      <p>Tom Clarke</p></main>""")
    assert [fault.split(" by")[0] for fault in broken_texts(page)] == [
        '"Charlotte Richardson" is cut',
        '"Priya" is covered',
    ]
