/** Lazy loading of modules and style sheets. A load that fails because the network is down can be tried again. */

import { ownRefusal, respond } from "../net/http.js";
import { h } from "./dom.js";

const RETRY = 3000;

/** @type {Map<string, Promise<unknown>>} */
const begun = new Map();

/**
 * Load a module with its style sheets: `await load(() => import("./host/desk.js"), "party/host/desk.css")`.
 * @template Module
 * @param {() => Promise<Module>} module
 * @param {string[]} styles Paths from the `web` folder.
 */
export async function load(module, ...styles) {
  const unseen = styles.filter((path) => !begun.has(path));
  // Browsers cache a failed `import()` until a reload, so first check, by a style sheet or a probe, that the server answers.
  const reached = unseen.length ? null : once(String(module), () => respond("/healthz"));
  await Promise.all([reached, ...styles.map((path) => once(path, () => addStyle(path)))]);
  begun.set(String(module), Promise.resolve());
  return module().catch((error) => {
    throw error instanceof TypeError ? ownRefusal("not_loaded") : error;
  });
}

/**
 * Like `load`, but for what the user did not ask for: it tries again until it succeeds, and gives nothing if aborted.
 * @template Module
 * @param {AbortSignal} signal @param {() => Promise<Module>} module @param {string[]} styles
 */
export async function keepLoading(signal, module, ...styles) {
  while (!signal.aborted) {
    const loaded = await load(module, ...styles).catch(() => undefined);
    if (loaded && !signal.aborted) return loaded;
    await new Promise((done) => setTimeout(done, RETRY));
  }
}

/** Start some work once for each key, or again if it failed. @param {string} key @param {() => Promise<unknown>} start */
function once(key, start) {
  const work = begun.get(key) ?? start();
  begun.set(key, work);
  work.catch(() => begun.delete(key));
  return work;
}

/** @param {string} path */
function addStyle(path) {
  return new Promise((onload, fail) => {
    const onerror = () => {
      link.remove();
      fail(ownRefusal("unreachable"));
    };
    const link = document.head.appendChild(h("link", { rel: "stylesheet", href: `/web/${path}`, onload, onerror }));
  });
}
