// One stay at a view: an entry of the browser's history, and the reader's place in it.

import { recall, remember } from "./session.js";

const MOST_ANCHORS = 3;

const cardsIn = (parent) => [...parent.querySelectorAll("[data-key]")];
const panesIn = (parent) => [...parent.querySelectorAll(".pane")];
const topOf = (element) => element.getBoundingClientRect().top;

export class Visit {
  element = null;
  hasFailed = false;
  /** A view that keeps itself up to date sets this. It is given each pulse. */
  onPulse = async () => {};

  #name;
  #place;
  #focused;
  #isUpdating = false;

  constructor(entry) {
    this.#name = `place ${entry}`;
    this.#place = recall(this.#name) ?? { top: 0, anchors: [], panes: [] };
    /** What the view needs to show the same again after a reload. At the top, it starts afresh. */
    this.memory = this.#place.top ? this.#place.memory : {};
  }

  async update(pulse) {
    if (this.#isUpdating) return;
    this.#isUpdating = true;
    await this.onPulse(pulse).catch(console.warn); // The next pulse tries again.
    this.#isUpdating = false;
  }

  leave() {
    if (this.hasFailed || !this.element.checkVisibility()) return;
    const inSight = cardsIn(this.element).filter(
      (card) => scrollY && card.getBoundingClientRect().bottom > 0,
    );
    this.#place = {
      top: scrollY,
      anchors: inSight.slice(0, MOST_ANCHORS).map((card) => [card.dataset.key, topOf(card)]),
      panes: panesIn(this.element).map((pane) => [pane.scrollLeft, pane.scrollTop]),
      memory: this.memory,
    };
    this.#focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    remember(this.#name, this.#place);
  }

  /** Cards above the reader's may have come or gone, so that one is found by its key. */
  resume() {
    const { top, anchors, panes } = this.#place;
    const cards = new Map(cardsIn(this.element).map((card) => [card.dataset.key, card]));
    const [key, offset] = anchors.find(([each]) => cards.has(each)) ?? [];
    scrollTo(0, key ? scrollY + topOf(cards.get(key)) - offset : top);
    for (const [at, place] of panes.entries()) panesIn(this.element)[at]?.scrollTo(...place);
    this.#focused?.focus({ preventScroll: true });
  }
}
