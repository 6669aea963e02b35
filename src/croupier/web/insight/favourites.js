/** Named slips. They are kept in this browser, for every room and table. */

/** @import { Seat } from "../player/seat.js" */
/** @import { Slip } from "./slips.js" */

import { heard, repeatBack } from "../cloth/hand.js";
import { fill, h, write } from "../core/dom.js";
import { money } from "../core/money.js";
import { openSheet } from "../core/sheet.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { announce } from "../core/toast.js";
import { glyph } from "./glyphs.js";
import { aside } from "./parts.js";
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
export function openFavourites(seat) {
  const list = h("div");
  const sheet = openSheet({ title: t("favourites.title"), class: "insight" }, list, naming(seat, draw));
  seat.signal.addEventListener("abort", sheet.close, { signal: sheet.signal });

  /** @param {Favourite} favourite */
  function row({ name, slip }) {
    const fits = Object.keys(slip).every((position) => seat.house.positions.some((each) => each.name === position));
    const place = () => {
      if (!fits) return;
      sheet.close();
      heard(seat, seat.bet(notation(slip), slip), (answer) => repeatBack(seat, answer));
    };
    const remove = () => {
      keep(kept().filter((each) => each.name !== name));
      draw();
      sheet.body.focus();
      announce(t("favourites.removed", { name }));
    };
    const label = t("favourites.remove", { name });
    return h(
      "li",
      {},
      h(
        "button",
        { class: "button favourite", type: "button", "aria-disabled": !fits, onclick: place },
        h("strong", {}, h("bdi", {}, name)),
        h("span", {}, money(total(slip))),
        h("small", {}, fits ? worded(slip) : t("favourites.elsewhere")),
      ),
      h(
        "button",
        { class: "round", type: "button", "aria-label": label, title: label, onclick: remove },
        glyph("remove"),
      ),
    );
  }

  function draw() {
    fill(list, kept().length ? h("ul", { class: "favourites" }, kept().map(row)) : aside(t("favourites.none")));
  }

  draw();
  list.querySelector("button")?.focus();
}

/** The form that names the slip on the layout, or else the last one played. @param {Seat} seat @param {() => void} saved */
function naming(seat, saved) {
  const slip = latest(seat);
  if (!total(slip)) return aside(t("favourites.how"));
  const input = h("input", { type: "text", maxlength: LONGEST_NAME, autocomplete: "off", dir: "auto" });
  const fault = h("p", { class: "fault", role: "alert" });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const name = input.value.trim().replace(/\s+/g, " ");
    if (!name) return write(fault, t("favourites.unnamed"));
    if (kept().some((each) => each.name === name)) return write(fault, t("favourites.taken", { name }));
    if (kept().length >= MOST) return write(fault, t("favourites.full", { most: MOST }));
    keep([...kept(), { name, slip }]);
    input.value = "";
    write(fault, "");
    saved();
    announce(t("favourites.saved", { name }));
  };
  return h(
    "form",
    { class: "stacked ruled", onsubmit },
    h("p", { class: "slip-text" }, worded(slip)),
    h(
      "div",
      { class: "side-by-side" },
      h("label", { class: "field" }, t("favourites.name"), input),
      h("button", { class: "button primary" }, t("favourites.save")),
    ),
    fault,
  );
}
