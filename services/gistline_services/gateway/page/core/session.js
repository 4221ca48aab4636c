// What the tab remembers through a reload: the token, drafts, and places in views.

let isOver = false;

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null; // Storage is turned off.
  }
}

export function remember(name, value) {
  try {
    sessionStorage.removeItem(name);
    if (!isOver) sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It is too large, so it lasts only until the next reload.
  }
}

/** A phone may discard a hidden tab without another word. */
export function beforeLeaving(save) {
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}

export function endSession() {
  isOver = true;
  sessionStorage.clear();
  location.reload();
}
