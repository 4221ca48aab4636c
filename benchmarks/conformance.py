"""The splitter and the Sent2Vec reader against others' answers: conformance.py DATA_FOLDER

The folder has sentences/*.jsonl.gz, with `text` and `sentences`, and sent2vec/expected.json, with
the vectors that the Sent2Vec authors' program prints for each .bin model beside it.
"""

import json
import sys
from pathlib import Path

import numpy as np

from gistline.pipeline.model import load_encoder
from gistline.text.texts import Texts
from gistline.training.rows import rows_in


def check_sentences(path):
    cases = list(rows_in(path))
    texts = Texts([case["text"] for case in cases])
    pairs = [(texts.sentences(at), case["sentences"]) for at, case in enumerate(cases)]
    right = sum(ours == wanted for ours, wanted in pairs)
    shared = sum(len(set(ours) & set(wanted)) for ours, wanted in pairs)
    precision, recall = (shared / sum(map(len, side)) for side in zip(*pairs, strict=True))
    print(f"{path.name}: {right} of {len(cases)} texts; P {precision:.0%}, R {recall:.0%}")


def check_vectors(folder):
    for name, vectors in json.loads((folder / "expected.json").read_text()).items():
        encoder = load_encoder(folder / name)
        error = max(
            np.abs(encoder.encode_tokens(text.split()) - row).max() for text, row in vectors.items()
        )
        print(f"{name}: largest difference {error:.1e}")


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1], "sentences").glob("*.jsonl.gz")):
        check_sentences(path)
    check_vectors(Path(sys.argv[1], "sent2vec"))
