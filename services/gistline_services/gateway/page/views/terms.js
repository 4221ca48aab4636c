// The tracked documents, by vendor.

import { get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf } from "../core/router.js";
import { badge, counted, empty, fullName, heading, notices, switcher } from "../parts/bits.js";
import { filter, nothingIn, pager, searchForm, withPage } from "../parts/filters.js";
import { keptFresh, termsStamp } from "../parts/fresh.js";
import { ago } from "../parts/times.js";

const { a, article, div, h2, h3, li, p, section, span, ul } = tags;
const VIEWS = { terms: "Documents", changes: "Changes", table: "Vendor table" };
const ORDERS = [
  ["", "Latest change first"],
  ["name", "By name"],
];

export const termsHeading = (view) => heading("Terms", switcher("Terms", VIEWS, view, addressOf));

export const trailTo = (entry) => [
  ["Terms", "#terms"],
  [fullName(entry), addressOf("document", { id: entry.id })],
];

export const noTerms = () =>
  empty(
    "No terms yet",
    "Watch a page of terms, as ",
    a({ href: "#sources" }, "Sources"),
    " explains, or ",
    a({ href: "#compare" }, "compare two versions"),
    " now.",
  );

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

export const worstFindings = ({ worst, notice }) => [
  worst.length > 0 &&
    ul(
      { class: "points" },
      worst.map(({ rating, statement }) => li({ class: "rated" }, badge(rating), span(statement))),
    ),
  !worst.length && !notice && p({ class: "faint" }, "Nothing bad was found."),
  notices(notice),
];

export const warningOn = ({ id }, failing) =>
  failing.includes(id) &&
  p({ class: "state down" }, a({ href: addressOf("sources", { q: id }) }, "Can’t be checked now"));

function documentView(entry, failing) {
  const { id, name, versions, time, last_change } = entry;
  const facts = joined([
    counted(versions, "version"),
    [versions > 1 ? "latest " : "first seen ", ago(time)],
  ]);
  return article(
    { class: "entry" },
    div(
      h3(a({ href: addressOf("document", { id }) }, name)),
      p({ class: "faint" }, facts),
      warningOn(entry, failing),
    ),
    div(p({ class: "label" }, "Worst findings"), worstFindings(entry)),
    div(
      p({ class: "label" }, "Last change", last_change && [" · ", ago(last_change.time)]),
      last_change ? changeInBrief(last_change) : p({ class: "faint" }, "None so far."),
    ),
  );
}

export async function terms(query, visit) {
  function draw({ vendors, paging, failing }) {
    if (!vendors.length) return nothingIn("terms", { q: query.q }, noTerms());
    const vendorView = ({ vendor, documents }) =>
      section(
        { class: "card vendor", "data-key": vendor },
        h2(vendor),
        documents.map((each) => documentView(each, failing)),
      );
    return [vendors.map(vendorView), pager(paging, "Vendors", "terms", query)];
  }
  const load = () => get("page/terms", withPage(query));
  return div(
    termsHeading("terms"),
    searchForm("terms", query, "Vendor or document", filter("order", "Order", ORDERS, query)),
    await keptFresh(visit, termsStamp, load, draw),
  );
}
