"""The host's desk, the dealer's screen and the television in a browser, and the gestures that they share."""

import re

import segno
from playwright.sync_api import expect

from tests.browser.sizes import SMALL_PHONE, TELEVISION
from tests.browser.visiting import deliberately


def uppermost(page):
    """The last sheet to open, or else the screen."""
    return page.locator("main, dialog[open]").last


def press(page, *names):
    for name in names:
        deliberately(uppermost(page).get_by_role("button", name=name, exact=True))


def confirm(page, name):
    """Press a button, and then the one of the same name in the question that it raises."""
    press(page, name)
    deliberately(page.get_by_role("dialog", name=name, exact=True).get_by_role("button", name=name, exact=True))


def submit(page, action, fields):
    """Fill in the uppermost form by its labels, and send it."""
    form = uppermost(page).locator("form")
    for label, value in fields.items():
        control = form.get_by_role("combobox", name=label, exact=True).or_(form.get_by_label(label, exact=True))
        if control.evaluate("(control) => control.localName") == "select":
            control.select_option(label=value)
        else:
            control.fill(value)
    deliberately(form.get_by_role("button", name=action, exact=True))


def expect_sheets(page, count=0):
    expect(page.locator("dialog")).to_have_count(count)


def save(page, action, fields, left_open=0):
    """Send a sheet's form, which must be accepted."""
    submit(page, action, fields)
    expect_sheets(page, left_open)


def open_room(page, fields):
    """From the front page."""
    press(page, "Host a casino night")
    submit(page, "Open the room", fields)


def take_seat(page, name):
    """As one who has seen the picture of the bets."""
    page.evaluate("""localStorage.setItem("croupier.guide", '"seen"')""")
    submit(page, "Take a seat", {"Your name": name})


def expect_purse(page, amount):
    expect(page.locator('[data-meter="purse"]')).to_have_text(amount)


def dismiss(page):
    count = page.locator("dialog").count()
    page.keyboard.press("Escape")
    expect_sheets(page, count - 1)


def shown_link(page):
    """The link in the uppermost sheet, or the desk's invitation."""
    return uppermost(page).get_by_label("Link", exact=True).input_value()


def fragment_of(link):
    return link.partition("#")[2]


def assert_code_leads_to(page, link):
    """The modules that are drawn dark are those of the link's QR code, under any of its eight masks."""
    matrices = [[list(row) for row in segno.make_qr(link, error="m", mask=mask).matrix] for mask in range(8)]
    drawn = uppermost(page).locator(".qr path")
    modules = drawn.evaluate(
        """(path, side) => Array.from({ length: side }, (_, y) =>
             Array.from({ length: side }, (_, x) => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))))""",
        len(matrices[0]),
    )
    assert modules in matrices


def expect_standings(page, rows):
    """Each row is a place, a name, what the guest has in all, and their result."""
    table = page.locator(".standings:visible").last
    expect(table.locator("tbody bdi")).to_have_text([row[1] for row in rows])
    expect(table.locator("tbody td")).to_have_text([cell for place, _, *rest in rows for cell in (place, *rest)])


def staff_page(visit, room, role, **options):
    token = room.host if role == "host" else room.do("issue_link", role=role)["token"]
    size = {"host": {}, "television": {"size": TELEVISION}}.get(role, {"size": SMALL_PHONE})
    page = visit(room.server, f"room={room.id}&token={token}", **size | options)
    page.locator({"dealer": ".dealer", "cashier": ".requests"}.get(role, ".qr")).wait_for(state="attached")
    return page


class Dealer:
    def __init__(self, page):
        self.page, self.call = page, page.locator(".next-call")

    def close(self):
        expect(self.call).to_contain_text("Close the betting")
        deliberately(self.call)
        expect(self.page.locator(".dealer .number-pad")).to_be_visible()

    def enter(self, pocket):
        press(self.page, pocket)
        deliberately(self.call)
        expect(self.call).not_to_contain_text(re.compile("Confirm|Entering"))

    def deal(self, pocket):
        self.close()
        self.enter(pocket)

    def expect_owed(self, owed):
        expect(self.page.locator(".owed bdi")).to_have_text(list(owed))
        expect(self.page.locator(".owed b")).to_have_text(list(owed.values()))

    def pick(self, name):
        self.page.get_by_label("Bet for").select_option(label=name)

    def place(self, value, position):
        self.page.get_by_role("radio", name=f"Chip of {value}", exact=True).check()
        self.page.locator(f'[data-position="{position}"]').click()
