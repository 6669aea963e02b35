/** The posted limits, and the house's rule card. */

/** @import { HouseView } from "../protocol.js" */
/** @import { Seat } from "../net/seat.js" */

import { fraction, money, percent } from "../core/money.js";
import { remarkText } from "../core/remarks.js";
import { known, plural, t } from "../core/text.js";
import { houseTitle, limitRange, slipText } from "../core/wording.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";

const POSTED = ["straight", "dozen", "even-chance"];

/** @param {Seat} seat */
export function limitsPlaque(seat) {
  const posted = seat.house.limits
    .filter(({ kind }) => POSTED.includes(kind))
    .map((limit) => h("span", {}, h("span", { class: "caption" }, t(`kind.${limit.kind}`)), ` ${limitRange(limit)} `));
  const attributes = { class: "plaque", type: "button", title: t("rules.open"), onclick: () => openRules(seat) };
  return h("button", attributes, posted, h("span", { class: "unseen" }, t("rules.open")));
}

/** @param {{ house: HouseView }} table */
export function openRules({ house }) {
  const heads = ["pays", "minimum", "maximum", "edge"].map((name) =>
    h("th", { scope: "col", class: "figure" }, t(`rules.${name}`)),
  );
  const rows = house.limits.map(({ kind, pays, minimum, maximum, has_maximum, house_edge }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`kind.${kind}`)),
      [
        t("rules.odds", { pays }),
        money(minimum),
        has_maximum ? money(maximum) : t("rules.no-maximum"),
        percent(house_edge),
      ].map((text) => h("td", { class: "figure" }, text)),
    ),
  );
  openSheet(
    { title: t("rules.title", { house: houseTitle(house) }), class: "rules" },
    h(
      "table",
      { class: "ledger" },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("slip.bet")), heads)),
      h("tbody", {}, rows),
    ),
    house.lucky && luckyTerms(house.lucky),
    paragraphs(house).map((sentences) => h("p", {}, sentences.filter(Boolean).join(" "))),
  );
}

/** @param {NonNullable<HouseView["lucky"]>} lucky */
function luckyTerms({ counts, odds }) {
  const [fewest, most] = [counts[0], counts[counts.length - 1]];
  const drawn = fewest === most ? plural("rules.lucky.drawn", most) : t("rules.lucky.drawn-range", { fewest, most });
  const chance = odds.reduce((total, each) => total + fraction(each.chance), 0);
  const rows = odds.map((each) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t("rules.odds", { pays: each.pays })),
      h("td", { class: "figure" }, percent(fraction(each.chance) / chance)),
    ),
  );
  const heads = [
    h("th", { scope: "col" }, t("rules.lucky.odds")),
    h("th", { scope: "col", class: "figure" }, t("rules.lucky.share")),
  ];
  return [
    h("p", {}, drawn, " ", remarkText({ code: "rules.lucky.pays", details: { chance }, text: "" })),
    h("table", { class: "ledger" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
  ];
}

/** @param {HouseView} house */
function paragraphs(house) {
  const note = `note.${house.name}`;
  const hasZero = house.head.length > 0;
  const favoured = house.favoured.map((kind) => t(`kind.${kind}`)).join(", ");
  const own = house.call_bets.filter(({ family }) => family === "house");
  return [
    ...(favoured ? [[t("rules.favoured", { kinds: favoured })]] : []),
    [t("rules.limits"), house.round_maximum && t("rules.round-maximum", { amount: money(house.round_maximum) })],
    [
      t(`rules.zero.${hasZero ? house.zero : "none"}`),
      house.second_zero && `${t("rules.prison")} ${t(`rules.second-zero.${house.second_zero}`)}`,
      house.prison_edge !== house.house_edge && t("rules.prison-edge", { edge: percent(house.prison_edge) }),
    ],
    [t(`rules.chips.${house.chips}`, { smallest: money(house.smallest_chip), size: house.set_size })],
    [t(`rules.rotor.${house.rotor}`), house.fewest_laps && t("rules.laps", { laps: house.fewest_laps })],
    [
      t(`rules.closes.${house.closes}`),
      t(`rules.${house.marks_first ? "marks" : "calls"}-first.${house.marker}`),
      t(`rules.pays-by.${house.pays_by}`),
    ],
    ...own.map(({ name, parts }) => {
      const chips = Object.entries(parts).map(([position, count]) => `${count} on ${position}`);
      return [t("rules.call-bet", { name, chips: slipText(chips.join("; ")) })];
    }),
    ...(known(note) && house.notes.length ? [t(note)] : house.notes).map((text) => [text]),
  ];
}
