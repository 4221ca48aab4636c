// A part of a view that is drawn anew when what it shows has changed.

import { Refusal } from "../core/api.js";
import { swap, tags } from "../core/dom.js";
import { notices } from "./bits.js";

const AT_LEAST_EVERY_MS = 30_000;

export const termsStamp = (pulse) =>
  [pulse.terms_cursor, pulse.failing, Math.floor(Date.now() / AT_LEAST_EVERY_MS)].join();

/** `load` is called again whenever `stampOf` gives something new for a pulse. */
export async function keptFresh(visit, stampOf, load, draw) {
  const data = await load();
  let [shown, element, stamp] = [JSON.stringify(data), tags.div(draw(data)), null];
  function noteIfGone(error) {
    if (error instanceof Refusal && shown) element.prepend(...notices(error.message));
    if (error instanceof Refusal) shown = null;
    throw error;
  }
  visit.onPulse = async (pulse) => {
    const due = stampOf(pulse);
    if (due === stamp) return;
    const latest = await load().catch(noteIfGone);
    if (JSON.stringify(latest) !== shown) {
      const fresh = tags.div(draw(latest));
      if (!swap(element, fresh)) return;
      [shown, element] = [JSON.stringify(latest), fresh];
    }
    stamp = due;
  };
  return element;
}
