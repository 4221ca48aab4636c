// Says on every view whether the server and its sources work.

import { server } from "./api.js";
import { byId, fill, tags } from "./dom.js";
import { takePulse } from "./pulse.js";

const { a, button, span } = tags;

function verdictOn({ sources, failing, trouble, is_file_refused }) {
  if (trouble) return ["down", `Not ready: ${trouble}`];
  if (failing === sources && failing)
    return ["down", failing > 1 ? "Every source is failing" : "The source is failing", "#sources"];
  if (failing) return ["doubtful", `${failing} of ${sources} sources failing`, "#sources"];
  if (is_file_refused) return ["doubtful", "Mistake in the sources file", "#sources"];
  return ["up", sources ? "Live" : "Connected"];
}

// A screen reader reads out each change, so the same words are never written twice.
function say(state, words, href) {
  const status = byId("status");
  status.className = `state ${state}`;
  if (status.textContent !== words) fill(status, href ? a({ href }, words) : words);
}

export function showStatus() {
  const outage = byId("outage");
  server.addEventListener("beat", ({ detail: pulse }) => {
    say(...verdictOn(pulse));
    fill(outage);
  });
  server.addEventListener("silence", ({ detail: error }) => {
    say("down", "Not connected");
    const words = `${error.message} What you see may be out of date.`;
    if (outage.firstChild?.textContent !== words)
      fill(outage, span(words), button({ onclick: takePulse }, "Reconnect"));
  });
  server.addEventListener("unauthorized", () => {
    say("waiting", "Signed out");
    fill(outage);
  });
}
