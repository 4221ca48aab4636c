"""The phases by which `offset` goes from a batch of texts to a score for each set of sentences.

Each phase ends with the inputs of a network, so training can fit the networks one after another.
"""

from typing import NamedTuple

import numpy as np

from gistline.compiled import Floats, Indices, Ints, Records, kernel, step
from gistline.embedding.encoder import Quantized, restore
from gistline.errors import InputError
from gistline.ranking.editor.reading import Review
from gistline.ranking.offset import phrases, sets, standing, vector_offset
from gistline.ranking.offset.candidates import shortlist, sort_by_score
from gistline.ranking.offset.hits import expected_hits
from gistline.ranking.offset.network import run, side_by_side, sigmoid
from gistline.ranking.offset.outline import Outline, outline
from gistline.ranking.offset.prices import claims_of, values_of
from gistline.ranking.offset.ranker import Networks, Ranker
from gistline.ranking.offset.sentence_features import content_features, context_features
from gistline.ranking.offset.stems import Priors, Stems, find_terms, priors_of
from gistline.ranking.offset.vector_offset import Offset
from gistline.ranking.offset.word_features import count_pairs, word_features
from gistline.text.layout import Layout
from gistline.text.texts import Texts
from gistline.text.vocabulary import Vocabulary
from gistline.text.words import Words

WORTH, LOG_LENGTH = range(2)  # The sentence network's outputs.
TYPICAL_LENGTH = 50  # Of a summary, in words.


class Batch(NamedTuple):
    words: Words
    ids: Ints
    layout: Layout
    starts: Ints
    review: Review
    vectors: Quantized
    centre: Floats

    @classmethod
    def of(
        cls,
        texts: Texts,
        review: Review,
        vectors: Quantized,
        vocabulary: Vocabulary,
        centre: Floats,
    ) -> Batch:
        if vectors.values.shape[1] != len(centre):
            raise InputError(
                f"the vectors have {vectors.values.shape[1]} dimensions, and the ranker reads "
                f"{len(centre)}"
            )
        ids = texts.word_ids(vocabulary)
        return cls(texts.words, ids, texts.layout, texts.start, review, vectors, centre)


class FirstLook(NamedTuple):
    terms: Stems
    priors: Records  # Of each term.
    pair_counts: Floats
    outline: Outline
    words: Records  # The features of each term.


class Weighing(NamedTuple):
    logits: Floats
    content: Records
    vectors: Floats  # Less the mean sentence of the training texts.
    views: Floats


class Shortlist(NamedTuple):
    scores: Floats  # Of every sentence.
    claims: Floats  # To a place on the list.
    candidates: Ints
    words: Indices
    bounds: Ints  # Of each candidate's words.
    summary_lengths: Floats


class Analysis(NamedTuple):
    scores: Floats
    candidates: Ints
    best_sets: Ints
    # For a longer shortlist:
    claims: Floats
    term_of_word: Indices
    words: Records


def analyse(texts: Texts, review: Review, vectors: Quantized, ranker: Ranker) -> Analysis:
    batch = Batch.of(texts, review, vectors, ranker.vocabulary, ranker.offset.centre)
    return _analyse(batch, ranker.priors, ranker.offset, ranker.networks)


@kernel
def _analyse(batch: Batch, priors: Priors, offset: Offset, networks: Networks) -> Analysis:
    """All the phases in one call, because Python between them would take as long as they do."""
    for_words, for_sentences, for_phrases, for_sets = networks
    reading = read_words(batch, priors)
    weighing = weigh_words(batch, reading, run(for_words, reading.words.view(np.float32)))
    targets, inputs = describe_sentences(batch, offset, reading, weighing)
    listed = choose_candidates(batch, reading, run(for_sentences, inputs))
    inputs = describe_phrases(batch, priors, reading, weighing, listed)
    rows = describe_sets(batch, reading, weighing, targets, listed, run(for_phrases, inputs))
    rouges = run(for_sets, rows.ravel().view(np.float32))
    best = sets.best_by_size(rows, values_of(rows, rouges, batch.review))
    return Analysis(
        listed.scores,
        listed.candidates,
        best,
        listed.claims,
        reading.terms.of_word,
        reading.words,
    )


@kernel
def read_words(batch: Batch, priors: Priors) -> FirstLook:
    """Describe each of a text's terms, for a guess at whether its summary will use it."""
    words, layout = batch.words, batch.layout
    terms = find_terms(batch.ids, words.key, layout, priors.stems)
    own, pair_counts = priors_of(terms.stem, priors.of_stems), count_pairs(terms)
    shapes = outline(words, layout, batch.starts, batch.review.remarks, terms, own)
    features = word_features(words, layout, terms, own, shapes, pair_counts)
    return FirstLook(terms, own, pair_counts, shapes, features)


