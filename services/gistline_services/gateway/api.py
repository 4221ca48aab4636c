"""Routes that take documents. Bodies are read as Kafka's messages are, by `gistline.wire`."""

import asyncio
from dataclasses import dataclass, replace
from io import BufferedReader, BytesIO
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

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
from gistline_services.gateway.answers import EXPORTS, AnswerFormat, as_json, in_format
from gistline_services.gateway.backends import STAGE, InProcessBackend, KafkaBackend, timed
from gistline_services.gateway.batcher import SMALL_BODY, Batcher
from gistline_services.gateway.bodies import Bodies

_MOST_FILE_DOCUMENTS = 100

_DOCUMENT = {"$ref": "#/components/schemas/Document"}
_VERSION = {"anyOf": [{"type": "string"}, _DOCUMENT]}
_PAIR = {
    "type": "object",
    "required": ["old", "new"],
    "properties": {"old": _VERSION, "new": _VERSION},
}


@dataclass
class Receipt:
    id: str | None
    revision: str | None


def document_routes(
    summarizer: Summarizer, backend: InProcessBackend | KafkaBackend, bodies: Bodies
) -> APIRouter:
    router = APIRouter()
    batcher, model = Batcher(summarizer), summarizer.setup.model

    @router.post("/summaries", response_model=Summary, openapi_extra=_takes(_DOCUMENT))
    async def summarize(request: Request) -> Response:
        """Summarize a document now. Nothing is stored."""
        async with bodies.of(request) as body:
            with metrics.counting_request(STAGE, len(body)):
                return as_json(await batcher.summarize(await _document_in(body), len(body)))

    @router.post(
        "/evaluations",
        response_model=Evaluation,
        openapi_extra=_takes({"$ref": "#/components/schemas/Summary"}),
    )
    async def evaluate(request: Request) -> Response:
        """Measure a summary's readability, compression and ROUGE."""
        async with bodies.of(request) as body:
            return as_json(await asyncio.to_thread(_evaluation_of, body))

    @router.post("/changes", response_model=Changes, responses=EXPORTS, openapi_extra=_takes(_PAIR))
    async def compare(request: Request, format: AnswerFormat = "json") -> Response:
        """Say what changed between two versions, each a text or a document."""
        async with bodies.of(request) as body:
            with metrics.counting_request(STAGE, len(body)):
                return await timed(
                    lambda: in_format(report_changes(*_versions(body), model), format)
                )

    @router.post(
        "/files",
        response_model=list[Document],
        openapi_extra=_takes({"type": "string", "format": "binary"}, "application/octet-stream"),
    )
    async def read_file(request: Request, name: str = "file", kind: Kind | None = None) -> Response:
        """Turn a file's bytes into plain-text documents. The name's suffix tells its format."""
        async with bodies.of(request) as body:
            return as_json(await asyncio.to_thread(documents_in_file, body, name, kind, model))

    @router.post(
        "/documents", status_code=202, response_model=Receipt, openapi_extra=_takes(_DOCUMENT)
    )
    async def submit(request: Request) -> Response:
        """Put a document through the pipeline. Its results appear on the stream."""
        async with bodies.of(request) as body:
            sent = await backend.deliver(await _document_in(body))
        return as_json(Receipt(sent.id, sent.revision), 202)

    @router.delete("/documents", status_code=202, response_model=Receipt)
    async def withdraw(id: Annotated[str, Query(min_length=1)]) -> Response:
        """Send a tombstone: the document leaves its story, and its last version is forgotten."""
        await backend.withdraw(id)
        return as_json(Receipt(id, None), 202)

    return router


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


def documents_in_file(data: bytes, name: str, kind: Kind | None, model: Model) -> list[Document]:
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


def _takes(schema: dict[str, Any], media_type: str = "application/json") -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}
