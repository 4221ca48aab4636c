// Times in the reader's own zone, and by how long ago they were.

import { tags } from "../core/dom.js";

const UNITS = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60 }; // Seconds.
const EVERY_MS = 30_000;

const relative = new Intl.RelativeTimeFormat("en");
const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const localTime = (when) => absolute.format(new Date(when));

function distanceTo(when) {
  const seconds = (new Date(when) - Date.now()) / 1000;
  const unit = Object.keys(UNITS).find((each) => Math.abs(seconds) >= UNITS[each]);
  return unit ? relative.format(Math.trunc(seconds / UNITS[unit]), unit) : "just now";
}

export const ago = (when) =>
  when && tags.time({ datetime: when, title: localTime(when) }, distanceTo(when));

export function interval(seconds) {
  const unit = ["day", "hour", "minute"].find((each) => seconds % UNITS[each] === 0) ?? "second";
  const count = seconds / (UNITS[unit] ?? 1);
  return count === 1 ? unit : `${count.toLocaleString()} ${unit}s`;
}

setInterval(() => {
  for (const time of document.querySelectorAll("time"))
    time.firstChild.data = distanceTo(time.dateTime);
}, EVERY_MS);
