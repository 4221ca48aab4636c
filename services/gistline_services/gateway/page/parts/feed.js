// A list of cards, newest first, that follows the server without moving what is being read.

import { get } from "../core/api.js";
import { fill, swap, tags } from "../core/dom.js";
import { counted } from "./bits.js";

const { button, div, p } = tags;
const PAGE = 20;
const MOST_RESTORED = 1000;
const MOST_WAITING = 100;

export class Feed {
  #filters;
  #draw;
  #memory;
  #shown = new Map(); // Elements, by their cards' keys.
  #waiting = new Map(); // Cards that came while the reader was reading.
  #newest;
  #older;
  #lastHeard = 0;

  #list = div({ class: "cards" });
  #offer = div({ class: "offer", role: "status" });
  #more = button({ onclick: () => this.#showOlder() }, "Show older");
  #problem = p({ class: "problem", role: "alert" });

  /** `filters` pick the cards, `draw` makes one's element, and `nothing` stands in for none. */
  constructor(visit, filters, draw, nothing) {
    [this.#filters, this.#draw, this.#memory] = [filters, draw, visit.memory];
    this.element = div(
      { class: "feed" },
      this.#offer,
      this.#list,
      nothing,
      div({ class: "pager" }, this.#more, this.#problem),
    );
    visit.onPulse = (pulse) => this.#catchUp(pulse);
  }

  /** Shows the newest cards or, after a reload, those that were there. Returns them. */
  async load() {
    const { top, count = 0 } = this.#memory;
    const page = await this.#fetch({
      before: top && top + 1,
      limit: Math.min(Math.max(count, PAGE), MOST_RESTORED),
    });
    this.#shown.clear();
    this.#waiting.clear();
    fill(this.#list);
    fill(this.#offer);
    this.#newest = page.newest;
    Object.assign(this.#memory, { top: page.newest, count: 0 });
    this.#append(page);
    return page.cards;
  }

  #fetch(paging) {
    return get(`page/${"after" in paging ? "arrivals" : "cards"}`, { ...this.#filters, ...paging });
  }

  #elementOf(card) {
    const element = this.#draw(card);
    element.dataset.key = card.key;
    return element;
  }

  #add(card, where) {
    this.#shown.set(card.key, this.#elementOf(card));
    this.#list[where](this.#shown.get(card.key));
  }

  #append({ cards, older }) {
    for (const card of cards) if (!this.#shown.has(card.key)) this.#add(card, "append");
    this.#memory.count += cards.length;
    this.#older = older;
    this.#more.hidden = !older;
  }

  async #attempt(work) {
    this.#problem.textContent = "";
    this.element.ariaBusy = "true";
    await work().catch((error) => (this.#problem.textContent = error.message));
    this.element.ariaBusy = "false";
  }

  #showOlder() {
    return this.#attempt(async () => {
      const count = this.#shown.size;
      this.#append(await this.#fetch({ before: this.#older, limit: PAGE }));
      this.#focus(count);
    });
  }

  #showNewest() {
    return this.#attempt(async () => {
      Object.assign(this.#memory, { top: null, count: 0 });
      await this.load();
      scrollTo(0, 0);
      this.#focus(0);
    });
  }

  #focus(place) {
    const card = this.#list.children[place];
    if (card) Object.assign(card, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  async #catchUp({ cursor }) {
    // A server with no state file has forgotten everything after a restart.
    if (cursor < this.#lastHeard) await this.#showNewest();
    this.#lastHeard = cursor;
    if (cursor > this.#newest) {
      const after = this.#newest;
      const { cards, newest } = await this.#fetch({ after, limit: MOST_WAITING });
      if (after !== this.#newest) return; // The list has been loaded anew meanwhile.
      this.#newest = newest;
      for (const card of cards) this.#take(card);
    }
    this.#placeWaiting();
  }

  #take(card) {
    this.#waiting.delete(card.key);
    const isOfInterest = card.articles !== 0 && this.#waiting.size < MOST_WAITING;
    if (isOfInterest || this.#shown.has(card.key)) this.#waiting.set(card.key, card);
  }

  /** A card's new state takes its place. New cards go in only if all of the list is in sight. */
  #placeWaiting() {
    const hasRoom =
      this.element.isConnected &&
      !scrollY &&
      this.#list.getBoundingClientRect().bottom < innerHeight;
    for (const [key, card] of this.#waiting) {
      if (this.#shown.has(key)) {
        const fresh = this.#elementOf(card);
        if (!swap(this.#shown.get(key), fresh)) continue;
        this.#shown.set(key, fresh);
      } else if (hasRoom) {
        this.#add(card, "prepend");
        Object.assign(this.#memory, { top: this.#newest, count: this.#memory.count + 1 });
      } else continue;
      this.#waiting.delete(key);
    }
    this.#offerNew([...this.#waiting.keys()].filter((key) => !this.#shown.has(key)).length);
  }

  #offerNew(count) {
    if (!count) return fill(this.#offer);
    if (!this.#offer.firstChild)
      this.#offer.append(button({ class: "primary", onclick: () => this.#showNewest() }));
    const words =
      count < MOST_WAITING ? `Show ${counted(count, "new item")}` : "Show many new items";
    if (this.#offer.textContent !== words) this.#offer.firstChild.textContent = words;
  }
}
