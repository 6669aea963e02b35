/** A host makes a house. The server checks each change and gives the edges, so the page holds no rules. */

/** @import { Room } from "../../net/room.js" */
/** @import { HouseDraft, Houses } from "../../protocol.js" */

import {
  CHIP_KINDS,
  CLOSINGS,
  LAYOUTS,
  MARKERS,
  PAYING_ORDERS,
  SECOND_ZERO_RULES,
  ZERO_RULES,
} from "../../constants.js";
import { decimalMark, percent, plain } from "../../core/money.js";
import { refusalText } from "../../core/remarks.js";
import { t } from "../../core/text.js";
import { houseTitle, tableTitle, wheelName } from "../../core/wording.js";
import { request } from "../../net/http.js";
import { amountInput, amountOf } from "../../ui/amount-input.js";
import { button, columns, field, form, hint, pair, row, select, textInput } from "../../ui/controls.js";
import { fill, h, write } from "../../ui/dom.js";
import { save } from "../../ui/download.js";
import { closeSheets, openSheet } from "../../ui/sheet.js";
import { limitLine } from "./limits.js";
import { accepts, houseDraft, lostHouse } from "./losses.js";
import { luckyFields } from "./lucky-fields.js";
import { paceField } from "./opening.js";

const CHOICES = {
  zero: ZERO_RULES,
  second_zero: SECOND_ZERO_RULES,
  chips: CHIP_KINDS,
  layout: LAYOUTS,
  closes: CLOSINGS,
  marker: MARKERS,
  marks_first: ["false", "true"],
  pays_by: PAYING_ORDERS,
};

/** @param {Room} room */
export async function openHouseMaker(room) {
  /** @type {Houses} */
  const { houses } = await request("/api/houses");
  const start = select([
    ...houses.map((each) => /** @type {[string, string]} */ ([each.name, houseTitle(each)])),
    ...room.view.tables.map(
      ({ id, name }) => /** @type {[string, string]} */ ([id, t("maker.table", { table: tableTitle(name) })]),
    ),
  ]);
  const { tables } = room.view;
  const pace = paceField(tables[0]);
  // New guests go to the first table, so a room's only table is replaced unless the host says otherwise.
  const place = select(
    [
      ["", t("maker.further")],
      ...tables.map(({ id, name }) => /** @type {[string, string]} */ ([id, tableTitle(name)])),
    ],
    tables.length === 1 ? tables[0].id : "",
  );
  // There is no `accept`, because iOS greys out files whose extension it does not know, such as .toml.
  const file = h("input", { type: "file", hidden: true });
  const [holder, verdict] = [h("div", { class: "form" }), h("p", { class: "hint", role: "status" })];
  const startingPoint = async () => {
    const draft = await houseDraft(room, start.value);
    // The notes of the original house describe its own rulebook, so they are dropped.
    return { ...draft, rules: { ...draft.rules, title: t("maker.own"), notes: [] } };
  };
  let fields = houseFields(await startingPoint());
  let asked = 0;

  /** Only the answer to the latest question is shown. @param {Promise<HouseDraft>} answer @param {boolean} afresh */
  async function show(answer, afresh) {
    const mine = ++asked;
    try {
      const draft = await answer;
      if (mine !== asked) return;
      if (afresh) {
        fields = houseFields(draft);
        fill(holder, fields.elements);
      }
      fields.showEdges(draft);
      const kinds = draft.house.favoured.map((kind) => t(`kind.${kind}`)).join(", ");
      write(verdict, kinds && t("rules.favoured", { kinds }));
      verdict.className = "hint";
    } catch (error) {
      if (mine !== asked) return;
      write(verdict, refusalText(error));
      verdict.className = "fault";
      verdict.scrollIntoView({ block: "nearest" });
    }
  }

  /** @returns {Promise<HouseDraft>} */
  const checked = () => room.request("/house", fields.rules());
  holder.addEventListener("change", () => show(checked(), false));
  start.addEventListener("change", () => show(startingPoint(), true));
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    const name = encodeURIComponent(chosen?.name.replace(/\.[^.]*$/, "").slice(0, 80) || "house");
    if (chosen) await show(room.request(`/house/file?name=${name}`, chosen), true);
    file.value = "";
  });
  const download = async () => {
    const { house, file: text } = await checked();
    save(
      new Blob([text], { type: "application/toml" }),
      `${house.title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}.toml`,
    );
  };
  const submit = async () => {
    const { house, rules } = await checked();
    const old = room.table(place.value);
    const seated = room.view.guests.some(({ table }) => table === old?.id) && t("host.replace-warning");
    if (old && !(await accepts(t("host.replace-table"), await lostHouse(room, old), seated))) return;
    await room.send({ type: "open_table", house: house.name, rules, ...pace.chosen(), replaces: old?.id });
    closeSheets();
  };
  fill(holder, fields.elements);
  const questions = form(
    { action: t("maker.open"), submit, control: room.commands.control({ type: "open_table" }) },
    field(t("maker.start"), start),
    row(
      button(t("maker.upload"), () => file.click()),
      button(t("maker.download"), download),
      file,
    ),
    holder,
    verdict,
    pace.element,
    tables.length > 0 && field(t("maker.place"), place),
  );
  openSheet({ title: t("maker.title"), class: "maker" }, questions);
}

