"""The inputs on which summarizers tend to fail. Every door must give the library's answer."""

import json
import math
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from gistline.ranking.methods import METHODS
from support.cluster import STAGES
from support.processes import Daemon, run
from support.texts import ARTICLE, REFERENCE, TERMS, made_up_article

LEAD = "The council of Eastmere voted on Tuesday to replace the town's old diesel ferry"
AWKWARD = {
    "one sentence": "The ferry is late.",
    "four sentences": "The ferry is late. The tide is out. People are waiting. It may rain.",
    "capitals": ARTICLE.upper(),
    "windows": "\ufeff" + ARTICLE.replace("\n", "\r\n").replace(" the ", "\u00a0the "),
    "lines": (
        "Ferry news\nFares\n- Adults pay three pounds\n- "
        "Children ride free\nThe ferry sails hourly."
    ),
    "abbreviations": (
        "Acme Inc. of the U.S. won No. 5.The mayor cheered at https://example.org/a.b today."
    ),
    "transcript": " ".join(filter(str.isalpha, (ARTICLE * 3).lower().split())),
    "endless": ", and ".join(f"the tenant shall keep room {n} clean and dry" for n in range(70))
    + ".",
    "repeated": "The ferry is late again today. " * 50,
    "near copies": (
        f"{LEAD} with a new boat. {LEAD} with one new boat. "
        "Fares will not rise. Work starts in May."
    ),
    "stop words": "It is what it is. And so it was. But then it was not.",
    "digits": "12 345. 6789 0. 42.",
    "emoji": "🎉🎉 😀 🚢",
    "unknown words": "Zxqv blorft wugga. Snarfle grix plonx. Vrrp tzk.",
    "german": (
        "Der Stadtrat hat eine neue Fähre beschlossen. Sie soll ab 2029 "
        "fahren. Die alte war oft kaputt. Die Preise bleiben gleich."
    ),
    "russian": (
        "Совет решил купить новый паром. Он выйдет в рейс "
        "весной. Старый часто ломался. Цены не изменятся."
    ),
    "chinese": (
        "市议会决定购买一艘新的电动渡轮。新渡轮将于春天投入使用。"
        "旧渡轮去年经常发生故障。票价三年内保持不变。"
    ),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", AWKWARD)
def test_every_method_gives_real_spans_and_finite_scores(name, method):
    text = AWKWARD[name]
    summary = gistline.summarize(text, method=method, reference=REFERENCE)
    assert summary.text
    for sentence in summary.sentences:
        assert sentence.text == " ".join(text[sentence.start : sentence.end].split())
        assert math.isfinite(sentence.score)
    assert math.isfinite(gistline.evaluate(summary).compression)


def test_capitals_alone_tell_no_more_than_lower_case():
    upper, lower = (gistline.summarize(text).text for text in (ARTICLE.upper(), ARTICLE.lower()))
    assert upper == lower.upper()


@pytest.mark.parametrize("name", ["transcript", "endless"])
def test_text_without_stops_gets_a_summary_of_usable_length(name):
    assert 20 <= len(gistline.summarize(AWKWARD[name], kind="news").text.split()) <= 180


@pytest.mark.parametrize("method", METHODS)
def test_a_repeated_sentence_is_said_once(method):
    summary = gistline.summarize(AWKWARD["repeated"], method=method, reference=REFERENCE)
    assert summary.text == "The ferry is late again today."


def test_near_copies_are_said_once():
    assert gistline.summarize(AWKWARD["near copies"]).text.count(LEAD) == 1
    assert gistline.summarize(AWKWARD["near copies"], sentences=3).text.count(LEAD) == 1


def test_a_heading_is_no_summary():
    assert "Ferry news" not in gistline.summarize(AWKWARD["lines"]).text


@pytest.mark.parametrize("name", ["german", "russian", "chinese"])
def test_other_languages_get_whole_sentences_and_no_english_measures(name):
    summary = gistline.summarize(AWKWARD[name], reference=AWKWARD[name][:30])
    evaluation = gistline.evaluate(summary)
    assert 2 <= len(summary.sentences) <= 4
    assert all(sentence.text[-1] in ".。" for sentence in summary.sentences)
    assert (evaluation.rouge, evaluation.readability.document, evaluation.readability.summary) == (
        None,
    ) * 3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("joint", ["\n\n", " "])
def test_a_very_long_document_finishes(method, joint):
    text = joint.join(made_up_article(seed) for seed in range(1400))
    assert len(text) > 1_500_000
    assert (
        len(gistline.summarize(text, method=method, sentences=3, reference=REFERENCE).sentences)
        == 3
    )


@pytest.mark.parametrize(
    ("text", "keywords", "cause"),
    [
        ("", {}, "empty"),
        (" \n\u00a0\ufeff", {}, "empty"),
        (None, {}, "must be a string"),
        (b"bytes", {}, "must be a string"),
        ("Half \ud83d of it.", {}, "surrogate"),
        ("x" * 5_000_001, {}, "limit is 5,000,000"),
        ("Fine.", {"reference": "x" * 50_001}, "limit is 50,000"),
        ("Fine.", {"method": "best"}, "choose from"),
        ("Fine.", {"kind": "poem"}, "news or terms"),
        ("Fine.", {"sentences": 0}, "at least 1"),
        ("Fine.", {"words": 2.5}, "whole number"),
        ("Fine.", {"sentences": 1, "words": 9}, "not both"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_input_names_its_cause(text, keywords, cause):
    with pytest.raises(gistline.GistlineError, match=cause):
        gistline.summarize(text, **keywords)


def test_a_bad_document_fails_alone():
    texts, failed = ["First one.", " ", "Third one."], []
    summaries = gistline.summarize_many(texts)
    assert next(summaries).text == "First one."
    with pytest.raises(gistline.InputError, match="empty"):
        next(summaries)
    assert next(summaries).text == "Third one."
    assert (
        len(list(gistline.summarize_many(texts, on_error=lambda text, _: failed.append(text)))) == 2
    )
    assert failed == [" "]


any_text = st.one_of(
    st.sampled_from([ARTICLE, TERMS, *AWKWARD.values()]),
    st.builds(made_up_article, st.integers(), st.integers(1, 30)),
    st.text('ab A.1!"(\n-•中😀', max_size=60).map(lambda text: text + "?"),
)


@given(st.lists(any_text, min_size=2, max_size=6), st.sampled_from([None, *METHODS]))
def test_a_result_does_not_depend_on_its_batch(texts, method):
    keywords = {"method": method, "reference": REFERENCE}
    together = list(gistline.summarize_many(texts, **keywords))
    assert together == [gistline.summarize(text, **keywords) for text in texts]


DOCUMENTS = [{"id": name, "text": text} for name, text in AWKWARD.items()]
EMPTY = {"id": "empty", "text": " "}


def expected():
    return [asdict(gistline.summarize(gistline.Document(**fields))) for fields in DOCUMENTS]


def test_the_command_agrees():
    done = run(
        "summarize", "-", "--json", stdin="\n".join(map(json.dumps, [EMPTY, *DOCUMENTS])).encode()
    )
    assert [json.loads(line) for line in done.stdout.splitlines()] == expected()
    assert (done.returncode, done.stderr) == (
        1,
        "error: empty: the text is empty, or only white space\n",
    )


@pytest.mark.slow
def test_http_agrees(tmp_path):
    with Daemon(["serve"], tmp_path) as server:
        post = server.ready().http.post
        assert [post("/v1/summaries", json=fields).json() for fields in DOCUMENTS] == expected()
        assert post("/v1/summaries", json=EMPTY).status_code == 422


def test_kafka_agrees(cluster):
    cluster.service(*STAGES).ready()
    cluster.send([EMPTY, *DOCUMENTS])
    received = {
        m["id"]: {**m, "origin": None} for m in cluster.messages("summaries", len(DOCUMENTS))
    }
    assert [received[name] for name in AWKWARD] == expected()
    assert [letter["id"] for letter in cluster.messages("dead-letters", 1)] == ["empty"]
