"""The transformer encoder, on the CPU unless a test says otherwise. It needs the extra `gpu`."""

import json
import shutil
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from gistline.pipeline.model import load_encoder
from gistline.text.texts import Texts
from support.needs import need
from support.processes import Daemon, run
from support.texts import ARTICLE, REFERENCE, TERMS, made_up_article

pytestmark = pytest.mark.slow

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES = Texts([ARTICLE]).sentences(0)
WORDS = sorted({word for word in ARTICLE.lower().split() if word.isalpha()})
LONGEST = 64  # Tokens, in the tiny models.


@pytest.fixture(scope="module", autouse=True)
def torch():
    need(find_spec("sentence_transformers"), "needs the extra gpu: make gpu")
    return import_module("torch")


@pytest.fixture(scope="module")
def library(torch):
    return import_module("sentence_transformers")


@pytest.fixture(scope="module")
def tiny(torch, library, tmp_path_factory):
    """Folders of small models with random weights, of the kinds that the library can build."""
    from sentence_transformers.sentence_transformer import modules
    from transformers import BertConfig, BertModel, BertTokenizer

    torch.manual_seed(0)
    home = tmp_path_factory.mktemp("models")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    tokenizer = BertTokenizer({token: at for at, token in enumerate(tokens)})
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    bert = BertModel(BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes))
    for part in (bert, tokenizer):
        part.save_pretrained(home / "bare")

    def save(name, *layers, **keywords):
        first = [modules.Transformer(str(home / "bare"), max_seq_length=LONGEST)] * (
            name != "static"
        )
        model = library.SentenceTransformer(modules=[*first, *layers], device="cpu", **keywords)
        model.save(str(home / name), create_model_card=False)

    save("mean", modules.Pooling(16), modules.Normalize())
    save("dense", modules.Pooling(16, "cls"), modules.Dense(16, 5))
    save("short", modules.Pooling(16), truncate_dim=7)
    prompt = {"prompts": {"own": "the council: "}, "default_prompt_name": "own"}
    save("prompted", modules.Pooling(16, include_prompt=False), **prompt)
    save("static", modules.StaticEmbedding(tokenizer, embedding_dim=9))
    return home


@pytest.fixture(scope="module")
def encoder(tiny):
    return load_encoder(tiny / "mean", "cpu")


def least_cosine(ours, theirs):
    norms = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
    return ((ours * theirs).sum(axis=1) / norms).min()


@pytest.mark.parametrize("name", ["bare", "mean", "dense", "short", "prompted", "static", MINILM])
def test_vectors_are_those_of_sentence_transformers(library, tiny, name):
    source = name if name == MINILM else str(tiny / name)
    expected = library.SentenceTransformer(source, device="cpu").encode(SENTENCES)
    assert load_encoder(source, "cpu").encode(Texts([ARTICLE])) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", ["mean", "dense", "static"])
@pytest.mark.parametrize("method", ["vos", "cluster"])
def test_any_encoder_serves_vos_and_cluster(tiny, name, method):
    summary = gistline.summarize(ARTICLE, method=method, reference=REFERENCE, encoder=tiny / name)
    assert (len(summary.sentences), summary.model[:12]) == (3, "transformer-")


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=3 * LONGEST), min_size=1, max_size=6))
def test_packing_changes_a_vector_by_no_more_than_rounding(encoder, sentences):
    texts = list(map(" ".join, sentences))
    alone = encoder.encode(Texts.unsplit(texts))
    assert encoder.encode_sentences(texts) == pytest.approx(alone, abs=1e-5)


def test_on_the_cpu_a_document_gets_the_same_vectors_in_any_batch():
    minilm, texts = load_encoder(MINILM, "cpu"), [ARTICLE, TERMS, made_up_article(0)]
    alone = np.concatenate([minilm.encode(Texts([text])) for text in texts])
    assert (minilm.encode(Texts(texts)) == alone).all()


def test_a_very_large_batch_keeps_its_order(encoder):
    vectors = encoder.encode_sentences(SENTENCES * 400)
    assert vectors == pytest.approx(np.tile(vectors[: len(SENTENCES)], (400, 1)), abs=1e-5)


def test_every_word_of_a_long_sentence_counts(encoder):
    words = (WORDS * 3)[: 3 * LONGEST]
    others = [[*words[:at], "unheard", *words[at + 1 :]] for at in range(len(words))]
    vectors = encoder.encode(Texts.unsplit(list(map(" ".join, [words, *others]))))
    assert np.abs(vectors[1:] - vectors[0]).max(axis=1).min() > 1e-4
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


@contextmanager
def memory_for(torch, tokens, error):
    """Fail as an allocator does, whenever a batch has more than so many tokens."""
    refused = []

    def check(layer, inputs):
        if isinstance(layer, torch.nn.Embedding) and inputs[0].numel() > tokens:
            refused.append(inputs[0].numel())
            raise error

    with torch.nn.modules.module.register_module_forward_pre_hook(check):
        yield refused


@pytest.mark.parametrize("device", ["cuda", "cpu"])
def test_out_of_memory_halves_the_batch_and_goes_on(torch, tiny, device):
    with pytest.raises(RuntimeError) as of_the_cpu:
        torch.empty(1 << 60, dtype=torch.uint8)
    error = torch.OutOfMemoryError("CUDA out of memory") if device == "cuda" else of_the_cpu.value
    encoder, texts = load_encoder(tiny / "mean", "cpu"), Texts([ARTICLE * 20])
    expected = encoder.encode(texts)
    with memory_for(torch, 100, error) as refused:
        assert encoder.encode(texts) == pytest.approx(expected, abs=1e-5)
        assert refused
        refused.clear()
        encoder.encode(texts)
        assert not refused
    with memory_for(torch, 1, error), pytest.raises(gistline.GistlineError, match="little memory"):
        encoder.encode(texts)


