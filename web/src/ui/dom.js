// Builds elements. Text only ever becomes a text node, so nothing from a file can be markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes  A function under `onclick` and the like is a listener.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A button, which is disabled while it has nothing to run.
 * @param {Child} content
 * @param {(() => unknown) | false | null | undefined} run
 * @param {Attributes} attributes
 */
export function button(content, run, attributes = {}) {
  const onclick = run && (() => run());
  return h("button", { type: "button", disabled: !run, onclick, ...attributes }, content);
}

/**
 * Replaces an element's children. The keyboard's focus goes to the button of the same name.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const nameOf = (/** @type {Element} */ it) => it.getAttribute("aria-label") ?? it.textContent;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodes(children));
  if (!focused) return;
  const successors = [...element.querySelectorAll("button, input, select")];
  const successor = successors.find((it) => nameOf(it) === nameOf(focused));
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Fills the card at the top of a panel. A new heading scrolls it back into sight.
 * @param {Element} card
 * @param {Child[]} children
 */
export function fillCard(card, ...children) {
  const heading = () => card.querySelector("h2")?.textContent;
  const before = heading();
  fill(card, ...children);
  if (heading() !== before) card.closest(".panel")?.scrollTo(0, 0);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const given = children.flat(2).filter((it) => it || it === 0);
  return given.map((it) => (it instanceof Node ? it : String(it)));
}
