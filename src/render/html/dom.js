// Makes elements. Strings become text nodes and are never parsed, so they cannot be markup.

/** @typedef {Record<string, string | number | null>} Attributes Those that are null are left out. */
/** @typedef {(Node | string | null)[]} Children */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value !== null) element.setAttribute(name, String(value));
  for (const child of children) if (child !== null) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
function html(tag, attributes = {}, children = []) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
function svg(tag, attributes = {}, children = []) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, [label]);
  element.addEventListener("click", action);
  return element;
}

/**
 * Makes one of the buttons the pressed one.
 * @param {HTMLElement[]} buttons
 * @param {number} chosen
 */
function press(buttons, chosen) {
  buttons.forEach((element, at) => (element.ariaPressed = String(at === chosen)));
}

/**
 * Scrolls `scroller`, and never the page, so that `element` shows below a heading of the height `covered`.
 * @param {Element} scroller
 * @param {Element} element
 */
function scrollWithin(scroller, element, covered = 0) {
  const [outer, inner] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  const [above, below] = [inner.top - outer.top - covered, inner.bottom - outer.top - scroller.clientHeight];
  scroller.scrollTop += Math.min(above, Math.max(below, 0));
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
