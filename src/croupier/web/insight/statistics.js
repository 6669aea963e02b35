/** What has come up at this table, beside what chance does. */

/** @import { HouseView, Statistics } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */
/** @import { Overlay } from "./overlay.js" */

import { numberBadge } from "../cloth/numbers.js";
import { percent } from "../core/money.js";
import { remember } from "../core/storage.js";
import { locale, plural, t } from "../core/text.js";
import { betName } from "../core/wording.js";
import { hint } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { usualExtremes } from "./chance.js";
import { countWheel } from "./count-wheel.js";
import { followCounts, heatLook, RECENT, span } from "./counts.js";
import { numberGrid, openTool, overlaySwitch } from "./parts.js";

const NAMED = 5;

/** @param {number} count */
const written = (count) => count.toLocaleString(locale, { maximumFractionDigits: count < 1 ? 2 : 1 });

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
  const address = new URLSearchParams({ lab: "wheel", room: seat.room.id, table: seat.table.id });
  const check = h("a", { class: "button", href: `#${address}` }, t("front.wheel"));
  const sheet = openTool(seat, { title: t("statistics.title"), wide: true });
  fill(sheet.body, h("div", { class: "spans" }, buttons, overlaySwitch(overlay, "counts"), check), body);
  followCounts(seat, sheet.signal, (found) => fill(body, found && told(seat.house, found)));
}

/** @param {HouseView} house @param {Statistics} statistics */
function told(house, statistics) {
  if (!statistics.spins) return hint(t("statistics.none"));
  return [
    h("div", { class: "round-the-wheel" }, countWheel(house, statistics), hotAndCold(house, statistics)),
    numberGrid(house, t("statistics.layout"), (pocket) => ({
      text: written(statistics.counts[pocket]),
      attributes: heatLook(statistics, pocket),
    })),
    outside(house, statistics),
  ];
}

/** @param {HouseView} house @param {Statistics} statistics */
function hotAndCold(house, { spins, counts }) {
  const usual = usualExtremes(spins, house.pockets.length);
  const numbers = house.pockets.map(({ pocket }) => pocket).sort((a, b) => Number(a) - Number(b));
  const ranking = {
    hot: numbers.filter((pocket) => counts[pocket]).sort((a, b) => counts[b] - counts[a]),
    cold: [...numbers].sort((a, b) => counts[a] - counts[b]),
  };

  /** @param {"hot" | "cold"} end */
  const isUsual = (end) => {
    const [least, most] = usual[end];
    const count = counts[ranking[end][0]];
    return least <= count && count <= most;
  };

  /** @param {"hot" | "cold"} end */
  const extreme = (end) => {
    const named = ranking[end].slice(0, NAMED);
    const tied = ranking[end].slice(NAMED).filter((pocket) => counts[pocket] === counts[named[NAMED - 1]]).length;
    const [least, most] = usual[end].map(written);
    return h(
      "section",
      { class: "extreme", "data-extreme": end },
      h("h3", {}, t(`statistics.${end}`)),
      h(
        "ul",
        {},
        named.map((pocket) => h("li", {}, numberBadge(house, pocket), `×${written(counts[pocket])}`)),
        tied > 0 && h("li", { class: "muted" }, plural("statistics.tied", tied)),
      ),
      hint(t(`statistics.usual.${end}`, { range: least === most ? least : t("statistics.range", { least, most }) })),
    );
  };

  const moral = t(isUsual("hot") && isUsual("cold") ? "statistics.ordinary" : "statistics.unusual");
  return h(
    "div",
    { class: "stacked" },
    h("p", {}, plural("statistics.spins", spins, { average: written(spins / house.pockets.length) })),
    extreme("hot"),
    extreme("cold"),
    h("p", { class: "moral" }, `${moral} ${t("statistics.memory")}`),
  );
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
    return h("div", {}, h("dl", { class: "shares" }, shares), hint(t("statistics.fair-share", { share: fair })));
  });
  return h("div", { class: "outside-shares" }, groups);
}
