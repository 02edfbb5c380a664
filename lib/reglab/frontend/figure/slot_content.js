// Replaces the content of a slot by changing only the nodes that differ.
//
// Successive frames mostly differ in a few coordinates. Nodes that stay keep their focus and layout.

/**
 * @param {Element} target
 * @param {Element} source
 */
function copyAttributes(target, source) {
  for (const name of target.getAttributeNames()) {
    if (!source.hasAttribute(name)) target.removeAttribute(name);
  }
  for (const { name, value } of source.attributes) {
    if (target.getAttribute(name) !== value) target.setAttribute(name, value);
  }
}

/**
 * Make the children of `target` equal to those of `source`, which may be moved. Children are
 * matched by index.
 *
 * @param {Element} target
 * @param {Element} source
 */
function updateChildren(target, source) {
  const oldNodes = [...target.childNodes];
  const newNodes = [...source.childNodes];
  for (const [index, newNode] of newNodes.entries()) {
    const oldNode = oldNodes[index];
    if (!oldNode) target.append(newNode);
    else if (oldNode.isEqualNode(newNode)) continue;
    else if (oldNode.nodeName !== newNode.nodeName) oldNode.replaceWith(newNode);
    else if (oldNode instanceof Element && newNode instanceof Element) {
      copyAttributes(oldNode, newNode);
      updateChildren(oldNode, newNode);
    } else oldNode.nodeValue = newNode.nodeValue;
  }
  for (const surplusNode of oldNodes.slice(newNodes.length)) surplusNode.remove();
}

/**
 * Give `slot` the content that `slot.innerHTML = html` would.
 *
 * @param {Element} slot An HTML or SVG element.
 * @param {string} html
 */
export function setSlotContent(slot, html) {
  // A clone of the slot parses `html` in the slot's namespace.
  const parsed = /** @type {Element} */ (slot.cloneNode());
  parsed.innerHTML = html;
  updateChildren(slot, parsed);
}
