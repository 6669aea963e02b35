/** The front page: a house to play at, and the rooms that this browser has been in. */

/** @import { Houses, HouseSummary, Joined, RoomOpened } from "../protocol.js" */

import { fill, h, loadStyle, set } from "../core/dom.js";
import { newId, Refusal, request } from "../core/http.js";
import { percent } from "../core/money.js";
import { addressOf, go } from "../core/route.js";
import { openSheet } from "../core/sheet.js";
import { keepToken, recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { complain } from "../core/toast.js";
import { houseTitle, zeroRule } from "../core/wording.js";
import { drawBowl, drawRotor } from "../wheel/drawing.js";
import { roomList } from "./rooms.js";

/** @param {HTMLElement} root */
export async function showFront(root) {
  const styles = ["front.css", "../wheel/wheel.css"].map((name) => loadStyle(new URL(name, import.meta.url)));
  /** @type {Houses} */
  const { houses, key_needed } = await request("/api/houses");
  await Promise.all(styles);

  let opening = false;
  /** @param {HouseSummary} house */
  async function choose(house) {
    if (opening) return;
    opening = true;
    try {
      const key = key_needed ? recall("key", "") || (await askForKey()) : undefined;
      if (key !== "") await openRoom(house, key);
    } catch (error) {
      if (error instanceof Refusal && error.code === "wrong_key") remember("key", null);
      complain(error);
    } finally {
      opening = false;
    }
  }

  const host = async () => (await import("../party/index.js")).openNewParty();
  const wheel = h(
    "div",
    { class: "front-wheel", "aria-hidden": true },
    drawBowl(),
    h("div", { class: "wheel-rotor" }, drawRotor(houses[0].pockets)),
    h("div", { class: "wheel-varnish" }),
  );
  const page = h(
    "div",
    { class: "front baize" },
    wheel,
    h(
      "div",
      { class: "front-matter" },
      h("h1", {}, t("title")),
      h("p", { class: "front-motto" }, t("front.motto")),
      roomList(),
      h(
        "div",
        { class: "houses-head caption" },
        h("h2", {}, t("front.houses")),
        h("span", { "aria-hidden": true }, t("front.edge")),
      ),
      h(
        "ul",
        { class: "houses" },
        houses.map((house) => h("li", {}, houseButton(house, choose))),
      ),
      h(
        "div",
        { class: "front-foot" },
        h("button", { class: "button", type: "button", onclick: host }, t("front.host")),
        h("p", { class: "muted" }, t("front.play-money")),
      ),
    ),
  );
  fill(root, page);
  // The table's code comes while the house is being chosen.
  import("../player/screen.js");
}

/** @param {HouseSummary} house @param {(house: HouseSummary) => unknown} choose */
function houseButton(house, choose) {
  const zeros = house.pockets.filter(({ colour }) => colour === "green").map(({ pocket }) => h("span", {}, pocket));
  return h(
    "button",
    { class: "house", type: "button", "data-house": house.name, onclick: () => choose(house) },
    h("span", { class: "house-zeros", role: "img", "aria-label": t(`wheel.${house.wheel}`) }, zeros),
    h("strong", {}, houseTitle(house)),
    h("span", { class: "house-rule" }, zeroRule(house)),
    h("span", { class: "house-edge" }, percent(house.house_edge), " ", h("span", { class: "unseen" }, t("front.edge"))),
  );
}

/** The player is the room's host as well as its first guest. @param {HouseSummary} house @param {string} [key] */
async function openRoom(house, key) {
  /** @type {RoomOpened} */
  const { room, token, invite } = await request("/api/rooms", {
    body: { id: newId(), house: house.name, pace: "on-demand", invite: true, key },
  });
  if (key) remember("key", key);
  /** @type {Joined} */
  const guest = await request(`/api/rooms/${room}/guests`, { body: { id: newId(), name: t("front.player"), invite } });
  keepToken(room, "host", token);
  keepToken(room, "guest", guest.token);
  go(addressOf(room));
}

/** @returns {Promise<string>} Empty, if none is given. */
function askForKey() {
  return new Promise((resolve) => {
    const input = h("input", { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
    const form = h(
      "form",
      {},
      h("label", { class: "field" }, t("front.key-needed"), input),
      h("div", { class: "actions" }, h("button", { class: "button primary" }, t("front.enter"))),
    );
    const sheet = openSheet({ title: t("front.key") }, form);
    set(form, {
      onsubmit(event) {
        event.preventDefault();
        resolve(input.value);
        sheet.close();
      },
    });
    sheet.signal.addEventListener("abort", () => resolve(""));
    input.focus();
  });
}