@kernel
def weigh_words(batch: Batch, reading: FirstLook, outputs: Floats) -> Weighing:
    """See how much of the likely summary each sentence holds."""
    chances = sigmoid(outputs)[0]
    content = content_features(
        batch.layout, reading.terms, reading.words, chances, reading.pair_counts
    )
    vectors, shapes = restore(batch.vectors, batch.centre), reading.outline.sentences
    views = vector_offset.views(vectors, batch.layout.first_sentence, shapes, content)
    return Weighing(outputs[0], content, vectors, views)


@kernel
def describe_sentences(
    batch: Batch, offset: Offset, reading: FirstLook, weighing: Weighing
) -> tuple[Floats, Floats]:
    """Predict each summary's vector, and describe each sentence by that and by its words."""
    layout, shapes, content = batch.layout, reading.outline.sentences, weighing.content
    vectors, targets = weighing.vectors, vector_offset.predict_targets(weighing.views, offset)
    geometry = vector_offset.geometry(vectors, layout.first_sentence, weighing.views, targets)
    parts = (
        shapes.view(np.float32),
        content.view(np.float32),
        context_features(layout, reading.terms, reading.words, shapes, content).view(np.float32),
        geometry.view(np.float32),
        vectors.ravel(),  # From the vector itself, it learns the style of a summary.
    )
    return targets, side_by_side(parts, len(shapes))


@kernel
def choose_candidates(batch: Batch, reading: FirstLook, outputs: Floats) -> Shortlist:
    scores, of_word, size = outputs[WORTH], reading.terms.of_word, sets.CANDIDATES
    claims = claims_of(batch.layout, batch.review, scores)
    candidates = shortlist(batch.layout, of_word, reading.words, batch.review, claims, size)
    sort_by_score(candidates, scores)
    words, bounds = phrases.candidate_words(batch.layout, candidates)
    lengths = _summary_lengths(outputs[LOG_LENGTH], candidates)
    return Shortlist(scores, claims, candidates, words, bounds, lengths)


@kernel
def describe_phrases(
    batch: Batch, priors: Priors, reading: FirstLook, weighing: Weighing, listed: Shortlist
) -> Floats:
    """Look again at the candidates' words and bigrams, now in their context."""
    terms, own, words = reading.terms, reading.priors, listed.words
    term_support, pair_support = phrases.support(batch.layout, terms, listed.scores)
    rows = phrases.describe_words(words, terms, own, reading.words, weighing.logits, term_support)
    phrases.describe_pairs(
        rows, words, batch.words.gap, terms, own, priors.of_pairs, reading.pair_counts, pair_support
    )
    phrases.describe_sentences(
        rows,
        words,
        listed.bounds,
        listed.candidates,
        reading.outline,
        weighing.content,
        listed.scores,
        listed.summary_lengths,
    )
    return rows.view(np.float32)


@kernel
def describe_sets(
    batch: Batch,
    reading: FirstLook,
    weighing: Weighing,
    targets: Floats,
    listed: Shortlist,
    outputs: Floats,
) -> Records:
    """Describe every small set of candidates, above all by the ROUGE that it should score."""
    terms, shapes, words = reading.terms, reading.outline.sentences, listed.words
    chances = phrases.chances(outputs, terms.pair_key, words)
    word_hits = expected_hits(terms.of_word, words, listed.bounds, chances[: phrases.PAIRED])
    pair_hits = expected_hits(terms.pair_of_word, words, listed.bounds, chances[phrases.PAIRED :])
    rows = sets.describe_members(listed.candidates, listed.scores, shapes, weighing.content)
    sets.describe_vectors(rows, listed.candidates, shapes, weighing.vectors, targets)
    sets.describe_hits(rows, word_hits, pair_hits, listed.summary_lengths)
    standing.describe_standing(rows, listed.candidates, batch.review)
    return rows


@step
def _summary_lengths(log_lengths: Floats, candidates: Ints) -> Floats:
    """How many words each text's summary should have, as its best sentence has it."""
    lengths = np.empty(len(candidates), np.float32)
    for text in range(len(lengths)):
        lengths[text] = np.exp(log_lengths[candidates[text, 0]]) * np.float32(TYPICAL_LENGTH)
    return lengths
