"""Vector offset summarization, as Steinert, Granada, Aires and Meneguzzi published it in 2019."""

import numpy as np

from gistline.compiled import Floats
from gistline.errors import ModelError
from gistline.ranking.task import Ranking, Task, best_first
from gistline.text.texts import Texts


def rank(task: Task) -> Ranking:
    sentences = task.vectors
    mean = sentences.mean(axis=0)
    offset = mean - _reference_vector(task)
    return best_first(-np.linalg.norm(sentences + offset - mean, axis=1))


def _reference_vector(task: Task) -> Floats:
    batch, encoder, reference = task.batch, task.model.encoder, task.reference
    if task.index in batch.reference_vectors:
        return batch.reference_vectors[task.index]
    # A message of release 0.1 has no vector for its reference.
    if batch.encoder != encoder.name:
        raise ModelError(f"the vectors are from {batch.encoder}, not from {encoder.name}")
    return encoder.encode(Texts.unsplit([reference])).ravel()
