/** The front page: a house to play at, and the rooms that this browser has been in. */

/** @import { Houses, HouseSummary } from "../protocol.js" */

import { percent } from "../core/money.js";
import { plural, t } from "../core/text.js";
import { houseTitle, wheelName, zeroRule } from "../core/wording.js";
import { request } from "../net/http.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { openLanguages } from "../ui/languages.js";
import { load } from "../ui/loading.js";
import { playAt } from "../ui/solo.js";
import { wheelPicture } from "../wheel/drawing.js";
import { codeBox } from "./code.js";
import { roomList } from "./rooms.js";

const FIRST_SHOWN = 4;
const ELSEWHERE = { system: "#lab=system", wheel: "#lab=wheel", school: "#school" };

/** @param {HTMLElement} root */
export async function showFront(root) {
  /** @type {Houses} */
  const { houses, key_needed } = await request("/api/houses");

  const host = async () => (await load(() => import("../party/index.js"), "party/party.css")).openNewParty();
  const wheel = wheelPicture("front-wheel", houses[0].pockets);
  const page = h(
    "div",
    { class: "front baize" },
    wheel,
    h(
      "div",
      { class: "front-matter" },
      h("h1", {}, t("title")),
      h("p", { class: "front-motto" }, t("front.motto"), " ", h("span", { class: "muted" }, t("front.play-money"))),
      h(
        "div",
        { class: "front-ways" },
        button(t("front.play"), () => playAt(houses[0], key_needed), { class: "button primary" }),
        button(t("front.host"), host),
      ),
      h(
        "nav",
        { class: "front-more" },
        Object.entries(ELSEWHERE).map(([name, href]) => h("a", { href }, t(`front.${name}`))),
        h("button", { type: "button", onclick: () => openLanguages() }, t("language.title")),
      ),
      codeBox(),
      roomList(),
      h(
        "div",
        { class: "houses-head caption" },
        h("h2", {}, t("front.houses")),
        h("span", { "aria-hidden": true }, t("front.edge")),
      ),
      houseList(houses, key_needed),
    ),
  );
  fill(root, page);
  // The table's code comes while the house is being chosen.
  import("../player/screen.js");
}

/** A few houses whose edges differ, the default first, then one with lucky numbers, and the rest on request. @param {HouseSummary[]} houses @param {boolean} keyNeeded */
function houseList(houses, keyNeeded) {
  const differing = houses.filter((house) => house === houses.find((each) => each.house_edge === house.house_edge));
  const first = [...new Set([...differing.slice(0, FIRST_SHOWN), ...houses.filter(({ lucky }) => lucky).slice(0, 1)])];
  const rest = houses.filter((house) => !first.includes(house));
  /** @param {HouseSummary} house */
  const item = (house) => h("li", {}, houseButton(house, keyNeeded));
  const list = h("ul", { class: "houses" }, first.map(item));
  const onclick = () => {
    const added = rest.map(item);
    list.append(...added);
    more.remove();
    added[0].querySelector("button")?.focus();
  };
  const more = h("button", { class: "show-more", type: "button", onclick }, plural("front.more-houses", rest.length));
  return [list, rest.length > 0 && more];
}

/** @param {HouseSummary} house @param {boolean} keyNeeded */
function houseButton(house, keyNeeded) {
  const greens = house.pockets.filter(({ colour }) => colour === "green").map(({ pocket }) => pocket);
  // There is room for two, so of more only the longest is shown.
  const shown = greens.length > 2 ? greens.sort().slice(-1) : greens;
  const zeros = shown.map((pocket) => h("span", {}, pocket));
  const face = [
    h("span", { class: "house-zeros", role: "img", "aria-label": wheelName(house.wheel) }, zeros),
    h("strong", {}, houseTitle(house)),
    h("span", { class: "house-rule" }, zeroRule(house)),
    h("span", { class: "house-edge" }, percent(house.house_edge), " ", h("span", { class: "unseen" }, t("front.edge"))),
  ];
  return button(face, () => playAt(house, keyNeeded), { class: "house", "data-house": house.name });
}
