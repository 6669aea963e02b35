"""The page orders the full feed's guests itself, and must agree with the places that the server sends to a crowd."""

from croupier.game.standings import running_places
from croupier.store.log import ends, read_room

_PLACES = """async (view) => {
  const { ranked } = await import("/web/party/ranking.js");
  return ranked(view).map(({ guest, place }) => [guest.id, place]);
}"""


def test_the_page_and_the_server_give_the_same_places(serve, visit):
    server = serve()
    room, page = server.open_room("european", "live"), visit(server, blank=True)
    tokens = [room.join(name)[1] for name in ("Ann", "Bo", "Cy", "Di")]
    room.do("list_guests", guests=[{"name": "Ed"}])

    def play():
        for token, slip in zip(tokens, ("5 on red", "5 on black", "5 on odd"), strict=False):
            room.bet(token, slip)
        room.do("close")
        room.do("result", pocket="1")
        room.hurry()

    def placed():
        with server.database.reading() as connection:
            stored = read_room(connection, room.id, ends(connection, [room.id])[room.id])
        places = [list(each) for each in running_places(stored.room).items()]
        assert page.evaluate(_PLACES, room.view()) == places
        return [place for _, place in places]

    assert placed() == [1, 1, 1, 1]
    play()
    assert placed() == [1, 1, 3, 4]
    room.do("count_chips", name="Flo", amount="5000")
    assert len(placed()) == 4
    room.do("start_game", spins=5)
    play()
    assert placed()
