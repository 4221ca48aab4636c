"""How soon each view is usable, with the million results that store.py stores: page.py STATE"""

import shutil
import statistics
import sys
from pathlib import Path

import common  # noqa: F401
from playwright.sync_api import sync_playwright

from support.processes import Daemon

USUAL, LONGEST = "id=https://vendor1.test/5", "id=https://vendor0.test/0"  # 45 and 5,000 versions.
VIEWS = [
    *("news", "news?q=the", "news?q=w99000x", "news?source=rare"),
    *("story?id=story149990", "story?id=story149998"),  # A few articles, and 1,000.
    *("articles", "articles?q=the", "articles?q=w99000x", "articles?source=rare"),
    *("terms", "changes", "changes?show=major", "table", "sources", "summarize"),
    *(f"document?{USUAL}", f"version?{USUAL}&n=7", f"comparison?{USUAL}&old=1&new=7"),
    *(f"document?{LONGEST}", f"comparison?{LONGEST}&old=1&new=7"),
]
REPEATS = 5
# `drawn` gives the time of the first frame after the view is in place.
WATCH = """
window.nextDrawn = () => new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector("#view[aria-busy=false] h1")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
});
window.drawn = nextDrawn();
"""
FOLLOW = """async (view) => {
  const [started, drawn] = [performance.now(), nextDrawn()];
  location.hash = view;
  return await drawn - started;
}"""


def milliseconds(page, url, view):
    """Return the time from loading its address, and from following a link to it."""
    page.goto("about:blank")
    page.goto(f"{url}/#{view}")
    loaded = page.evaluate("drawn")
    assert page.locator("#view .empty h1").count() == 0, page.inner_text("#view")
    page.evaluate(FOLLOW, "compare")
    return loaded, page.evaluate(FOLLOW, view)


if __name__ == "__main__":
    state = Path(sys.argv[1]).resolve()
    with (
        Daemon(["serve", "--state", state], state.parent) as server,
        sync_playwright() as playwright,
    ):
        server.ready()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WATCH)
        print("loaded  by link  (ms, medians)")
        for view in VIEWS:
            times = [milliseconds(page, server.url, view) for _ in range(REPEATS)]
            loaded, followed = map(statistics.median, zip(*times, strict=True))
            print(f"{loaded:6.0f} {followed:8.0f}  #{view}", flush=True)
