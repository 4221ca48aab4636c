// Searching, filtering and paging. Each choice is part of the address.

import { tags } from "../core/dom.js";
import { addressOf, go } from "../core/router.js";

const { a, button, form, input, nav, option, select, span } = tags;
const LONGEST_SEARCH = 200;

/** `options` are pairs of a value and its words. */
export const choice = (attributes, options, chosen) =>
  select(
    attributes,
    options.map(([value, words]) =>
      option({ value, selected: String(value) === String(chosen ?? "") }, words),
    ),
  );

export const filter = (name, label, options, query) =>
  choice(
    {
      name,
      id: `filter-${name}`,
      "aria-label": label,
      onchange: (event) => event.target.form.requestSubmit(),
    },
    options,
    query[name],
  );

export function searchForm(view, query, label, ...filters) {
  const onsubmit = (event) => {
    event.preventDefault();
    go(addressOf(view, Object.fromEntries(new FormData(event.target))));
  };
  const words = {
    id: "filter-q",
    name: "q",
    type: "search",
    value: query.q,
    maxlength: LONGEST_SEARCH,
  };
  return form(
    { class: "filters", role: "search", onsubmit },
    span(
      { class: "row" },
      input({ ...words, placeholder: label, "aria-label": label }),
      button({ id: "filter-go" }, "Search"),
    ),
    filters,
  );
}

/** Returns the items of the page that the address names, and links to its neighbours. */
export function paged(items, size, view, query) {
  const last = Math.max(Math.ceil(items.length / size), 1);
  const page = Math.min(Math.max(Math.trunc(query.page) || 1, 1), last);
  const link = (to, words) =>
    to >= 1 &&
    to <= last &&
    a({ class: "button", href: addressOf(view, { ...query, page: to }) }, words);
  const links = [
    link(page - 1, "Previous"),
    span({ class: "faint" }, `Page ${page} of ${last}`),
    link(page + 1, "Next"),
  ];
  return [
    items.slice((page - 1) * size, page * size),
    last > 1 && nav({ class: "pager", "aria-label": "Pages" }, links),
  ];
}

export const isFiltered = (query) => Object.values(query).some(Boolean);