def test_a_fault_of_the_gpu_is_blamed_on_no_document(torch, tiny):
    keywords = {"method": "cluster", "encoder": tiny / "mean", "device": "cpu"}
    blamed, fault = [], RuntimeError("CUDA error: unspecified launch failure\nFor debugging…")
    summaries = gistline.summarize_many(
        [ARTICLE], on_error=lambda *own: blamed.append(own), **keywords
    )
    with memory_for(torch, 0, fault), pytest.raises(gistline.DeviceError, match=r"launch failure$"):
        list(summaries)
    assert blamed == []


def test_half_precision_is_kept_only_where_it_is_close(torch, library, tiny, tmp_path):
    minilm, texts = load_encoder(MINILM, "cpu"), Texts.unsplit(SENTENCES[:4])
    exact = minilm.encode(texts)
    assert minilm.try_half_precision()
    assert least_cosine(minilm.encode(texts), exact) >= 0.999

    overflowing = library.SentenceTransformer(str(tiny / "mean"), device="cpu")
    with torch.no_grad():
        next(overflowing.parameters()).mul_(1e8)
    overflowing.save(str(tmp_path), create_model_card=False)
    encoder = load_encoder(tmp_path, "cpu")
    assert not encoder.try_half_precision()
    assert np.isfinite(encoder.encode(texts)).all()


def test_minilm_serves_offset_and_plain_from_the_hub_or_a_copy(library, tmp_path):
    summary = gistline.summarize(ARTICLE, encoder=MINILM)
    assert summary.method == "offset"
    assert summary.model != gistline.summarize(ARTICLE).model
    assert gistline.rouge(summary.text, REFERENCE).rouge1.f > 0.3
    assert gistline.summarize(TERMS, encoder=MINILM).findings == gistline.summarize(TERMS).findings

    library.SentenceTransformer(MINILM).half().save(str(tmp_path), create_model_card=False)
    copy = gistline.summarize(ARTICLE, encoder=tmp_path)
    assert (copy.model, copy.text) == (summary.model, summary.text)


def test_offset_refuses_an_encoder_that_no_ranker_was_fitted_to(tiny):
    with pytest.raises(gistline.ModelError, match="gistline train --encoder"):
        gistline.summarize(ARTICLE, encoder=tiny / "mean")


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(gistline.ModelError, match="no whole model"):
        gistline.summarize(ARTICLE, method="cluster", encoder=tmp_path)


def test_a_model_without_its_tokenizer_is_refused(tiny, tmp_path):
    shutil.copytree(
        tiny / "mean", tmp_path / "copy", ignore=shutil.ignore_patterns("token*", "vocab*")
    )
    with pytest.raises(gistline.ModelError, match="tokenizer"):
        load_encoder(tmp_path / "copy")


def test_asking_for_cuda_where_there_is_none_is_an_error(tiny):
    arguments = ["summarize", "-", "--method", "cluster", "--encoder", tiny / "mean"]
    done = run(*arguments, "--device", "cuda", env={"CUDA_VISIBLE_DEVICES": ""})
    assert (done.returncode, done.stdout, "no CUDA GPU" in done.stderr) == (2, "", True)


def test_only_embed_needs_the_encoder_and_it_can_change_in_mid_stream(cluster):
    documents = [{"id": name, "text": ARTICLE, "method": name} for name in ("offset", "vos")]
    cluster.service("ingest")
    for encoder in ("", MINILM):
        embed = cluster.service("embed", encoder=encoder, device="cpu").ready()
        cluster.send([document | {"reference": REFERENCE} for document in documents])
        cluster.settle("ingest", "embed")
        embed.terminate()
    cluster.service("rank")

    expected = [
        gistline.summarize(ARTICLE, method=method, reference=REFERENCE, encoder=encoder)
        for method in ("offset", "vos")
        for encoder in (None, MINILM)
    ]
    assert {(each["model"], each["text"]) for each in cluster.messages("summaries", 4)} == {
        (each.model, each.text) for each in expected
    }


def test_the_gateway_takes_the_encoder(tmp_path):
    with Daemon(["serve", "--encoder", MINILM], tmp_path) as server:
        summary = server.ready().http.post("/v1/summaries", json={"text": ARTICLE}).json()
        assert (server.terminate(), len(server.log.splitlines())) == (0, 1), server.log
    expected = gistline.summarize(ARTICLE, encoder=MINILM)
    assert (summary["model"], summary["text"]) == (expected.model, expected.text)


def test_a_ranker_can_be_fitted_to_any_encoder(tiny, tmp_path):
    texts = map(made_up_article, range(30))
    pairs = "\n".join(json.dumps({"text": text, "reference": text[:80]}) for text in texts).encode()
    encoders = [tiny / "mean", tiny / "static"]
    arguments = ["--output", tmp_path, "--encoder", encoders[0], "--also-for", encoders[1]]
    done = run("train", "-", *arguments, stdin=pairs)
    assert f"--model {tmp_path} --encoder {encoders[0]}" in done.stderr
    models = {gistline.summarize(ARTICLE, model=tmp_path, encoder=each).model for each in encoders}
    assert len(models) == 2
    with pytest.raises(gistline.ModelError, match=str(encoders[0])):
        gistline.summarize(ARTICLE, model=tmp_path)


def test_on_a_gpu_vectors_stay_close_to_full_precision(torch, library):
    if not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    texts = Texts.unsplit(SENTENCES * 200)
    exact = library.SentenceTransformer(MINILM, device="cpu").encode(SENTENCES)
    assert (
        least_cosine(load_encoder(MINILM, "cuda").encode(texts), np.tile(exact, (200, 1))) >= 0.999
    )
