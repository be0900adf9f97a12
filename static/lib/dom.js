/** Builds elements. Strings become text nodes, so nobody's words are ever read as markup. */

/** @typedef {Node | string | number | boolean | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/**
 * `class` (a string, or a list whose falsy items are dropped), `dataset`, `style` (an object of CSS
 * properties), `on<event>` listeners, and any attribute. Null and false leave an attribute out,
 * except that `aria-*` takes "false".
 * @typedef {{[listener: `on${string}`]: ((event: any) => unknown) | null | undefined, [name: string]: any}} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | Child} [props]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props, ...children) {
  return build(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | Child} [attrs]
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attrs, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attrs, children);
}

/**
 * Replaces an element's children. Focus moves to the new element with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) ? focused?.getAttribute("data-key") : null;
  parent.replaceChildren(...nodes(children));
  const heir = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Props | Child} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  if (typeof props === "object" && props && !(props instanceof Node) && !Array.isArray(props)) {
    for (const [name, value] of Object.entries(props)) setProp(element, name, value);
  } else {
    children.unshift(props);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {HTMLElement | SVGElement} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (value == null) return;
  if (name.startsWith("aria-")) element.setAttribute(name, String(value));
  else if (value === false) return;
  else if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
  else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
  else if (name === "dataset") for (const [key, item] of present(value)) element.dataset[key] = item;
  else if (name === "style") for (const [key, item] of present(value)) element.style.setProperty(key, item);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @param {object} values @returns {[string, string][]} */
function present(values) {
  return Object.entries(values).flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]]));
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child != null && typeof child !== "boolean")
    .map((child) => (child instanceof Node ? child : String(child)));
}
