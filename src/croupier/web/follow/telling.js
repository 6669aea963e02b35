/** What the page says about a session: the next bet and why, what the play costs, and where it stands. */

/** @import { Session } from "./session.js" */

import { cents, signed } from "../core/money.js";
import { refusalText, remarkText } from "../core/remarks.js";
import { plural, t } from "../core/text.js";
import { briefSlip } from "../core/wording.js";
import { notation, worded } from "../insight/slips.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rendered } from "../ui/render.js";
import { openSheet } from "../ui/sheet.js";
import { inCents } from "./session.js";

/** The system's title, and its step if it has steps. @param {Session} session */
export function heading({ choice, latest }) {
  const step = latest?.step && !latest.ending && t("follow.step", { step: latest.step });
  return h("b", { class: "follow-title" }, h("bdi", {}, choice.title), step && ` · ${step}`);
}

/** Why the system bets, waits or has ended, or else why that is not known. @param {Session} session */
export function reason({ next, refusal }) {
  if (refusal) return refusalText(refusal, { typed: false });
  return next ? remarkText(next.why) : t("follow.working");
}

/** The next bet in a few words, or "" while it is not known. @param {Session} session */
export function nextBet({ next }) {
  if (!next) return "";
  if (next.ending) return t("follow.over");
  const slip = notation(inCents(next.stakes));
  return slip ? t("follow.next", { slip: briefSlip(slip) }) : t("follow.no-bet");
}

/** The result so far, its average cost and its standing, in one short line. @param {Session} session */
export function figures(session) {
  const { latest, standing } = session;
  if (!latest) return "";
  const parts = [
    plural("follow.net", latest.spins, { net: signed(netOf(session)) }),
    said("follow.cost", { cost: latest.expected_cost }),
    standing ? said("follow.standing", standing) : latest.spins > 0 && t("follow.standing-soon"),
  ];
  return parts.filter(Boolean).join(" ");
}

/** A sheet that says all of the above in full. @param {Session} session */
export function openAccount(session) {
  const account = () => {
    const { latest, next, standing } = session;
    const slip = inCents(next?.stakes ?? {});
    return h(
      "div",
      {},
      h("p", {}, heading(session)),
      h("p", {}, reason(session), " ", notation(slip) ? t("follow.next", { slip: worded(slip) }) : nextBet(session)),
      latest && h("p", {}, plural("follow.net", latest.spins, { net: signed(netOf(session)) })),
      latest && h("p", {}, said("follow.cost-in-full", { staked: Number(latest.staked), cost: latest.expected_cost })),
      standing && h("p", {}, said("follow.standing-in-full", { ...standing, count: standing.spins })),
      hint(t("follow.moral")),
    );
  };
  const sheet = openSheet({ title: t("follow.account") }, rendered(session, account));
  session.signal.addEventListener("abort", sheet.close, { signal: sheet.signal });
}

/** In cents. A stake in prison counts for the half that leaving would bring back. @param {Session} session */
function netOf({ latest, choice }) {
  return latest ? cents(latest.final) - cents(choice.terms.bankroll) : 0;
}

/** @param {string} code @param {Record<string, unknown>} details */
function said(code, details) {
  return remarkText({ code, details });
}
