// Small things that every view uses.

import { tags } from "../core/dom.js";

const { a, div, h1, h2, header, nav, p, span } = tags;

export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;

export const fullName = ({ vendor, name }) => (name.includes(vendor) ? name : `${vendor}: ${name}`);

/** The only way by which a document's address becomes a link. */
export const outlink = (url, words) =>
  /^https?:\/\//i.test(url ?? "") ? a({ href: url, class: "out" }, words) : words;

/** A rating or a severity. */
export const badge = (grade) =>
  grade && grade !== "none" ? span({ class: `badge ${grade}` }, grade) : null;

export const notices = (...texts) =>
  texts
    .flat()
    .filter(Boolean)
    .map((text) => p({ class: "notice" }, text));

export const empty = (title, ...advice) => div({ class: "empty" }, h2(title), p(advice));

export const heading = (title, ...beside) => header({ class: "heading" }, h1(title), beside);

/** `trail` is the way back, as pairs of words and an address. */
export const headingUnder = (trail, title, ...facts) =>
  header(
    { class: "heading under" },
    nav(
      { "aria-label": "Breadcrumb" },
      trail.map(([words, href]) => a({ href }, words)),
    ),
    h1(title),
    p({ class: "faint" }, facts),
  );

/** `views` has the words for each, by its name in the address. */
export const switcher = (label, views, current, addressOf) =>
  nav(
    { class: "switcher", "aria-label": label },
    Object.entries(views).map(([name, words]) =>
      a({ href: addressOf(name), "aria-current": name === current && "page" }, words),
    ),
  );
