"""What each part of `offset` adds over Lead-3: ablation.py TRAIN VALIDATION

Each ranker is fitted anew without the part's features.
"""

import sys

import common  # noqa: F401
import numpy as np

import gistline
from gistline.compiled import owners
from gistline.experiments.comparison import estimates
from gistline.pipeline import stages
from gistline.pipeline.model import load_model
from gistline.ranking.offset import sets
from gistline.ranking.offset.analysis import (
    Batch,
    analyse,
    describe_sentences,
    read_words,
    weigh_words,
)
from gistline.ranking.offset.candidates import NONE
from gistline.ranking.offset.network import outputs_of
from gistline.ranking.offset.sentence_features import CONTENT, CONTEXT
from gistline.ranking.offset.vector_offset import GEOMETRY
from gistline.training.ranker import RankerTrainer

OFFSET = {"offset_distance", "offset_cosine", "offset_direction"}
VECTORS = {*GEOMETRY.names, "vector", "closest_pair"}


def word_targets():
    """Every feature that rests on the predicted chance of a word or a pair."""
    names = [*CONTENT.names, *CONTEXT.names, *sets.SET.names]
    marks = ("chance", "density", "word_", "pair_hits", "pair_overlap", "pair_f")
    return {name for name in names if any(mark in name for mark in marks)}


def best_sets(analysis):
    best = analysis.best_sets[:, sets.ANY_SIZE]
    return [
        listed[list(sets.SETS[at])] for listed, at in zip(analysis.candidates, best, strict=True)
    ]


def top_three(texts, scores):
    own = map(texts.sentences_of, range(len(texts)))
    return [part.start + np.argsort(-scores[part])[:3] for part in own]


def offset_distances(embedded, ranker):
    batch = Batch.of(embedded.texts, embedded.quantized, ranker.vocabulary, ranker.offset.centre)
    reading = read_words(batch, ranker.priors)
    outputs = outputs_of(ranker.networks.word, reading.words.view("f4"))
    weighing = weigh_words(batch, reading, outputs)
    targets, _ = describe_sentences(batch, ranker.offset, reading, weighing)
    return np.linalg.norm(weighing.vectors - targets[owners(batch.layout.first_sentence)], axis=1)


def main(training, validation):
    model = load_model()
    pairs = [(each.text, each.reference) for each in gistline.read(training)]
    trainer = RankerTrainer(pairs, model.encoder, model.rankers[0].vocabulary, seed=0)
    setup = stages.Setup(model)
    batch = stages.embed(stages.ingest(gistline.read(validation), setup), setup)
    texts = batch.texts
    sentences = [sentence for at in range(len(texts)) for sentence in texts.sentences(at)]

    def scores(picks):
        summaries = ("\n".join(sentences[at] for at in sorted(own) if at != NONE) for own in picks)
        rouges = map(gistline.rouge, summaries, (each.reference for each in batch.documents))
        return 100 * np.array([[each.rouge1.f, each.rouge2.f, each.rougeLsum.f] for each in rouges])

    def analysed(without):
        return analyse(texts, batch.quantized, trainer.fit(without))

    ranker = trainer.fit()
    whole = analyse(texts, batch.quantized, ranker)
    lead, full = scores(top_three(texts, -np.arange(len(sentences)))), scores(best_sets(whole))

    def report(name, picks):
        own = scores(picks)
        [loss] = estimates((own - full)[:, :1])
        margins = "/".join(f"{margin:+.2f}" for margin in (own - lead).mean(axis=0))
        interval = f"{loss.mean:+.2f} [{loss.low:+.2f}, {loss.high:+.2f}]"
        print(f"{name}: {margins}; ROUGE-1 against the whole {interval}", flush=True)

    report("the whole method", best_sets(whole))
    report("no set scoring: the top three", whole.candidates[:, :3])
    report(
        "the learned offset alone: the nearest three",
        top_three(texts, -offset_distances(batch, ranker)),
    )
    report("no word targets", best_sets(analysed(word_targets())))
    report("no sentence vectors", best_sets(analysed(VECTORS)))
    report("no learned offset", best_sets(analysed(OFFSET)))
    report("no word targets and no sentence vectors", best_sets(analysed(word_targets() | VECTORS)))


if __name__ == "__main__":
    main(*sys.argv[1:])
