/** The table on the television: wheel, tally, cloth, markers, the call and its countdown. */

/** @import { Seat } from "../../net/seat.js" */

import { Cloth } from "../../cloth/cloth.js";
import { countdown } from "../../cloth/countdown.js";
import { betGuide } from "../../cloth/guide.js";
import { numberBadge } from "../../cloth/numbers.js";
import { pilesOf } from "../../cloth/piles.js";
import { withLucky } from "../../cloth/seated.js";
import { tallyBoard } from "../../cloth/tally.js";
import { t } from "../../core/text.js";
import { noticeText } from "../../core/wording.js";
import { sound } from "../../sound/sound.js";
import { fill, h, set } from "../../ui/dom.js";
import { fitted, fitting } from "../../ui/fit.js";
import { isGeneral } from "../../ui/news.js";
import { eachFrame, framed, rendered } from "../../ui/render.js";
import { ticking } from "../../ui/ticking.js";
import { closeUp } from "../../wheel/close-up.js";
import { Wheel } from "../../wheel/wheel.js";
import { tablePicker, wheelSeats } from "../attending.js";
import { layoutsOf, markers } from "../naming.js";
import { countedPiles } from "./crowd.js";
import { spotlight } from "./spotlight.js";

const NOTICE_STAYS = 9000;
const IDLE_AFTER = 20_000;

/** @param {Seat} seat @param {HTMLElement} screen The television, whose other parts make way for the wheel and notices. */
export function shownTable(seat, screen) {
  const { room, house } = seat;
  const layouts = wheelSeats(seat);
  const clock = ticking(seat, 2000);
  const wheel = new Wheel();
  set(wheel, { "aria-label": t("tv.wheel") });
  const turn = () => wheel.show(house, seat.table, room.now);
  eachFrame(seat, turn);
  turn();
  const winner = rendered(seat, () => h("div", { class: "tv-winner" }, seat.pocket && numberBadge(house, seat.pocket)));
  const values = rendered(seat, () =>
    h(
      "ul",
      { class: "tv-markers", "aria-label": t("chips.markers") },
      layouts().length === 1 && markers(room.view, seat.table.id),
    ),
  );
  seat.when(
    () => seat.call,
    (words) => sound.call(words, seat.spoken),
  );
  framed(seat, screen, () => ({ "data-dropping": seat.dropping }));
  seat.signal.addEventListener("abort", () => set(screen, { "data-dropping": false, "data-noticed": false }));
  const [layout, luck] = [cloth(seat, layouts), h("div", { class: "tv-lucky" })];
  withLucky(seat, (lucky) => lucky.onTelevision(seat, luck, layouts, layout), layouts);
  return [
    h("div", { class: "tv-name" }, tablePicker(seat, { wheels: true })),
    h(
      "div",
      { class: "tv-call" },
      countdown(seat),
      callLine(seat, () => seat.call),
    ),
    h("div", { class: "tv-tally" }, tallyBoard(seat)),
    h("div", { class: "tv-wheel" }, wheel, winner, closeUp(seat)),
    framed(clock, h("div", { class: "tv-cloth" }, layout, betGuide(seat, "wide")), () => ({
      "data-idle": layouts().every(isIdle),
    })),
    fitting(values),
    spotlight(seat, layouts),
    notices(seat, screen),
    luck,
  ];
}

/** One cloth for all the layouts. Two layouts may use the same colour, so their chips are always shown as a crowd's. @param {Seat} seat @param {() => Seat[]} layouts */
function cloth(seat, layouts) {
  const state = () => {
    const crowded = layouts().length > 1 || seat.crowded;
    return { piles: crowded ? countedPiles(seat, layouts()) : pilesOf(seat), pocket: seat.marked ?? null, crowded };
  };
  const element = new Cloth({ house: seat.house, viewer: "spectator", ...state() });
  eachFrame(seat, () => element.show(state()));
  return element;
}

/** What the dealer is saying. @param {Seat} seat @param {() => string} words */
export function callLine(seat, words) {
  return fitting(rendered(seat, () => h("p", { lang: seat.spoken, role: "status" }, fitted(words(), 1.6)), words));
}

/** Whether to show how to bet: the cloth is bare, and it is the first round or nobody has bet for a while. @param {Seat} seat */
function isIdle(seat) {
  const { phase, tally, since } = seat.table;
  const bare = seat.room.view.guests.every((guest) => !seat.here([...guest.stakes, ...guest.prison]).length);
  return phase === "betting" && bare && (!tally.length || seat.room.now() - since > IDLE_AFTER);
}

/** A line for the room's notices, such as an oral bet or a correction. @param {Seat} seat @param {HTMLElement} screen */
function notices(seat, screen) {
  const line = h("p", { class: "tv-notice", role: "status" });
  let timer = 0;
  /** @param {string} text */
  const show = (text) => {
    fill(line, Boolean(text) && fitted(text, 1.4));
    set(screen, { "data-noticed": Boolean(text) });
  };
  const hide = () => show("");
  const stop = seat.room.on("notice", (notice) => {
    const here = !notice.table || layoutsOf(seat.room.view, seat.table).some(({ id }) => id === notice.table);
    if (!isGeneral(notice) || notice.kind === "message" || !here) return;
    show(noticeText(notice, seat.room.view));
    clearTimeout(timer);
    timer = setTimeout(hide, NOTICE_STAYS);
  });
  seat.signal.addEventListener("abort", stop);
  // A notice about a round is out of date once that round has its number.
  seat.when(() => seat.table.result?.round, hide);
  return fitting(line);
}
