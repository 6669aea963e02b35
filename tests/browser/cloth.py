"""Where a player would put a chip, worked out from the printed boxes alone, and fingers to put it there."""

_BOXES = """() => [...document.querySelectorAll("[data-box]")].map((box) => {
  const { left, top, right, bottom } = box.querySelector(".ground").getBoundingClientRect();
  return [box.dataset.box, [[left, right], [top, bottom]]];
})"""


def chip_points(page, names, *, far_side=False):
    """A chip goes in its box, or where its numbers meet, or for whole rows on the line beside the dozens."""
    printed = page.evaluate(_BOXES)
    boxes = dict(printed if far_side else reversed(printed))

    def along(axis, pockets):
        start, end = (
            max(boxes[pocket][axis][0] for pocket in pockets),
            min(boxes[pocket][axis][1] for pocket in pockets),
        )
        if start <= end + 3:
            return (start + end) / 2
        if boxes["1"][axis] == boxes["3"][axis]:
            return start
        dozens = sum(boxes["dozen 1"][axis]) / 2
        return min(*boxes["1"][axis], *boxes["3"][axis], key=lambda edge: abs(edge - dozens))

    return {name: tuple(along(axis, name.split("/")) for axis in (0, 1)) for name in names}


class Finger:
    def __init__(self, page):
        self.page, self._session = page, page.context.new_cdp_session(page)

    def press(self, point):
        self._touch("touchStart", point)

    def slide(self, point):
        self._touch("touchMove", point)

    def release(self):
        self._touch("touchEnd")

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
