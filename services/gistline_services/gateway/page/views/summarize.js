// One text, summarized.

import { byId, tags } from "../core/dom.js";
import { choice } from "../parts/filters.js";
import { gistView } from "../parts/gist.js";
import { textBox } from "../parts/text-box.js";
import { once, workbench } from "../parts/workbench.js";

const { input, label } = tags;
const KINDS = [
  ["", "Detect"],
  ["news", "News"],
  ["terms", "Terms"],
];
const HINT =
  "Paste the text, or drop a file here: PDF, Word, a saved web page, Markdown or plain text.";

export const summarize = once(() =>
  workbench({
    title: "Summarize",
    path: "page/summaries",
    boxes: [textBox("text", "An article, or terms of service", HINT, () => byId("kind").value)],
    options: [
      label("Kind ", choice({ id: "kind", name: "kind" }, KINDS)),
      label(
        "Sentences ",
        input({ name: "sentences", type: "number", min: 1, max: 1000, placeholder: "Auto" }),
      ),
    ],
    bodyOf: ({ text, kind, sentences }) => ({
      text,
      kind: kind || null,
      sentences: Number(sentences) || null,
    }),
    draw: gistView,
  }),
);
