// One document: its versions, one of them with its findings, and any two compared.

import { get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf, go } from "../core/router.js";
import { exporting } from "../parts/actions.js";
import { counted, headingUnder, notices, outlink } from "../parts/bits.js";
import { choice, paged } from "../parts/filters.js";
import { keptFresh, termsStamp } from "../parts/fresh.js";
import { gistView } from "../parts/gist.js";
import { redlineView } from "../parts/redline.js";
import { ago, localTime } from "../parts/times.js";
import { fullName } from "./changes.js";
import { changeInBrief, worstFindings } from "./terms.js";

const { a, button, div, form, h2, header, input, label, li, ol, p } = tags;
const VERSIONS_A_PAGE = 25;
const MOST_LISTED = 200; // In a menu. Past that, a version is chosen by its number.

const describe = (id) => get("page/document", { id });
const versionsOf = async (id) => (await get("versions", { id })).versions.reverse();
const trailTo = (entry) => [
  ["Terms", "#terms"],
  [fullName(entry), addressOf("document", { id: entry.id })],
];

function versionChoosers(versions, chosen) {
  if (versions.length > MOST_LISTED) {
    const numbered = { type: "number", min: 1, max: versions.length, required: true };
    return (name) => input({ ...numbered, name, value: chosen[name] });
  }
  const options = versions.map(({ number, time }) => [
    number,
    `Version ${number}, ${localTime(time)}`,
  ]);
  return (name) => choice({ name }, options, chosen[name]);
}

function pairChooser(id, versions, chosen = { old: versions.length - 1, new: versions.length }) {
  const chooser = versionChoosers(versions, chosen);
  const onsubmit = (event) => {
    event.preventDefault();
    go(addressOf("comparison", { id, ...Object.fromEntries(new FormData(event.target)) }));
  };
  return form(
    { class: "row controls", onsubmit },
    label("From ", chooser("old")),
    label("To ", chooser("new")),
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
  function draw([entry, versions]) {
    const [shown, pager] = paged(versions, VERSIONS_A_PAGE, "document", query);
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
      div(
        { class: "card" },
        header({ class: "heading" }, h2("Worst findings now"), read),
        notices(entry.notice),
        worstFindings(entry.worst),
      ),
      h2({ class: "divider" }, "History"),
      versions.length > 1 && pairChooser(id, versions),
      ol(
        { class: "card versions" },
        shown.map((each) => versionInBrief(id, each)),
      ),
      pager,
    ];
  }
  return keptFresh(visit, termsStamp, () => Promise.all([describe(id), versionsOf(id)]), draw);
}

export async function version({ id, n }) {
  const entry = await describe(id);
  const { number, time, gist } = await get("page/version", { id, version: n });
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
  const pair = { id: query.id, old: query.old, new: query.new };
  const entry = await describe(pair.id);
  const [versions, redline] = await Promise.all([versionsOf(pair.id), get("page/changes", pair)]);
  return div(
    headingUnder(trailTo(entry), `From version ${pair.old} to version ${pair.new}`),
    pairChooser(pair.id, versions, pair),
    redlineView(redline, exporting("changes", pair)),
  );
}
