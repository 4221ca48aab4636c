"""Batches as messages, and back."""

import binascii
from collections.abc import Sequence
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
    values = [_from_base64(each.vectors, "i1", len(each.spans), size) for each in messages]
    scales = [_from_base64(each.scales, "<f4", len(each.spans)) for each in messages]
    references = {
        at: _from_base64(message.reference_vector, "<f4", size)
        for at, message in enumerate(messages)
        if message.reference_vector
    }
    quantized = Quantized(np.concatenate(values), np.concatenate(scales))
    return Embedded(
        split.documents, split.texts, messages[0].encoder, lambda: quantized, lambda: references
    )


def _as_base64(array: NDArray[Any], dtype: str) -> str:
    return binascii.b2a_base64(array.astype(dtype, copy=False).tobytes(), newline=False).decode()


def _from_base64(text: str, dtype: str, *shape: int) -> NDArray[Any]:
    try:
        return np.asarray_chkfinite(np.frombuffer(binascii.a2b_base64(text), dtype).reshape(shape))
    except ValueError as error:
        raise InputError(f"its vectors don't fit its sentences and dimensions: {error}") from None
