/** Following a system beside a real wheel: tap the number, and see the next bet. The numbers are those of Tap in. */

/** @import { Houses, HouseView } from "../protocol.js" */
/** @import { Tapped } from "../lab/storage.js" */

import { Cloth } from "../cloth/cloth.js";
import { numberBadge } from "../cloth/numbers.js";
import { money } from "../core/money.js";
import { go } from "../core/route.js";
import { recall } from "../core/storage.js";
import { t } from "../core/text.js";
import { houseTitle } from "../core/wording.js";
import { lookUp } from "../lab/requests.js";
import { keepTaps, keptTaps } from "../lab/storage.js";
import { ownRefusal, request } from "../net/http.js";
import { stayAwake } from "../ui/awake.js";
import { button, field, form, hint, select } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon, roundButton } from "../ui/icons.js";
import { NumberPad } from "../ui/number-pad.js";
import { eachFrame, rendered } from "../ui/render.js";
import { confirmed, openSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { choiceFields } from "./choosing.js";
import { showOutlines } from "./outlines.js";
import { askNext, inCents, prepare, Session } from "./session.js";
import { figures, heading, nextBet, openAccount, reason } from "./telling.js";

const [ADDRESS, TAP_IN] = ["#follow", "#lab=wheel"];
const SHOWN = 5;

/** @param {string} house */
function sourceFor(house) {
  return { path: "/web/follow", token: encodeURIComponent(recall("key", "")), house };
}

/** @param {string} name @returns {Promise<HouseView>} */
function houseNamed(name) {
  return lookUp(`house?${new URLSearchParams({ name })}`);
}

/** Open the sheet that starts a session with the next number that is tapped in. @param {string} wheel */
export async function chooseSystem(wheel) {
  /** @type {[import("../lab/answers.js").Catalogue, Houses, unknown]} */
  const [catalogue, { houses }] = await Promise.all([lookUp("catalogue"), request("/api/houses"), prepare()]);
  const before = keptTaps()?.following;
  // The pad has no way to enter a round's lucky numbers.
  const fitting = houses.filter((each) => each.wheel === wheel && !each.lucky);
  const menu = select(
    fitting.map((each) => [each.name, houseTitle(each)]),
    before?.house,
  );
  const place = h("div");

  async function showForm(given = before?.choice) {
    const house = await houseNamed(menu.value);
    if (house.name !== menu.value) return;
    const { fields, chosen } = choiceFields(catalogue, house, { given });
    const submit = async () => {
      const choice = chosen();
      const { ending, why } = await askNext(sourceFor(house.name), choice);
      if (ending) throw ownRefusal("follow_ended", { why });
      if (sheet.signal.aborted) return;
      const pockets = keptTaps()?.pockets ?? [];
      keepTaps({ wheel, pockets, following: { house: house.name, choice, from: pockets.length } });
      go(ADDRESS);
    };
    const onchange = () => showForm(orElse(chosen, given)).catch(complain);
    set(menu, { onchange });
    fill(place, form({ action: t("autoplay.start"), submit }, ...fields, hint(t("follow.means-beside"))));
  }

  await showForm();
  const body = h("div", { class: "form" }, field(t("follow.house"), menu), place);
  const sheet = openSheet({ title: t("follow.title") }, body);
}

/** What the fields hold, or else the fallback if they hold a mistake. @template Value @param {() => Value} read @param {Value} fallback */
function orElse(read, fallback) {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function showBeside(root, signal) {
  const following = keptTaps()?.following;
  if (!following) return go(TAP_IN, { replace: true });
  const [house] = await Promise.all([houseNamed(following.house), prepare()]);
  if (signal.aborted) return;
  const session = new Session(sourceFor(house.name), following.choice);
  signal.addEventListener("abort", () => session.close());
  const tapped = () => /** @type {Tapped} */ (keptTaps());
  const spins = () => tapped().pockets.slice(following.from);

  /** @param {string[]} pockets */
  function keep(pockets) {
    keepTaps({ ...tapped(), pockets });
    session.see(spins());
  }

  /** @type {NumberPad} */
  const pad = new NumberPad(house, () => {
    if (!pad.picked) return;
    keep([...tapped().pockets, pad.picked.pocket]);
  });
  const undo = () => {
    if (!spins().length) return;
    keep(tapped().pockets.slice(0, -1));
    pad.pick("");
  };
  const end = async () => {
    const question = { title: t("follow.end"), text: t("follow.end-means"), action: t("follow.end") };
    if (spins().length && !session.next?.ending && !(await confirmed(question))) return;
    keepTaps({ ...tapped(), following: undefined });
    go(TAP_IN, { replace: true });
  };
  // Another tab may tap numbers in too, or start afresh.
  const catchUp = () => {
    if (JSON.stringify(keptTaps()?.following) === JSON.stringify(following)) session.see(spins());
    else go(ADDRESS);
  };
  addEventListener("storage", catchUp, { signal });

  // The wide French cloth leaves a phone no room for the pad.
  const cloth = new Cloth({ house, layout: "american" });
  showOutlines(cloth, () => inCents(session.next?.stakes ?? {}), signal);
  eachFrame(session, () => {
    const held = Object.entries(inCents(session.next?.prison ?? {}));
    cloth.show({ piles: held.map(([position, amount]) => ({ position, amount, imprisoned: true })) });
  });
  const head = () =>
    h(
      "header",
      { class: "beside-head" },
      h("a", { class: "round", href: TAP_IN, "aria-label": t("follow.back"), title: t("follow.back") }, icon("back")),
      h("h1", {}, heading(session)),
      roundButton("close", t("follow.end"), end),
    );
  const told = () =>
    h(
      "button",
      { class: "follow-text", type: "button", title: t("follow.account"), onclick: () => openAccount(session) },
      h(
        "span",
        { "aria-live": "polite" },
        h("span", { class: "follow-bet" }, nextBet(session)),
        " ",
        h("span", { class: "follow-why", "data-warning": Boolean(session.refusal) }, reason(session)),
      ),
      " ",
      h("span", { class: "follow-figures" }, figures(session)),
    );
  const foot = () =>
    h(
      "div",
      { class: "beside-foot" },
      h(
        "p",
        { class: "beside-bankroll" },
        h("span", { class: "caption" }, t("follow.bankroll")),
        h("b", {}, session.next ? money(session.next.bankroll) : "…"),
      ),
      h(
        "p",
        { class: "beside-recent" },
        spins()
          .slice(-SHOWN)
          .map((pocket) => numberBadge(house, pocket)),
      ),
      button(t("action.undo"), undo, { "aria-disabled": !spins().length }),
    );
  document.title = `${following.choice.title} · ${t("title")}`;
  fill(
    root,
    h(
      "div",
      { class: "beside baize" },
      rendered(session, head),
      h("div", { class: "beside-cloth" }, cloth),
      rendered(session, told),
      pad.element,
      rendered(session, foot),
    ),
  );
  stayAwake(signal);
  session.see(spins());
}
