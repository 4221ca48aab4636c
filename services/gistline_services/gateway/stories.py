"""Routes for the stories: listing, searching and reading one."""

from dataclasses import dataclass
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response
from pydantic import Field

from gistline.messages import Story
from gistline_services.gateway.answers import QueryTime, StrictQuery, as_json
from gistline_services.gateway.results import Cursor, Values
from gistline_services.store.archive import NotStoredError
from gistline_services.store.results import LAST_CURSOR, Results
from gistline_services.store.search import Selection
from gistline_services.store.stories import STANDING, latest_state
from gistline_services.store.times import as_seconds


class StoryQuery(StrictQuery):
    """Give a parameter again for "either"."""

    q: str = Field("", max_length=200, description="Words of the digest or the headlines.")
    source: Values = Field([], description="Of any member.")
    member: Values = Field([], description="A document's id.")
    since: QueryTime = None
    until: QueryTime = None
    before: Cursor = LAST_CURSOR
    limit: int = Field(100, ge=1, le=1000)

    def selection(self) -> Selection:
        since, until = (as_seconds(at) if at else None for at in (self.since, self.until))
        facets = {**STANDING, "source": self.source, "member": self.member}
        return Selection(facets, self.q, since, until)


@dataclass
class StoryPage:
    stories: list[Story]
    next: int | None
    """Pass it as `before`, until it is null."""


def story_routes(results: Results) -> APIRouter:
    router = APIRouter()

    @router.get("/stories", response_model=StoryPage)
    async def list_stories(query: Annotated[StoryQuery, Query()]) -> Response:
        """List or search the stories, the last to have changed first."""
        selection = query.selection()
        page = results.page(selection, query.limit, before=query.before, is_newest_first=True)
        has_more = page and results.latest_cursor(selection, page[-1].cursor)
        stories = [orjson.Fragment(result.message) for result in page]
        return as_json({"stories": stories, "next": page[-1].cursor if has_more else None})

    @router.get("/stories/{id}", response_model=Story)
    async def read_story(id: str, _: Annotated[StrictQuery, Query()]) -> Response:
        """Read a story's latest state."""
        if (result := latest_state(results, id)) is None:
            raise NotStoredError(f"there is no story {id!r}; it may be withdrawn, or have expired")
        return as_json(orjson.Fragment(result.message))

    return router
