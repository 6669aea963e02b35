"""A fundraiser for 250, organised on the screens. Most of its guests play through the API.

Guests are numbered from 0 in the order of the list, ten to a team. Guest 249 never comes. Everybody starts with 1,000,
and guest 0 with 500 extra chips besides. Odd numbers sit at a second layout of the same wheel. The figures:

    Spin 1, entered as 2 and corrected to 1    guest n has n + 1 on red      wins n + 1
    Spin 2, after a restart, 17                guests 0 to 9 have 10 on 17   each wins 350

So guests 9 down to 0 lead, with 360 down to 351, and then come guests 248 down to 10. The first team averages 355.50,
the last 245 and the one before it 235.50. Guest 7 is not there for the third prize, so guests 6, 5 and 4 move up.
"""

import csv
import io

from playwright.sync_api import expect

from croupier.record.verifying import verify_record
from tests.browser.checks import assert_accessible
from tests.browser.crowd import full_names
from tests.browser.sizes import PHONE
from tests.browser.staff import (
    Dealer,
    assert_code_leads_to,
    dismiss,
    expect_purse,
    expect_sheets,
    press,
    save,
    staff_page,
)
from tests.browser.whole_text import assert_whole

NAMES = full_names(250)
TEAMS = [f"Table {nth // 10 + 1}" for nth in range(250)]
PRIZES = ["A week in Lisbon", "Dinner for two", "=A hamper", "Theatre tickets", "A bottle of port"]
RESULTS = [*((nth, 351 + nth) for nth in range(9, -1, -1)), *((nth, nth + 1) for nth in range(248, 9, -1))]
WINNERS = [NAMES[nth] for nth in (9, 8, 6, 5, 4)]


class Ballroom:
    def __init__(self, server, visit):
        self.server, self.visit = server, visit
        self.room = server.open_room("european", "live", invite=True)
        self.room.do("set_table", countdowns={"result": 600})
        self.desk, self.television, dealer = (
            staff_page(visit, self.room, role) for role in ("host", "television", "dealer")
        )
        self.dealer = Dealer(dealer)

    def take_the_list(self):
        """The file is as a French Excel saves it."""
        rows = [f"{NAMES[nth]};{TEAMS[nth]};{'' if nth else 500}" for nth in range(250)]
        saved = "\r\n".join(["Name;Team;Extra chips", *rows]).encode("cp1252")
        desk = self.desk
        desk.get_by_text("Guest list, teams and prizes").click()
        press(desk, "Guest list")
        desk.locator("[type=file]").set_input_files({"name": "guests.csv", "mimeType": "text/csv", "buffer": saved})
        expect(desk.locator(".list-preview tbody th")).to_have_text(NAMES)
        assert self.room.view()["guests"] == []
        press(desk, "Add 250 guests")
        expect_sheets(desk, 1)
        press(desk, "Close the door to others")
        expect(self.television.locator(".tv-entrance")).to_have_text("Scan your own card to play")

    def print_the_cards(self):
        desk = self.desk
        self.cards = [each["card"] for each in self.room.get("/cards").json()["guests"]]
        press(desk, "Cards to print")
        expect(desk.get_by_text("275 cards, including 25 for teams")).to_be_visible()
        expect(desk.locator(".guest-card").first).to_contain_text("Join our Wi-Fi first.")
        desk.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')); }")
        press(desk, "Print the cards")
        expect(desk.locator(".printout .guest-card b")).to_have_text([*NAMES, *dict.fromkeys(TEAMS)])
        desk.evaluate("dispatchEvent(new Event('afterprint'))")
        desk.get_by_label("Only for this name or team").fill(NAMES[9])
        assert_code_leads_to(desk, f"{self.server.url}/#room={self.room.id}&card={self.cards[9]}")
        press(desk, "Close")
        expect_sheets(desk, 1)
        dismiss(desk)

    def open_the_doors(self):
        room = self.room
        press(self.desk, "Settings: European", "Add a layout to this wheel")
        save(self.desk, "Open", {"Name of the table (optional)": "High table"})
        self.phone = self.visit(self.server, f"room={room.id}&card={self.cards[0]}", size=PHONE, touch=True)
        expect(self.phone.locator(".door")).to_contain_text(f"This card is for {NAMES[0]}")
        self.phone.evaluate("""localStorage.setItem("croupier.guide", '"seen"')""")
        press(self.phone, "Take a seat")
        expect_purse(self.phone, "1,500")
        self.tokens = {}
        for nth in range(1, 249):
            joined = self.server.http.post(f"{room.path}/guests", json={"card": self.cards[nth]})
            self.tokens[nth] = joined.raise_for_status().json()["token"]
            if nth % 2:
                room.do("sit", self.tokens[nth], table="t2")

    def start_the_game(self):
        press(self.desk, "Start a game")
        expect(self.desk.locator(".seats legend")).to_have_text("250 guests take part")
        self.desk.get_by_text("Name the prizes").click()
        prizes = {"Prizes, one on each line, the best first": "\n".join(PRIZES)}
        save(self.desk, "Start now", {"How many": "2", "Of what": "Spins at each table", **prizes})
        expect_purse(self.phone, "1,500")

    def bet(self, number, slips):
        """Guest 0 bets on the phone."""
        for nth, slip in slips.items():
            self.room.do("bet", self.tokens[nth], table=f"t{nth % 2 + 1}", round=number, slip=slip)

    def first_spin(self):
        self.phone.locator('[data-position="red"]').tap()
        self.bet(1, {nth: f"{nth + 1} on red" for nth in self.tokens})
        expect(self.television.locator('.crowd-pile[data-for="red"]')).to_have_text("249")
        expect(self.dealer.page.locator(".dealer-calls")).to_contain_text("31,125 staked by 249 guests")
        self.dealer.deal("2")
        press(self.dealer.page, "Correct", "1", "Correct 2 to 1")
        expect(self.dealer.page.locator(".owed > li")).to_have_count(249)
        expect(self.television.locator(".tv-spotlight li b").first).to_have_text("+249")
        self.room.hurry()

    def restart(self):
        for page in (self.desk, self.television, self.dealer.page, self.phone):
            page.expected += ["WebSocket connection", "ERR_CONNECTION"]
        self.server.stop()
        self.server.start()
        for page in (self.desk, self.television, self.dealer.page, self.phone):
            page.reload()

    def second_spin(self):
        self.phone.get_by_role("radio", name="Chip of 10", exact=True).check()
        self.phone.locator('[data-position="17"]').tap()
        self.bet(2, dict.fromkeys(range(1, 10), "10 on 17"))
        expect(self.television.locator('.crowd-pile[data-for="17"]')).to_have_text("10")
        self.dealer.deal("17")
        expect(self.television.locator(".tv-teams li").first).to_have_text("1Table 1+355.50")
        assert_whole(self.television)
        self.room.hurry()

    def give_the_prizes(self):
        shown = self.television.locator(".podium [data-state=shown] .winner")
        for prize, nth in zip(reversed(PRIZES), (5, 6, 7, 8, 9), strict=True):
            press(self.desk, f"Reveal: {prize}")
            expect(shown.first).to_have_text(NAMES[nth])
            assert_whole(self.television)
            if nth == 7:
                press(self.desk, f"Not here: {NAMES[7]}", "Not here")
                expect(shown).to_have_text([NAMES[6]])


