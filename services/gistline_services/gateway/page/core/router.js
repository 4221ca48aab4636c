// Shows the view that the address names, such as `#news?q=ferry`.
//
// A view is a function of the address's parameters and the Visit, and gives an element with an h1.

import { Refusal, TokenNeeded, get, queryOf, server } from "./api.js";
import { byId, fill, tags } from "./dom.js";
import { beforeLeaving } from "./session.js";
import { Visit } from "./visit.js";

const { button, div, h1, p } = tags;
const MOST_KEPT = 12;

const kept = new Map(); // The latest visits, so that Back needs no server.
let tabs;
let current;
let turn = 0;

export const addressOf = (view, parameters = {}) => `#${view}${queryOf(parameters)}`;

export function go(address) {
  location.hash = address;
}

export function startRouter(viewsByTab) {
  tabs = viewsByTab;
  history.scrollRestoration = "manual";
  addEventListener("popstate", show);
  beforeLeaving(() => current?.leave());
  byId("skip").addEventListener("click", focusHeading);
  server.addEventListener("signed-in", show);
  server.addEventListener("recovered", () => current?.hasFailed && show());
  server.addEventListener("beat", ({ detail: pulse }) => current?.update(pulse));
  show();
}

async function show() {
  const own = ++turn;
  if (!history.state) history.replaceState(`${Date.now()} ${own}`, "");
  const entry = history.state;
  current?.leave();
  byId("view").ariaBusy = "true";
  const visit = kept.get(entry) ?? (await open(entry));
  if (own !== turn) return;
  kept.delete(entry);
  if (!visit.hasFailed) kept.set(entry, visit);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  present(visit);
}

async function open(entry) {
  const visit = new Visit(entry);
  try {
    if (location.hash.length < 2)
      history.replaceState(entry, "", addressOf(await get("page/home")));
    const [, name, query] = location.hash.match(/^#([^?]*)(.*)$/);
    visit.tab = Object.keys(tabs).find((tab) => Object.hasOwn(tabs[tab], name));
    if (!visit.tab) throw new Refusal("Nothing has this address.");
    visit.element = await tabs[visit.tab][name](
      Object.fromEntries(new URLSearchParams(query)),
      visit,
    );
  } catch (error) {
    visit.hasFailed = true;
    visit.element = failure(error);
  }
  return visit;
}

const failure = (error) =>
  div(
    { class: "empty" },
    h1(
      error instanceof Refusal
        ? "Not here"
        : error instanceof TokenNeeded
          ? "Sign in"
          : "This didn’t load",
    ),
    p(error.message),
    !(error instanceof Refusal) && button({ class: "primary", onclick: show }, "Try again"),
  );

function present(visit) {
  const [isFirst, control] = [!current, document.activeElement.id];
  current = visit;
  fill(byId("view"), visit.element).ariaBusy = "false";
  document.title = `${visit.element.querySelector("h1").textContent} · Gistline`;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.hash === addressOf(visit.tab) ? "page" : null;
  }
  // A filter that has just been changed is in the new view too.
  if (control && visit.element.contains(byId(control)))
    byId(control).focus({ preventScroll: true });
  else if (!isFirst) focusHeading();
  visit.resume();
}

function focusHeading() {
  Object.assign(current.element.querySelector("h1"), { tabIndex: -1 }).focus({
    preventScroll: true,
  });
}
