"""The HTTP API. Bodies are read and written as Kafka's messages are, by `gistline.wire`."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from io import BufferedReader, BytesIO
from itertools import islice
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse

import gistline
from gistline import wire
from gistline.changes.report import report_changes
from gistline.errors import InputError, TooLargeError
from gistline.library import Summarizer, size_of
from gistline.limits import LARGEST_FILE
from gistline.messages import Changes, Document, Evaluation, Kind, Summary
from gistline.pipeline.model import Model
from gistline.reading.files import reporting, scan_stream
from gistline.reading.intake import admit
from gistline_services import metrics
from gistline_services.gateway.backends import STAGE, InProcessBackend, KafkaBackend, timed
from gistline_services.gateway.batcher import SMALL_BODY, Batcher
from gistline_services.gateway.bodies import Bodies
from gistline_services.gateway.refusals import RESPONSES
from gistline_services.store.results import Results

_MOST_FILE_DOCUMENTS = 100
_KEEP_ALIVE_S = 15
_LAST_CURSOR = 2**63 - 1

_DOCUMENT = {"$ref": "#/components/schemas/Document"}
_VERSION = {"anyOf": [{"type": "string"}, _DOCUMENT]}
_PAIR = {
    "type": "object",
    "required": ["old", "new"],
    "properties": {"old": _VERSION, "new": _VERSION},
}
_EVENTS: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}


@dataclass
class Receipt:
    id: str | None
    revision: str | None


@dataclass
class NumberedResult:
    cursor: int
    type: str
    message: Summary | Evaluation | Changes


@dataclass
class ResultPage:
    results: list[NumberedResult]
    next: int  # Pass it as `after`.


def routes(
    summarizer: Summarizer, backend: InProcessBackend | KafkaBackend, stopping: asyncio.Event
) -> APIRouter:
    router = APIRouter(prefix="/v1", responses=RESPONSES)
    batcher, bodies, model = Batcher(summarizer), Bodies(), summarizer.setup.model

    @router.post("/summaries", response_model=Summary, openapi_extra=_takes(_DOCUMENT))
    async def summarize(request: Request) -> Response:
        """Summarize a document now. Nothing is stored."""
        async with bodies.of(request) as body:
            with metrics.counting_request(STAGE, len(body)):
                return _json(await batcher.summarize(await _document_in(body), len(body)))

    @router.post(
        "/evaluations",
        response_model=Evaluation,
        openapi_extra=_takes({"$ref": "#/components/schemas/Summary"}),
    )
    async def evaluate(request: Request) -> Response:
        """Measure a summary's readability, compression and ROUGE."""
        async with bodies.of(request) as body:
            return _json(await asyncio.to_thread(_evaluation_of, body))

    @router.post("/changes", response_model=Changes, openapi_extra=_takes(_PAIR))
    async def compare(request: Request) -> Response:
        """Say what changed between two versions, each a text or a document."""
        async with bodies.of(request) as body:
            with metrics.counting_request(STAGE, len(body)):
                return _json(
                    await timed(lambda: report_changes(*_versions(body), model.classifier))
                )

    @router.post(
        "/files",
        response_model=list[Document],
        openapi_extra=_takes({"type": "string", "format": "binary"}, "application/octet-stream"),
    )
    async def read_file(request: Request, name: str = "file", kind: Kind | None = None) -> Response:
        """Turn a file's bytes into plain-text documents. The name's suffix tells its format."""
        async with bodies.of(request) as body:
            return _json(await asyncio.to_thread(_documents_in, body, name, kind, model))

    @router.post(
        "/documents", status_code=202, response_model=Receipt, openapi_extra=_takes(_DOCUMENT)
    )
    async def submit(request: Request) -> Response:
        """Put a document through the pipeline. Its results appear on the stream."""
        async with bodies.of(request) as body:
            sent = await backend.deliver(await _document_in(body))
        return _json(Receipt(sent.id, sent.revision), 202)

    @router.get("/results", response_model=ResultPage)
    async def page_through(
        after: Annotated[int, Query(ge=0, le=_LAST_CURSOR)] = 0,
        limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    ) -> Response:
        """List the stored results after a cursor, oldest first."""
        if isinstance(backend, KafkaBackend):
            raise HTTPException(404, "on Kafka the topics keep the results: consume them there")
        page = backend.results.after(after, limit)
        listed = [
            {**result._asdict(), "message": orjson.Fragment(result.message)} for result in page
        ]
        return _json({"results": listed, "next": page[-1].cursor if page else after})

    @router.get("/stream", response_class=StreamingResponse, responses=_EVENTS)
    async def stream(
        last: Annotated[int, Query(ge=0, le=1000)] = 0,
        last_event_id: Annotated[int | None, Header(ge=0, le=_LAST_CURSOR)] = None,
    ) -> Response:
        """Stream results as server-sent events, starting with the `last` few that are stored."""
        cursor = (
            backend.results.cursor_before_last(last) if last_event_id is None else last_event_id
        )
        events = _events(backend.results, cursor, stopping)
        return StreamingResponse(
            events, media_type="text/event-stream", headers={"Cache-Control": "no-store"}
        )

    return router


async def _events(results: Results, cursor: int, stopping: asyncio.Event) -> AsyncIterator[bytes]:
    """Each client reads the store at its own pace, so a slow one holds up and loses nothing."""
    yield b": connected\n\n"
    while not stopping.is_set():
        page = results.after(cursor, 100)
        for cursor, type, message in page:
            yield b"id: %d\nevent: %s\ndata: %s\n\n" % (cursor, type.encode(), message)
        if not page:
            try:
                async with asyncio.timeout(_KEEP_ALIVE_S):
                    await results.next_arrival()
            except TimeoutError:
                yield b": waiting\n\n"


async def _document_in(body: bytes) -> Document:
    def read() -> Document:
        return _document(wire.parse_object(body))

    return read() if len(body) <= SMALL_BODY else await asyncio.to_thread(read)


def _evaluation_of(body: bytes) -> Evaluation:
    return gistline.evaluate(wire.decode(body, Summary))


def _document(fields: dict[str, Any]) -> Document:
    document = wire.validate(fields, Document)
    document.origin = None
    return document


def _versions(body: bytes) -> tuple[Document, Document]:
    fields = wire.parse_object(body)
    versions = [fields.get("old"), fields.get("new")]
    if not all(isinstance(version, str | dict) for version in versions):
        raise InputError("give `old` and `new`, each a text or a document")
    old, new = (
        _document(each) if isinstance(each, dict) else Document(str(each)) for each in versions
    )
    return old, new


def _documents_in(data: bytes, name: str, kind: Kind | None, model: Model) -> list[Document]:
    entries = reporting(name, scan_stream(BufferedReader(BytesIO(data)), name))
    documents = []
    for entry in islice(entries, _MOST_FILE_DOCUMENTS + 1):
        if isinstance(entry, InputError):
            raise entry
        documents.append(admit(replace(entry, kind=entry.kind or kind), model.kinds))
        if sum(map(size_of, documents)) > LARGEST_FILE:  # Parquet is packed.
            raise TooLargeError(f"{name} has over {LARGEST_FILE >> 20} MB of text: use the command")
    if len(documents) > _MOST_FILE_DOCUMENTS:
        raise TooLargeError(f"{name} has over {_MOST_FILE_DOCUMENTS} documents: use the command")
    return documents


def _json(message: object, status: int = 200) -> Response:
    return Response(wire.encode(message), status, media_type="application/json")


def _takes(schema: dict[str, Any], media_type: str = "application/json") -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}