/** The fields of a house. Keys that have none are kept as they came. @param {HouseDraft} draft */
function houseFields(draft) {
  const rules = /** @type {Record<string, any>} */ (draft.rules);
  const title = textInput(rules.title, { maxlength: 80 });
  const wheel = select(
    draft.wheels.map((name) => [name, wheelName(name)]),
    rules.wheel,
  );
  const [zero, again, chips, layout, closes, marker, marksFirst, paysBy] = Object.entries(CHOICES).map(
    ([key, values]) =>
      select(
        values.map((value) => [value, t(`maker.${key}.${value}`)]),
        String(rules[key] ?? values[0]),
      ),
  );
  const smallest = amountInput(rules.smallest_chip);
  const cap = amountInput(rules.round_maximum ?? null, { required: false, placeholder: t("host.no-cap") });
  /** @param {string[]} amounts */
  const spaced = (amounts) => amounts.map((each) => plain(each).replace(".", decimalMark())).join(" ");
  const rack = textInput(spaced(rules.denominations), { required: false });
  const calls = h("textarea", { rows: 2, placeholder: t("maker.calls-example") });
  calls.value = Object.entries(rules.call_bets)
    .map((call) => call.join(" = "))
    .join("\n");
  const lucky = luckyFields(rules.lucky);
  const body = h("tbody");
  /** By kind. A row that one wheel lacks keeps what was typed in it. @type {Map<string, ReturnType<typeof kindLine>>} */
  const lines = new Map();
  const againField = field(t("maker.second_zero"), again);
  const zeroFields = h("div", { class: "form" }, field(t("maker.zero"), zero), againField);
  const imprisons = () => zero.value === "prison" || zero.value === "choice";

  /** @param {HouseDraft} checked */
  function showEdges({ house }) {
    const shown = house.limits.map((limit) => {
      const line = lines.get(limit.kind) ?? kindLine(limit);
      lines.set(limit.kind, line);
      write(line.edge, percent(limit.house_edge));
      return line.element;
    });
    if (shown.length !== body.children.length) fill(body, shown);
    zeroFields.hidden = !house.head.length;
    againField.hidden = !imprisons();
    rack.placeholder = spaced(house.denominations);
  }

  smallest.addEventListener("change", () => {
    for (const { minimum } of lines.values())
      if (Number(amountOf(minimum)) < Number(amountOf(smallest))) minimum.value = smallest.value;
  });
  showEdges(draft);
  const head = columns([t("slip.bet"), t("rules.pays"), t("rules.minimum"), t("rules.maximum")], [t("rules.edge")]);
  return {
    showEdges,
    elements: [
      pair(field(t("host.title"), title), field(t("maker.wheel"), wheel)),
      zeroFields,
      h("table", { class: "ledger limits-form with-payouts" }, head, body),
      lucky.element,
      pair(field(t("maker.chips"), chips), field(t("maker.layout"), layout)),
      pair(field(t("maker.closes"), closes), field(t("maker.marker"), marker)),
      pair(field(t("maker.marks_first"), marksFirst), field(t("maker.pays_by"), paysBy)),
      pair(field(t("host.smallest-chip"), smallest), field(t("host.round-maximum"), cap)),
      field(t("host.denominations"), rack),
      h("div", {}, field(t("maker.calls"), calls), hint(t("maker.calls-hint"))),
    ],
    rules() {
      const kinds = [...lines.values()].filter(({ element }) => element.parentNode);
      const own = calls.value
        .split("\n")
        .filter((line) => line.trim())
        .map((line) => line.split("="));
      return {
        ...rules,
        title: title.value,
        wheel: wheel.value,
        zero: zero.value,
        second_zero: imprisons() ? again.value : undefined,
        chips: chips.value,
        layout: layout.value,
        closes: closes.value,
        marker: marker.value,
        marks_first: marksFirst.value === "true",
        pays_by: paysBy.value,
        smallest_chip: amountOf(smallest),
        round_maximum: amountOf(cap) || undefined,
        denominations: rack.value.split(/[,;]?\s+|;/).filter(Boolean),
        pays: Object.fromEntries(kinds.map(({ kind, pays }) => [kind, pays.valueAsNumber])),
        lucky: lucky.keys(),
        limits: Object.fromEntries(kinds.map(({ kind, typed }) => [kind, typed()])),
        call_bets: Object.fromEntries(own.map(([name, ...slip]) => [name.trim(), slip.join("=")])),
      };
    },
  };
}

/** @param {HouseDraft["house"]["limits"][number]} limit */
function kindLine(limit) {
  const line = limitLine(limit);
  const label = `${t(`kind.${limit.kind}`)}: ${t("rules.pays")}`;
  const pays = h("input", { type: "number", min: 1, required: true, value: limit.pays, "aria-label": label });
  const edge = h("td", { class: "figure" });
  line.element.firstElementChild?.after(h("td", {}, pays));
  line.element.append(edge);
  return { ...line, pays, edge };
}
