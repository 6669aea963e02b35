/** Fetching a part of the page when it is first wanted, in a way that a cut in the network cannot spoil. */

import { ownRefusal, respond } from "../net/http.js";
import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const begun = new Map();

/**
 * A module, with its style sheets: `await load(() => import("../core/desk.js"), "party/host/desk.css")`.
 * @template Module
 * @param {() => Promise<Module>} module
 * @param {string[]} styles From the page's root.
 */
export async function load(module, ...styles) {
  const unseen = styles.filter((path) => !begun.has(path));
  // A browser never asks again for a module that failed, so the server must first have been seen to answer.
  const reached = unseen.length ? null : once(String(module), () => respond("/healthz"));
  await Promise.all([reached, ...styles.map((path) => once(path, () => addStyle(path)))]);
  begun.set(String(module), Promise.resolve());
  return module().catch((error) => {
    throw error instanceof TypeError ? ownRefusal("not_loaded") : error;
  });
}

/** What has failed is tried again the next time. @param {string} key @param {() => Promise<unknown>} start */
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
