"""What must hold of any screen."""

from axe_playwright_python.base import AXE_SCRIPT

_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

# What lies under a sheet is inert, so only the sheet is looked at.
_VIOLATIONS = """async ([tags, skipped]) => {
  const sheet = [...document.querySelectorAll("dialog:modal")].at(-1);
  const context = { include: sheet ? [sheet] : [], exclude: skipped };
  const { violations } = await axe.run(context, { runOnly: tags, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""

# Waits for whatever is still sliding or fading, so that it is measured where it ends.
_SETTLED = """() => new Promise(requestAnimationFrame).then(() => Promise.allSettled(
  document.getAnimations().filter((each) => each.effect.getTiming().iterations < Infinity).map((each) => each.finished)
)).then(() => {})"""

_MISFITS = """(parts) => {
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight)
    faults.push(`the page scrolls: ${root.scrollWidth}x${root.scrollHeight}`);
  const name = (each) => `${each.localName}.${each.getAttribute("class")} "${each.textContent.slice(0, 30)}"`;
  const visible = (each) => each.checkVisibility({ visibilityProperty: true });
  const shown = [...(parts ? document.querySelectorAll(parts) : [])].filter(visible);
  if (parts && !shown.length) faults.push(`nothing that is shown matches ${parts}`);
  for (const [nth, element] of shown.entries()) {
    const a = element.getBoundingClientRect();
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
      faults.push(`${name(element)} is off the screen`);
    if (!element.matches("roulette-cloth, roulette-wheel, .tally") && element.scrollWidth > element.clientWidth + 2)
      faults.push(`${name(element)} is cut off`);
    for (const other of shown.slice(nth + 1)) {
      const b = other.getBoundingClientRect();
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1 && !element.contains(other)) faults.push(`${name(element)} overlaps ${name(other)}`);
    }
  }
  return faults;
}"""


def settle(page):
    page.evaluate(_SETTLED)


def assert_accessible(page, *, again=False):
    """The layout and the racetrack take most of axe's time, so they are left out when a screen is checked `again`."""
    settle(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(_VIOLATIONS, [_WCAG, [".positions", ".track"] if again else []])
    assert not found, "\n".join(found)


def assert_fits(page, parts=None):
    """Nothing scrolls, and the visible `parts` (a selector) are whole, on the screen and clear of each other."""
    settle(page)
    faults = page.evaluate(_MISFITS, parts)
    assert not faults, "\n".join(faults)
