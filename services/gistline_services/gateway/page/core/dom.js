// Makes elements. Text only ever goes in as text nodes, never as markup.

const isAbsent = (value) => value === null || value === undefined || value === false;
const present = (children) => children.flat(Infinity).filter((child) => !isAbsent(child));

function element(tag, ...children) {
  const made = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (!isAbsent(value)) made.setAttribute(name, value === true ? "" : value);
  }
  return fill(made, children);
}

/** A function for each tag: `p({ class: "faint" }, "Text", isNew && em("new"))`. */
export const tags = new Proxy({}, { get: (_, tag) => element.bind(null, tag) });

export const byId = (id) => document.getElementById(id);

export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of present(children)) parent.append(child);
  return parent;
}

export const joined = (items) =>
  items.filter((item) => !isAbsent(item)).map((item, at) => [at > 0 && " · ", item]);

/** Replaces an element, and keeps the focus. While words in it are selected, it returns false. */
export function swap(old, fresh) {
  const selection = getSelection();
  if (!selection.isCollapsed && selection.containsNode(old, true)) return false;
  const controlsOf = (parent) => [
    ...parent.querySelectorAll("a, button, select, summary, [tabindex]"),
  ];
  const focused = controlsOf(old).indexOf(document.activeElement);
  old.replaceWith(fresh);
  controlsOf(fresh)[focused]?.focus({ preventScroll: true });
  return true;
}
