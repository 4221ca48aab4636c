"""What each part of `offset` adds over Lead-3: ablation.py TRAIN VALIDATION [SEEDS]

Each ranker is fitted anew without the part's features, once for each seed.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import common  # noqa: F401
import numpy as np

import gistline
from gistline.experiments.comparison import estimates
from gistline.pipeline.model import load_model
from gistline.ranking.offset.vector_offset import GEOMETRY
from gistline.training.ranker import RankerTrainer

OFFSET = {"offset_distance", "offset_cosine", "offset_direction"}
PARTS = {
    "the whole method": set(),
    "no learned offset": OFFSET,
    "no sentence vectors": {*GEOMETRY.names, "vector", "closest_pair"},
}


def main(training, validation, seeds="3"):
    model, pairs, documents = load_model(), gistline.read(training), gistline.read(validation)

    def scores(**keywords):
        summaries = gistline.summarize_many(documents, kind="news", **keywords)
        rouges = (gistline.rouge(summary.text, summary.reference) for summary in summaries)
        return 100 * np.array([[each.rouge1.f, each.rouge2.f, each.rougeLsum.f] for each in rouges])

    lead, margins = scores(method="lead"), defaultdict(list)
    for seed in range(int(seeds)):
        vocabulary = model.rankers[0].vocabulary
        trainer = RankerTrainer(pairs, model.encoder, model.editor, vocabulary, seed)
        for name, features in PARTS.items():
            with tempfile.TemporaryDirectory() as folder:
                trainer.fit(features).save(Path(folder))
                margins[name].append(scores(model=folder) - lead)
            print(f"seed {seed}, {name}: {margins[name][-1].mean(axis=0).round(2)}", flush=True)
        del trainer  # It holds gigabytes.

    for name, own in margins.items():
        gaps = (np.array(own) - margins["the whole method"])[..., :1]
        [gap] = estimates(gaps.mean(axis=0))
        print(
            f"{name}: {np.mean(own, axis=(0, 1)).round(2)}; ROUGE-1 against the whole "
            f"{gap.mean:+.2f} [{gap.low:+.2f}, {gap.high:+.2f}], "
            f"by seed {gaps.mean(axis=(1, 2)).round(2)}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
