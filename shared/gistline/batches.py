"""Batches: how documents pass between stages, are cut to size, and fail one at a time."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gistline.compiled import Floats
from gistline.embedding.encoder import Quantized
from gistline.errors import DeviceError, GistlineError
from gistline.messages import Counts, Document
from gistline.scoring.readability import count
from gistline.text.texts import Texts

# Enough to spread each call's fixed cost; larger arrays would be faulted in anew for each batch.
BATCH_COUNT = 64
BATCH_SIZE = 128_000  # Characters.

log = logging.getLogger("gistline")


@dataclass
class Split:
    """Ingested documents, with their words and sentences."""

    documents: Sequence[Document]
    texts: Texts

    @cached_property
    def counts(self) -> list[Counts]:
        return count(self.texts)


@dataclass
class Embedded(Split):
    """The same, with a vector for each sentence. Many methods need none, so they are lazy."""

    encoder: str
    get_quantized: Callable[[], Quantized]
    get_reference_vectors: Callable[[], Mapping[int, Floats]]  # By document.

    @cached_property
    def reference_vectors(self) -> Mapping[int, Floats]:
        return self.get_reference_vectors()

    @cached_property
    def quantized(self) -> Quantized:
        return self.get_quantized()

    @cached_property
    def vectors(self) -> Floats:
        return self.quantized.restore()


def batched[Item](
    items: Iterable[Item],
    size_of: Callable[[Item], int],
    most_count: int = BATCH_COUNT,
    most_size: int = BATCH_SIZE,
) -> Iterator[list[Item]]:
    """Group items within both limits. An item over the size limit is a batch by itself."""
    batch: list[Item] = []
    total = 0
    for item in items:
        size = size_of(item)
        if batch and total + size > most_size:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
        if len(batch) == most_count:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def isolating[Item, Result](
    stage: Callable[[Sequence[Item]], Sequence[Result]], batch: Sequence[Item]
) -> list[Result | GistlineError]:
    """Run a stage, and return each item's result or error: halve the batch until they part."""
    try:
        return list(stage(batch))
    except DeviceError:  # It is no item's fault.
        raise
    except Exception as error:
        if len(batch) == 1:
            return [as_gistline_error(error)]
    middle = len(batch) // 2
    return isolating(stage, batch[:middle]) + isolating(stage, batch[middle:])


def as_gistline_error(error: Exception) -> GistlineError:
    if isinstance(error, GistlineError):
        return error
    log.error("A stage failed on one document", exc_info=error)
    wrapped = GistlineError(f"Gistline failed on this document: {type(error).__name__}: {error}")
    wrapped.__cause__ = error
    return wrapped
