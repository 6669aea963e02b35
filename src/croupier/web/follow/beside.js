/** Following a system beside a real wheel: tap the number, and see the next bet. The numbers are those of Tap in. */

/** @import { HouseView } from "../protocol.js" */
/** @import { House } from "./houses.js" */
/** @import { Tapped } from "../lab/storage.js" */

import { Cloth } from "../cloth/cloth.js";
import { numberBadge } from "../cloth/numbers.js";
import { money } from "../core/money.js";
import { go } from "../core/route.js";
import { recall } from "../core/storage.js";
import { t } from "../core/text.js";
import { lookUp } from "../lab/requests.js";
import { keepTaps, keptTaps } from "../lab/storage.js";
import { ownRefusal } from "../net/http.js";
import { stayAwake } from "../ui/awake.js";
import { button, field, form, hint, pair, select } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { icon, roundButton } from "../ui/icons.js";
import { NumberPad } from "../ui/number-pad.js";
import { eachFrame, rendered } from "../ui/render.js";
import { confirmed, openSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { choiceFields } from "./choosing.js";
import { housesWith, viewOf } from "./houses.js";
import { showOutlines } from "./outlines.js";
import { askNext, inCents, prepare, Session } from "./session.js";
import { figures, heading, nextBet, openAccount, reason } from "./telling.js";

const [ADDRESS, TAP_IN] = ["#follow", "#lab=wheel"];
const SHOWN = 5;

/** @param {House} house */
function sourceFor(house) {
  return { path: "/web/follow", token: encodeURIComponent(recall("key", "")), house };
}

/** Open the sheet that starts a session with the next number that is tapped in. @param {string} wheel */
export async function chooseSystem(wheel) {
  const [catalogue, offers] = await Promise.all([lookUp("catalogue"), housesWith(wheel), prepare()]);
  const before = keptTaps()?.following;
  const menu = select(
    offers.map(({ title }, nth) => [String(nth), title]),
    String(offers.findIndex(({ house }) => JSON.stringify(house) === JSON.stringify(before?.house))),
  );
  const place = h("div");

  async function showForm(given = before?.choice) {
    const { house } = offers[menu.selectedIndex];
    const view = await viewOf(house);
    if (house !== offers[menu.selectedIndex].house) return;
    const { fields, chosen } = choiceFields(catalogue, view, { given });
    const submit = async () => {
      const choice = chosen();
      const { ending, why } = await askNext(sourceFor(house), choice);
      if (ending) throw ownRefusal("follow_ended", { why });
      if (sheet.signal.aborted) return;
      const pockets = keptTaps()?.pockets ?? [];
      keepTaps({ wheel, pockets, following: { house, choice, from: pockets.length } });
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

/** @param {string} pocket @param {NonNullable<HouseView["lucky"]>} rules @param {(pays: number) => void} wasLucky */
function askIfLucky(pocket, { odds }, wasLucky) {
  const choices = odds.map(({ pays }) =>
    button(t("lucky.odds", { pays }), () => {
      wasLucky(pays);
      sheet.close();
    }),
  );
  const no = button(t("follow.not-lucky"), () => sheet.close(), { class: "button primary" });
  const sheet = openSheet({ title: t("follow.was-lucky", { pocket }) }, pair(no, choices));
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function showBeside(root, signal) {
  const following = keptTaps()?.following;
  if (!following) return go(TAP_IN, { replace: true });
  const [house] = await Promise.all([viewOf(following.house), prepare()]);
  if (signal.aborted) return;
  const session = new Session(sourceFor(following.house), following.choice);
  signal.addEventListener("abort", () => session.close());
  const tapped = () => /** @type {Tapped} */ (keptTaps());
  const spins = () => {
    const { pockets, lucky = {} } = tapped();
    return pockets.map((pocket, nth) => (lucky[nth] ? `${pocket}=${lucky[nth]}` : pocket)).slice(following.from);
  };

  /** @param {Partial<Tapped>} change */
  function keep(change) {
    keepTaps({ ...tapped(), ...change });
    session.see(spins());
  }

  /** @type {NumberPad} */
  const pad = new NumberPad(house, () => {
    if (!pad.picked) return;
    const [{ pocket }, { pockets }] = [pad.picked, tapped()];
    // A lucky number changes only a straight-up bet on it. Until the server has named the bet, there may be one.
    const mayBeBacked = !session.next || pocket in (session.next.stakes ?? {});
    keep({ pockets: [...pockets, pocket] });
    if (house.lucky && mayBeBacked)
      askIfLucky(pocket, house.lucky, (pays) => keep({ lucky: { ...tapped().lucky, [pockets.length]: pays } }));
  });
  const undo = () => {
    if (!spins().length) return;
    keep({ pockets: tapped().pockets.slice(0, -1) });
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
        tapped()
          .pockets.slice(following.from)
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
