/** The charts of a system: single sessions over the bands, where sessions end, and how long they last. */

/** @import { Charts, Histogram } from "./answers.js" */
/** @import { Range, Scales } from "../charts/marks.js" */

import { level, rangeOf, through } from "../charts/marks.js";
import { chart } from "../charts/plot.js";
import { percent } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { svg } from "../ui/dom.js";
import { amount, chance, count } from "./wording.js";

/** @param {number} share */
export const shareText = (share) =>
  percent(share, Math.abs(share * 100 - Math.round(share * 100)) > 1e-6 ? 1 : 0).replace("-", "−");

/** The range that covers every system's bands, so that their charts share a scale. @param {Charts[]} all @param {number} opening */
export function bankrollRange(all, opening) {
  const values = all.flatMap(({ bands, mean, paths }) => [bands[5], bands[95], mean, paths.flat().map(([, y]) => y)]);
  return rangeOf([opening, ...values.flat()]);
}

/** @param {Charts} charts @param {Scales} scales */
function bandMarks({ spins, bands, mean, paths }, scales) {
  /** @param {number[]} values */
  const along = (values) => values.map((value, nth) => [spins[nth], value]);
  /** @param {string} look @param {number[]} low @param {number[]} high */
  const band = (look, low, high) => through(look, [...along(low), ...along(high).reverse()], scales, "polygon");
  return [
    band("most", bands[5], bands[95]),
    band("half", bands[25], bands[75]),
    ...paths.map((path) => through("single", path, scales)),
    // A line of no length is a dot, which stretching leaves round.
    ...paths.map((path) => through("single ended", [path[path.length - 1], path[path.length - 1]], scales)),
    through("average", along(mean), scales),
  ];
}

/** @param {string[]} looks @returns {[string, string][]} */
function keyOf(looks) {
  return looks.map((look) => [look, t(`lab.key.${look}`)]);
}

/** @param {Charts} charts @param {number} opening @param {Range} upward @param {string} label */
export function bandsChart(charts, opening, upward, label) {
  const { spins, bands, mean } = charts;
  /** @param {number} nth */
  const figures = (nth) => ({
    low: amount(bands[5][nth]),
    middle: amount(bands[50][nth]),
    high: amount(bands[95][nth]),
    mean: amount(mean[nth]),
  });
  return chart({
    label,
    across: [0, spins[spins.length - 1]],
    upward,
    acrossTitle: t("lab.terms.spins"),
    marks: (scales) => [
      ...bandMarks(charts, scales),
      through(
        "middle",
        spins.map((at, nth) => [at, bands[50][nth]]),
        scales,
      ),
      level("start", opening, scales),
    ],
    stops: spins.map((at, nth) => ({ at, text: () => plural("lab.at.bands", at, figures(nth)) })),
    key: keyOf(["single", "middle", "average", "half", "most", "start"]),
  });
}

/** The same sessions of flat bets of 1, as a share of what they have staked. @param {Charts} charts @param {number} opening @param {number} edge */
export function settlingChart(charts, opening, edge) {
  const spins = charts.spins.slice(1);
  /** @param {number[]} values */
  const perSpin = (values) => values.slice(1).map((value, nth) => (value - opening) / spins[nth]);
  const bands = Object.fromEntries(Object.entries(charts.bands).map(([rank, band]) => [rank, perSpin(band)]));
  const paths = charts.paths.map((path) => path.slice(1).map(([spin, held]) => [spin, (held - opening) / spin]));
  const early = Math.floor(spins.length / 15);
  const shares = /** @type {Charts} */ ({ ...charts, spins, bands, paths, mean: spins.map(() => -edge) });
  /** @param {number} share */
  const signedShare = (share) => (share > 0 ? "+" : "") + percent(share, 1).replace("-", "−");
  /** @param {number} nth */
  const figures = (nth) => ({ low: signedShare(bands[5][nth]), high: signedShare(bands[95][nth]) });
  return chart({
    label: t("lab.lesson.average.chart"),
    across: [0, spins[spins.length - 1]],
    upward: rangeOf([bands[5][early], bands[95][early], 0]),
    acrossTitle: t("lab.terms.spins"),
    upwardText: shareText,
    marks: (scales) => [...bandMarks(shares, scales), level("start", 0, scales)],
    stops: spins.map((at, nth) => ({ at, text: () => plural("lab.at.settling", at, figures(nth)) })),
    key: [...keyOf(["single", "half", "most"]), ["average", t("lab.key.edge")], ["start", t("lab.key.even")]],
  });
}

