// Vendors against the key statements.

import { get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf } from "../core/router.js";
import { actions, exporting } from "../parts/actions.js";
import { badge, notices } from "../parts/bits.js";
import { nothingIn, pager, searchForm, withPage } from "../parts/filters.js";
import { keptFresh, termsStamp } from "../parts/fresh.js";
import { CAVEAT } from "../wording.js";
import { noTerms, termsHeading } from "./terms.js";

const { a, blockquote, button, div, p, section, span, strong, tbody, td, th, thead, tr } = tags;

/** A cell is too narrow for its quotes, so they open in a row of their own, under it. */
function cellView({ key, rating, statement }, { vendor, cells, documents }, width) {
  const { text, evidence } = cells[key];
  if (!evidence.length) return td({ class: "faint" }, text);
  const links = evidence.map(({ id }) => a({ href: addressOf("document", { id }) }, documents[id]));
  const quotes = tr(
    td(
      { colspan: width },
      div({ class: "quotes" }, p(strong(vendor), " · ", joined(links)), blockquote(text)),
    ),
  );
  const onclick = ({ target }) => {
    if (quotes.isConnected) quotes.remove();
    else target.closest("tr").after(quotes);
    target.ariaExpanded = String(quotes.isConnected);
  };
  const words = evidence.every(({ finding }) => finding.scope) ? "In part" : "Yes";
  const name = `${words}, ${vendor}: ${statement}`;
  return td(
    button(
      { class: `plain ${rating}`, "aria-expanded": "false", "aria-label": name, onclick },
      words,
    ),
  );
}

function grid({ statements, vendors }) {
  const width = vendors.length + 1;
  const row = (own) =>
    tr(
      th({ scope: "row" }, span({ class: "rated" }, badge(own.rating), span(own.statement))),
      vendors.map((each) => cellView(own, each, width)),
    );
  const group = ([topic, own]) =>
    tbody(
      tr(
        th({ class: "topic", scope: "rowgroup", colspan: width }, span({ class: "label" }, topic)),
      ),
      own.map(row),
    );
  return section(
    { class: "pane grid", tabindex: 0, "aria-label": "Table of vendors" },
    tags.table(
      thead(
        tr(
          th({ scope: "col" }, "Do the terms say this?"),
          vendors.map(({ vendor }) => th({ scope: "col" }, vendor)),
        ),
      ),
      [...Map.groupBy(statements, (each) => each.topic)].map(group),
    ),
  );
}

export async function table(query, visit) {
  const load = () => get("page/table", withPage(query));

  function draw({ found, paging, matched }) {
    if (!paging.total) return nothingIn("table", query, noTerms());
    return [
      div(
        { class: "heading" },
        p({ class: "faint" }, CAVEAT),
        pager(paging, "Vendors", "table", query),
        actions(...exporting("table", { vendor: matched })),
      ),
      grid(found),
      notices(
        found.vendors.flatMap(({ vendor, notices: own }) =>
          own.map((notice) => `${vendor}, ${notice}`),
        ),
      ),
    ];
  }

  return div(
    termsHeading("table"),
    searchForm("table", query, "Vendor, vendor, …"),
    await keptFresh(visit, termsStamp, load, draw),
  );
}
