"""Shortens the first run ever, by compiling the two largest kernels side by side."""

import signal

import numpy as np

from gistline.compiled import NOTICE, can_keep_kernels
from gistline.embedding.encoder import Quantized
from gistline.messages import Document
from gistline.pipeline import stages
from gistline.pipeline.model import Model
from gistline.ranking.offset.analysis import analyse
from gistline.ranking.offset.ranker import Ranker
from gistline.scoring.readability import count
from gistline.text.texts import Texts
from gistline_services.cli.cores import can_fork, do_work, workers

_SAMPLE = "We may close your account at any time."


def compile_side_by_side(model: Model) -> None:
    """Loading a model runs a small kernel, so the notice tells whether this is the first run."""
    if NOTICE.is_given and can_keep_kernels() and can_fork(model):
        with workers(1, lambda _: _compile_ranker(model.rankers[0])) as other:
            other.submit(do_work, None)  # It leaves the machine code in the cache.
            _compile_the_rest(model)


def _compile_the_rest(model: Model) -> None:
    from gistline.findings.explain import explain

    texts = stages.ingest([Document(_SAMPLE)], stages.Setup(model)).texts
    Quantized.of(model.encoder.encode(texts))
    count(texts)
    explain(_SAMPLE, [(0, len(_SAMPLE))], model.classifier)


def _compile_ranker(ranker: Ranker) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Ctrl-C would wait for the compiler.
    vectors = Quantized(np.ones((1, len(ranker.offset.centre)), np.int8), np.ones(1, np.float32))
    analyse(Texts.unsplit([_SAMPLE]), vectors, ranker)
