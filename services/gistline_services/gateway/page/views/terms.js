// The tracked documents, by vendor.

import { get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf } from "../core/router.js";
import { badge, counted, empty, heading, notices, switcher } from "../parts/bits.js";
import { filter, paged, searchForm } from "../parts/filters.js";
import { keptFresh, termsStamp } from "../parts/fresh.js";
import { ago } from "../parts/times.js";

const { a, article, div, h2, h3, li, p, section, span, ul } = tags;
const VIEWS = { terms: "Documents", changes: "Changes", table: "Vendor table" };
const ORDERS = [
  ["", "Latest change first"],
  ["name", "By name"],
];
const VENDORS_A_PAGE = 15;

export const termsHeading = (view) => heading("Terms", switcher("Terms", VIEWS, view, addressOf));

export const noTerms = (isSearch) =>
  isSearch
    ? empty("Nothing matches", "No vendor or document has that in its name.")
    : empty(
        "No terms yet",
        "Watch a page of terms, as ",
        a({ href: "#sources" }, "Sources"),
        " explains, or ",
        a({ href: "#compare" }, "compare two versions"),
        " now.",
      );

/** Keeps the vendors that have, in a name, any of the parts of the search between commas. */
export function matching(vendors, search = "") {
  const parts = search
    .toLowerCase()
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
  const namesOf = ({ vendor, documents }) =>
    [vendor, ...documents.map((each) => each.name)].join("\n").toLowerCase();
  return vendors.filter(
    (each) => !parts.length || parts.some((part) => namesOf(each).includes(part)),
  );
}

/** A stored report in a few words, which lead to all of it. */
export function changeInBrief({ cursor, changed, severity, muted, changes, headline, notice }) {
  const words =
    muted === "broken" ? "A broken capture" : changed ? counted(changes, "change") : "Same wording";
  const link = a({ href: addressOf("report", { n: cursor }) }, words);
  return [
    p(
      { class: "rated" },
      badge(severity),
      span(link, muted !== "broken" && headline && [" · ", headline]),
    ),
    notices(notice),
  ];
}

export const worstFindings = (worst) =>
  ul(
    { class: "points" },
    worst.map(({ rating, statement }) => li({ class: "rated" }, badge(rating), span(statement))),
  );

function documentView({ id, name, versions, time, worst, notice, last_change }, isFailing) {
  const facts = joined([
    counted(versions, "version"),
    [versions > 1 ? "latest " : "first seen ", ago(time)],
  ]);
  return article(
    { class: "entry" },
    div(
      h3(a({ href: addressOf("document", { id }) }, name)),
      p({ class: "faint" }, facts),
      isFailing && p({ class: "state down" }, a({ href: "#sources" }, "Can’t be checked now")),
    ),
    div(
      p({ class: "label" }, "Worst findings"),
      worst.length ? worstFindings(worst) : p({ class: "faint" }, "Nothing bad was found."),
      notices(notice),
    ),
    div(
      p({ class: "label" }, "Last change", last_change && [" · ", ago(last_change.time)]),
      last_change ? changeInBrief(last_change) : p({ class: "faint" }, "None so far."),
    ),
  );
}

async function load() {
  const [{ vendors }, { sources }] = await Promise.all([get("terms"), get("sources")]);
  return {
    vendors,
    failing: sources
      .filter(({ state }) => state === "down" || state === "stale")
      .map(({ id }) => id),
  };
}

const lastChangeOf = ({ documents }) =>
  Math.max(...documents.map((each) => Date.parse(each.last_change?.time) || 0));

export async function terms(query, visit) {
  function draw({ vendors, failing }) {
    const found = matching(vendors, query.q);
    if (query.order !== "name") found.sort((one, other) => lastChangeOf(other) - lastChangeOf(one));
    const [shown, pager] = paged(found, VENDORS_A_PAGE, "terms", query);
    const vendorView = ({ vendor, documents }) =>
      section(
        { class: "card vendor", "data-key": vendor },
        h2(vendor),
        documents.map((each) => documentView(each, failing.includes(each.id))),
      );
    return shown.length ? [shown.map(vendorView), pager] : noTerms(vendors.length);
  }
  return div(
    termsHeading("terms"),
    searchForm("terms", query, "Vendor or document", filter("order", "Order", ORDERS, query)),
    await keptFresh(visit, termsStamp, load, draw),
  );
}
