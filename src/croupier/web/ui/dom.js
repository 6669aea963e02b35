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
    if (typeof value === "function") listen(element, name.slice(2), value);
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
 * Change an element's text only if it differs, which avoids a needless layout and a repeated announcement.
 * @param {Node} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Update an element in place to match a freshly built one, including its listeners. Nodes are reused wherever possible,
 * which preserves the focus, typed text and any touch in progress. A child whose `data-key` differs is replaced.
 * @param {HTMLElement | SVGElement} old
 * @param {HTMLElement | SVGElement} fresh
 */
export function patch(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]))
    if (name !== "style") set(old, { [name]: fresh.getAttribute(name) });
    else if (old.style.cssText !== fresh.style.cssText) old.style.cssText = fresh.style.cssText;
  const handlers = listeners.get(fresh) ?? {};
  for (const type of Object.keys({ ...listeners.get(old), ...handlers })) listen(old, type, handlers[type]);
  if (old instanceof HTMLInputElement) old.checked = old.defaultChecked;
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [nth, node] of wanted.entries()) {
    const there = had[nth];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName) there.replaceWith(node);
    else if (!(isElement(there) && isElement(node))) write(there, node.textContent ?? "");
    else if (there.dataset.key === node.dataset.key) patch(there, node);
    else there.replaceWith(node);
  }
  for (const spare of had.slice(wanted.length)) spare.remove();
  if (!(old instanceof HTMLSelectElement)) return;
  const chosen = [...old.options].find((option) => option.defaultSelected);
  if (chosen && !chosen.selected) chosen.selected = true;
}

/** @param {Node} node @returns {node is HTMLElement | SVGElement} */
function isElement(node) {
  return node instanceof Element;
}

/** @typedef {((event: Event) => unknown) | undefined} Handler */
/** @type {WeakMap<Element, Record<string, Handler>>} */
const listeners = new WeakMap();

/** @param {Element} element @param {string} type @param {Handler} handler */
function listen(element, type, handler) {
  const handlers = listeners.get(element) ?? {};
  if (!(type in handlers)) element.addEventListener(type, (event) => handlers[type]?.(event));
  handlers[type] = handler;
  listeners.set(element, handlers);
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
