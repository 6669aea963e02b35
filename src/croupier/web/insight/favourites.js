/** Named slips. They are kept in this browser, for every room and table. */

/** @import { Seat } from "../net/seat.js" */
/** @import { Slip } from "./slips.js" */

import { placeSlip } from "../cloth/hand.js";
import { money } from "../core/money.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { button, field, form, hint, Mistake, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { roundButton } from "../ui/icons.js";
import { announce } from "../ui/toast.js";
import { openTool } from "./parts.js";
import { latest, notation, total, worded } from "./slips.js";

const MOST = 30;
const LONGEST_NAME = 40;

/** @typedef {{ name: string, slip: Slip }} Favourite */

function kept() {
  return recall("favourites", { version: 1, favourites: /** @type {Favourite[]} */ ([]) }).favourites;
}

/** @param {Favourite[]} favourites */
function keep(favourites) {
  remember("favourites", { version: 1, favourites });
}

/** @param {Seat} seat */
export async function openFavourites(seat) {
  const last = await latest(seat).catch(() => ({}));
  const list = h("div");
  const sheet = openTool(seat, { title: t("favourites.title") });
  fill(sheet.body, list, naming(last, draw));

  /** @param {Favourite} favourite */
  function row({ name, slip }) {
    const fits = Object.keys(slip).every((position) => seat.house.positions.some((each) => each.name === position));
    const place = () => {
      if (!fits) return;
      if (!seat.room.commands.offline) sheet.close();
      placeSlip(seat, notation(slip), slip);
    };
    const remove = () => {
      const before = kept();
      const undo = () => {
        keep(before);
        draw();
        sheet.body.focus();
      };
      keep(before.filter((each) => each.name !== name));
      draw();
      list.append(
        h(
          "p",
          { class: "with-undo", role: "status" },
          t("favourites.removed", { name }),
          " ",
          button(t("action.undo"), undo),
        ),
      );
      sheet.body.focus();
    };
    return h(
      "li",
      {},
      h(
        "button",
        {
          class: "button favourite",
          type: "button",
          ...seat.control("bet", fits),
          "data-repeats": false,
          onclick: place,
        },
        h("strong", {}, h("bdi", {}, name)),
        h("span", {}, money(total(slip))),
        h("small", {}, fits ? worded(slip) : t("favourites.elsewhere")),
      ),
      roundButton("remove", t("favourites.remove", { name }), remove),
    );
  }

  function draw() {
    fill(list, kept().length ? h("ul", { class: "favourites" }, kept().map(row)) : hint(t("favourites.none")));
  }

  draw();
  list.querySelector("button")?.focus();
}

/** The form that names the slip on the layout, or else the last one played. @param {Slip} slip @param {() => void} saved */
function naming(slip, saved) {
  if (!total(slip)) return hint(t("favourites.how"));
  const input = textInput("", { maxlength: LONGEST_NAME, required: false });
  const save = () => {
    const name = input.value.trim().replace(/\s+/g, " ");
    if (!name) throw new Mistake(input, t("favourites.unnamed"));
    if (kept().some((each) => each.name === name)) throw new Mistake(input, t("favourites.taken", { name }));
    if (kept().length >= MOST) throw new Mistake(input, t("favourites.full", { most: MOST }));
    keep([...kept(), { name, slip }]);
    input.value = "";
    saved();
    announce(t("favourites.saved", { name }));
  };
  const fields = [h("p", { class: "slip-text" }, worded(slip)), field(t("favourites.name"), input)];
  return h("div", { class: "ruled" }, form({ action: t("favourites.save"), submit: save }, fields));
}
