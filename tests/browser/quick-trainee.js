/** Answers questions rightly, with what is on the screen. It returns what went wrong, if anything did. */
async (questions) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const frame = () => new Promise(requestAnimationFrame);
  const press = (text) =>
    all(".school-desk button")
      .find((button) => button.textContent === text)
      .click();
  const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

  /** Where a chip goes, from the printed boxes alone: in its box, where its numbers meet, or beside the dozens. */
  function chipPoint(position) {
    const sides = (name, axis) => {
      const { left, right, top, bottom } = document
        .querySelector(`[data-box="${name}"] .ground`)
        .getBoundingClientRect();
      return axis ? [top, bottom] : [left, right];
    };
    return [0, 1].map((axis) => {
      const boxes = position.split("/").map((name) => sides(name, axis));
      const [start, end] = [Math.max(...boxes.map(([from]) => from)), Math.min(...boxes.map(([, to]) => to))];
      if (start <= end + 3) return (start + end) / 2;
      if (String(sides("1", axis)) === String(sides("3", axis))) return start;
      const [dozens] = sides("dozen 1", axis);
      return [...sides("1", axis), ...sides("3", axis)].sort((a, b) => Math.abs(a - dozens) - Math.abs(b - dozens))[0];
    });
  }

  function tap([clientX, clientY]) {
    // A key between two taps shows that they are not a double tap.
    dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
    const target = document.elementFromPoint(clientX, clientY);
    for (const type of ["pointerdown", "pointerup"])
      target?.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerId: 1, bubbles: true }));
  }

  function give({ form, answer, rack }) {
    if (form === "choice") return document.querySelector(`[data-option="${answer}"]`).click();
    if (form !== "layout") for (const key of form === "pockets" ? answer : String(answer)) press(key);
    else
      for (const [point, chips] of Object.entries(answer).map(([position, chips]) => [chipPoint(position), chips])) {
        if (rack.length) press(String(chips));
        for (let taps = rack.length ? 1 : chips; taps > 0; taps--) tap(point);
      }
    press("Answer");
  }

  function stackOutOfSight() {
    const view = document.querySelector("roulette-cloth")?.getBoundingClientRect();
    return all(".stack").find((stack) => {
      const [x, y] = centre(stack.getBoundingClientRect());
      return x < view.left || x > view.right || y < view.top || y > view.bottom;
    });
  }

  let size = "";
  for (const { prompt, parts } of JSON.parse(questions)) {
    for (const part of parts) {
      // A cloth is laid out in the frame after its size has changed.
      const { width, height } = document.querySelector("roulette-cloth")?.getBoundingClientRect() ?? {};
      if (size !== `${width} ${height}`) await frame().then(frame);
      size = `${width} ${height}`;
      const hidden = stackOutOfSight();
      if (hidden) return `${hidden.dataset.on} is out of sight: ${JSON.stringify(prompt)}`;
      give(part);
      await new Promise((resolve) => setTimeout(resolve));
    }
    const correction = document.querySelector(".correction");
    if (correction) return `${correction.textContent} ${JSON.stringify(prompt)}`;
  }
};
