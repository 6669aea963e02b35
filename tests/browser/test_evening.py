"""A whole evening, played through the screens alone, on plain HTTP. The test itself only moves the server's clock.

Everybody starts with 1,000. The figures, worked out from the rules:

    Cosmopol, 17    Ann     two blue chips of 5 on 17                 +350
                    Борис   orphelins in yellow chips of 2            +62   two splits return 72, for 10
                    Chloé   25 on black, and 5 on 17 as the ball ran  +200
                    Dot     10 on red, spoken to the dealer           -10
    Cosmopol, 9     Ann     5 on 8, the number entered by mistake     -5
                    Борис   2 on 9, and then his phone drops          +70
    French, 0, 11   Ann     100 on red, half                          -50
                    Борис   25 on black, prison, freed                 0
                    Chloé   25 on even, prison, lost                  -25
                    Dot     10 on odd, half, chosen by the dealer     -5
"""

from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST
from tests.browser.sizes import PHONE, SMALL_PHONE, TELEVISION
from tests.browser.staff import (
    Dealer,
    assert_code_leads_to,
    confirm,
    dismiss,
    expect_purse,
    expect_sheets,
    expect_standings,
    fragment_of,
    open_room,
    press,
    save,
    shown_link,
    take_seat,
)

STANDINGS = [
    ("1", "Ann", "1,295", "+295"),
    ("2", "Chloé", "1,175", "+175"),
    ("3", "Борис", "1,132", "+132"),
    ("4", "Dot", "985", "\u221215"),
]


class Phone:
    def __init__(self, page, name):
        self.page = page
        take_seat(page, name)
        self.expect_purse("1,000")

    def buy(self, colour, value, count):
        press(self.page, "Colour chips")
        self.page.get_by_role("radio", name=colour).check()
        save(self.page, "Buy", {"Value of one chip": value, "Number of chips": count})

    def tap(self, position, value=None):
        if value:
            self.page.get_by_role("radio", name=f"Chip of {value}", exact=True).check()
        self.page.locator(f'[data-position="{position}"]').tap()

    def expect_purse(self, amount):
        expect_purse(self.page, amount)

    def expect_phase(self, phase):
        expect(self.page.locator(".salon")).to_have_attribute("data-phase", phase)


