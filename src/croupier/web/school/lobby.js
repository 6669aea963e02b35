/** The school's first page: the house, the level and the cloth, and what there is to practise. */

/** @import { Houses } from "../protocol.js" */
/** @import { Study } from "./study.js" */

import { chipIcon } from "../cloth/chip.js";
import { percent } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { houseTitle } from "../core/wording.js";
import { button, field, select } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { complain } from "../ui/toast.js";
import { chartedResults } from "./charts.js";
import { showPage } from "./pages.js";
import { keepSettings, weakCards } from "./progress.js";
import { fetchStudy, LEVELS, newSeed, schoolAddress } from "./study.js";
import { seconds } from "./wording.js";

const LAYOUTS = /** @type {const} */ (["american", "french"]);
/** A chip's look, and what is on its face. @type {Record<string, [string, string]>} */
const EMBLEMS = {
  payouts: ["colour blue", "35"],
  pictures: ["colour yellow", "51"],
  cash: ["value-4", "100"],
  neighbours: ["colour orange", "±2"],
  "call-bets": ["colour violet", "5/8"],
  zero: ["value-3", "0"],
  calls: ["value-1", "7"],
  table: ["value-6", "3"],
  test: ["value-2", "20"],
  results: ["colour turquoise", "18"],
  worksheet: ["colour pink", "A4"],
  progress: ["value-0", "%"],
};

/** @param {HTMLElement} root @param {Study} first @param {Houses["houses"]} houses */
export function showLobby(root, first, houses) {
  let study = first;
  const lessons = h("div", { class: "subjects" });

  /** @param {Partial<Study>} change */
  function choose(change) {
    study = { ...study, ...change };
    for (const [nth, each] of levels.entries()) set(each, { "aria-pressed": LEVELS[nth] === study.level });
    for (const [nth, each] of layouts.entries()) set(each, { "aria-pressed": LAYOUTS[nth] === study.layout });
    fill(
      lessons,
      shelf(t("school.drills"), study.drills, study),
      shelf(t("school.whole-job"), ["table", "test", "results", "worksheet", "progress"], study),
    );
  }

  /** @param {{ level?: number, layout?: Study["layout"] }} setting */
  const keeping = (setting) => () => {
    keepSettings(setting);
    choose(setting);
  };
  const levels = LEVELS.map((level) => button(level, keeping({ level })));
  const layouts = LAYOUTS.map((layout) => button(t(`school.layout.${layout}`), keeping({ layout })));
  const picker = select(
    houses.map((house) => [house.name, houseTitle(house)]),
    study.house.name,
  );
  picker.addEventListener("change", async () => {
    const house = picker.value;
    try {
      const fetched = await fetchStudy(house, study.level);
      if (picker.value !== house) return;
      // A house starts on its own cloth.
      keepSettings({ house, layout: undefined });
      choose({ ...fetched, level: study.level });
    } catch (error) {
      picker.value = study.house.name;
      complain(error);
    }
  });
  choose({});
  showPage(
    root,
    { title: t("school.title"), under: t("school.motto"), back: "#", wide: true },
    h(
      "div",
      { class: "card study" },
      field(t("school.house"), picker),
      segments(t("school.level"), levels),
      segments(t("school.layout"), layouts),
    ),
    lessons,
  );
}

/** @param {string} label @param {HTMLElement[]} buttons */
function segments(label, buttons) {
  const group = h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
  return h("div", { class: "field" }, h("span", { "aria-hidden": true }, label), group);
}

/** @param {string} title @param {string[]} pages @param {Study} study */
function shelf(title, pages, study) {
  const links = pages.map((page) =>
    h(
      "a",
      {
        class: "subject",
        href: schoolAddress(page, study, { seed: page === "test" ? newSeed() : undefined }),
        "data-lesson": page,
      },
      chipIcon(...EMBLEMS[page]),
      h("strong", {}, t(`school.title.${page}`)),
      h(
        "span",
        { class: "about" },
        t(
          study.drills.some((drill) => drill === page) ? `school.about.${page}.${study.level}` : `school.about.${page}`,
        ),
      ),
      h("small", {}, standing(page, study)),
    ),
  );
  return h("section", {}, h("h2", { class: "caption" }, title), h("div", { class: "tiles" }, links));
}

/** How the last round at this house went, and what is to come back. @param {string} page @param {Study} study */
function standing(page, study) {
  const last = chartedResults(page, study.level).findLast(({ house }) => house === study.house.name);
  const owed = weakCards(study, page).length;
  const facts = [
    last && percent(last.right / last.asked, 0),
    last?.par && seconds(last.time),
    owed && plural("school.to-review", owed),
  ];
  return facts.filter(Boolean).join(" · ");
}