/**
 * @param {Histogram} histogram @param {number} opening @param {string} label
 * @param {{ tallest?: number, recorded?: number }} [options] With a `recorded` result, the bars are of fair wheels.
 */
export function endingsChart({ edges, bars }, opening, label, { tallest, recorded } = {}) {
  const shares = bars.map(({ share }) => share);
  const isFair = recorded !== undefined;
  const ends = [edges[0], edges[edges.length - 1], recorded ?? opening];
  /** @param {Scales} scales */
  const marks = ({ x, y }) => [
    ...bars.map(({ place, share, least }) => {
      const [left, width] = [x(edges[place]), x(edges[place + 1]) - x(edges[place])];
      const look = isFair ? "fair" : least > opening ? "ahead" : "behind";
      const height = share < 0.0005 ? 100 - y(share) : Math.max(100 - y(share), 0.6);
      return svg("rect", { class: look, x: left + 0.08 * width, width: 0.84 * width, y: 100 - height, height });
    }),
    svg("path", { class: "start", d: `M${x(opening)} 0V100` }),
    ...(isFair ? [svg("path", { class: "recorded", d: `M${x(recorded)} 0V100` })] : []),
  ];
  const stops = bars.map(({ place, share, least, most }) => {
    const values = { share: chance(share), least: amount(least), most: amount(most) };
    const text = () => (least === most ? t("lab.at.ending", values) : t("lab.at.endings", values));
    return { at: (edges[place] + edges[place + 1]) / 2, text };
  });
  return chart({
    label,
    across: [Math.min(...ends), Math.max(...ends)],
    upward: [0, 1.05 * (tallest ?? Math.max(...shares))],
    acrossTitle: t("lab.final-bankroll"),
    upwardText: shareText,
    marks,
    stops,
    first: shares.indexOf(Math.max(...shares)),
    key: keyOf(isFair ? ["fair", "recorded", "start"] : ["behind", "ahead", "start"]),
  });
}

/** @param {Charts[]} all @param {string[]} titles */
export function lastingChart(all, titles) {
  const marked = [...new Set(all.flatMap(({ spins }) => spins))].sort((a, b) => a - b);
  /** Each system is measured at its own spins, so this takes the latest of those that has been reached. @param {number} at */
  const text = (at) => {
    const shares = all.map(({ spins, playing }) => chance(playing[spins.filter((each) => each <= at).length - 1]));
    const named = shares.map((share, nth) => `${titles[nth]} ${share}`).join(t("slip.separator"));
    return plural("lab.at.playing", at, { shares: all.length > 1 ? named : shares[0] });
  };
  return chart({
    label: t("lab.chart.lasting"),
    across: [0, marked[marked.length - 1]],
    upward: [0, 1.03],
    acrossTitle: t("lab.terms.spins"),
    upwardText: shareText,
    marks: (scales) =>
      all.map(({ spins, playing }, nth) =>
        through(
          `series-${nth}`,
          spins.map((at, mark) => [at, playing[mark]]),
          scales,
        ),
      ),
    stops: marked.map((at) => ({ at, text: () => text(at) })),
    key: all.length > 1 ? titles.map((title, nth) => [`series-${nth}`, title]) : [],
  });
}

/** One bankroll, spin by spin. @param {[spin: number, bankroll: number][]} path @param {number} opening @param {string} label */
export function pathChart(path, opening, label) {
  return chart({
    label,
    across: [0, path[path.length - 1][0]],
    upward: rangeOf(path.map(([, held]) => held)),
    acrossTitle: t("lab.terms.spins"),
    marks: (scales) => [level("start", opening, scales), through("series-0", path, scales)],
    stops: path.map(([at, held]) => ({ at, text: () => t("lab.at.path", { spin: count(at), held: amount(held) }) })),
  });
}
