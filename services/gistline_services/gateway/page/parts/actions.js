// Buttons that copy and export, and say beside themselves how it went.

import { download } from "../core/api.js";
import { tags } from "../core/dom.js";

const { button, div, span, textarea } = tags;
const FORMATS = { csv: "CSV", markdown: "Markdown" };
const SAID_FOR_MS = 3000;

/** Each action is its words, and work that may give words to say when it is done. */
export function actions(...offered) {
  const outcome = span({ class: "faint", role: "status" });
  const run = (work) => async () => {
    outcome.className = "faint";
    try {
      outcome.textContent = (await work()) ?? "";
      setTimeout(() => outcome.matches(".problem") || outcome.replaceChildren(), SAID_FOR_MS);
    } catch (error) {
      Object.assign(outcome, { className: "problem", textContent: error.message });
    }
  };
  return div(
    { class: "actions" },
    outcome,
    offered.map(([words, work]) => button({ type: "button", onclick: run(work) }, words)),
  );
}

export const exporting = (path, parameters, body) =>
  Object.entries(FORMATS).map(([format, name]) => [
    `Export ${name}`,
    () => download(path, { ...parameters, format }, body),
  ]);

export const copying = (text) => [
  "Copy",
  async () => {
    await (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() =>
      copyBySelecting(text),
    );
    return "Copied";
  },
];

// Without HTTPS, a browser has only this older way.
function copyBySelecting(text) {
  const [focused, box] = [document.activeElement, textarea({ class: "unseen" }, text)];
  focused.after(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  focused.focus();
  if (!isCopied) throw new Error("The browser didn’t allow copying. Select the text instead.");
}
