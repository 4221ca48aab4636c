"""The page's routes for what is stored."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from gistline import wire
from gistline.messages import Changes, Story
from gistline.pipeline.model import Model
from gistline_services import health
from gistline_services.gateway.answers import as_json
from gistline_services.gateway.backends import timed
from gistline_services.gateway.desk.cards import (
    NewsCard,
    ReportCard,
    card_of,
    member_card,
    report_card,
    story_card,
)
from gistline_services.gateway.desk.gists import view_of_text
from gistline_services.gateway.desk.redlines import redline_of
from gistline_services.gateway.results import PageQuery
from gistline_services.gateway.terms import as_of_now
from gistline_services.store.archive import Archive, NotStoredError
from gistline_services.store.filing import Store
from gistline_services.store.results import LAST_CURSOR, StoredResult
from gistline_services.store.search import Selection
from gistline_services.store.stories import STANDING, latest_state

_TERMS = Selection({"kind": ["terms"]})
_WITHDRAWN = Selection({"type": ["story"], "state": ["withdrawn"]})
_HOMES = {
    "news": Selection(STANDING),
    "articles": Selection({"type": ["summary"], "kind": ["news"]}),
    "terms": _TERMS,
}


class CardQuery(PageQuery):
    def selection(self) -> Selection:
        own = super().selection()
        return replace(own, facets={**own.facets, **STANDING}) if self.type == ["story"] else own


def stored_routes(store: Store, model: Model, parts: Sequence[health.Part]) -> APIRouter:
    router, results = APIRouter(prefix="/page", include_in_schema=False), store.results
    archive = Archive(store.database, model)

    def latest(selection: Selection, before: int = LAST_CURSOR) -> int | None:
        page = results.page(selection, 1, before=before, is_newest_first=True)
        return page[0].cursor if page else None

    @router.get("/pulse")
    async def take_pulse() -> Response:
        """The page asks this again and again: for what is new, and to know that we are here."""
        sources = store.sources.all()
        states = Counter(as_of_now(each).state for each in sources)
        return as_json(
            {
                "cursor": results.last_cursor(),
                "terms_cursor": latest(_TERMS),
                "sources": len(sources),
                "failing": states["down"] + states["stale"],
                "is_file_refused": any(each.file_error for each in sources),
                "trouble": next(filter(None, (part.why_not_ready() for part in parts)), None),
            }
        )

    @router.get("/home")
    async def choose_home() -> Response:
        """Name the first view that has something to show."""
        otherwise = "sources" if store.sources.all() else "summarize"
        return as_json(next((name for name, own in _HOMES.items() if latest(own)), otherwise))

    async def cards_of(page: Sequence[StoredResult]) -> list[NewsCard | ReportCard]:
        return await asyncio.to_thread(lambda: [card_of(store, result) for result in page])

    @router.get("/cards")
    async def list_cards(query: Annotated[CardQuery, Query()]) -> Response:
        """Go back in time, from `before`."""
        selection = query.selection()
        before = min(query.before or LAST_CURSOR, results.last_cursor() + 1)
        page = results.page(selection, query.limit, before=before, is_newest_first=True)
        older = page[-1].cursor if page and latest(selection, page[-1].cursor) else None
        return as_json({"cards": await cards_of(page), "newest": before - 1, "older": older})

    @router.get("/arrivals")
    async def list_arrivals(query: Annotated[CardQuery, Query()]) -> Response:
        """Go on from `after`. A withdrawn story meets no filter, but its card must still go."""
        page = results.page(query.selection(), query.limit, after=query.after)
        newest = page[-1].cursor if page else results.last_cursor()
        if query.type == ["story"]:
            page += results.page(_WITHDRAWN, query.limit, after=query.after, before=newest + 1)
        return as_json({"cards": await cards_of(page), "newest": newest})

    @router.get("/story")
    async def read_story(id: str) -> Response:
        if (result := latest_state(results, id)) is None:
            raise NotStoredError("this story has been withdrawn, or has expired")
        story = wire.decode(result.message, Story)
        sources = {member.id: member.source or member.title for member in story.members}

        def described() -> dict[str, object]:
            articles = [
                vars(member_card(store, each)) | {"reprints": sources.get(each.copy_of or "")}
                for each in reversed(story.members)
            ]
            return {"story": story_card(store, story, result.time), "articles": articles}

        return as_json(await asyncio.to_thread(described))

    @router.get("/reports/{cursor}")
    async def read_report(cursor: Annotated[int, Path(ge=0, lt=LAST_CURSOR)]) -> Response:
        if (result := results.at(cursor)) is None or result.type != "changes":
            raise NotStoredError("there is no such report")
        report = await asyncio.to_thread(wire.decode, result.message, Changes)
        redline = await asyncio.to_thread(redline_of, report)
        return as_json({"card": report_card(store, report, result), "redline": redline})

    @router.get("/document")
    async def read_document(id: str) -> Response:
        for entry in archive.documents():
            if entry.id == id:
                return as_json(entry)
        raise NotStoredError("no terms are stored under this address")

    @router.get("/version")
    async def read_version(id: str, version: str) -> Response:
        whole = await asyncio.to_thread(archive.read, id, archive.find(id, version))
        gist = view_of_text(whole.text, whole.findings, whole.notice)
        return as_json({"number": whole.number, "time": whole.time, "gist": gist})

    @router.get("/changes")
    async def compare_versions(id: str, old: str, new: str) -> Response:
        return await timed(lambda: as_json(redline_of(archive.compare(id, old, new))))

    return router
