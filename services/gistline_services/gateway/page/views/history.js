// One document: its versions, one of them with its findings, and any two compared.

import { get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf, go } from "../core/router.js";
import { exporting } from "../parts/actions.js";
import { counted, fullName, headingUnder, outlink } from "../parts/bits.js";
import { choice, pager, withPage } from "../parts/filters.js";
import { keptFresh, termsStamp } from "../parts/fresh.js";
import { gistView } from "../parts/gist.js";
import { redlineView } from "../parts/redline.js";
import { ago, localTime } from "../parts/times.js";
import { changeInBrief, trailTo, warningOn, worstFindings } from "./terms.js";

const { a, button, div, form, h2, header, input, label, li, ol, p, span } = tags;

/** Without `choices` there are too many for a menu, and a version is chosen by its number. */
function pairChooser({ id, versions }, choices, chosen = { old: versions - 1, new: versions }) {
  const options = choices?.map(([number, time]) => [
    number,
    `Version ${number}, ${localTime(time)}`,
  ]);
  const chooser = (name) =>
    options
      ? choice({ name }, options, chosen[name])
      : input({ name, type: "number", min: 1, max: versions, required: true, value: chosen[name] });
  const onsubmit = (event) => {
    event.preventDefault();
    go(addressOf("comparison", { id, ...Object.fromEntries(new FormData(event.target)) }));
  };
  return form(
    { class: "row controls pair", onsubmit },
    label(span("From"), chooser("old")),
    label(span("To"), chooser("new")),
    button({ class: "primary" }, "Compare"),
  );
}

const versionInBrief = (id, { number, time, change }) =>
  li(
    { class: "entry", "data-key": number },
    div(
      a({ href: addressOf("version", { id, n: number }) }, `Version ${number}`),
      p({ class: "faint" }, joined([localTime(time), ago(time)])),
    ),
    div(
      change
        ? changeInBrief(change)
        : p(
            { class: "faint" },
            number > 1 ? "There is no report on this one." : "The first that was seen.",
          ),
    ),
  );

export function documentHistory(query, visit) {
  const { id } = query;
  function draw({ entry, versions, paging, choices, failing }) {
    const facts = joined([
      counted(entry.versions, "version"),
      entry.url && outlink(entry.url, entry.url),
    ]);
    const read = a(
      { class: "button", href: addressOf("version", { id, n: entry.revision }) },
      "All findings and the text",
    );
    return [
      headingUnder([["Terms", "#terms"]], fullName(entry), facts),
      warningOn(entry, failing),
      div(
        { class: "card" },
        header({ class: "heading" }, h2("Worst findings now"), read),
        worstFindings(entry),
      ),
      h2({ class: "divider" }, "History"),
      entry.versions > 1 && pairChooser(entry, choices),
      ol(
        { class: "card versions" },
        versions.map((each) => versionInBrief(id, each)),
      ),
      pager(paging, "Entries", "document", query),
    ];
  }
  return keptFresh(visit, termsStamp, () => get("page/document", withPage(query)), draw);
}

export async function version(query) {
  const { entry, number, time, gist } = await get("page/version", query);
  return div(
    headingUnder(
      trailTo(entry),
      `Version ${number} of ${entry.versions}`,
      joined([localTime(time), ago(time)]),
    ),
    gistView(gist),
  );
}

export async function comparison(query) {
  const { entry, pair, choices, redline } = await get("page/comparison", query);
  return div(
    headingUnder(trailTo(entry), `From version ${pair.old} to version ${pair.new}`),
    pairChooser(entry, choices, pair),
    redlineView(redline, exporting("changes", { id: entry.id, ...pair })),
  );
}
