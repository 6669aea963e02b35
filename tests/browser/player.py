"""A guest at the table in a browser, and the room behind it."""

from playwright.sync_api import expect

from tests.browser.visiting import deliberately


class Player:
    def __init__(self, page, room, guest, token):
        self.page, self.room, self.server, self.guest, self.token = page, room, room.server, guest, token
        self.wait_for_table()

    @classmethod
    def join(cls, visit, room, name="Ann", **options):
        guest, token = room.join(name)
        return cls(visit(room.server, f"room={room.id}&token={token}", **options), room, guest, token)

    def wait_for_table(self):
        self.page.locator(".layout").first.wait_for(state="attached")

    def reload(self):
        self.page.reload()
        self.wait_for_table()

    def position(self, name):
        return self.page.locator(f'[data-position="{name}"]')

    def stack(self, name, *, prison=False):
        """The guest's own stack on a position, or in its prison block."""
        block = "[data-prison]" if prison else ":not([data-prison])"
        return self.page.locator(f'.stack.own[data-on="{name}"]{block}')

    def action(self, name):
        return self.page.locator(f'[data-action="{name}"]')

    def meter(self, name):
        """The figure of "purse", "stake" or "win"."""
        return self.page.locator(f'[data-meter="{name}"]')

    def toast(self, text):
        return self.page.locator(".toast", has_text=text)

    def pick(self, value):
        self.page.get_by_role("radio", name=f"Chip of {value}", exact=True).check()

    def place(self, *names):
        for name in names:
            self.position(name).click()

    def type(self, slip):
        """Type a bet that must be accepted, on a desktop."""
        box = self.page.locator(".under-cloth input")
        box.fill(slip)
        box.press("Enter")
        expect(box).to_have_value("")

    def stakes(self):
        """What the server holds for this guest, by position."""
        return {stake["position"]: stake["amount"] for stake in self.room.guest(self.guest)["stakes"]}

    def table(self):
        return self.room.view()["tables"][0]

    def expect_phase(self, phase, stage=None):
        salon = self.page.locator(".salon")
        expect(salon).to_have_attribute("data-phase", phase)
        if stage:
            expect(salon).to_have_attribute("data-stage", stage)

    def hold_results(self):
        """Make the pause after a result so long that only `next_round` ends it."""
        self.room.do("set_table", countdowns={"result": 600})

    def spin(self):
        """Press Spin, and move the clock on to the result."""
        deliberately(self.action("spin"))
        self.expect_phase("closed")
        self.room.hurry()
        expect(self.page.locator(".salon")).not_to_have_attribute("data-phase", "closed")

    def next_round(self):
        """Move the clock past the result, to the next round or to the choice."""
        table = self.table()
        if table["phase"] == "result":
            table = self.room.hurry()
        self.expect_phase(table["phase"])
