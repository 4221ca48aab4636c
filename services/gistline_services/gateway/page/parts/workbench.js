// A form and its result. The result is of what the form holds now, or is marked as old.

import { Refusal, post } from "../core/api.js";
import { fill, tags } from "../core/dom.js";
import { beforeLeaving, recall, remember } from "../core/session.js";
import { heading } from "./bits.js";

const { button, div, form, p, progress, section, span } = tags;
const OLD = "This result is old: the form has changed since.";

const isSame = (one, other) => Object.keys(one).every((name) => one[name] === other[name]);

/** The form's values go to `path` as `bodyOf` puts them, and `draw` gets the answer and the values. */
export function workbench({ title, path, boxes, options = [], bodyOf = (values) => values, draw }) {
  const state = div({ class: "row", role: "status" });
  const problem = div({ class: "row problem", role: "alert" });
  const warning = p({ class: "notice", role: "status" });
  const result = section({ class: "result", tabindex: -1, "aria-label": "Result" });
  const controls = div(
    { class: "row controls" },
    options,
    button({ class: "primary" }, title),
    state,
  );
  const sheet = form(
    { onsubmit, oninput: markAge, onkeydown },
    div({ class: "boxes" }, boxes),
    controls,
    problem,
  );
  const values = () =>
    Object.fromEntries(
      [...sheet.elements].filter((each) => each.name).map((each) => [each.name, each.value]),
    );
  let last;
  let working;

  function markAge() {
    const isOld = Boolean(last) && !isSame(last.asked, values());
    if (isOld !== result.classList.contains("old")) warning.textContent = isOld ? OLD : "";
    result.classList.toggle("old", isOld);
  }

  function show(done) {
    last = done;
    fill(result, draw(done.answer, done.asked));
    markAge();
  }

  function stop() {
    working?.abort();
    fill(state);
    fill(problem);
  }

  async function onsubmit(event) {
    event.preventDefault();
    stop();
    const [asked, { signal }] = [values(), (working = new AbortController())];
    fill(
      state,
      progress({ "aria-label": "Working" }),
      button({ class: "plain", type: "button", onclick: stop }, "Cancel"),
    );
    try {
      show({ asked, answer: await post(path, bodyOf(asked), {}, { signal }) });
      stop();
      if (!result.classList.contains("old")) turnToResult(); // Else the reader is typing.
    } catch (error) {
      if (signal.aborted) return;
      stop();
      fill(
        problem,
        span(error.message),
        !(error instanceof Refusal) && button("Try again"),
      ).scrollIntoView({ block: "nearest" });
    }
  }

  function turnToResult() {
    result.focus({ preventScroll: true });
    if (result.getBoundingClientRect().top > innerHeight * 0.6) controls.scrollIntoView();
  }

  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) sheet.requestSubmit();
  }

  for (const [name, value] of Object.entries(recall(`${title} draft`) ?? {}))
    sheet.elements[name].value = value;
  const earlier = recall(`${title} result`);
  if (earlier) show(earlier);
  beforeLeaving(() => {
    remember(`${title} result`, null); // The draft comes first, if there is room for only one.
    remember(`${title} draft`, values());
    remember(`${title} result`, last ?? null);
  });
  return div(heading(title), sheet, warning, result);
}

/** There is one of each form, so its text is there whichever way the reader comes back. */
export function once(make) {
  let made;
  return () => (made ??= make());
}
