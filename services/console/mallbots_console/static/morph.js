// Brings a part of the page up to date in place. Whatever is still there keeps its element, and so
// its focus, what was typed into it and the error beside it.

// The script and the visitor set these, and the server knows nothing of them.
const OURS = new Set(["aria-busy", "aria-invalid", "aria-describedby", "open"]);

function identity(element) {
  const control = element.matches("label") ? element.querySelector("[name]") : element;
  const marks = [element.getAttribute("id"), element.getAttribute("action"), control?.getAttribute("name")];
  return [element.nodeName, ...marks].join(" ");
}

export function morph(old, fresh) {
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) {
    if (!OURS.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }

  // A form's error stays wherever it has been put. Text is simply replaced.
  const childrenOf = (parent) => [...parent.childNodes].filter((node) => !node.matches?.(".error"));
  const before = childrenOf(old);
  const waiting = Map.groupBy(before.filter((node) => node.tagName), identity);
  const pairs = childrenOf(fresh).map((node) => [node.tagName && waiting.get(identity(node))?.shift(), node]);
  const staying = new Set(pairs.map(([kept]) => kept));
  for (const node of before) if (!staying.has(node)) node.remove();

  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (next?.matches?.(".error") && next !== old.lastChild) next = next.nextSibling;
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept || node, next);
    if (kept) morph(kept, node);
  }
}
