// Brings a page up to date from a fresh copy of it, on the desk and in the hall.
"use strict";

const OWN_STATE = ["open", "aria-busy"];

// Nodes that stay are kept, and with them the keyboard, the text being typed and a click that has begun.
function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (OWN_STATE.includes(name) || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  const ids = new Set([...fresh.children].map((child) => child.getAttribute("id")));
  const idOf = (node) => node.getAttribute?.("id") ?? null;
  [...old.children].filter((child) => idOf(child) && !ids.has(idOf(child))).forEach((child) => child.remove());
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const isSame = (node) => node.nodeName === child.nodeName && idOf(node) === idOf(child);
    let same = next;
    while (same && !isSame(same)) same = idOf(child) ? same.nextSibling : null;
    if (!same) {
      old.insertBefore(child, next);
      continue;
    }
    while (next !== same) next = removed(next);
    patch(same, child);
    next = same.nextSibling;
  }
  while (next) next = removed(next);
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
