"""What a batch of texts should have predicted, read off their reference summaries."""

from collections.abc import Sequence

import numpy as np

from gistline.compiled import Floats, Ints, Keys, owners
from gistline.embedding.encoder import Encoder, Quantized
from gistline.messages import Document
from gistline.ranking.editor.editor import Editor
from gistline.ranking.editor.markup import NONE
from gistline.ranking.offset.sets import MEMBERSHIP
from gistline.ranking.offset.stems import find_terms, sentence_pair_keys, stem_keys
from gistline.ranking.oracle import oracle_order
from gistline.scoring.rouge import SentenceOverlap
from gistline.text.texts import Texts
from gistline.text.vocabulary import Vocabulary

_ORACLE_SENTENCES = 4
_ORACLE_BONUS = 0.5


class Labelled:
    def __init__(
        self,
        documents: Sequence[Document],
        encoder: Encoder,
        editor: Editor,
        vocabulary: Vocabulary,
        stems: Ints,
    ) -> None:
        self.texts = texts = Texts([document.text for document in documents])
        self.review, _ = editor.review(texts, documents)
        references = [document.reference or "" for document in documents]
        self.vectors = Quantized.of(encoder.encode(texts))
        self.terms = find_terms(texts.word_ids(vocabulary), texts.words.key, texts.layout, stems)
        self.overlaps = [
            SentenceOverlap(texts.sentences(text), reference)
            for text, reference in enumerate(references)
        ]
        self.worth = np.concatenate([_worth(overlap) for overlap in self.overlaps])

        summaries = Texts.unsplit(references)
        self.summary_vectors = encoder.encode(summaries)
        self.summary_lengths = np.maximum(np.diff(summaries.layout.first_word_of_text), 1)
        _, keys = stem_keys(texts.word_ids(vocabulary), texts.words.key, stems)
        _, wanted = stem_keys(summaries.word_ids(vocabulary), summaries.words.key, stems)
        wanted_pairs = sentence_pair_keys(wanted, summaries.layout.first_word)
        # For each word of the texts: how often the summary has it, and whether it has its pair.
        self.uses = _occurrences(keys, texts, wanted, summaries)
        pair_uses = _occurrences(self.terms.pair_key, texts, wanted_pairs, summaries)
        self.is_paired = (pair_uses > 0) & (self.terms.pair_key != 0)

    def set_rouge(self, candidates: Ints) -> Floats:
        """Return ROUGE-1 plus ROUGE-2 of every set of each text's candidates."""
        rows = []
        for text, overlap in enumerate(self.overlaps):
            own, listed = self.texts.sentences_of(text), candidates[text] != NONE
            members = np.zeros((MEMBERSHIP.shape[1], own.stop - own.start), np.float32)
            members[:, candidates[text, listed] - own.start] = MEMBERSHIP[listed].T
            rows.append(overlap.of_sets(members))
        return np.stack(rows)


def _worth(overlap: SentenceOverlap) -> Floats:
    """Each sentence's ROUGE beside the text's best, and a bonus if the oracle gains by it."""
    alone = overlap.with_each()
    worth = (alone / alone.max(initial=1e-6)) ** 2
    reached = 0.0
    for _, (sentence, total) in zip(range(_ORACLE_SENTENCES), oracle_order(overlap), strict=False):
        if total <= reached:
            break
        worth[sentence] += _ORACLE_BONUS
        reached = total
    return worth.astype(np.float32)


def _occurrences(keys: Keys, texts: Texts, wanted: Keys, summaries: Texts) -> np.ndarray:
    """Count each key among those of its own text's summary."""
    keys = keys + owners(texts.layout.first_word_of_text).astype(np.uint64)
    wanted = np.sort(wanted + owners(summaries.layout.first_word_of_text).astype(np.uint64))
    counts = np.searchsorted(wanted, keys, "right") - np.searchsorted(wanted, keys, "left")
    return np.array(counts.clip(max=255), np.uint8)
