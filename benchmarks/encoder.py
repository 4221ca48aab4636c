"""The transformer encoder beside sentence-transformers' best setting, in wall time.

encoder.py ARTICLES [MODEL] uses a GPU if there is one, and needs the extra `gpu`.
"""

import sys
from statistics import median

import numpy as np
import torch
from common import wall_seconds
from sentence_transformers import SentenceTransformer

import gistline
from gistline.batches import batched
from gistline.pipeline.model import load_encoder
from gistline.text.texts import Texts

ROUNDS = 3


def main(path, source="sentence-transformers/all-MiniLM-L6-v2"):
    has_gpu = torch.cuda.is_available()
    texts = [article.text for article in gistline.read(path)[: 1000 if has_gpu else 32]]
    batches = list(map(Texts, batched(texts, len)))
    sentences = [
        own for batch in batches for at in range(len(batch)) for own in batch.sentences(at)
    ]
    print(
        f"{len(sentences):,} sentences on {torch.cuda.get_device_name() if has_gpu else 'the CPU'}"
    )

    def rate(name, work):
        work()
        speed = len(sentences) / median(wall_seconds(work) for _ in range(ROUNDS))
        print(f"{name}: {speed:,.0f} sentences a second", flush=True)
        return speed

    def peer_rates(precision):
        peer = SentenceTransformer(source).to(precision)
        for size in (128, 256, 512, 1024, 2048) if has_gpu else (8, 32, 128):
            yield rate(
                f"sentence-transformers, {precision}, batches of {size}",
                lambda size=size: peer.encode(
                    sentences, batch_size=size, convert_to_tensor=True
                ).cpu(),
            )

    precisions = [torch.float32, *[torch.float16, torch.bfloat16] * has_gpu]
    best = max(speed for precision in precisions for speed in peer_rates(precision))
    encoder = load_encoder(source)
    ours = rate("Gistline, in the pipeline's batches", lambda: list(map(encoder.encode, batches)))
    packed = rate("Gistline, all in one call", lambda: encoder.encode_sentences(sentences))
    print(f"{ours / best:.2f} and {packed / best:.2f} times the best of sentence-transformers")

    peer = SentenceTransformer(source).float()
    exact = peer.encode(sentences, normalize_embeddings=True)
    fits = [len(ids) <= peer.max_seq_length for ids in peer.tokenizer(sentences)["input_ids"]]

    def least_cosine():
        vectors = np.concatenate(list(map(encoder.encode, batches)))
        return ((vectors * exact).sum(axis=1) / np.linalg.norm(vectors, axis=1))[fits].min()

    print(f"least cosine to its fp32, over the {sum(fits):,} it doesn't cut: {least_cosine():.6f}")
    if not has_gpu and encoder.try_half_precision():
        print(f"the same in half precision, as on a GPU: {least_cosine():.6f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
