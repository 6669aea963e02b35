/** What has come up at this table, beside what chance does. */

/** @import { HouseView, Statistics } from "../protocol.js" */
/** @import { Seat } from "../player/seat.js" */
/** @import { Overlay } from "./overlay.js" */

import { numberBadge } from "../cloth/numbers.js";
import { fill, h, set } from "../core/dom.js";
import { percent } from "../core/money.js";
import { openSheet } from "../core/sheet.js";
import { remember } from "../core/storage.js";
import { locale, plural, t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { usualExtremes } from "./chance.js";
import { countWheel } from "./count-wheel.js";
import { followCounts, heat, RECENT, span } from "./counts.js";
import { aside, numberGrid, overlaySwitch } from "./parts.js";

const NAMED = 5;

/** @param {number} count */
const written = (count) => count.toLocaleString(locale, { maximumFractionDigits: 1 });

/** @param {Seat} seat @param {Overlay} overlay */
export function openStatistics(seat, overlay) {
  const buttons = ["recent", "all"].map((name) => {
    const onclick = () => {
      remember("span", name);
      for (const each of buttons) set(each, { "aria-pressed": each === button });
      seat.refresh();
    };
    const attributes = { class: "button", type: "button", "aria-pressed": span() === name, onclick };
    /** @type {HTMLElement} */
    const button = h("button", attributes, t(`statistics.${name}`, { count: RECENT }));
    return button;
  });
  const body = h("div", { class: "stacked" });
  const sheet = openSheet(
    { title: t("statistics.title"), wide: true, class: "insight" },
    h("div", { class: "spans" }, buttons, overlaySwitch(overlay, "counts")),
    body,
  );
  seat.signal.addEventListener("abort", sheet.close, { signal: sheet.signal });
  followCounts(seat, sheet.signal, (found) =>
    fill(body, found?.spins ? told(seat.house, found) : found && aside(t("statistics.none"))),
  );
}

/** @param {HouseView} house @param {Statistics} statistics */
function told(house, statistics) {
  const { spins, counts } = statistics;
  const usual = usualExtremes(spins, house.pockets.length);
  const hot = house.pockets.map(({ pocket }) => pocket).sort((a, b) => counts[b] - counts[a] || Number(a) - Number(b));
  const cold = hot.toSorted((a, b) => counts[a] - counts[b]);
  /** @param {string[]} pockets @param {number[]} range */
  const within = ([first], [least, most]) => counts[first] >= least && counts[first] <= most;

  /** @param {"hot" | "cold"} name @param {string[]} pockets */
  const extreme = (name, pockets) => {
    const named = pockets.slice(0, NAMED);
    const tied = pockets.slice(NAMED).filter((pocket) => counts[pocket] === counts[named[named.length - 1]]).length;
    const [least, most] = usual[name].map(written);
    return h(
      "section",
      { class: "extreme", "data-extreme": name },
      h("h3", {}, t(`statistics.${name}`)),
      h(
        "ul",
        {},
        named.map((pocket) => h("li", {}, numberBadge(house, pocket), `×${written(counts[pocket])}`)),
        tied > 0 && h("li", { class: "aside" }, plural("statistics.tied", tied)),
      ),
      aside(t(`statistics.usual.${name}`, { range: least === most ? least : t("statistics.range", { least, most }) })),
    );
  };

  return [
    h(
      "div",
      { class: "round-the-wheel" },
      countWheel(house, statistics),
      h(
        "div",
        { class: "stacked" },
        h("p", {}, plural("statistics.spins", spins, { average: written(spins / house.pockets.length) })),
        extreme(
          "hot",
          hot.filter((pocket) => counts[pocket]),
        ),
        extreme("cold", cold),
        h(
          "p",
          { class: "moral" },
          t(within(hot, usual.hot) && within(cold, usual.cold) ? "statistics.ordinary" : "statistics.unusual"),
          " ",
          t("statistics.memory"),
        ),
      ),
    ),
    numberGrid(house, t("statistics.layout"), (pocket) => {
      const tone = heat(statistics, pocket);
      return {
        text: written(counts[pocket]),
        attributes: { class: tone < 0 ? "heat cold" : "heat", style: { "--tone": Math.abs(tone) } },
      };
    }),
    outside(house, statistics),
  ];
}

/** Each outside bet's share of the spins. @param {HouseView} house @param {Statistics} statistics */
function outside({ positions, pockets: wheel }, { spins, counts }) {
  const groups = [["even-chance"], ["dozen", "column"]].map((kinds) => {
    const bets = positions.filter(({ kind }) => kinds.includes(kind));
    const shares = bets.map(({ name, pockets }) => {
      const hits = pockets.reduce((all, pocket) => all + counts[pocket], 0);
      return h("div", {}, h("dt", {}, betName(name)), h("dd", {}, percent(hits / spins, 1)));
    });
    const fair = percent(bets[0].pockets.length / wheel.length, 1);
    return h("div", {}, h("dl", { class: "shares" }, shares), aside(t("statistics.fair-share", { share: fair })));
  });
  return h("div", { class: "outside-shares" }, groups);
}
