/**
 * Brings the page up to date in place. Replacing a button would swallow a click that straddles
 * another player's move, and lose the keyboard's focus and a screen reader's place.
 */

/**
 * Makes `parent`'s children match `wanted`, reusing each node that has the same tag and `data-key`.
 * The contents of an element marked `data-foreign` are someone else's, and are left alone.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patchChildren(parent, wanted) {
  /** @type {Node[]} */
  const spare = [...parent.childNodes];
  const children = wanted.map((node) => {
    const at = spare.findIndex((old) => old.nodeName === node.nodeName && keyOf(old) === keyOf(node));
    return at < 0 ? node : patch(spare.splice(at, 1)[0], node);
  });
  for (const node of spare) parent.removeChild(node);
  children.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Node} old @param {Node} wanted */
function patch(old, wanted) {
  if (old.isEqualNode(wanted)) return old;
  if (old instanceof Element && wanted instanceof Element) {
    if (old.hasAttribute("data-foreign")) return old;
    for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of wanted.attributes) {
      if (old.getAttribute(name) === value) continue;
      // The content security policy forbids writing the attribute, but not the property.
      if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
      else old.setAttribute(name, value);
    }
    patchChildren(old, [...wanted.childNodes]);
  } else {
    old.nodeValue = wanted.nodeValue;
  }
  return old;
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}
