// What is watched, whether it works, and why not.

import { asSentence, get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf } from "../core/router.js";
import { empty, fullName, heading, notices, outlink } from "../parts/bits.js";
import { nothingIn, pager, searchForm, withPage } from "../parts/filters.js";
import { keptFresh } from "../parts/fresh.js";
import { ago, interval, localTime } from "../parts/times.js";

const { a, article, code, div, h2, p, span } = tags;
const STATES = {
  down: "Failing",
  stale: "Not being checked",
  waiting: "Not checked yet",
  up: "Working",
};
const STALE = "A check is long overdue, so whatever watches it has probably stopped.";

function trouble({ state, last_error, last_error_at, last_success, down_since }) {
  if (state === "stale") return p({ class: "problem" }, STALE);
  if (state !== "down")
    return (
      last_error && p({ class: "faint" }, "Last problem, ", ago(last_error_at), `: ${last_error}`)
    );
  const past = joined([
    down_since && `Since ${localTime(down_since)}`,
    last_success ? ["last worked ", ago(last_success)] : "it has never worked",
  ]);
  return [
    p({ class: "problem" }, asSentence(last_error ?? "it can’t be read")),
    p({ class: "faint" }, past),
  ];
}

function sourceView(source) {
  const { id, name, kind, state, every_seconds, last_poll, last_change } = source;
  const [title, address] =
    kind === "feed"
      ? [name, addressOf("articles", { source: name })]
      : [fullName(source), addressOf("document", { id })];
  return article(
    { class: "entry", "data-key": id },
    div(
      h2(last_change ? a({ href: address }, title) : title),
      p({ class: "faint" }, joined([kind === "feed" ? "News feed" : "Terms", outlink(id, id)])),
    ),
    div(p({ class: `state ${state}` }, STATES[state]), trouble(source)),
    div(
      { class: "faint" },
      last_poll && p("Last checked ", ago(last_poll)),
      state !== "down" && p(`Checked every ${interval(every_seconds)}`),
      last_change && p(kind === "feed" ? "Latest item " : "Latest version ", ago(last_change)),
    ),
  );
}

const nothingWatched = () =>
  empty(
    "Nothing is watched",
    "List feeds and pages of terms in a file, and start with ",
    code("gistline serve --sources FILE"),
    ".",
  );

export async function sources(query, visit) {
  function draw({ sources: shown, paging, states, mistakes }) {
    if (!shown.length) return nothingIn("sources", query, nothingWatched());
    const tally = Object.entries(states).map(([state, count]) =>
      span({ class: `state ${state}` }, `${count.toLocaleString()} ${STATES[state].toLowerCase()}`),
    );
    return [
      notices(mistakes.map((each) => `The last edit of the sources file was not taken up: ${each}`)),
      !query.q && p({ class: "row tally" }, tally),
      div({ class: "card sources" }, shown.map(sourceView)),
      pager(paging, "Sources", "sources", query),
    ];
  }
  return div(
    heading("Sources"),
    searchForm("sources", query, "Name or address"),
    await keptFresh(visit, Date.now, () => get("page/sources", withPage(query)), draw),
  );
}
