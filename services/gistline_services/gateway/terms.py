"""Routes for the history of terms, the table of vendors, and the health of sources."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from gistline.findings.vendors import VendorTable
from gistline.messages import Changes, SourceHealth
from gistline_services.gateway.answers import EXPORTS, ExportQuery, StrictQuery, as_json, in_format
from gistline_services.gateway.backends import timed
from gistline_services.store.archive import LATEST
from gistline_services.store.entries import VendorList, VersionEntry, WholeVersion, by_vendor
from gistline_services.store.explaining import LiveArchive
from gistline_services.store.sources import SourceBoard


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


def terms_routes(archive: LiveArchive, board: SourceBoard) -> APIRouter:
    router = APIRouter()

    @router.get("/terms", response_model=VendorList)
    async def list_terms(query: Annotated[VendorQuery, Query()]) -> Response:
        """List the tracked documents by vendor, each with its worst findings and last change."""
        await archive.explain_the_rest()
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
        await archive.explain_the_rest()
        return await asyncio.to_thread(lambda: in_format(archive.table(query.vendor), query.format))

    @router.get("/sources", response_model=SourceList)
    async def list_sources(_: Annotated[StrictQuery, Query()]) -> Response:
        """Say how each watched source is doing."""
        return as_json(SourceList(board.as_of_now()))

    return router
