// What is watched, whether it works, and why not.

import { asSentence, get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf } from "../core/router.js";
import { empty, heading, notices, outlink } from "../parts/bits.js";
import { keptFresh } from "../parts/fresh.js";
import { ago, interval } from "../parts/times.js";
import { fullName } from "./changes.js";

const { a, article, code, div, h2, p } = tags;
const STATES = {
  down: "Failing",
  stale: "Not being checked",
  waiting: "Not checked yet",
  up: "Working",
}; // The worst first.
const STALE = "A check is long overdue, so whatever watches it has probably stopped.";

function trouble({ state, last_error, last_error_at, last_success, down_since }) {
  if (state === "stale") return p({ class: "problem" }, STALE);
  if (state !== "down")
    return (
      last_error && p({ class: "faint" }, "Last problem, ", ago(last_error_at), `: ${last_error}`)
    );
  const past = joined([
    ["Began ", ago(down_since)],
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
      p(
        last_poll ? ["Checked ", ago(last_poll), ", and"] : "Checked",
        ` every ${interval(every_seconds)}`,
      ),
      last_change && p("Last gave something new ", ago(last_change)),
    ),
  );
}

function draw({ sources: all }) {
  if (!all.length) {
    return empty(
      "Nothing is watched",
      "List feeds and pages of terms in a file, and start with ",
      code("gistline serve --sources FILE"),
      ".",
    );
  }
  const mistakes = new Set(all.map((each) => each.file_error).filter(Boolean));
  return [
    notices(
      [...mistakes].map(
        (mistake) => `The last edit of the sources file was not taken up: ${mistake}`,
      ),
    ),
    div(
      { class: "card sources" },
      Object.keys(STATES).map((state) =>
        all.filter((each) => each.state === state).map(sourceView),
      ),
    ),
  ];
}

export const sources = async (_, visit) =>
  div(heading("Sources"), await keptFresh(visit, Date.now, () => get("sources"), draw));