def test_a_night_of_250(serve, visit):
    night = Ballroom(serve(), visit)
    night.take_the_list()
    night.print_the_cards()
    night.open_the_doors()
    night.start_the_game()
    night.first_spin()
    night.restart()
    night.second_spin()
    night.give_the_prizes()

    desk, television, room = night.desk, night.television, night.room
    expect(television.locator(".podium .winner")).to_have_text(WINNERS[:3])
    expect(television.locator(".tv-prizes bdi")).to_have_text([PRIZES[3], WINNERS[3], PRIZES[4], WINNERS[4]])
    expect(television.locator(".best-team")).to_have_text("Best team: Table 1, with an average of +355.50")
    expect(television.locator(".tv-teams li b")).to_contain_text(["+355.50", "+245", "+235.50"])
    expect(night.phone.locator(".farewell")).to_have_text("You finish in place 10 of 249, and leave with 1,851.")
    for page in (desk, television, night.phone):
        assert_accessible(page)

    with desk.expect_download() as download:
        press(desk, "Download the standings")
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [(row["Place"], row["Guest"], row["Result"], row["Team"]) for row in rows] == [
        *((str(place), NAMES[nth], f"{won}.00", TEAMS[nth]) for place, (nth, won) in enumerate(RESULTS, 1)),
        ("", NAMES[249], "0.00", "Table 25"),
    ]
    assert [row["Prize"] for row in rows[:7]] == [*PRIZES[:2], "", "'=A hamper", *PRIZES[3:], ""]
    assert {row["Guest"]: row["Note"] for row in rows if row["Note"]} == {
        NAMES[7]: "Not here",
        NAMES[249]: "Has not arrived",
    }
    assert (rows[10]["Team’s place"], rows[10]["Team’s average"]) == ("2", "245.00")

    verdict = verify_record(io.BytesIO(room.get("/record").content), room.view()["head"])
    assert (verdict.problem, verdict.raffles) == (None, 1)
