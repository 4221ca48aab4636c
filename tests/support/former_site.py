"""The site that release 0.1.0 watched to write released/state-1.sql."""

from support.texts import ARTICLE, TERMS
from support.website import feed, page

SHARING = '<section id="sharing"><p>We do not sell your personal data.</p></section>'
PRICES = "<p>Logs are kept for 30<sup>3</sup> days <del>or more</del>.</p>"
TERMS_PAGE = page(TERMS).replace("<p>We provide", f"{SHARING}{PRICES}<p>We provide")
PAGES = {
    "/terms": TERMS_PAGE,
    "/edited": TERMS_PAGE,
    "/feed": feed("/1?utm_source=feed", "/2")
    .replace("</link>", "</link><guid isPermaLink='false'>one</guid>", 1)
    .replace("1 is short.", "1 is 5&lt;sup&gt;2&lt;/sup&gt; words long."),
    "/1?utm_source=feed": page(ARTICLE).replace("<article>", "<article><h1>Ferry</h1>"),
    "/2": page(ARTICLE).replace("<article>", "<article><h1>Boat</h1>"),
}
