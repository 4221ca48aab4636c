"""Summarizes together the small requests that arrive together."""

import asyncio

from gistline.batches import BATCH_COUNT, isolating
from gistline.errors import DeviceError, GistlineError
from gistline.library import Summarizer
from gistline.messages import Document, Summary
from gistline_services import metrics
from gistline_services.gateway.backends import STAGE, timed

SMALL_BODY = 1 << 16  # Bytes.
_FEW_SENTENCES, _FEW_WORDS = 20, 500

type Outcome = Summary | GistlineError


class Batcher:
    def __init__(self, summarizer: Summarizer) -> None:
        self._summarizer = summarizer
        self._waiting: list[tuple[Document, asyncio.Future[Outcome]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def summarize(self, document: Document, size: int) -> Summary:
        is_long = (document.sentences or 0) > _FEW_SENTENCES or (document.words or 0) > _FEW_WORDS
        if size > SMALL_BODY or document.format != "text" or is_long:
            # It may be slow, so it gets a thread of its own and holds up no other.
            return await timed(lambda: self._summarizer([document])[0])
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((document, answer))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        outcome = await answer
        if isinstance(outcome, GistlineError):
            raise outcome
        return outcome

    async def _drain(self) -> None:
        while batch := self._waiting[:BATCH_COUNT]:
            del self._waiting[:BATCH_COUNT]
            documents = [document for document, _ in batch]
            try:
                with metrics.timing_batch(STAGE, len(batch)):
                    if self._summarizer.setup.model.encoder.is_parallel:
                        outcomes = await asyncio.to_thread(isolating, self._summarizer, documents)
                    else:  # Handing this to a thread would cost half as much as the work.
                        outcomes = isolating(self._summarizer, documents)
            except DeviceError as error:
                outcomes = [error] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if not answer.cancelled():
                    answer.set_result(outcome)
