"""Routes for the stored results: listing, searching and streaming."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Header, Path, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BeforeValidator, Field, field_validator

from gistline import wire
from gistline.errors import InputError
from gistline.messages import Changes, Evaluation, Kind, Severity, Story, Summary
from gistline_services.gateway.answers import (
    EXPORTS,
    ExportQuery,
    QueryTime,
    StrictQuery,
    as_json,
    in_format,
)
from gistline_services.store.archive import NotStoredError
from gistline_services.store.filing import FILERS
from gistline_services.store.results import LAST_CURSOR, Results, StoredResult
from gistline_services.store.search import Selection
from gistline_services.store.times import as_seconds, as_text

_KEEP_ALIVE_S = 15
_MOST_VALUES = 50
_TYPES = [filer.result_type for filer in FILERS.values() if filer.result_type]
_EVENTS: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}

Cursor = Annotated[int, Field(ge=0, le=LAST_CURSOR)]
Values = Annotated[list[str], Field(max_length=_MOST_VALUES)]
WithCommas = BeforeValidator(lambda values: sorted(set(",".join(values).split(",")) - {""}))


class ReportFilters(StrictQuery):
    """Give a parameter again for "either"."""

    id: Values = Field([])
    source: Values = Field([])
    severity: Annotated[list[Literal[Severity, "unrated"]], WithCommas] = Field([])


class Filters(ReportFilters):
    type: Annotated[list[str], WithCommas] = Field([], description=", ".join(_TYPES))
    kind: Annotated[list[Kind], WithCommas] = Field([])
    since: QueryTime = None
    until: QueryTime = None
    q: str = Field("", max_length=200, description="Words that a result must all have.")

    @field_validator("type")
    @classmethod
    def _check_types(cls, types: list[str]) -> list[str]:
        if not set(types) <= set(_TYPES):
            raise ValueError(f"choose from {', '.join(_TYPES)}")
        return types

    def selection(self) -> Selection:
        facets = self.model_dump(include={"type", "id", "kind", "source", "severity"})
        return Selection(
            facets, self.q, *(as_seconds(at) if at else None for at in (self.since, self.until))
        )


class PageQuery(Filters):
    after: Cursor = 0
    before: Cursor | None = None
    order: Literal["oldest", "newest"] | None = Field(
        None, description="By default oldest, unless only `before` is given."
    )
    limit: int = Field(100, ge=1, le=1000)


class StreamQuery(Filters):
    last: int = Field(0, ge=0, le=1000)


@dataclass
class NumberedResult:
    cursor: int
    time: str
    type: str
    message: Summary | Evaluation | Changes | Story


@dataclass
class ResultPage:
    results: list[NumberedResult]
    next: int | None
    """Pass it as `after`; or newest first, as `before`, until it is null."""


def result_routes(results: Results, stopping: asyncio.Event) -> APIRouter:
    router = APIRouter()

    @router.get("/results", response_model=ResultPage)
    async def page_through(query: Annotated[PageQuery, Query()]) -> Response:
        """List or search the stored results."""
        goes_back = query.before is not None and not query.after
        is_newest_first = query.order == "newest" if query.order else goes_back
        page = results.page(
            query.selection(),
            query.limit,
            after=query.after,
            before=LAST_CURSOR if query.before is None else query.before,
            is_newest_first=is_newest_first,
        )
        at_the_end = None if is_newest_first else query.after
        listed = list(map(_shown, page))
        return as_json({"results": listed, "next": page[-1].cursor if page else at_the_end})

    @router.get("/results/{cursor}", response_model=NumberedResult, responses=EXPORTS)
    async def read_result(
        cursor: Annotated[int, Path(ge=0, lt=LAST_CURSOR)], query: Annotated[ExportQuery, Query()]
    ) -> Response:
        """Read one result, or export a report."""
        if (result := results.at(cursor)) is None:
            raise NotStoredError(f"there is no result {cursor}; news expires")
        if query.format == "json":
            return as_json(_shown(result))
        if result.type != "changes":
            raise InputError(f"only a report can be exported, and this is of type {result.type}")
        report = wire.decode(result.message, Changes)
        return await asyncio.to_thread(in_format, report, query.format)

    @router.get("/stream", response_class=StreamingResponse, responses=_EVENTS)
    async def stream(
        query: Annotated[StreamQuery, Query()],
        last_event_id: Annotated[int | None, Header(ge=0, le=LAST_CURSOR)] = None,
    ) -> Response:
        """Stream results as server-sent events, starting with the `last` few that are stored."""
        selection, cursor = query.selection(), last_event_id
        if cursor is None:
            cursor = results.cursor_before_last(query.last, selection)
        return StreamingResponse(
            _events(results, selection, cursor, stopping),
            media_type="text/event-stream",
            headers={"Cache-Control": "no-store"},
        )

    return router


def _shown(result: StoredResult) -> dict[str, Any]:
    message = orjson.Fragment(result.message)
    return result._asdict() | {"time": as_text(result.time), "message": message}


async def _events(
    results: Results, selection: Selection, cursor: int, stopping: asyncio.Event
) -> AsyncIterator[bytes]:
    """Each client reads the store at its own pace, so a slow one holds up and loses nothing."""
    yield b": connected\n\n"
    while not stopping.is_set():
        page = []
        with suppress(TimeoutError):
            async with asyncio.timeout(_KEEP_ALIVE_S):
                while not (stopping.is_set() or (page := results.page(selection, after=cursor))):
                    cursor = max(cursor, results.last_cursor())
                    await results.next_arrival()
        for cursor, _, type, message in page:
            yield b"id: %d\nevent: %s\ndata: %s\n\n" % (cursor, type.encode(), message)
        if not (page or stopping.is_set()):
            yield b": waiting\n\n"
