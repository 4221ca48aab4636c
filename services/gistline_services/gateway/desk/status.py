"""The page's routes for how the server and its sources are doing."""

from collections import Counter
from collections.abc import Sequence

from fastapi import APIRouter, Response

from gistline.messages import SourceHealth
from gistline_services import health
from gistline_services.gateway.answers import as_json
from gistline_services.gateway.desk.paging import matches, paged
from gistline_services.store.filing import Store
from gistline_services.store.naming import Naming
from gistline_services.store.search import Selection
from gistline_services.store.sources import FAILING
from gistline_services.store.stories import STANDING

_SOURCES_A_PAGE = 25
_WORST_FIRST = (*FAILING, "waiting", "up")
_TERMS = Selection({"kind": ["terms"]})
_HOMES = {
    "news": Selection(STANDING),
    "articles": Selection({"type": ["summary"], "kind": ["news"]}),
    "terms": _TERMS,
}


def status_routes(store: Store, parts: Sequence[health.Part]) -> APIRouter:
    router, results = APIRouter(prefix="/page", include_in_schema=False), store.results

    @router.get("/pulse")
    async def take_pulse() -> Response:
        """The page asks this again and again: for what is new, and to know that we are here."""
        sources = store.sources.as_of_now()
        return as_json(
            {
                "cursor": results.last_cursor(),
                "terms_cursor": results.latest_cursor(_TERMS),
                "sources": len(sources),
                "failing": sum(each.state in FAILING for each in sources),
                "is_file_refused": any(each.file_error for each in sources),
                "trouble": next(filter(None, (part.why_not_ready() for part in parts)), None),
            }
        )

    @router.get("/home")
    async def choose_home() -> Response:
        """Name the first view that has something to show."""
        filled = (name for name, own in _HOMES.items() if results.latest_cursor(own))
        return as_json(next(filled, None) or ("sources" if store.sources.all() else "summarize"))

    @router.get("/outlets")
    async def name_outlets() -> Response:
        """Name the feeds that have given anything."""
        feeds = [each for each in store.sources.all() if each.kind == "feed"]
        return as_json([each.name for each in feeds if each.last_change])

    @router.get("/sources")
    async def list_sources(q: str = "", page: int = 1) -> Response:
        sources, titles = store.sources.as_of_now(), store.history.titles()
        named = [(each, Naming.of_source(each, titles)) for each in sources]
        found = [(each, naming) for each, naming in named if matches(q, (*naming, each.id))]
        shown, paging = paged(sorted(found, key=_place), _SOURCES_A_PAGE, page)
        return as_json(
            {
                "sources": [vars(each) | naming._asdict() for each, naming in shown],
                "paging": paging,
                "states": Counter(sorted((each.state for each in sources), key=_WORST_FIRST.index)),
                "mistakes": sorted({each.file_error for each in sources if each.file_error}),
            }
        )

    return router


def _place(named: tuple[SourceHealth, Naming]) -> tuple[int, str, str]:
    source, naming = named
    label = naming.name if source.kind == "feed" else " ".join(naming)
    return _WORST_FIRST.index(source.state), source.kind, label.casefold()
