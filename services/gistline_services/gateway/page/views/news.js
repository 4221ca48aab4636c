// Stories, single articles, and one story with its articles.

import { get } from "../core/api.js";
import { joined, tags } from "../core/dom.js";
import { addressOf } from "../core/router.js";
import { actions, copying } from "../parts/actions.js";
import {
  counted,
  empty,
  heading,
  headingUnder,
  notices,
  outlink,
  switcher,
} from "../parts/bits.js";
import { Feed } from "../parts/feed.js";
import { filter, nothingIn, pager, searchForm, withPage } from "../parts/filters.js";
import { keptFresh } from "../parts/fresh.js";
import { ago } from "../parts/times.js";

const { a, article, div, h2, h3, header, p, span } = tags;
const VIEWS = { news: "Stories", articles: "Articles" };
const PERIODS = [
  ["", "Any time"],
  [1, "Last 24 hours"],
  [7, "Last 7 days"],
  [30, "Last 30 days"],
];
const DAY_MS = 86_400_000;
const MOST_NAMED = 4;

/** A story of one article has that one's `url`. An article's own is on its title. */
function byline({ sources, articles: count, time, reprints }, url) {
  const others = sources.length - MOST_NAMED;
  const named =
    sources.slice(0, MOST_NAMED).join(", ") +
    (others > 0 ? ` and ${counted(others, "other")}` : "");
  return joined([
    url ? outlink(url, named || "Source") : named || null,
    count > 1 && counted(count, "article"),
    reprints && `Reprinted from ${reprints}`,
    ago(time),
  ]);
}

/** After the lead, a run of sentences from one article is credited once, at its end. */
function digest({ lines, notices: remarks }) {
  const credit = ({ source }, next) =>
    source &&
    JSON.stringify(source) !== JSON.stringify(next?.source) && [
      " ",
      span({ class: "credit" }, outlink(source.url, source.name)),
    ];
  const [lead, ...rest] = lines.map((line, at) => [
    line.text,
    credit(line, at > 0 && lines[at + 1]),
    " ",
  ]);
  return [
    notices(remarks),
    lead && p({ class: "prose lead" }, lead),
    rest.length > 0 && p({ class: "prose" }, rest),
  ];
}

const newsCard = (title, card, url) =>
  article(
    { class: "card" },
    title,
    p({ class: "faint" }, byline(card, url)),
    !card.reprints && digest(card),
  );

const articleCard = (card) => newsCard(h2(outlink(card.url, card.title)), card);

const storyCard = (card) =>
  card.articles
    ? newsCard(h2(a({ href: addressOf("story", { id: card.key }) }, card.title)), card, card.url)
    : article({ class: "card faint" }, "This story was withdrawn.");

async function listing(view, type, draw, nothing, query, visit) {
  const { q, source, days } = query;
  const since = PERIODS.some(([each]) => each && String(each) === days)
    ? new Date(Date.now() - days * DAY_MS).toISOString()
    : null;
  const feed = new Feed(
    visit,
    { type, kind: "news", q, source, since },
    draw,
    nothingIn(view, query, nothing),
  );
  const [cards, feeds] = await Promise.all([feed.load(), get("page/outlets")]);
  const names = [...new Set([source, ...feeds, ...cards.flatMap((card) => card.sources)])]
    .filter(Boolean)
    .sort(new Intl.Collator().compare);
  return div(
    { class: "column" },
    heading(
      "News",
      switcher("News", VIEWS, view, (name) => addressOf(name, query)),
    ),
    searchForm(
      view,
      query,
      "Search the news",
      filter(
        "source",
        "Source",
        [["", "All sources"], ...names.map((name) => [name, name])],
        query,
      ),
      filter("days", "Arrived", PERIODS, query),
    ),
    feed.element,
  );
}

export function news(query, visit) {
  const links = [a({ href: "#sources" }, "sources"), a({ href: "#articles" }, "single articles")];
  const nothing = empty(
    "No stories yet",
    "They appear as news comes in. See the ",
    links[0],
    ", or ",
    links[1],
    ".",
  );
  return listing("news", "story", storyCard, nothing, query, visit);
}

export function articles(query, visit) {
  const nothing = empty(
    "No articles yet",
    "They appear as the ",
    a({ href: "#sources" }, "sources"),
    " publish them.",
  );
  return listing("articles", "summary", articleCard, nothing, query, visit);
}

export function story(query, visit) {
  function draw({ story: card, articles: members, paging }) {
    const words = [card.title, ...card.lines.map((line) => line.text)].join("\n");
    return div(
      { class: "column" },
      headingUnder([["News", "#news"]], card.title, byline(card, card.url)),
      div(
        { class: "card" },
        header({ class: "heading" }, h2("Digest"), actions(copying(words))),
        digest(card),
      ),
      paging.total > 1 && [
        h2({ class: "divider" }, "Articles"),
        members.map((member) => newsCard(h3(outlink(member.url, member.title)), member)),
        pager(paging, "Articles", "story", query),
      ],
    );
  }
  return keptFresh(
    visit,
    (pulse) => pulse.cursor,
    () => get("page/story", withPage(query)),
    draw,
  );
}
