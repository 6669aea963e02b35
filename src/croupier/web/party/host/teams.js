/** Making, renaming and dissolving teams, and putting a guest in one. */

/** @import { Room } from "../../net/room.js" */

import { plural, t } from "../../core/text.js";
import { button, commandButton, field, form, hint, openForm, row, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { rendered } from "../../ui/render.js";
import { openSheet } from "../../ui/sheet.js";
import { present } from "../ranking.js";
import { openCards } from "./cards.js";

/** @param {Room} room */
export function openTeams(room) {
  const name = textInput();
  const add = async () => {
    await room.send({ type: "add_team", name: name.value });
    name.value = "";
  };
  const sizes = () =>
    room.view.settings.teams.map((team) => present(room.view).filter((guest) => guest.team === team).length);
  const render = () => {
    const counts = sizes();
    const lines = room.view.settings.teams.map((team, nth) =>
      h(
        "li",
        { "data-key": team },
        h("div", { class: "grow" }, h("bdi", {}, team), hint(plural("party.guests", counts[nth]))),
        button(t("host.set"), () => openTeam(room, team), { "aria-label": `${t("host.set")}: ${team}` }),
      ),
    );
    const cards = row(button(t("cards.title"), () => openCards(room, (card) => !("guest" in card))));
    return h("div", { class: "part" }, lines.length > 0 && [cards, h("ul", { class: "items" }, lines)]);
  };
  openSheet(
    { title: t("teams.title") },
    form(
      { action: t("teams.add"), submit: add, control: room.commands.control({ type: "add_team" }) },
      hint(t("teams.how")),
      field(t("teams.name"), name),
    ),
    rendered(room, render, () => [room.view.settings.teams, sizes()]),
  );
}

/** @param {Room} room @param {string} team */
function openTeam(room, team) {
  const name = textInput(team);
  const submit = () => room.send({ type: "rename_team", team, name: name.value });
  const control = room.commands.control({ type: "rename_team" });
  const sheet = openForm({ title: team, action: t("party.save"), submit, control }, field(t("teams.name"), name));
  const removal = {
    warning: t("teams.remove-warning", { team }),
    done: sheet.close,
    attributes: { class: "button danger" },
  };
  sheet.body.append(
    row(
      commandButton(
        room,
        t("cards.renew"),
        { type: "renew_card", team },
        { warning: t("cards.renew-warning"), done: sheet.close },
      ),
      commandButton(room, t("teams.remove"), { type: "remove_team", team }, removal),
    ),
  );
}

/** @param {Room} room @param {string} guest */
export function openTeamChoice(room, guest) {
  const team = textInput(room.guest(guest)?.team, { required: false, list: "team-names" });
  const submit = () => room.send({ type: "set_team", guest, team: team.value.trim() || null });
  const known = room.view.settings.teams.map((value) => h("option", { value }));
  openForm(
    {
      title: t("party.column.team"),
      action: t("party.save"),
      submit,
      control: room.commands.control({ type: "set_team", guest }),
    },
    field(t("teams.name"), team),
    h("datalist", { id: "team-names" }, known),
    hint(t("teams.choice-hint")),
  );
  team.select();
}
