"""The page's routes for tracked terms: the list, the table, and a document's history."""

import asyncio

from fastapi import APIRouter, Response

from gistline_services.gateway.answers import as_json
from gistline_services.gateway.backends import timed
from gistline_services.gateway.desk.gists import view_of_text, worst_first
from gistline_services.gateway.desk.paging import matches, paged
from gistline_services.gateway.desk.redlines import redline_of
from gistline_services.store.archive import LATEST
from gistline_services.store.entries import TermsEntry, VendorEntry, by_vendor
from gistline_services.store.explaining import LiveArchive
from gistline_services.store.sources import FAILING, SourceBoard

_VENDORS_A_PAGE, _COLUMNS, _VERSIONS_A_PAGE = 15, 6, 25
_MOST_CHOICES = 200  # In a menu. Past that, a version is chosen by its number.


def tracked_routes(archive: LiveArchive, board: SourceBoard) -> APIRouter:
    router = APIRouter(prefix="/page", include_in_schema=False)

    async def vendors_named(search: str) -> list[VendorEntry]:
        await archive.explain_the_rest()
        vendors = by_vendor(archive.documents()).vendors
        return [each for each in vendors if matches(search, _names_of(each))]

    def failing() -> list[str]:
        return [each.id for each in board.as_of_now() if each.state in FAILING]

    def choices_of(entry: TermsEntry) -> list[tuple[int, str]] | None:
        if entry.versions > _MOST_CHOICES:
            return None
        return [(each.number, each.time) for each in reversed(archive.versions(entry.id))]

    @router.get("/terms")
    async def list_terms(q: str = "", order: str = "", page: int = 1) -> Response:
        vendors = await vendors_named(q)
        if order != "name":
            for each in vendors:
                each.documents.sort(key=_last_change_of, reverse=True)
            vendors.sort(key=lambda each: _last_change_of(each.documents[0]), reverse=True)
        shown, paging = paged(vendors, _VENDORS_A_PAGE, page)
        return as_json({"vendors": shown, "paging": paging, "failing": failing()})

    @router.get("/table")
    async def tabulate(q: str = "", page: int = 1) -> Response:
        vendors = await vendors_named(q)
        shown, paging = paged(vendors, _COLUMNS, page)
        documents = [document for each in shown for document in each.documents]
        table = await asyncio.to_thread(archive.table_of, documents)
        matched = [each.vendor for each in vendors] if q else []
        return as_json({"found": table, "paging": paging, "matched": matched})

    @router.get("/document")
    async def read_history(id: str = "", page: int = 1) -> Response:
        await archive.explain_the_rest()
        entry = archive.document(id)
        numbers, paging = paged(range(entry.versions, 0, -1), _VERSIONS_A_PAGE, page)
        return as_json(
            {
                "entry": entry,
                "versions": archive.versions(id, numbers[-1], len(numbers))[::-1],
                "paging": paging,
                "choices": choices_of(entry),
                "failing": failing(),
            }
        )

    @router.get("/version")
    async def read_version(id: str = "", n: str = LATEST) -> Response:
        entry = archive.document(id)
        whole = await asyncio.to_thread(archive.read, id, archive.find(id, n))
        gist = view_of_text(whole.text, worst_first(whole.findings), whole.notice)
        return as_json({"entry": entry, "number": whole.number, "time": whole.time, "gist": gist})

    @router.get("/comparison")
    async def compare_versions(id: str = "", old: str = "1", new: str = LATEST) -> Response:
        entry = archive.document(id)
        pair = {"old": archive.find(id, old).number, "new": archive.find(id, new).number}
        redline = await timed(lambda: redline_of(archive.compare(id, old, new)))
        return as_json(
            {"entry": entry, "pair": pair, "choices": choices_of(entry), "redline": redline}
        )

    return router


def _names_of(vendor: VendorEntry) -> list[str]:
    return [vendor.vendor, *(each.name for each in vendor.documents)]


def _last_change_of(entry: TermsEntry) -> str:
    return entry.last_change.time if entry.last_change else ""
