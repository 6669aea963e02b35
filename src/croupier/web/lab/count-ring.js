/** An audit's counts round the wheel, against the band that a fair wheel's stay in. */

/** @import { Audited } from "./answers.js" */

import { legend, pointable } from "../charts/plot.js";
import { OUTSIDE, pocketRing, wedge } from "../charts/ring.js";
import { plural, t } from "../core/text.js";
import { h, set, svg, write } from "../ui/dom.js";
import { count } from "./wording.js";

const [INNER, OUTER] = [34, 77];

/** @param {Audited} audit */
export function countRing({ counts, due, band: [least, most], read }) {
  const all = counts.map((each) => each.count);
  // The scale covers the band and the counts, not zero, or a long record would be a plain circle.
  const [low, high] = [Math.min(least, ...all), Math.max(most, ...all)];
  /** @param {number} value */
  const radius = (value) => INNER + ((OUTER - INNER) * (value - low)) / (high - low || 1);
  /** @param {number} value */
  const isOutside = (value) => value < least || value > most;
  const spokes = pocketRing(counts, (each) =>
    svg(
      "g",
      { class: isOutside(each.count) ? "outside" : "inside" },
      svg("path", { class: "stem", d: `M0 ${-radius(due)}V${-radius(each.count)}` }),
      isOutside(each.count)
        ? svg("path", { class: "tip", d: `M0 ${-radius(each.count) - 3.6}l3.6 3.6-3.6 3.6-3.6-3.6z` })
        : svg("circle", { class: "tip", cy: -radius(each.count), r: 1.9 }),
    ),
  );
  const cursor = svg("path", { class: "ring-cursor", d: wedge(INNER - 5, OUTSIDE, 1 / counts.length) });
  const picture = h(
    "div",
    { class: "count-ring" },
    svg(
      "svg",
      { viewBox: "-101 -101 202 202", "aria-hidden": true },
      svg("circle", {
        class: "ring-band",
        r: radius((least + most) / 2),
        "stroke-width": radius(most) - radius(least),
      }),
      svg("circle", { class: "start", r: radius(due) }),
      spokes,
      cursor,
      svg("text", { class: "ring-total", y: 3 }, plural("lab.spins", read.spins)),
    ),
  );
  const reading = h("p", { class: "chart-reading", "aria-hidden": true });
  const moveTo = pointable(picture, t("lab.wheel.round"), counts.length, all.indexOf(Math.max(...all)), (nth) => {
    const values = { pocket: counts[nth].pocket, due: count(due, 1) };
    const text = `${plural("lab.at.pocket", all[nth], values)} ${t(isOutside(all[nth]) ? "lab.at.outside" : "lab.at.inside")}`;
    set(cursor, { transform: `rotate(${(360 * nth) / counts.length})` });
    write(reading, text);
    return text;
  });
  /** @param {PointerEvent} event */
  const point = ({ clientX, clientY }) => {
    const { x, y, width, height } = picture.getBoundingClientRect();
    const turns = 1 + Math.atan2(clientX - x - width / 2, y + height / 2 - clientY) / (2 * Math.PI);
    moveTo(Math.round(turns * counts.length) % counts.length);
  };
  set(picture, { onpointerdown: point, onpointermove: point });
  const key = legend([
    ["most", t("lab.key.band")],
    ["start", t("lab.key.due")],
    ["outside", t("lab.key.outside")],
  ]);
  return h("div", { class: "chart" }, key, picture, reading);
}
