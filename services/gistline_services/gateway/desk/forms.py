"""The page's routes for Summarize and Compare. They store nothing."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from fastapi import APIRouter, Request, Response

from gistline import wire
from gistline.changes.report import report_changes
from gistline.library import Summarizer
from gistline.messages import Kind
from gistline.messages.common import Length
from gistline_services import metrics
from gistline_services.gateway.answers import AnswerFormat, as_json, in_format
from gistline_services.gateway.backends import STAGE, timed
from gistline_services.gateway.bodies import Bodies
from gistline_services.gateway.desk.gists import view_of_summary
from gistline_services.gateway.desk.intake import chosen, in_plain_words, notices_in, pasted
from gistline_services.gateway.desk.redlines import redline_of


@dataclass
class SummarizeForm:
    text: str
    kind: Kind | None = None
    sentences: Length | None = None


@dataclass
class CompareForm:
    old: str
    new: str


def form_routes(summarizer: Summarizer, bodies: Bodies) -> APIRouter:
    router, model = APIRouter(prefix="/page", include_in_schema=False), summarizer.setup.model

    async def answer(request: Request, work: Callable[[bytes], Response]) -> Response:
        async with bodies.of(request) as body:
            with metrics.counting_request(STAGE, len(body)), in_plain_words():
                return await timed(lambda: work(body))

    @router.post("/summaries")
    async def summarize(request: Request) -> Response:
        def work(body: bytes) -> Response:
            form = wire.decode(body, SummarizeForm)
            document = pasted(form.text, "the text", form.kind, model)
            [summary] = summarizer([replace(document, sentences=form.sentences, include_text=True)])
            return as_json(view_of_summary(summary))

        return await answer(request, work)

    @router.post("/changes")
    async def compare(request: Request, format: AnswerFormat | None = None) -> Response:
        def work(body: bytes) -> Response:
            form = wire.decode(body, CompareForm)
            old = pasted(form.old, "the old version", "terms", model)
            new = pasted(form.new, "the new version", "terms", model)
            new.reading_notice = new.reading_notice or old.reading_notice
            report = report_changes(old, replace(new, title=new.title or "Changes"), model)
            return in_format(report, format) if format else as_json(redline_of(report))

        return await answer(request, work)

    @router.post("/files")
    async def read_file(request: Request, name: str, kind: Kind | None = None) -> Response:
        async with bodies.of(request) as body:
            with in_plain_words():
                document = await asyncio.to_thread(chosen, body, name, kind, model)
        return as_json({"text": document.text, "notices": notices_in(document.reading_notice)})

    return router