class Evening:
    def __init__(self, server, visit):
        def screen(link, **options):
            return visit(server, fragment_of(link), host=PLAIN_HOST, **options)

        self.server, self.host = server, screen("")
        open_room(self.host, {"House": "Cosmopol", "Pace": "Live wheel"})
        assert self.host.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
        self.hold_results("Cosmopol")
        self.television = screen(self.add("television"), size=TELEVISION)
        self.dealer = Dealer(screen(self.add("dealer"), size=SMALL_PHONE))
        invitation = shown_link(self.host)
        assert_code_leads_to(self.television, invitation)
        self.phones = [Phone(screen(invitation, size=PHONE, touch=True), name) for name in ("Ann", "Борис", "Chloé")]
        self.ann, self.boris, self.chloe = self.phones

    def add(self, role):
        press(self.host, f"Add a {role}")
        expect_sheets(self.host, 1)
        link = shown_link(self.host)
        dismiss(self.host)
        return link

    def hold_results(self, table):
        """However slow the machine, no countdown ends before the clock is moved."""
        press(self.host, f"Settings: {table}")
        save(
            self.host, "Save", {"Pause on the result": "600"} | ({"Half or prison": "600"} if table == "French" else {})
        )

    def move_on(self, phase="betting"):
        """A reload is a request, on which the room looks at the clock."""
        self.server.skip(600)
        self.host.reload()
        for phone in self.phones:
            phone.expect_phase(phase)

    def expect_stacks(self, position, count):
        expect(self.television.locator(f'.stack[data-on="{position}"]')).to_have_count(count)

    def first_bets(self):
        self.ann.buy("Blue", "5", "40")
        self.boris.buy("Yellow", "2", "50")
        expect(self.television.locator(".tv-markers li")).to_have_text(["5Ann", "2Борис"])
        self.ann.tap("17")
        self.ann.tap("17")
        self.chloe.tap("black", 25)
        press(self.boris.page, "Racetrack")
        self.boris.page.locator('[data-call="orphelins"] text').tap(force=True)
        self.expect_stacks("14/17", 1)

        press(self.dealer.page, "Oral bets", "Seat a guest with no phone")
        save(self.dealer.page, "Seat", {"The guest\u2019s name": "Dot"})
        self.dealer.place(10, "red")
        expect(self.television.locator(".tv-notice")).to_have_text("For Dot: 10 on Red")
        press(self.dealer.page, "Back to the round")

    def a_late_bet_and_a_no_spin(self):
        press(self.dealer.page, "Announce the throw")
        self.chloe.expect_phase("spinning")
        self.chloe.tap("17", 5)
        self.expect_stacks("17", 2)
        self.dealer.close()
        self.chloe.expect_phase("closed")
        self.chloe.tap("20")
        expect(self.chloe.page.locator(".toast", has_text="No more bets")).to_be_visible()

        press(self.dealer.page, "No spin", "The ball left the wheel")
        expect(self.television.locator(".tv-call p")).to_have_text("No spin")
        self.chloe.expect_purse("970")
        self.expect_stacks("17", 2)
        self.expect_stacks("20", 0)
        self.dealer.deal("17")
        self.dealer.expect_owed({"Ann": "360", "Chloé": "230", "Борис": "72"})
        expect(self.television.locator(".tv-call p")).to_have_text("Seventeen, black, odd and low")
        self.move_on()

    def a_dropped_phone_and_a_correction(self):
        self.ann.tap("8")
        self.boris.tap("9")
        self.expect_stacks("8", 1)
        self.expect_stacks("9", 1)
        seat = self.boris.page.url
        self.boris.page.goto("about:blank")
        self.dealer.deal("8")
        self.dealer.expect_owed({"Ann": "180"})
        press(self.dealer.page, "Correct", "9", "Correct 8 to 9")
        self.dealer.expect_owed({"Борис": "72"})
        expect(self.television.locator(".tally li")).to_have_text(["9", "17"])
        self.boris.page.goto(seat)
        expect(self.boris.page.locator(".news")).to_contain_text("Correction")
        dismiss(self.boris.page)
        expect(self.boris.page.locator(".rack-count")).to_have_text("116")
        self.move_on()

    def cashing_in_and_a_second_table(self):
        press(self.host, "Open a table")
        save(self.host, "Open", {"House": "French", "Pace": "Live wheel"})
        self.hold_results("French")
        press(self.ann.page, "Guests and tables", "Cash in")
        self.ann.expect_purse("1,345")
        dismiss(self.ann.page)
        for phone in self.phones:
            press(phone.page, "Guests and tables", "Sit here: French")
            expect(phone.page).to_have_title("French · Croupier")
        self.boris.expect_purse("1,132")
        press(self.dealer.page, "Oral bets", "Purse 990", "Sit here: French")
        expect(self.dealer.page.get_by_role("button", name="Leave: French")).to_be_visible()
        dismiss(self.dealer.page)
        press(self.dealer.page, "Back to the round")
        for page in (self.dealer.page, self.television):
            page.get_by_role("combobox", name="Table", exact=True).select_option(label="French")
        expect(self.dealer.call).to_contain_text("Rien ne va plus")

    def a_zero(self):
        self.ann.tap("red", 100)
        self.boris.tap("black", 25)
        self.chloe.tap("even", 25)
        press(self.dealer.page, "Oral bets")
        self.dealer.pick("Dot")
        self.dealer.place(10, "odd")
        press(self.dealer.page, "Back to the round")
        for chance in ("red", "black", "even", "odd"):
            self.expect_stacks(chance, 1)
        self.dealer.deal("0")
        self.move_on("choosing")
        expect(self.television.get_by_role("timer")).to_be_visible()
        press(self.ann.page, "Take 50 back")
        press(self.boris.page, "25 to prison")
        press(self.chloe.page, "25 to prison")
        press(self.dealer.page, "Half (5): Dot, 10 on Odd")
        expect(self.television.locator(".stack[data-prison]")).to_have_count(2)
        self.dealer.deal("11")
        self.dealer.expect_owed({"Борис": "25"})


def test_a_whole_evening(serve, visit):
    evening = Evening(serve(), visit)
    evening.first_bets()
    evening.a_late_bet_and_a_no_spin()
    evening.a_dropped_phone_and_a_correction()
    evening.cashing_in_and_a_second_table()
    evening.a_zero()

    confirm(evening.host, "End the evening")
    for page in (evening.host, evening.dealer.page, *(phone.page for phone in evening.phones)):
        expect(page.get_by_text("The evening has ended")).to_be_visible()
        expect_standings(page, STANDINGS)
    for phone in evening.phones:
        place, worth, _ = phone.page.locator(".standings .you td").all_inner_texts()
        farewell = f"You finish in place {place} of {len(STANDINGS)}, and leave with {worth}."
        expect(phone.page.locator(".farewell")).to_have_text(farewell)
    board = evening.television.locator(".tv-board")
    expect(board.locator("bdi")).to_have_text([row[1] for row in STANDINGS])
    expect(board.locator("b")).to_have_text([row[3] for row in STANDINGS])
