"""The page's routes for stories, articles and reports: lists that grow, and one in full."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from gistline import wire
from gistline.messages import Changes, Story
from gistline_services.gateway.answers import as_json
from gistline_services.gateway.desk.cards import (
    NewsCard,
    ReportCard,
    card_of,
    member_card,
    report_card,
    story_card,
)
from gistline_services.gateway.desk.paging import paged
from gistline_services.gateway.desk.redlines import redline_of
from gistline_services.gateway.results import PageQuery
from gistline_services.store.archive import NotStoredError
from gistline_services.store.filing import Store
from gistline_services.store.results import LAST_CURSOR, StoredResult
from gistline_services.store.search import Selection
from gistline_services.store.stories import STANDING, latest_state

_ARTICLES_A_PAGE = 20
_WITHDRAWN = Selection({"type": ["story"], "state": ["withdrawn"]})


class CardQuery(PageQuery):
    def selection(self) -> Selection:
        own = super().selection()
        return replace(own, facets={**own.facets, **STANDING}) if self.type == ["story"] else own


def timeline_routes(store: Store) -> APIRouter:
    router, results = APIRouter(prefix="/page", include_in_schema=False), store.results

    async def cards_of(page: Sequence[StoredResult]) -> list[NewsCard | ReportCard]:
        return await asyncio.to_thread(lambda: [card_of(store, result) for result in page])

    @router.get("/cards")
    async def list_cards(query: Annotated[CardQuery, Query()]) -> Response:
        """Go back in time, from `before`."""
        selection = query.selection()
        before = min(query.before or LAST_CURSOR, results.last_cursor() + 1)
        page = results.page(selection, query.limit, before=before, is_newest_first=True)
        older = (
            page[-1].cursor if page and results.latest_cursor(selection, page[-1].cursor) else None
        )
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
    async def read_story(id: str = "", page: int = 1) -> Response:
        if (result := latest_state(results, id)) is None:
            raise NotStoredError("this story has been withdrawn, or has expired")
        story = wire.decode(result.message, Story)
        sources = {member.id: member.source or member.title for member in story.members}
        shown, paging = paged(story.members[::-1], _ARTICLES_A_PAGE, page)

        def described() -> dict[str, object]:
            articles = [
                vars(member_card(store, each)) | {"reprints": sources.get(each.copy_of or "")}
                for each in shown
            ]
            card = story_card(store, story, result.time)
            return {"story": card, "articles": articles, "paging": paging}

        return as_json(await asyncio.to_thread(described))

    @router.get("/reports/{cursor}")
    async def read_report(cursor: Annotated[int, Path(ge=0, lt=LAST_CURSOR)]) -> Response:
        if (result := results.at(cursor)) is None or result.type != "changes":
            raise NotStoredError("there is no such report")
        report = await asyncio.to_thread(wire.decode, result.message, Changes)
        redline = await asyncio.to_thread(redline_of, report)
        return as_json({"card": report_card(store, report, result), "redline": redline})

    return router
