// Builds elements, and brings the page into line with them. Strings only ever become text nodes.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const SVG = new Set(["svg", "g", "path", "circle", "rect", "line", "text", "marker", "title"]);
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * An element, from a tag with classes such as `p.quiet`. A `key` says which it is from one update to the next.
 * @param {string} selector @param {Attributes} attributes @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(children));
  return element;
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("key") : null);

/**
 * Gives an element new children, reusing the old where it can, so that focus, scrolling, typed
 * text and opened details last through an update.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.children]) if (keyOf(old) !== null && !keys.has(keyOf(old))) old.remove();
  wanted.forEach((fresh, n) => {
    const [key, there] = [keyOf(fresh), parent.childNodes[n] ?? null];
    const old = key === null ? there : [...parent.childNodes].slice(n).find((each) => keyOf(each) === key);
    if (!old || keyOf(old) !== key) return void parent.insertBefore(fresh, there);
    if (old !== there) parent.insertBefore(old, there);
    if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old instanceof Element && fresh instanceof Element) update(old, fresh);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Element} old @param {Element} fresh */
function update(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    const held = old.matches(":active") || (old.matches(":focus") && !old.matches("[type=range]"));
    if (name === "value" && old instanceof HTMLInputElement && !held) old.value = value ?? "";
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  patch(old, [...fresh.childNodes]);
}

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A submit handler that is given the form's field `text`. @param {(text: string, form: HTMLFormElement) => unknown} act */
export const submitted = (act) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  act(String(new FormData(form).get("text")), form);
};
