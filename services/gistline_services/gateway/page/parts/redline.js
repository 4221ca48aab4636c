// A report of changes, in full. Colour says what a change means, never merely that text was added.

import { tags } from "../core/dom.js";
import { actions, copying } from "./actions.js";
import { notices } from "./bits.js";

const { article, del, div, h2, h3, header, ins, li, p, span, strong, ul } = tags;

export const meaningsView = (meanings) =>
  meanings.length > 0 &&
  ul(
    { class: "meanings" },
    meanings.map(({ label, statement, effect }) =>
      li(
        span(strong(label), statement),
        effect && [" ", span({ class: `badge ${effect}` }, `${effect} for you`)],
      ),
    ),
  );

function sideView({ label, is_new, is_whole, pieces }) {
  const changed = is_new ? ins : del;
  return div(
    { class: `side ${is_new ? "new" : "old"} ${is_whole ? "whole" : ""}` },
    span({ class: "label" }, label),
    p(pieces.map(([words, hasChanged]) => (hasChanged ? changed(words) : words))),
  );
}

export const sidesView = (sides) =>
  sides.length > 0 && div({ class: "sides" }, sides.map(sideView));

const changeView = ({ title, severity, meanings, sides }) =>
  article(
    { class: `card change ${severity}` },
    h3(title),
    meaningsView(meanings),
    sidesView(sides),
  );

export const redlineView = (redline, exports) =>
  div(
    { class: "redline" },
    header({ class: "heading" }, h2(redline.heading), actions(copying(redline.text), ...exports)),
    redline.dates && p({ class: "faint" }, redline.dates),
    notices(redline.notices),
    redline.overview.length > 0 &&
      div({ class: "card" }, h3("In short"), meaningsView(redline.overview)),
    redline.changes.map(changeView),
  );
