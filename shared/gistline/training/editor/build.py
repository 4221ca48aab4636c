"""Fits the editor's four models, each with those before it in place."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from gistline.compiled import Floats, Keys
from gistline.messages import Document
from gistline.pipeline.model import load_model
from gistline.ranking.editor.clues import clue_key, clue_table, slots_of
from gistline.ranking.editor.editor import Editor
from gistline.reading.files import read
from gistline.reading.intake import admit
from gistline.training.editor import lessons
from gistline.training.editor.labels import LabelledArticle, labelled_articles, written_pages
from gistline.training.editor.lessons import Exercise
from gistline.training.rows import read_rows

# With each output's inverse strength of regularization.
MODELS = [
    (lessons.wording, (0.5, 0.1)),
    (lessons.importance, (0.03, 0.01)),
    (lessons.leaning, (0.2,)),
    (lessons.mending, (0.3,)),
]
_FEWEST_LESSONS = 3  # That have a clue.
_LEAST_WEIGHT = 0.07


def train_editor(data: Path, output: Path, seed: int) -> None:
    """`data` has the labelled articles. Those without labels are passed over."""
    Editor.save(output, *fit_editor(list(labelled_articles(_documents_in(data))), seed))


def _documents_in(data: Path) -> Iterator[Document]:
    kinds = load_model().kinds
    for row in read_rows(data / "news", "pages"):
        yield admit(Document(row["text"], "html", row["id"], "news", url=row["url"]), kinds)
    for name in ("stories/basil", "stories/allsides", "news/train"):
        yield from read(data / f"{name}.jsonl.gz")


def fit_editor(articles: Sequence[LabelledArticle], seed: int) -> tuple[Keys, Floats]:
    keys, weights = np.empty(0, np.uint64), np.empty((0, 2), np.float32)
    written = list(written_pages(np.random.default_rng(seed)))
    for teach, strengths in MODELS:
        table = clue_table(keys, weights)
        taught = [*articles, *written] if teach is lessons.wording else articles
        found = [lesson for article in taught for lesson in teach(article, table)]
        more_keys, more_weights = _fit(found, strengths, keys)
        keys, weights = np.concatenate([keys, more_keys]), np.concatenate([weights, more_weights])
    return keys, weights


def _fit(found: Sequence[Exercise], strengths: Sequence[float], taken: Keys) -> tuple[Keys, Floats]:
    numbers, clues = np.array([clue for lesson in found for clue in lesson.clues]).T
    rows = np.repeat(np.arange(len(found)), [len(lesson.clues) for lesson in found])
    keys, columns, counts = np.unique(
        clue_key(numbers, clues), return_inverse=True, return_counts=True
    )
    matrix = csr_array((np.ones(len(rows)), (rows.astype(np.int32), columns.astype(np.int32))))
    common = np.flatnonzero(counts >= _FEWEST_LESSONS)
    # The heaviest clue gets a slot that several want, and the rest are fitted again without them.
    heaviness = np.abs(_weights(matrix[:, common], found, strengths)).max(axis=1)
    heavy = common[np.argsort(-heaviness, kind="stable")[: np.sum(heaviness >= _LEAST_WEIGHT)]]
    heavy = heavy[~np.isin(slots_of(keys[heavy]), slots_of(taken))]
    kept = heavy[np.unique(slots_of(keys[heavy]), return_index=True)[1]]
    return keys[kept], _weights(matrix[:, kept], found, strengths)


def _weights(matrix: csr_array, found: Sequence[Exercise], strengths: Sequence[float]) -> Floats:
    weights = np.zeros((matrix.shape[1], 2), np.float32)
    for output, strength in enumerate(strengths):
        known = [at for at, lesson in enumerate(found) if lesson.answers[output] is not None]
        model = LogisticRegression(alpha=1 / strength, fit_intercept=False, solver="liblinear")
        model.fit(matrix[known], [found[at].answers[output] for at in known])
        weights[:, output] = model.coef_[0]
    return weights
