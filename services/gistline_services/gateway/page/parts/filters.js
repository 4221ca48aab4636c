// Searching, filtering and paging. Each choice is part of the address.

import { tags } from "../core/dom.js";
import { addressOf, go } from "../core/router.js";
import { empty } from "./bits.js";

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

/** Says which of a list's `things` are shown, between links to the neighbouring pages. */
export function pager({ page, size, total }, things, view, query) {
  const link = (to, words) =>
    a({ class: "button", href: addressOf(view, { ...query, page: to }) }, words);
  const [first, last] = [(page - 1) * size + 1, Math.min(page * size, total)];
  const range = [...new Set([first, last])].map((each) => each.toLocaleString()).join("–");
  return (
    total > size &&
    nav(
      { class: "pager", "aria-label": "Pages" },
      page > 1 && link(page - 1, "Previous"),
      span({ class: "faint" }, `${things} ${range} of ${total.toLocaleString()}`),
      last < total && link(page + 1, "Next"),
    )
  );
}

/** The address's parameters, as a route that gives pages takes them. */
export const withPage = (query) => ({ ...query, page: query.page?.match(/^\d{1,9}$/)?.[0] });

/** What stands in for an empty list: `otherwise`, unless a search or a filter emptied it. */
export const nothingIn = (view, query, otherwise) =>
  Object.values(query).some(Boolean)
    ? empty(
        "Nothing matches",
        "Try another search, or ",
        a({ href: addressOf(view) }, "show everything"),
        ".",
      )
    : otherwise;
