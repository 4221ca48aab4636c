// A summary or a list of findings, beside the text. A quote opens under its point, which stays put.

import { joined, tags } from "../core/dom.js";
import { actions, copying } from "./actions.js";
import { badge, counted, notices } from "./bits.js";

const {
  blockquote,
  button,
  cite,
  details,
  div,
  h2,
  header,
  li,
  mark,
  p,
  section,
  span,
  summary,
  ul,
} = tags;

export function gistView({ heading, points, shown, pieces, notices: remarks, measures }) {
  const marks = points.map(() => []);
  const text = pieces.map(([words, quotedBy]) => {
    const piece = quotedBy.length ? mark(words) : words;
    for (const number of quotedBy) marks[number].push(piece);
    return piece;
  });
  const pane = section(
    { class: "card pane document", tabindex: 0, "aria-label": "The whole text" },
    text,
  );
  const items = points.map((point, number) => pointView(point, () => reveal(pane, marks[number])));
  const [chosen, others] = [items.slice(0, shown), items.slice(shown)];
  const words = points.slice(0, shown).map((point) => point.text);
  const gist = div(
    { class: "card" },
    header({ class: "heading" }, h2(heading), shown > 0 && actions(copying(words.join("\n")))),
    measures.length > 0 && p({ class: "faint" }, joined(measures)),
    notices(remarks),
    ul({ class: "points" }, chosen),
    others.length > 0 &&
      details(summary(counted(others.length, "more finding")), ul({ class: "points" }, others)),
  );
  return div({ class: "beside" }, gist, pane);
}

function pointView({ text, rating, section: place, before, quote, after }, onOpen) {
  const context = blockquote({ hidden: true }, place && cite(place), before, mark(quote), after);
  const onclick = ({ target }) => {
    context.hidden = !context.hidden;
    target.ariaExpanded = String(!context.hidden);
    if (!context.hidden) onOpen();
  };
  const words = rating ? "Quote" : "Context";
  const opener = button(
    {
      class: "plain",
      type: "button",
      "aria-expanded": "false",
      "aria-label": `${words}: ${text}`,
      onclick,
    },
    words,
  );
  return li(
    { class: rating ? "finding" : "sentence" },
    badge(rating),
    span(span({ class: "words" }, text), " ", opener),
    context,
  );
}

// Only the pane scrolls, never the page.
function reveal(pane, marks) {
  for (const each of pane.querySelectorAll(".current")) each.className = "";
  for (const each of marks) each.className = "current";
  pane.scrollTo({ top: marks[0].offsetTop - pane.clientHeight / 3 });
}
