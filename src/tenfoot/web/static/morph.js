// Brings part of the page into line with new HTML, and keeps focus, open sheets and half-typed words.

/** The forms whose order the page has yet to catch up with, and that order. They keep what was typed until then. */
export const unsettled = new Map();

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = abridged(html, element);
  children(element, template.content);
}

/** An article's key is made from all that is in it, so one that the page has need not be read again. */
function abridged(html, element) {
  const held = [...element.children].map((child) => child.dataset.key);
  return html.replace(/<article data-key="(\d+)">.*?<\/article>/gs, (whole, key) =>
    held.includes(key) && held.splice(held.indexOf(key), 1) ? `<article data-key="${key}" data-kept></article>` : whole);
}

// A button is known by its order, so that one which has focus never becomes another.
const keyOf = (node) => node.dataset?.key ?? (node.nodeName === "BUTTON" ? node.dataset.order : "");
const identity = (node) => `${node.nodeName} ${keyOf(node) ?? ""}`;

function children(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    if (!spare.get(identity(node))?.push(node)) spare.set(identity(node), [node]);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  // Removing first means that what is kept seldom moves, and a moved element loses focus.
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept) update(kept, node);
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
  }
}

function update(old, fresh) {
  if (fresh.matches?.("[data-kept]") || old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  children(old, fresh);
  if (old.matches("form[data-at-once]") && !unsettled.has(old)) old.reset();
}
