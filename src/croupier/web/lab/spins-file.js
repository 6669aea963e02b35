/** A file of spins: handing it over, settling how it is to be read, and showing what was read. */

/** @import { HouseSummary } from "../protocol.js" */
/** @import { Read } from "./answers.js" */
/** @import { Following, Way } from "./requests.js" */
/** @import { Lab } from "./experiment.js" */

import { numberBadge } from "../cloth/numbers.js";
import { inSentence, plural, t } from "../core/text.js";
import { wheelName } from "../core/wording.js";
import { ownRefusal, Refusal } from "../net/http.js";
import { button, field, hint, pair, row, select } from "../ui/controls.js";
import { h, set } from "../ui/dom.js";
import { fileButton } from "./parts.js";
import { ask, LabRefusal } from "./requests.js";
import { sentence } from "./wording.js";

/** A file, with what has been chosen about it. It stays in the browser, and goes with each question. */
export class SpinsFile {
  /** The options of `read_spins`. @type {Record<string, string | boolean>} */
  ways = {};
  /** @type {Promise<Blob> | undefined} */
  #bytes;

  /** @param {File} file @param {Pick<Lab, "catalogue" | "houses">} lab @param {() => void} changed */
  constructor(file, { catalogue, houses }, changed) {
    this.file = file;
    this.limit = catalogue.upload_bytes;
    this.houses = houses;
    this.changed = changed;
  }

  /** @param {object} question @param {Following} following */
  async ask(question, following) {
    const details = { limit: this.limit / 1e6 };
    if (this.file.size > this.limit) throw new Refusal({ code: "file_too_large", message: "", details }, 413);
    // The bytes are copied first. Uploading a folder, or a file that has since changed, looks like a network failure.
    this.#bytes ??= this.file.arrayBuffer().then((bytes) => new Blob([bytes]));
    const bytes = await this.#bytes.catch(() => Promise.reject(ownRefusal("file_unopened")));
    return ask({ ...question, file: { name: this.file.name.slice(-200), ...this.ways } }, following, bytes);
  }

  /** @param {string} option @param {string | boolean | undefined} value */
  choose(option, value) {
    if (value === undefined) delete this.ways[option];
    else this.ways[option] = value;
    this.changed();
  }

  /** A button for each way of reading the file that a refusal offers. @param {Refusal} refusal */
  remedies(refusal) {
    const ways = refusal instanceof LabRefusal ? refusal.ways : [];
    const buttons = ways.map((way) => button(h("bdi", {}, wayName(way)), () => this.choose(way[0], way[1])));
    return row(buttons, this.#afresh());
  }

  /** Controls to correct a file that was accepted but read wrongly. */
  corrections() {
    /** @param {string} option @param {[string | boolean | undefined, string][]} values */
    const menu = (option, values) => {
      const chosen = values.findIndex(([value]) => value === this.ways[option]);
      const control = select(
        values.map(([, name], nth) => [String(nth), name]),
        String(chosen),
      );
      const onchange = () => this.choose(option, values[control.selectedIndex][0]);
      return field(t(`lab.read.${option}`), set(control, { onchange }));
    };
    const column = h("input", {
      type: "text",
      value: String(this.ways.column ?? ""),
      maxlength: 200,
      placeholder: t("lab.read.as-found"),
    });
    /** @type {[undefined, string]} */
    const asFound = [undefined, t("lab.read.as-found")];
    return h(
      "details",
      { class: "lab-more" },
      h("summary", {}, t("lab.read.otherwise")),
      pair(
        menu("wheel", [
          asFound,
          ...wheelsOf(this.houses).map(({ wheel }) => /** @type {[string, string]} */ ([wheel, wheelName(wheel)])),
        ]),
        menu("newest_first", [asFound, [false, t("lab.read.oldest")], [true, t("lab.read.newest")]]),
        field(
          t("lab.read.column"),
          set(column, { onchange: () => this.choose("column", column.value.trim() || undefined) }),
        ),
      ),
      row(this.#afresh()),
    );
  }

  #afresh() {
    const forget = () => {
      this.ways = {};
      this.changed();
    };
    return Object.keys(this.ways).length > 0 && button(t("lab.read.afresh"), forget);
  }
}

/** One house for each wheel. @param {HouseSummary[]} houses */
export function wheelsOf(houses) {
  return [...new Map(houses.map((house) => [house.wheel, house])).values()];
}

/** @param {Way} way */
function wayName([option, value, spins]) {
  if (option === "wheel") return wheelName(String(value));
  if (option === "skip_invalid") return t("lab.way.skip");
  if (value === "all" && option !== "sheet") return t(`lab.way.every-${option}`);
  const name = t(`lab.way.${option}`, { name: String(value) });
  return spins ? `${name} (${plural("lab.spins", spins)})` : name;
}

/** @param {(file: File) => unknown} take @param {number} limit In bytes. */
export function dropZone(take, limit) {
  return h(
    "div",
    { class: "lab-drop" },
    fileButton(t("lab.choose-file"), take, "button primary"),
    h("p", { class: "lab-or-drop" }, t("lab.or-drop")),
    hint(t("lab.file-kinds", { limit: limit / 1e6 })),
  );
}

/** @param {Read} read @param {string} name Of the file. */
export function whatWasRead({ spins, wheel, account, first }, name) {
  const found = plural("lab.read", spins, { wheel: inSentence(wheelName(wheel)) });
  const how = [name, ...account.map((each) => sentence(each))].filter(Boolean).join(t("slip.separator"));
  const badges = first.map(({ pocket }) => numberBadge({ pockets: /** @type {any} */ (first) }, pocket));
  return [
    h("p", {}, found, how && h("span", { class: "muted" }, " ", h("bdi", {}, `(${how})`))),
    first.length > 0 &&
      h(
        "p",
        { class: "lab-recent" },
        h("span", { class: "muted" }, t("lab.read.first")),
        badges,
        spins > first.length && "…",
      ),
  ];
}
