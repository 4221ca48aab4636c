from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

import gistline
from gistline.pipeline.model import load_model
from gistline.scoring.rouge import tokenize
from support.texts import ARTICLE, REFERENCE

VARIANTS = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
PIECES = [
    "the",
    "The",
    "cat",
    "cats",
    "running",
    "runs",
    "ran",
    "dying",
    "3.5",
    "don't",
    "café",
    "İ",
    "中",
    "\n",
    "\n\n",
    "_",
    ".",
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join)


@settings(max_examples=400)
@given(texts, texts, st.booleans())
def test_rouge_equals_rouge_score(summary, reference, stemming):
    ours = gistline.rouge(summary, reference, stemming=stemming)
    theirs = RougeScorer(VARIANTS, use_stemmer=stemming).score(reference, summary)
    for variant in VARIANTS:
        assert astuple(getattr(ours, variant)) == pytest.approx(
            tuple(theirs[variant]), abs=1e-9, rel=0
        )


def test_stems_equal_rouge_scores_for_every_known_word():
    words = [word for word in load_model().rankers[0].vocabulary.words if word.isascii()]
    assert tokenize(" ".join(words)) == DefaultTokenizer(use_stemmer=True).tokenize(" ".join(words))


def test_readability_follows_the_formulas():
    # 2 sentences, 10 words, 46 letters, 14 syllables, and "information" is the one long word.
    ages = gistline.readability("We sell your information. You can not stop this practice.")
    assert ages.flesch_kincaid == pytest.approx(0.39 * 5 + 11.8 * 1.4 - 15.59 + 5, abs=0.01)
    assert ages.smog == pytest.approx(1.043 * 15**0.5 + 3.1291 + 5, abs=0.01)
    assert ages.coleman_liau == pytest.approx(5.88 * 4.6 - 29.6 / 5 - 15.8 + 5, abs=0.01)
    assert ages.ari == pytest.approx(4.71 * 4.6 + 0.5 * 5 - 21.43 + 5, abs=0.01)


def test_an_endless_sentence_reads_as_one():
    assert gistline.readability("we go on and on " * 100).flesch_kincaid > 100


def test_readability_is_none_without_english_words():
    assert [gistline.readability(text) for text in ("", "?!", "Der Zug fährt heute nicht.")] == [
        None
    ] * 3


def test_an_evaluation_has_rouge_only_with_a_reference():
    summary = gistline.summarize(ARTICLE, reference=REFERENCE)
    evaluation = gistline.evaluate(summary)
    assert evaluation.rouge == gistline.rouge(summary.text, REFERENCE)
    assert evaluation.readability.document == gistline.readability(ARTICLE)
    assert evaluation.compression == pytest.approx(
        len(summary.text.split()) / len(ARTICLE.split()), rel=0.1
    )
    assert gistline.evaluate(gistline.summarize(ARTICLE)).rouge is None


def test_rouge_refuses_texts_too_long_to_compare():
    with pytest.raises(gistline.InputError, match="at most 250,000,000"):
        gistline.rouge("word " * 20_000, "word " * 20_000)
