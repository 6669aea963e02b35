/** Choosing a bet by its name, where no chip can be laid: for a wait, for a rule, or a hot or cold one. */

/** @import { Editor } from "./editor.js" */

import { t } from "../core/text.js";
import { field, hint, openForm, pair, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { wholeInput } from "./parts.js";
import { OUTSIDE_BETS } from "./terms.js";
import { betTitle, rankingName, rankingOf } from "./wording.js";

const RANKING = "?";
/** How many there are of each kind of bet, apart from numbers, which depend on the wheel. @type {Record<string, number>} */
const GROUPS = { street: 12, "six-line": 6, dozen: 3, column: 3, colour: 2 };

/**
 * A menu of every bet. It must be inside a `rendered` element, which puts it right after each choice.
 * @param {Editor} editor @param {string} chosen A bet, or "" for a menu that only adds one.
 * @param {(name: string) => void} choose It is given `chosen` again while a hot or cold bet is being described.
 */
export function betMenu(editor, chosen, choose) {
  const { house, drawing, experiment } = editor;
  const inUse = drawing.steps.flatMap(({ bets }) => bets.map(({ name }) => name));
  const inside = house.positions.filter(({ name }) => !OUTSIDE_BETS.includes(name));
  const numbers = inside.filter(({ kind }) => kind === "straight").map(({ name }) => name);
  /** @type {[label: string, names: string[]][]} */
  const groups = [
    [t("lab.bets.outside"), OUTSIDE_BETS],
    [t("lab.moving"), [...Object.keys(experiment.catalogue.moving), ...new Set(inUse.filter(rankingOf))]],
    [t("lab.bets.numbers"), numbers],
    [t("lab.bets.inside"), inside.map(({ name }) => name).filter((name) => !numbers.includes(name))],
  ];
  /** @param {string} value */
  const option = (value, label = betTitle(value)) => h("option", { value, selected: value === chosen }, label);
  const isListed = groups.some(([, names]) => names.includes(chosen));
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target: { value } }) => {
    choose(value === RANKING ? chosen : value);
    if (value === RANKING) openRanking(editor, choose);
  };
  return h(
    "select",
    { onchange },
    !isListed && option(chosen, chosen ? betTitle(chosen) : t("lab.rule.add-bet")),
    groups.map(([label, names]) =>
      h(
        "optgroup",
        { label },
        names.map((name) => option(name)),
      ),
    ),
    option(RANKING, t("lab.ranking")),
  );
}

/** Ask for a hot or cold bet. @param {Editor} editor @param {(name: string) => void} choose */
export function openRanking({ house, experiment: { catalogue } }, choose) {
  const end = select(["hottest", "coldest"].map((each) => [each, t(`lab.ranking.${each}`)]));
  const kind = select(catalogue.ranked.map((each) => [each, t(`lab.kinds.${each}`)]));
  const [chips, span] = [wholeInput(1, house.pockets.length), wholeInput(37, catalogue.most.spins)];
  set(kind, { onchange: () => set(chips, { max: GROUPS[kind.value] ?? house.pockets.length }) });
  const submit = () =>
    choose(rankingName({ end: end.value, chips: chips.valueAsNumber, kind: kind.value, span: span.valueAsNumber }));
  openForm(
    { title: t("lab.ranking"), action: t("lab.ranking.set"), submit },
    hint(t("lab.ranking.means")),
    pair(field(t("lab.ranking.end"), end), field(t("lab.ranking.chips"), chips)),
    field(t("lab.ranking.kind"), kind),
    field(t("lab.ranking.span"), span),
  );
}
