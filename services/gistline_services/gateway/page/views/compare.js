// Two texts, compared.

import { exporting } from "../parts/actions.js";
import { redlineView } from "../parts/redline.js";
import { textBox } from "../parts/text-box.js";
import { once, workbench } from "../parts/workbench.js";

const PATH = "page/changes";
const HINT = "Paste the terms, or drop a file here.";

export const compare = once(() =>
  workbench({
    title: "Compare",
    path: PATH,
    boxes: [
      textBox("old", "Old version", HINT, () => "terms"),
      textBox("new", "New version", HINT, () => "terms"),
    ],
    draw: (redline, asked) => redlineView(redline, exporting(PATH, {}, asked)),
  }),
);
