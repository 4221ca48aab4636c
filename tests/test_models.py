"""Encoders, and models that users train."""

import json
import random
import struct

import numpy as np
import pytest
import safetensors.numpy

import gistline
from gistline.pipeline.model import load_encoder
from gistline.weights import SHIPPED
from support.cluster import STAGES
from support.processes import run
from support.texts import ARTICLE, REFERENCE, made_up_article

WORDS = ["the", "ferry", "council", "café", "boat"]


def write_bin(path, longest_ngram, buckets):
    """Write a model in the layout of the Sent2Vec authors' trainer, which adds a spare row."""
    rows = np.random.default_rng(0).normal(size=(len(WORDS) + buckets + 1, 6)).astype("<f4")
    settings = (6, 5, 5, 5, 10, longest_ngram, 2, 4, buckets, 0, 0, 100)
    path.write_bytes(
        struct.pack(
            "<2i12id3i2q", 793712314, 11, *settings, 1e-4, len(WORDS), len(WORDS), 0, 99, -1
        )
        + b"".join(word.encode() + b"\0" + struct.pack("<qb", 9, 0) for word in WORDS)
        + struct.pack("<?2q", False, *rows.shape)
        + rows.tobytes()
    )
    return rows


@pytest.mark.parametrize(("longest_ngram", "buckets"), [(1, 0), (2, 7)])
def test_a_bin_model_gives_the_mean_of_known_words_and_their_bigrams(
    tmp_path, longest_ngram, buckets
):
    rows = write_bin(tmp_path / "model.bin", longest_ngram, buckets)
    encoder = load_encoder(tmp_path / "model.bin")
    bigrams = [5 + (a * 116049371 + b) % buckets for a, b in [(0, 3), (3, 1)] if buckets]
    assert encoder.encode_tokens(["the", "unknown", "café", "ferry"]) == pytest.approx(
        rows[[0, 3, 1, *bigrams]].mean(axis=0), abs=1e-6
    )
    assert not encoder.encode_tokens(["The"]).any()
    assert not encoder.rows.flags.owndata


def test_another_encoder_serves_vos_but_not_the_shipped_ranker(tmp_path):
    write_bin(path := tmp_path / "model.bin", 2, 7)
    assert gistline.summarize(
        ARTICLE, method="vos", reference=REFERENCE, encoder=path
    ).model.startswith("sent2vec-6-")
    with pytest.raises(gistline.ModelError, match="reads vectors from sent2vec-100"):
        gistline.summarize(ARTICLE, encoder=path)


@pytest.mark.parametrize("length", [0, 5, 70, 100, 200])
def test_a_cut_bin_file_is_refused(tmp_path, length):
    write_bin(path := tmp_path / "model.bin", 1, 0)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(gistline.ModelError, match=r"model\.bin"):
        load_encoder(path)


def test_a_model_from_a_later_release_is_refused(tmp_path):
    safetensors.numpy.save_file(
        {}, tmp_path / "offset.safetensors", {"gistline": '{"version": 99}'}
    )
    with pytest.raises(gistline.ModelError, match="upgrade Gistline"):
        gistline.summarize(ARTICLE, model=tmp_path)


def test_the_shipped_weights_stay_under_20_mb():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 20_000_000


def minutes(seed):
    """A kind of document unlike news: what matters is the one decision, wherever it stands."""
    lines = made_up_article(seed).replace(". ", ".\n").split("\n")
    decision = f"Resolved that the clerk shall pay invoice {seed} in full."
    lines.insert(random.Random(seed).randrange(5, len(lines)), decision)
    return " ".join(lines), decision


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    path = tmp_path_factory.mktemp("pairs") / "minutes.jsonl"
    rows = (dict(zip(["Minutes", "Outcome"], minutes(seed), strict=True)) for seed in range(150))
    path.write_text("\n".join(map(json.dumps, rows)))
    return [path, "--text-column", "minutes", "--reference-column", "outcome"]


@pytest.mark.slow
def test_a_ranker_learns_what_matters_in_its_users_documents(pairs, tmp_path):
    assert run("train", *pairs, "--output", tmp_path).returncode == 0
    unseen = [minutes(seed) for seed in range(1000, 1020)]

    def found(**model):
        return sum(
            gistline.summarize(text, sentences=1, **model).text == decision
            for text, decision in unseen
        )

    assert found(model=tmp_path) == 20 > found()
    done = run(
        "summarize", "-", "--sentences", "1", "--model", tmp_path, stdin=unseen[0][0].encode()
    )
    assert unseen[0][1] in done.stdout


def test_training_is_seeded_and_its_model_works_on_kafka(pairs, tmp_path, cluster):
    for name in "ab":
        assert (
            run("train", *pairs, "--dimensions", "12", "--output", tmp_path / name).returncode == 0
        )
    first, second = (
        {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in "ab"
    )
    assert first == second

    cluster.service(*STAGES, model=tmp_path / "a").ready()
    cluster.send([{"text": ARTICLE}])
    [summary] = cluster.messages("summaries", 1)
    expected = gistline.summarize(ARTICLE, model=tmp_path / "a")
    assert (summary["text"], summary["model"]) == (expected.text, expected.model)


def test_vectors_from_another_encoder_are_never_ranked(cluster, tmp_path):
    write_bin(tmp_path / "model.bin", 1, 0)
    cluster.service("rank")
    cluster.service("ingest", "embed", encoder=tmp_path / "model.bin").ready()
    cluster.send([{"text": ARTICLE}])
    assert "from the encoder sent2vec-6-" in cluster.messages("dead-letters", 1)[0]["cause"]
    assert cluster.messages("summaries") == []


def test_training_says_when_there_are_too_few_pairs(tmp_path):
    done = run("train", "-", "--output", tmp_path, stdin=b'{"text": "One.", "reference": "One."}')
    assert (done.returncode, "at least 20" in done.stderr) == (1, True)


@pytest.mark.parametrize(("device", "cause"), [("cuda", "only on the CPU"), ("tpu", "cpu or cuda")])
def test_sent2vec_refuses_a_device_that_it_cannot_use(device, cause):
    with pytest.raises(gistline.SettingError, match=cause):
        gistline.summarize(ARTICLE, device=device)


@pytest.mark.parametrize(("name", "cause"), [("typo", "does not exist"), (".", "holds no encoder")])
def test_a_wrong_encoder_says_what_an_encoder_can_be(tmp_path, name, cause):
    with pytest.raises(gistline.ModelError, match=f"{cause}: give a sentence-transformers model"):
        gistline.summarize(ARTICLE, encoder=tmp_path / name)
