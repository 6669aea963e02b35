"""Finds text that a reader cannot read whole: cut off, out of its box, or under something else."""

from pathlib import Path

from tests.browser.checks import settle

_FIND = Path(__file__).with_suffix(".js").read_text("utf-8").partition("export default ")[2]


def broken_texts(page):
    """A sentence for each fault in the uppermost sheet, or else on the screen."""
    # Text is fitted in the frame after a change of size.
    page.evaluate("() => new Promise(requestAnimationFrame)")
    settle(page)
    return page.evaluate(_FIND)


def assert_whole(page):
    faults = broken_texts(page)
    assert not faults, "\n".join(faults)
