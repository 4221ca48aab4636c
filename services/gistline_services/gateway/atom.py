"""An Atom feed of changes to terms."""

import asyncio
import html
import time
import uuid
from collections.abc import Sequence
from typing import Annotated
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import APIRouter, Query, Request, Response

from gistline import wire
from gistline.messages import Changes
from gistline_services.alerts.notices import as_one_line, link_to, report_blocks, report_subject
from gistline_services.gateway.results import ReportFilters
from gistline_services.store.filing import Store
from gistline_services.store.history import REAL_CHANGES
from gistline_services.store.naming import naming_of
from gistline_services.store.results import StoredResult
from gistline_services.store.search import Selection, digest_of
from gistline_services.store.times import as_text

_ATOM = "application/atom+xml"
_ENTRIES = 100


def atom_routes(store: Store) -> APIRouter:
    router = APIRouter()

    @router.get("/changes.atom", response_class=Response, responses={200: {"content": {_ATOM: {}}}})
    async def follow_changes(
        request: Request, query: Annotated[ReportFilters, Query()]
    ) -> Response:
        """The latest changes that are major or minor, unless you choose, for a feed reader."""
        facets = query.model_dump() | {"severity": query.severity or REAL_CHANGES, "muted": ["no"]}
        page = store.results.page(Selection(facets), _ENTRIES, is_newest_first=True)
        feed = await asyncio.to_thread(_feed, store, page, str(request.url))
        return Response(feed, media_type=_ATOM)

    return router


def _feed(store: Store, page: Sequence[StoredResult], address: str) -> bytes:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = max((result.time for result in page), default=time.time())
    _fill(feed, id=_urn_of(address), title="Gistline: changes to terms", updated=as_text(updated))
    _fill(SubElement(feed, "author"), name="Gistline")
    SubElement(feed, "link", rel="self", href=as_one_line(address))
    for result in page:
        report, entry = wire.decode(result.message, Changes), SubElement(feed, "entry")
        _fill(
            entry,
            id=_urn_of((report.id, report.revision, report.origin or result.cursor)),
            title=report_subject(report, naming_of(store.database, report.id, report), as_one_line),
            updated=as_text(result.time),
        )
        if link := link_to(report):
            SubElement(entry, "link", href=link)
        if report.severity:
            SubElement(entry, "category", term=report.severity)
        SubElement(entry, "content", type="html").text = "".join(
            f"<p>{'<br>'.join(map(html.escape, lines))}</p>"
            for lines in report_blocks(report, as_one_line)
        )
    written: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return written


def _fill(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


def _urn_of(facts: object) -> str:
    return uuid.UUID(bytes=digest_of(facts), version=4).urn
