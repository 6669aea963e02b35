/** Naming a game's prizes. */

/** @import { Room } from "../../net/room.js" */

import { t } from "../../core/text.js";
import { field, hint, openForm } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** A box with one prize on each line. `chosen` gives their names, or nothing if the box is as it was. @param {Room} room */
export function prizesField(room) {
  const box = h("textarea", { rows: 5, dir: "auto" }, room.view.settings.prizes.join("\n").trim());
  return {
    element: h("div", { class: "form" }, field(t("prizes.names"), box), hint(t("prizes.hint"))),
    chosen: () => (box.value === box.defaultValue ? undefined : box.value.split("\n").filter((line) => line.trim())),
  };
}

/** @param {Room} room */
export function openPrizes(room) {
  const { element, chosen } = prizesField(room);
  const submit = () => room.send({ type: "set_prizes", prizes: chosen() ?? room.view.settings.prizes });
  const control = room.commands.control({ type: "set_prizes" });
  openForm({ title: t("prizes.title"), action: t("party.save"), submit, control }, element);
}
