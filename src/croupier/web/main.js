/** The page's entry point. It shows the screen that the address's fragment names. */

/** @import { RoomView } from "./protocol.js" */

import { refusalText } from "./core/remarks.js";
import { addressOf, go } from "./core/route.js";
import { firstRole, keepToken, knownRoom, ROLES, tokensOf } from "./core/storage.js";
import { isOtherLanguageWanted, loadCatalogue, t } from "./core/text.js";
import { Refusal, request } from "./net/http.js";
import { backUpRoom, dropToken, recoverRooms } from "./net/kept-rooms.js";
import { Room } from "./net/room.js";
import { button, updateControls } from "./ui/controls.js";
import { fill, h, write } from "./ui/dom.js";
import { load } from "./ui/loading.js";
import { closeSheets, confirmed } from "./ui/sheet.js";
import { look } from "./ui/solo.js";
import { guardTaps } from "./ui/taps.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));
let visit = new AbortController();

async function show() {
  if (isOtherLanguageWanted()) return location.reload();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeSheets();
  write(connection, "");
  document.title = t("title");
  document.documentElement.className = "";
  // Each visit has a root of its own, so that a slow screen cannot render over a later one.
  const root = h("div");
  fill(screen, root);
  try {
    await route(new URLSearchParams(location.hash.slice(1)), root, signal);
  } catch (error) {
    if (!signal.aborted) showDeadEnd(error);
  }
}

/**
 * @param {URLSearchParams} address
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
async function route(address, root, signal) {
  const { room: id, token, language, invite = null } = Object.fromEntries(address);
  if (address.has("lab")) return (await load(() => import("./lab/index.js"))).showLab(root, address, signal);
  if (address.has("follow")) return (await load(() => import("./follow/beside.js"))).showBeside(root, signal);
  if (address.has("school")) return (await load(() => import("./school/index.js"))).showSchool(root, address, signal);
  if (!id) return (await load(() => import("./front/front.js"), "front/front.css")).showFront(root);
  if (address.has("card")) return (await party()).showCard(root, id, address.get("card") ?? "");
  if (token) {
    /** @type {RoomView} */
    const { you } = await request(`/api/rooms/${encodeURIComponent(id)}`, { token });
    if (!you.guest || (await mayTakeSeat(id, you.guest))) keepToken(id, you.role, token);
    const kept = language ? `&${new URLSearchParams({ language })}` : "";
    return go(addressOf(id, you.role) + kept, { replace: true });
  }
  const tokens = tokensOf(id);
  const asked = ROLES.find((role) => role === address.get("as"));
  const kept = tokens[asked ?? (invite ? "guest" : firstRole(tokens))];
  if (kept) {
    try {
      const room = await enter(id, kept, root, signal);
      fill(root);
      if (invite) history.replaceState(null, "", addressOf(id));
      backUpRoom(id);
      const { role } = room.view.you;
      if (role !== "television") addBand(root, room);
      if (role === "guest") return (await import("./player/screen.js")).showPlayer(root, room);
      return (await party()).showScreen(root, room);
    } catch (error) {
      // A guest whose link has ended may still have been invited afresh.
      if (!(invite && error instanceof Refusal && error.status === 401)) throw error;
    }
  }
  const ended = knownRoom(id)?.ended ?? {};
  const reason = asked ? ended[asked] : ROLES.map((role) => ended[role]).find(Boolean);
  if (reason && !invite) throw new Refusal({ code: "bad_token", message: "", details: { reason } }, 401);
  return (await party()).showJoin(root, id, invite);
}

/**
 * A link to a guest's seat replaces the seat that this browser has in that room, so ask first if that is another's.
 * @param {string} room @param {string} guest
 */
async function mayTakeSeat(room, guest) {
  const token = tokensOf(room).guest;
  const view = token ? await look(room, token) : null;
  const held = view?.guests.find(({ id }) => id === view.you.guest);
  if (!held || held.id === guest) return true;
  return confirmed({ title: t("seat.held", { name: held.label }), text: t("seat.swap-means"), action: t("seat.swap") });
}

/** Add the band with the room's name and game above the screen, once the room has either. @param {HTMLElement} root @param {Room} room */
function addBand(root, room) {
  let added = false;
  async function add() {
    const { settings, game } = room.view;
    if (added || !(settings.name || settings.logo || settings.practice || game)) return;
    added = true;
    const band = (await party().catch(() => null))?.band(room);
    added = Boolean(band);
    if (band) root.before(band);
  }
  room.on("change", add);
  add();
}

function party() {
  return load(() => import("./party/index.js"), "party/party.css", "party/ceremony.css");
}

/**
 * Connect to a room, and keep the notice of a lost connection up to date.
 * @param {string} id
 * @param {string} token
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
function enter(id, token, root, signal) {
  const room = new Room(id, token);
  signal.addEventListener("abort", () => room.close());
  room.on("commands", () => updateControls(room));
  const showConnection = () => write(connection, room.commands.offline && !room.ending ? t("connection.lost") : "");
  room.opened().then(
    () => room.on("change", showConnection),
    () => {},
  );
  room.on("status", (status) => {
    if (room.view) showConnection();
    else if (status === "lost" && !root.hasChildNodes()) fill(root, notice(t("connection.waiting")));
    if (status !== "ended") return;
    if (room.ending?.status === 401) dropToken(id, token, room.ending.details.reason?.toString());
    if (!room.view) return;
    room.close();
    closeSheets();
    showDeadEnd(room.ending);
  });
  return room.opened();
}

/** A whole screen that says why there is nothing else to show. @param {string} text @param {Node[]} buttons */
function notice(text, ...buttons) {
  const front = button(t("front-page"), () => go("#"), { class: "button primary" });
  return h(
    "div",
    { class: "dead-end baize" },
    h("h1", {}, t("title")),
    h("p", { role: "alert" }, text),
    h("div", { class: "actions" }, buttons, front),
  );
}

/** @param {unknown} error */
function showDeadEnd(error) {
  const again = button(t("try-again"), () => location.reload());
  fill(screen, notice(error instanceof Refusal ? refusalText(error) : t("refusal.unreachable"), again));
  if (!(error instanceof Refusal)) reportError(error);
}

async function start() {
  await loadCatalogue();
  await recoverRooms();
  guardTaps();
  addEventListener("hashchange", show);
  show();
}

if (document.documentElement.className !== "too-old") start();
