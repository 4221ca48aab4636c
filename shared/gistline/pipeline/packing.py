"""Batches as messages, and back."""

import binascii
from collections.abc import Sequence
from math import prod
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from gistline.batches import Embedded, Split
from gistline.embedding.encoder import Quantized
from gistline.errors import InputError
from gistline.messages import Document, Embeddings, Sentences
from gistline.text.texts import Texts


def sentences_messages(batch: Split) -> list[Sentences]:
    return [
        Sentences(
            id=cast(str, document.id),
            revision=cast(str, document.revision),
            origin=document.origin,
            document=document,
            spans=batch.texts.spans(index),
        )
        for index, document in enumerate(batch.documents)
    ]


def embeddings_messages(batch: Embedded) -> list[Embeddings]:
    values, scales = batch.quantized
    messages = []
    for index, message in enumerate(sentences_messages(batch)):
        own = batch.texts.sentences_of(index)
        reference = batch.reference_vectors.get(index)
        message.document.rereading = None  # Only the changes service wants it.
        embeddings = Embeddings(
            **vars(message),
            encoder=batch.encoder,
            dimensions=values.shape[1],
            vectors=_as_base64(values[own], "i1"),
            scales=_as_base64(scales[own], "<f4"),
            reference_vector=None if reference is None else _as_base64(reference, "<f4"),
        )
        messages.append(embeddings)
    return messages


def _documents_of(messages: Sequence[Sentences]) -> list[Document]:
    for message in messages:
        document = message.document
        if not message.spans or document.kind is None:
            raise InputError("it has no sentences or no kind, so it didn't come from ingest")
        document.id, document.revision, document.origin = (
            message.id,
            message.revision,
            message.origin,
        )
    return [message.document for message in messages]


def split_batch(messages: Sequence[Sentences]) -> Split:
    documents = _documents_of(messages)
    texts = [document.text for document in documents]
    return Split(documents, Texts(texts, [message.spans for message in messages]))


def embedded_batch(messages: Sequence[Embeddings]) -> Embedded:
    """Rebuild a batch, whose vectors must all be from one encoder."""
    if len({(message.encoder, message.dimensions) for message in messages}) > 1:
        raise InputError("vectors from different encoders can't share a batch")
    split, size = split_batch(messages), messages[0].dimensions
    counts = [len(message.spans) for message in messages]
    values = _from_base64([each.vectors for each in messages], "i1", counts, size)
    scales = _from_base64([each.scales for each in messages], "<f4", counts)
    references = {
        at: _from_base64([message.reference_vector], "<f4", [size])
        for at, message in enumerate(messages)
        if message.reference_vector
    }
    quantized = Quantized(values, scales)
    return Embedded(
        split.documents, split.texts, messages[0].encoder, lambda: quantized, lambda: references
    )


def _as_base64(array: NDArray[Any], dtype: str) -> str:
    return binascii.b2a_base64(array.astype(dtype, copy=False).tobytes(), newline=False).decode()


def _from_base64(texts: list[str], dtype: str, counts: list[int], *row: int) -> NDArray[Any]:
    """Join arrays, each of which must have its count of rows."""
    try:
        parts, row_size = (
            list(map(binascii.a2b_base64, texts)),
            np.dtype(dtype).itemsize * prod(row),
        )
        if [len(part) for part in parts] != [count * row_size for count in counts]:
            raise ValueError("they have another size")
        joined = np.frombuffer(bytearray().join(parts), dtype)
        return np.asarray_chkfinite(joined.reshape(sum(counts), *row))
    except ValueError as error:
        raise InputError(f"its vectors don't fit its sentences and dimensions: {error}") from None
