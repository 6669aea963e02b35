"""The README's picture: a real table, some way into an evening. scripts/screenshot runs this."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.browser.chromium import chromium
from tests.browser.player import Player
from tests.browser.visiting import open_page
from tests.serving import Server

NUMBERS = [9, 22, 4, 31, 14, 27, 0, 11, 36, 8, 29, 5, 20, 32, 17]
SLIP = "10 on 17; 5 on 23/26; 25 on 8/9/11/12; 5 on 0; 10 on 31/32/33; 50 on black; 35 on column 2"


def main(path):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "rooms.db", NUMBERS) as server,
        chromium() as browser,
    ):
        room = server.open_room("french", "on-demand")
        guest, token = room.join()
        for nth in range(len(NUMBERS)):
            room.bet(token, SLIP if nth == len(NUMBERS) - 1 else "10 on dozen 2")
            room.do("spin", token)
            while room.hurry()["phase"] != "betting":
                pass
        room.bet(token, SLIP)
        visit = partial(open_page, browser, server)
        player = Player(visit(f"room={room.id}&token={token}"), room, guest, token)
        player.pick(25)
        player.position("29/30/32/33").hover()
        player.page.locator(".tools-slot button").first.wait_for(state="attached")
        player.page.wait_for_timeout(1000)
        player.page.screenshot(path=path)


if __name__ == "__main__":
    main(sys.argv[1])
