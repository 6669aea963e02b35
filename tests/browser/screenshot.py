"""The README's pictures, from a real server. scripts/screenshot runs this."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.browser.chromium import chromium
from tests.browser.player import Player
from tests.browser.trainee import Trainee, questions_of
from tests.browser.visiting import open_page
from tests.serving import Server

NUMBERS = [9, 22, 4, 31, 14, 27, 0, 11, 36, 8, 29, 5, 20, 32, 17]
SLIP = "10 on 17; 5 on 23/26; 25 on 8/9/11/12; 5 on 0; 10 on 31/32/33; 50 on black; 35 on column 2"
SIDE_BY_SIDE = (1280, 850)


def table(server, visit):
    room = server.open_room("french", "on-demand")
    guest, token = room.join()
    for nth in range(len(NUMBERS)):
        room.bet(token, SLIP if nth == len(NUMBERS) - 1 else "10 on dozen 2")
        room.do("spin", token)
        while room.hurry()["phase"] != "betting":
            pass
    room.bet(token, SLIP)
    player = Player(visit(f"room={room.id}&token={token}"), room, guest, token)
    player.pick(25)
    player.position("29/30/32/33").hover()
    player.page.locator(".tools-slot button").first.wait_for(state="attached")
    return player.page


def lab(_server, visit):
    page = visit("lab=system", size=SIDE_BY_SIDE)
    page.locator(".lab-answer[aria-busy=false] .lab-headline").wait_for(timeout=120_000)
    return page


def school(_server, visit):
    page = visit("school=pictures&house=european&level=3&seed=20", size=SIDE_BY_SIDE)
    page.locator(".stack").first.wait_for()
    Trainee(page).answer(questions_of("pictures", "european", 3, 20)[0], wrongly=True)
    page.locator(".reckoning button").nth(3).focus()
    return page


def main(docs):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "rooms.db", NUMBERS) as server,
        chromium() as browser,
    ):
        for scene in (table, lab, school):
            page = scene(server, partial(open_page, browser, server))
            page.wait_for_timeout(2000)
            page.screenshot(path=Path(docs, f"{scene.__name__}.png"))
            page.context.close()


if __name__ == "__main__":
    main(sys.argv[1])
