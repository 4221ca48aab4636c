"""Routes for the history of terms, the table of vendors, and the health of sources."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from gistline.findings.vendors import VendorTable
from gistline.messages import Changes, SourceHealth
from gistline.pipeline.model import Model
from gistline_services.gateway.answers import EXPORTS, ExportQuery, StrictQuery, as_json, in_format
from gistline_services.gateway.backends import timed
from gistline_services.store.archive import LATEST, Archive
from gistline_services.store.database import StateError
from gistline_services.store.entries import VendorList, VersionEntry, WholeVersion, by_vendor
from gistline_services.store.filing import Store
from gistline_services.store.times import as_seconds

_STALE_AFTER_S = 3600  # Since a poll was due.


class DocumentQuery(StrictQuery):
    id: str


class PairQuery(DocumentQuery, ExportQuery):
    old: str | None = None
    new: str = LATEST


class VendorQuery(StrictQuery):
    vendor: list[str] = Field([])


class TableQuery(VendorQuery, ExportQuery):
    pass


@dataclass
class VersionList:
    versions: list[VersionEntry]


@dataclass
class SourceList:
    sources: list[SourceHealth]


def terms_routes(store: Store, model: Model) -> APIRouter:
    router, archive, explaining = APIRouter(), Archive(store.database, model), asyncio.Lock()

    async def explain_the_rest() -> None:
        """Most versions have their summary's findings. The others get theirs once, here."""
        async with explaining:
            for version in archive.unexplained():
                explained = await asyncio.to_thread(archive.explain, *version)
                with suppress(StateError), store.database:
                    store.history.add_findings(*version, *explained)

    @router.get("/terms", response_model=VendorList)
    async def list_terms(query: Annotated[VendorQuery, Query()]) -> Response:
        """List the tracked documents by vendor, each with its worst findings and last change."""
        await explain_the_rest()
        return as_json(by_vendor(archive.documents(query.vendor)))

    @router.get("/versions", response_model=VersionList)
    async def list_versions(query: Annotated[DocumentQuery, Query()]) -> Response:
        """List a document's versions, oldest first."""
        return Response(archive.encoded_versions(query.id), media_type="application/json")

    @router.get("/versions/{version}", response_model=WholeVersion)
    async def read_version(version: str, query: Annotated[DocumentQuery, Query()]) -> Response:
        """Read a version, named by its revision, its number or `latest`."""
        entry = archive.find(query.id, version)
        return as_json(await asyncio.to_thread(archive.read, query.id, entry))

    @router.get("/changes", response_model=Changes, responses=EXPORTS)
    async def compare_versions(query: Annotated[PairQuery, Query()]) -> Response:
        """Compare any two stored versions. By default, the latest and the one before."""
        return await timed(
            lambda: in_format(archive.compare(query.id, query.old, query.new), query.format)
        )

    @router.get("/table", response_model=VendorTable, responses=EXPORTS)
    async def tabulate_vendors(query: Annotated[TableQuery, Query()]) -> Response:
        """Set the vendors against the key statements."""
        await explain_the_rest()
        return await asyncio.to_thread(lambda: in_format(archive.table(query.vendor), query.format))

    @router.get("/sources", response_model=SourceList)
    async def list_sources(_: Annotated[StrictQuery, Query()]) -> Response:
        """Say how each watched source is doing."""
        return as_json(SourceList(list(map(as_of_now, store.sources.all()))))

    return router


def as_of_now(health: SourceHealth) -> SourceHealth:
    """A watcher that has stopped leaves its last word behind."""
    with suppress(ValueError):
        due = health.last_poll and as_seconds(health.last_poll) + health.every_seconds
        if due and time.time() > due + _STALE_AFTER_S:
            return replace(health, state="stale")
    return health
