// Makes the page on screen match a newer copy, in place, so that focus, open folds and typed text all survive.

const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? node.dataset?.key ?? node.getAttribute?.("name") ?? ""}`;

const edited = new WeakSet();
document.addEventListener("input", (event) => edited.add(event.target));

const holdsTyping = (node) =>
  [...(node.querySelectorAll?.("textarea, input[type=text]") ?? [])].some((field) => edited.has(field) && field.value);

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "aria-disabled") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(old, fresh);
  const spare = new Map();
  for (const child of old.childNodes) {
    if (!spare.has(keyOf(child))) spare.set(keyOf(child), []);
    spare.get(keyOf(child)).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  const overtaken = new Set([...spare.values()].flat());
  for (const child of overtaken) {
    if (holdsTyping(child)) child.classList.add("overtaken");
    else child.remove();
  }
  // Moving an element would take its focus, so everything else is placed around those that stay.
  const staying = new Set(pairs.map(([kept]) => kept).filter((kept) => kept?.contains(document.activeElement)));
  let previous = null;
  for (const [kept, child] of pairs) {
    const node = kept ?? child;
    const next = previous ? previous.nextSibling : old.firstChild;
    if (node !== next && !staying.has(node)) old.insertBefore(node, next);
    if (kept) morph(kept, child);
    previous = node;
  }
}
