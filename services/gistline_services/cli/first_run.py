"""Shortens the first run ever, by compiling the largest kernels side by side."""

import signal

import numpy as np

from gistline.compiled import COMPILING, can_keep_kernels
from gistline.embedding.encoder import Quantized
from gistline.pipeline.model import Model
from gistline.pipeline.rehearsal import SAMPLE, rehearse
from gistline.ranking.editor.leaning import NEED
from gistline.ranking.editor.markup import MARK, REMARK
from gistline.ranking.editor.reading import Review, read
from gistline.ranking.offset.analysis import analyse
from gistline.text.texts import Texts
from gistline_services.cli.cores import can_fork, do_work, workers


def compile_side_by_side(model: Model) -> None:
    """Loading a model runs a small kernel, which has had to compile if this is the first run."""
    if COMPILING.has_begun and can_keep_kernels() and can_fork(model):
        with workers(1, lambda _: _compile_ranker(model)) as other:
            other.submit(do_work, None)  # It leaves the machine code in the cache.
            rehearse(["embed", "changes"], [])
            read(Texts.unsplit([SAMPLE]), [""], model.editor.table)


def _compile_ranker(model: Model) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Ctrl-C would wait for the compiler.
    ranker, texts = model.rankers[0], Texts.unsplit([SAMPLE])
    vectors = Quantized(np.ones((1, len(ranker.offset.centre)), np.int8), np.ones(1, np.float32))
    marks, remarks = np.zeros(len(texts.words.key), MARK), np.zeros(1, REMARK)
    blank = Review(marks, remarks, np.zeros(0, NEED), np.zeros(1, np.int32), model.editor.table)
    analyse(texts, blank, vectors, ranker)
