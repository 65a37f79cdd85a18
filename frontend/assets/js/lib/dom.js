/** @type {Record<string, [number, number]>} how far down and right each key goes */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  /** @type {unknown} */
  const node = document.getElementById(id);
  if (!(node instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (node);
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function part(parent, selector) {
  const node = parent.querySelector(selector);
  if (!(node instanceof HTMLElement)) throw new Error(`There is no ${selector} here`);
  return node;
}

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function all(parent, selector, type) {
  return [...parent.querySelectorAll(selector)].flatMap((node) => (node instanceof type ? [node] : []));
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Build an element. Strings become text nodes, so a player's name can never become markup.
 * @param {string} tag with classes after dots, as in "li.row.played"
 * @param {Record<string, string | number | null>} [attributes]
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name = "div", ...classes] = tag.split(".");
  const node = document.createElement(name);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) setAttribute(node, key, value);
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @param {Element} node
 * @param {string} name
 * @param {string | number | null} value null removes it
 */
export function setAttribute(node, name, value) {
  if (value === null) node.removeAttribute(name);
  else node.setAttribute(name, String(value));
}

/**
 * Writing the same text again would make a screen reader repeat it.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Make `parent` show one element for each item. Those whose data is unchanged are left alone,
 * which keeps their focus and spares their animations.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => Element} draw
 */
export function drawList(parent, items, draw) {
  const existing = new Map([...parent.children].map((node) => [drawnFrom.get(node), node]));
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : null;
  const nodes = items.map((item) => {
    const data = JSON.stringify(item);
    const node = existing.get(data) ?? draw(item);
    existing.delete(data);
    drawnFrom.set(node, data);
    return node;
  });
  for (const node of [...parent.children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
