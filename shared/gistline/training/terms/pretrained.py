"""Gives each word a vector to start from, so that a rare word stands near its synonyms."""

from collections import Counter
from collections.abc import Iterable

import torch
from transformers import AutoModel, AutoTokenizer

from gistline.findings.clauses import Passage
from gistline.findings.tokens import RESERVED, words_of

_SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_LEAST_COUNT = 3  # Of clauses with a word that the pretrained model doesn't know whole.


def words_and_vectors(passages: Iterable[Passage]) -> tuple[list[str], torch.Tensor]:
    tokenizer = AutoTokenizer.from_pretrained(_SOURCE)
    table = AutoModel.from_pretrained(_SOURCE).get_input_embeddings().weight.detach()
    counts = Counter(word for own in {each.own for each in passages} for word in {*words_of(own)})
    usual = {word for word, count in counts.items() if count >= _LEAST_COUNT}
    words = [*RESERVED, *sorted(usual | (counts.keys() & tokenizer.get_vocab()))]
    pieces = tokenizer(words, add_special_tokens=False)["input_ids"]
    return words, torch.stack([table[own or [0]].mean(dim=0) for own in pieces])
