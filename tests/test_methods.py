import math
from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from gistline.pipeline.model import load_model
from gistline.text.texts import Texts
from support.texts import ARTICLE, REFERENCE, made_up_article

LIVE = ["offset", "cluster", "textrank", "klsum", "lead", "random"]
METHODS = [*LIVE, "vos", "oracle"]
SENTENCES = gistline.summarize(ARTICLE, method="lead", sentences=99).text.split("\n")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("wanted", [1, 2, 3, 4, 5, 9, 99])
def test_a_length_in_sentences_is_exact_or_all_there_are(method, wanted):
    summary = gistline.summarize(ARTICLE, method=method, sentences=wanted, reference=REFERENCE)
    lines = summary.text.split("\n")
    assert len(lines) == min(wanted, len(SENTENCES))
    assert lines == [sentence for sentence in SENTENCES if sentence in lines]
    assert summary.method == method


@pytest.mark.parametrize(
    ("words", "kept"), [(1, 1), (6, 1), (7, 2), (8, 2), (10, 2), (11, 3), (99, 3)]
)
def test_the_sentence_that_crosses_a_word_budget_stays_if_that_is_nearer(words, kept):
    text = "The U.S. isn't far. Ships go there daily. Planes go there too."
    assert len(gistline.summarize(text, method="lead", words=words).sentences) == kept


@pytest.mark.parametrize("method", METHODS)
def test_every_method_keeps_near_a_word_budget(method):
    summary = gistline.summarize(ARTICLE, method=method, words=100, reference=REFERENCE)
    assert abs(len(summary.text.split()) - 100) <= max(len(each.split()) for each in SENTENCES) / 2


def test_offset_chooses_two_to_four_sentences():
    lengths = {
        len(each.sentences) for each in gistline.summarize_many(map(made_up_article, range(100)))
    }
    assert lengths <= {2, 3, 4}


def test_offset_finds_the_news():
    summary = gistline.summarize(ARTICLE)
    assert summary.sentences[0].text.startswith("The council of Eastmere voted")
    by_chance = [gistline.summarize(ARTICLE, method="random", seed=seed).text for seed in range(20)]
    usual = np.mean([gistline.rouge(text, REFERENCE).rouge2.f for text in by_chance])
    assert gistline.rouge(summary.text, REFERENCE).rouge2.f > usual


@pytest.mark.parametrize("method", LIVE)
def test_live_methods_never_read_the_reference(method):
    references = [None, REFERENCE, *SENTENCES]
    results = [
        gistline.summarize(ARTICLE, method=method, reference=each).sentences for each in references
    ]
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("method", ["vos", "oracle"])
def test_the_others_need_it_and_follow_it(method):
    with pytest.raises(gistline.InputError, match=f"{method} needs a `reference`"):
        gistline.summarize(ARTICLE, method=method)
    for sentence in SENTENCES:
        assert (
            gistline.summarize(ARTICLE, method=method, sentences=1, reference=sentence).text
            == sentence
        )


def test_vos_ranks_by_distance_to_the_references_vector():
    vectors = load_model().encoder.encode(Texts.unsplit([REFERENCE, *SENTENCES]))
    summary = gistline.summarize(ARTICLE, method="vos", sentences=99, reference=REFERENCE)
    distances = np.linalg.norm(vectors[1:] - vectors[0], axis=1)
    assert [-each.score for each in summary.sentences] == pytest.approx(distances, rel=0.01)


@given(
    st.lists(
        st.lists(
            st.sampled_from(["fox", "owl", "elk", "hen", "cod", "ant"]), min_size=2, max_size=7
        ),
        min_size=2,
        max_size=8,
        unique_by=tuple,
    )
)
def test_textrank_equals_page_rank_on_the_whole_graph(bags):
    links = np.array(
        [
            [(a is not b) * len(set(a) & set(b)) / math.log(len(a) * len(b)) for a in bags]
            for b in bags
        ]
    )
    flow = links / np.maximum(links.sum(axis=0), 1e-12)
    expected = np.linalg.solve(np.eye(len(bags)) - 0.85 * flow, np.full(len(bags), 0.15))
    text = "\n\n".join(" ".join(bag) for bag in bags)
    summary = gistline.summarize(text, method="textrank", sentences=99)
    assert [each.score for each in summary.sentences] == pytest.approx(expected, abs=1e-3)


def test_klsum_takes_the_sentence_most_like_the_whole():
    text = "Cats purr loudly. Dogs chase cats and birds. Dogs bark. Birds sing."
    assert (
        gistline.summarize(text, method="klsum", sentences=1).text == "Dogs chase cats and birds."
    )


def test_cluster_takes_one_sentence_from_each_topic():
    football = [
        "The striker scored a goal in the match.",
        "The goalkeeper saved a penalty in the final.",
    ]
    health = [
        "Doctors treat cancer patients in hospital.",
        "The disease needs surgery and treatment.",
    ]
    chosen = gistline.summarize(
        " ".join(football + health), method="cluster", sentences=2
    ).sentences
    assert (chosen[0].text in football, chosen[1].text in health) == (True, True)


def test_random_follows_its_seed():
    picks = [gistline.summarize(ARTICLE, method="random", seed=seed).text for seed in (0, 0, 1)]
    assert picks[0] == picks[1] != picks[2]


@pytest.mark.parametrize(
    "furniture",
    [
        "Eastmere council votes to replace the diesel ferry with a battery-powered boat",
        "Scroll down for video of the Eastmere council vote on the diesel ferry.",
        "The Eastmere diesel ferry (left) and the battery-powered boat that the council voted for.",
        "The Eastmere council voted on the diesel ferry on Tuesday. (AP Photo/Staff)",
        "Read more: Eastmere council votes to replace the diesel ferry with a battery boat.",
        "Staff in Eastmere contributed to this report on the council's diesel ferry vote.",
    ],
)
def test_headings_captions_and_prompts_are_no_summary(furniture):
    lines = gistline.summarize(f"{furniture}\n\n{ARTICLE}", sentences=6).text.split("\n")
    assert set(lines) <= set(SENTENCES[1:])


def test_summarize_many_is_lazy_and_ordered():
    summaries = gistline.summarize_many(f"This is story number {number}." for number in count())
    assert [each.text for each in islice(summaries, 70)] == [
        f"This is story number {n}." for n in range(70)
    ]


def test_a_documents_fields_override_the_keywords_and_pass_through():
    document = gistline.Document(
        ARTICLE, id="a", words=5, title="T", metadata={"k": [1]}, include_text=True
    )
    summary = gistline.summarize(document, sentences=4, method="lead")
    assert (summary.id, summary.title, summary.metadata) == ("a", "T", {"k": [1]})
    assert (len(summary.sentences), summary.document_text, document.kind) == (1, ARTICLE, None)
