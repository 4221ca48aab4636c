// Messages as elements. Text only ever goes in as text nodes, never as markup.

import WORDING from "./wording.js";

const RATINGS = ["blocker", "bad", "neutral", "good"];
const REWRITE = 10; // Changes. From so many on, a report opens with its statements.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

const aside = (text) => text && element("p", { className: "aside" }, text);
const list = (items) => element("ul", {}, items.map((item) => element("li", {}, item)));

function statement({ statement: said, fact, scope }) {
  const notes = [fact, scope && `only: ${scope}`].filter(Boolean).join("; ");
  return notes ? `${said} (${notes})` : said;
}

// Offsets count code points, and JavaScript's strings don't. Spans may overlap.
function marked(text, spans, tag) {
  const characters = Array.from(text);
  const edges = [...new Set([0, characters.length, ...spans.flat()])].sort((a, b) => a - b);
  return edges.slice(1).map((end, at) => {
    const piece = characters.slice(edges[at], end).join("");
    const isMarked = spans.some((span) => span[0] <= edges[at] && end <= span[1]);
    return isMarked ? element(tag, { from: edges[at], tabIndex: -1 }, piece) : piece;
  });
}

function jump(label, { start, end }, pane) {
  const onclick = () => {
    for (const mark of pane.children) mark.classList.toggle("current", start <= mark.from && mark.from < end);
    const first = pane.querySelector(".current");
    first.focus({ preventScroll: true });
    first.scrollIntoView({ block: "center" });
  };
  return element("button", { className: "jump", type: "button", onclick }, label);
}

function findingsByRating(findings, show) {
  return RATINGS.flatMap((rating) => {
    const own = findings.filter((finding) => finding.rating === rating);
    return own.length ? [element("h3", { className: rating }, rating), list(own.map(show))] : [];
  });
}

function measures({ readability: { document: before, summary: after }, compression }) {
  const age = (ages) => Math.round(ages.flesch_kincaid);
  const ages = before && after ? `Reading age ${age(before)} before, ${age(after)} after · ` : "";
  return `${ages}${Math.round(100 * compression)}% of the words`;
}

export function summaryView(summary, evaluation) {
  const { findings, sentences } = summary;
  const spans = (findings.length ? findings : sentences).map(({ start, end }) => [start, end]);
  const pane = element(
    "div",
    { className: "card document", tabIndex: 0, role: "region", ariaLabel: "The document" },
    marked(summary.document_text, spans, "mark"),
  );
  const gist = element(
    "div",
    { className: "card" },
    element("h2", {}, findings.length ? "What these terms say" : "Summary"),
    aside(measures(evaluation)),
    findings.length
      ? findingsByRating(findings, (finding) => jump(statement(finding), finding, pane))
      : list(sentences.map((sentence) => jump(sentence.text, sentence, pane))),
    aside(summary.notice),
  );
  return element("div", { className: "columns" }, gist, pane);
}

const severityView = (severity, note) =>
  (severity || note) && element("p", { className: `severity ${severity}` }, [severity, note].filter(Boolean).join(" · "));

function newsView(changes) {
  const [gained, lost] = ["gained", "lost"].map(
    (side) => new Map(changes.flatMap((change) => change[side]).map((each) => [each.statement, each])),
  );
  const said = (label) => (finding) =>
    element("p", {}, element("strong", { className: finding.rating }, label), `${statement(finding)} (${finding.rating})`);
  return [
    ...[...gained.values()].map(said(WORDING.gained)),
    ...[...lost.values()].filter((each) => !gained.has(each.statement)).map(said(WORDING.lost)),
  ];
}

function changeView(change) {
  const { type, old, new: now, severity, count } = change;
  const side = (excerpt, tag, label) =>
    excerpt &&
    element(
      "p",
      {},
      old && now
        ? [element("span", { className: "aside" }, label), ...marked(excerpt.text, excerpt.marks, tag)]
        : element(tag, {}, excerpt.text),
    );
  return element(
    "div",
    {},
    element("h3", {}, WORDING[type]),
    severityView(severity, count > 1 && WORDING.places.replace("{count}", count)),
    newsView([change]),
    side(old, "del", WORDING.old),
    side(now, "ins", WORDING.new),
  );
}

function changesBody(report, most = Infinity) {
  const { changes, dates } = report;
  return [
    report.changed && report.severity && element("p", { className: `severity ${report.severity}` }, `Severity: ${report.severity}`),
    dates && aside(WORDING.dates.replace(/{(\w+)}/g, (_, age) => dates[age] ?? WORDING.undated)),
    ...(changes.length >= REWRITE ? newsView(changes) : []),
    ...changes.slice(0, most).map(changeView),
    changes.length > most && aside(`And ${changes.length - most} more.`),
    aside(report.notice),
  ];
}

const tally = ({ changes }) =>
  ([WORDING.none, WORDING.one][changes.length] ?? WORDING.many).replace("{count}", changes.length);

export const changesView = (report) =>
  element("div", { className: "card" }, element("h2", {}, tally(report)), changesBody(report));

export function eventView(type, message) {
  const name = message.title ?? message.id;
  const isLink = /^https?:\/\//i.test(message.url ?? "");
  const facts = [message.source, message.published_at, type === "changes" ? tally(message) : message.method];
  return element(
    "article",
    { className: "card" },
    element("h2", {}, isLink ? element("a", { href: message.url, rel: "noreferrer" }, name) : name),
    aside(facts.filter(Boolean).join(" · ")),
    type === "changes" ? changesBody(message, 3) : [list(message.text.split("\n")), aside(message.notice)],
  );
}
