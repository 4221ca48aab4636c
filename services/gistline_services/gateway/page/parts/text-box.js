// A box to paste into, or to fill from a file. A file that can't be read leaves the text as it was.

import { post } from "../core/api.js";
import { fill, tags } from "../core/dom.js";
import { notices } from "./bits.js";

const { button, div, input, label, p, span, textarea } = tags;

/** `kindOf` says how to read a web page: as news, as terms or, with nothing, as it seems. */
export function textBox(name, words, placeholder, kindOf) {
  const area = textarea({ id: `text-${name}`, name, rows: 8, placeholder, required: true });
  const origin = span({ class: "faint", role: "status" });
  const problem = p({ class: "problem", role: "alert" });
  const remarks = div();
  let reading;

  function forgetFile() {
    reading?.abort();
    for (const each of [origin, problem, remarks]) fill(each);
  }

  async function read(file) {
    forgetFile();
    const { signal } = (reading = new AbortController());
    origin.textContent = `Reading ${file.name}…`;
    try {
      const found = await post("page/files", file, { name: file.name, kind: kindOf() }, { signal });
      area.value = found.text;
      area.dispatchEvent(new Event("input", { bubbles: true }));
      origin.textContent = `From ${file.name}`;
      fill(remarks, notices(found.notices));
      if (area.form.checkValidity()) area.form.requestSubmit();
    } catch (error) {
      if (signal.aborted) return;
      fill(origin);
      fill(problem, error.message).scrollIntoView({ block: "nearest" });
    }
  }

  function onchange({ target: chooser }) {
    const [file] = chooser.files;
    chooser.value = ""; // Or choosing the same file again would count as no change.
    if (file) read(file);
  }

  function ondrop(event) {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    read(file);
  }

  const chooser = input({ type: "file", hidden: true, onchange });
  const choose = button(
    { type: "button", "aria-label": `Choose a file: ${words}`, onclick: () => chooser.click() },
    "Choose a file",
  );
  area.addEventListener("input", forgetFile);
  return div(
    { class: "text-box", ondrop, ondragover: (event) => event.preventDefault() },
    label({ for: area.id }, words),
    area,
    div({ class: "row" }, chooser, choose, origin),
    problem,
    remarks,
  );
}
