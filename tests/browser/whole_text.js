/** Runs in the page, for whole_text.py. It measures the lines of every visible piece of text. */
export default () => {
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.querySelector("main");
  // Chips lie on the cloth and the ball on the wheel by design, and a tally drops its oldest numbers.
  const EXCUSED =
    ".unseen, .spoken, .toasts, option, textarea, .tally, roulette-wheel, .front-wheel, .close-up, roulette-cloth, .other > svg";
  const visible = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const ancestors = (element) =>
    element && element !== document.body ? [element, ...ancestors(element.parentElement)] : [];
  const name = (element) => `${element.localName}.${element.getAttribute("class") ?? ""}`;
  const faults = new Set();

  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    if (!data.trim() || element.closest(EXCUSED) || !visible(element)) continue;
    if (ancestors(element).some((each) => getComputedStyle(each).clipPath === "inset(50%)")) continue;
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    // A line's box is taller than its letters, so only its middle counts.
    for (const { left, right, top, height } of range.getClientRects())
      if (right - left > 1)
        lines.push({
          element,
          text: `"${data.slice(0, 40)}"`,
          left,
          right,
          top: top + 0.25 * height,
          bottom: top + 0.8 * height,
        });
  }

  /** Reports a line that is cut, and says whether it is in view without scrolling. */
  function checkEdges(line) {
    let [scrollsAcross, scrollsDown, inView] = [false, false, true];
    for (const each of ancestors(line.element)) {
      const { overflowX, overflowY, display } = getComputedStyle(each);
      if (display === "contents" || display === "inline") continue;
      const box = each.getBoundingClientRect();
      const across = line.left < box.left - 1.5 || line.right > box.right + 1.5;
      const down = line.top < box.top - 1.5 || line.bottom > box.bottom + 1.5;
      scrollsAcross ||= overflowX === "auto" && !each.matches(".sheet-body");
      scrollsDown ||= overflowY === "auto";
      const confines = overflowX !== "visible" || each.matches("button, td, th, .card");
      if (confines && ((across && !scrollsAcross) || (down && !scrollsDown)))
        faults.add(`${line.text} is cut by, or runs out of, ${name(each)}`);
      if (confines && (across || down)) inView = false;
    }
    if (!scrollsAcross && (line.left < -1 || line.right > document.documentElement.clientWidth + 1))
      faults.add(`${line.text} is off the screen`);
    return inView;
  }
  const shown = lines.filter(checkEdges);

  for (const [nth, a] of shown.entries())
    for (const b of shown.slice(nth + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      // The box of a slanted label says little of where its letters are.
      const slanted = a.element.closest("[transform*=rotate]") || b.element.closest("[transform*=rotate]");
      if (across > 1.5 && down > 1.5 && !slanted) faults.add(`${a.text} and ${b.text} overlap`);
    }

  /** Whether an element hides what lies under it. */
  function paints(element) {
    const { backgroundColor, backgroundImage, fill, fillOpacity } = getComputedStyle(element);
    const solid = (colour) => /^rgb\(|^url|, 0\.[6-9]\d*\)$/.test(colour);
    if (element.matches(".awake") || !visible(element)) return false;
    if (element instanceof SVGGeometryElement) return solid(fill) && fillOpacity > 0.5;
    return solid(backgroundColor) || backgroundImage !== "none" || element.matches("img");
  }
  const touchable = new CSSStyleSheet();
  touchable.replaceSync("* { pointer-events: visiblePainted !important }");
  document.adoptedStyleSheets = [touchable];
  const codes = [...root.querySelectorAll(".qr")].filter(visible).map((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return { element, text: "the QR code", left, right, top, bottom };
  });
  for (const { element, text, left, right, top, bottom } of [...shown, ...codes]) {
    const heights = element.matches(".qr") ? [top + 4, bottom - 4] : [(top + bottom) / 2];
    for (const y of heights)
      for (const x of [left + 4, (left + right) / 2, right - 4]) {
        const stack = document.elementsFromPoint(x, y);
        const above = stack.slice(0, Math.max(stack.indexOf(element), 0));
        const cover = above.find((each) => !element.contains(each) && !each.closest(".toasts") && paints(each));
        if (cover) faults.add(`${text} is covered by ${name(cover)}`);
      }
  }
  document.adoptedStyleSheets = [];

  // A closed list shows its choice on one line, beside an arrow.
  const ruler = document.createElement("canvas").getContext("2d");
  for (const list of [...root.querySelectorAll("select")].filter(visible)) {
    const { fontSize, fontFamily, paddingLeft } = getComputedStyle(list);
    const text = list.selectedOptions[0]?.label ?? "";
    ruler.font = `${fontSize} ${fontFamily}`;
    if (ruler.measureText(text).width > list.clientWidth - Number.parseFloat(paddingLeft) - 16)
      faults.add(`"${text}" is cut by its list`);
  }
  return [...faults];
};
