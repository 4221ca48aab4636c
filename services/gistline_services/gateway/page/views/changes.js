// The reports on all tracked terms, newest first; and one of them in full.

import { get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf } from "../core/router.js";
import { exporting } from "../parts/actions.js";
import { empty, fullName, headingUnder, notices } from "../parts/bits.js";
import { Feed } from "../parts/feed.js";
import { filter, nothingIn, searchForm } from "../parts/filters.js";
import { meaningsView, redlineView, sidesView } from "../parts/redline.js";
import { ago, localTime } from "../parts/times.js";
import { termsHeading, trailTo } from "./terms.js";

const { a, article, div, h2, p } = tags;
const SHOWN = [
  ["", "Major and minor"],
  ["major", "Major only"],
  ["all", "Everything, with noise"],
];
const SEVERITIES = { "": ["major", "minor", "unrated"], major: ["major"] };

const reportCard = (card) =>
  article(
    { class: `card change ${card.severity}` },
    h2(a({ href: addressOf("report", { n: card.key }) }, fullName(card))),
    p({ class: "faint" }, joined([card.tally, ago(card.time)])),
    notices(card.notices),
    meaningsView(card.meanings),
    sidesView(card.glimpse),
    p(
      { class: "onward" },
      a({ href: addressOf("report", { n: card.key }) }, "Read the whole report"),
    ),
  );

export async function changes(query, visit) {
  const nothing = empty("No changes yet", "A report appears here when tracked terms change.");
  const feed = new Feed(
    visit,
    { type: "changes", q: query.q, severity: SEVERITIES[query.show ?? ""] },
    reportCard,
    nothingIn("changes", query, nothing),
  );
  await feed.load();
  return div(
    termsHeading("changes"),
    searchForm("changes", query, "Search the changes", filter("show", "Severity", SHOWN, query)),
    feed.element,
  );
}

export async function report({ n }) {
  const cursor = Math.abs(Math.trunc(n)) || 0;
  const { card, redline } = await get(`page/reports/${cursor}`);
  return div(
    headingUnder(
      trailTo(card),
      `What changed in ${fullName(card)}`,
      joined([localTime(card.time), ago(card.time)]),
    ),
    redlineView(redline, exporting(`results/${cursor}`)),
  );
}
