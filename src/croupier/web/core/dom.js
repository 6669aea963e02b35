/** Builders for HTML and SVG. Strings only ever become text nodes, so users' text stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown) | Record<string, string | number>>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Set attributes. A function under `onclick` listens for `click`, and an object under `style` sets CSS properties.
 * `false` and `null` remove an attribute, except that an ARIA state says "false".
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "object")
      for (const [property, each] of Object.entries(value)) element.style.setProperty(property, String(each));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replace an element's children. Lists are flattened, and `false`, `null` and `undefined` are left out.
 * @template {Element} Target
 * @param {Target} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat(2).filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Change an element's text only if it differs, so that screen readers and the renderer are left in peace.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Add a style sheet once: `await loadStyle(new URL("party.css", import.meta.url))`.
 * @param {URL} url
 */
export function loadStyle(url) {
  const loading =
    sheets.get(url.href) ??
    new Promise((done) =>
      document.head.append(h("link", { rel: "stylesheet", href: url.href, onload: done, onerror: done })),
    );
  sheets.set(url.href, loading);
  return loading;
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
