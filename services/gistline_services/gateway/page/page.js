import { TokenNeeded, events, post, setToken, textOf } from "./api.js";
import { changesView, eventView, summaryView } from "./views.js";

const VIEWS = ["summarize", "compare", "live"];
const MOST_EVENTS = 100;
const RECONNECT_MS = 2000;

const byId = (id) => document.getElementById(id);

function report(error) {
  byId("problem").textContent = error.message;
  if (error instanceof TokenNeeded && byId("token-form").hidden) {
    byId("token-form").hidden = false;
    byId("token").focus();
  }
}

async function attempt(busy, work) {
  byId("problem").textContent = "";
  busy.ariaBusy = "true";
  await work().catch(report);
  busy.ariaBusy = "false";
}

function onSubmit(formId, resultId, work) {
  byId(formId).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(event.target, async () => {
      byId(resultId).replaceChildren();
      byId(resultId).append(await work());
      byId(resultId).focus();
    });
  });
}

onSubmit("summarize-form", "summary", async () => {
  const summary = await post("summaries", {
    text: byId("text").value,
    kind: byId("kind").value || null,
    sentences: byId("sentences").valueAsNumber || null,
    include_text: true,
  });
  return summaryView(summary, await post("evaluations", summary));
});

onSubmit("compare-form", "changes", async () =>
  changesView(await post("changes", { old: byId("old").value, new: byId("new").value })),
);

byId("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(byId("token").value.trim());
  event.target.hidden = true;
  byId("problem").textContent = "";
});

for (const source of document.querySelectorAll(".source")) {
  const [area, chooser] = source.querySelectorAll("textarea, input");
  const take = (file) =>
    attempt(source, async () => {
      area.value = await textOf(file, area.form.id === "compare-form" ? "terms" : null);
      if (area.form.checkValidity()) area.form.requestSubmit();
    });
  chooser.addEventListener("change", () => chooser.files.length && take(chooser.files[0]));
  source.addEventListener("dragover", (event) => event.preventDefault());
  source.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

async function follow() {
  const say = (text) => (byId("connection").textContent = text);
  let lastId;
  for (;;) {
    try {
      for await (const { id, type, message } of events(lastId, () => say("Live. New results appear at the top."))) {
        lastId = id;
        if (type === "summary" || type === "changes") byId("events").prepend(eventView(type, message));
        byId("events").children[MOST_EVENTS]?.remove();
      }
    } catch (error) {
      if (error instanceof TokenNeeded) report(error);
    }
    say("Not connected. Trying again.");
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

let following;

function showView() {
  const current = VIEWS.find((view) => `#${view}` === location.hash) ?? VIEWS[0];
  for (const view of VIEWS) {
    byId(`${view}-view`).hidden = view !== current;
    document.querySelector(`nav [href="#${view}"]`).ariaCurrent = view === current ? "page" : null;
  }
  if (current === "live") following ??= follow();
}

addEventListener("hashchange", showView);
showView();
