"""The ranker's scores, and how its file is matched to the features that the code computes."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import gistline
from gistline.embedding.encoder import Quantized
from gistline.pipeline.model import load_model
from gistline.ranking.offset import analysis
from gistline.ranking.offset.feature_names import computed_names
from gistline.ranking.offset.network import Network, outputs_of
from gistline.ranking.offset.ranker import Ranker
from gistline.text.texts import Texts
from gistline.weights import SHIPPED, Weights
from support.texts import ARTICLE, ROOT, TERMS

RELEASED = ROOT / "tests" / "released"
PARTS = list(computed_names(0))

# They change only when the shipped ranker or the editor is trained anew.
SENTENCE_SCORES = """0.2401 0.9175 0.8077 0.3526 0.3151 0.1332 0.0359 0.3513 0.2118 0.1115 0.2631
    0.3519 0.1906 0.1735 0.0416"""
SET_SCORES = "1.0865 0.2693 1.6962 0.654 -0.9071 1.2322 0.0233 0.0316 -0.9512"  # Every twentieth.
STARTS = {None: [69, 699, 802], 1: [69], 3: [69, 699, 802], 4: [69, 213, 699, 802]}


def about(numbers):
    """Another processor may round the last digit the other way."""
    return pytest.approx([float(number) for number in numbers], abs=2e-4)


def scores(**keywords):
    return [each.score for each in gistline.summarize(ARTICLE, sentences=99, **keywords).sentences]


def set_scores(model):
    ranker, texts = model.rankers[0], Texts([ARTICLE])
    vectors, networks = Quantized.of(model.encoder.encode(texts)), ranker.networks
    review, _ = model.editor.review(texts, [gistline.Document(ARTICLE)])
    batch = analysis.Batch.of(texts, review, vectors, ranker.vocabulary, ranker.offset.centre)
    words = analysis.read_words(batch, ranker.priors)
    weighing = analysis.weigh_words(batch, words, outputs_of(networks.word, words.words.view("f4")))
    targets, inputs = analysis.describe_sentences(batch, ranker.offset, words, weighing)
    listed = analysis.choose_candidates(batch, words, outputs_of(networks.sentence, inputs))
    inputs = analysis.describe_phrases(batch, ranker.priors, words, weighing, listed)
    outputs = outputs_of(networks.phrase, inputs)
    sets = analysis.describe_sets(batch, words, weighing, targets, listed, outputs)
    return outputs_of(networks.set, sets.ravel().view("f4"))[0, ::20].tolist()


def test_the_shipped_ranker_gives_its_pinned_scores():
    assert scores() == about(SENTENCE_SCORES.split())
    assert set_scores(load_model()) == about(SET_SCORES.split())
    for size, starts in STARTS.items():
        summary = gistline.summarize(ARTICLE, sentences=size)
        assert [sentence.start for sentence in summary.sentences] == starts


def test_the_shipped_models_keep_their_names():
    names = [gistline.summarize(text).model for text in (ARTICLE, TERMS)]
    assert names == ["offset-3bb3630a", "terms-4ad5a743"]


def test_a_model_that_the_release_trained_gives_its_old_scores(tmp_path):
    shutil.unpack_archive(RELEASED / "model-1.zip", tmp_path)
    rows = list(map(json.loads, (RELEASED / "model-summaries-1.jsonl").read_bytes().splitlines()))
    assert len(rows) == 8
    for row in rows:
        summary = gistline.summarize(row["text"], sentences=99, model=tmp_path)
        scores = {(each.start, each.end): each.score for each in summary.sentences}
        picks = [(start, end, scores[start, end]) for start, end, _ in row["picks"]]
        assert (summary.model, picks) == (row["model"], [about(pick) for pick in row["picks"]])


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    """The shipped ranker's file, as it would be written today."""
    folder = tmp_path_factory.mktemp("named")
    load_model().rankers[0].save(folder)
    return Weights.load(folder, "offset")


def with_columns(weights, part, columns):
    """Return the file of a Gistline that had only these of a part's features, in this order."""
    arrays, features = dict(weights.arrays), dict(weights.facts["features"])
    features[part] = [features[part][column] for column in columns]
    if part in arrays:
        arrays[part] = arrays[part][:, columns]
    else:
        arrays[f"{part}.scales"] = arrays[f"{part}.scales"][columns]
        arrays[f"{part}.sizes"] = np.array([len(columns), *arrays[f"{part}.sizes"][1:]], np.int32)
        layers = arrays[f"{part}.weights"] = arrays[f"{part}.weights"].copy()
        layers[0, :, : len(columns)] = layers[0][:, columns]
    return replace(weights, arrays=arrays, facts=weights.facts | {"features": features})


def model_of(weights, folder):
    weights.save(folder, "offset")
    model = load_model(folder)
    model.load_for_news()
    return model


@pytest.mark.parametrize("part", PARTS)
def test_features_are_matched_by_name_in_any_order(named, part, tmp_path):
    backwards = list(range(len(named.facts["features"][part])))[::-1]
    model = model_of(with_columns(named, part, backwards), tmp_path)
    assert set_scores(model) == set_scores(load_model())


@pytest.mark.parametrize("part", PARTS)
def test_a_feature_that_is_newer_than_a_model_counts_for_nothing(named, part, tmp_path):
    older = with_columns(named, part, list(range(1, len(named.facts["features"][part]))))
    name = part if part in named.arrays else f"{part}.weights"
    zeroed = named.arrays[name].copy()
    (zeroed if name == part else zeroed[0])[:, 0] = 0
    expected = model_of(replace(named, arrays=named.arrays | {name: zeroed}), tmp_path / "zeroed")
    found = set_scores(model_of(older, tmp_path / "older"))
    assert found == set_scores(expected) != set_scores(load_model())


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize(("kept", "cause"), [(1, "doesn't compute: mood"), (0, "and names")])
def test_a_model_that_needs_another_feature_is_refused(named, part, kept, cause, tmp_path):
    features = named.facts["features"] | {part: ["mood", *named.facts["features"][part][kept:]]}
    with pytest.raises(gistline.ModelError, match=f"`{part}` of .*offset.safetensors .*{cause}"):
        model_of(replace(named, facts=named.facts | {"features": features}), tmp_path)


@pytest.mark.parametrize("inputs", [1, 4, 7])
@pytest.mark.parametrize("items", [0, 1, 33, 300])
def test_a_network_of_any_size_computes_what_numpy_does(inputs, items):
    def drawn(*shape):
        return np.random.default_rng(shape).normal(size=shape).astype(np.float32)

    scales, features = np.abs(drawn(inputs)), drawn(items, inputs)
    layers = [(drawn(9, inputs), drawn(9)), (drawn(2, 9), drawn(2))]
    hidden = features / (np.abs(features) + scales) @ layers[0][0].T + layers[0][1]
    expected = hidden.clip(0) @ layers[1][0].T + layers[1][1]
    found = outputs_of(Network.of(scales, layers), features.ravel())
    assert found == pytest.approx(expected.T, abs=1e-4)


def test_a_name_covers_all_that_shapes_results(named, tmp_path):
    Weights.load(SHIPPED, "findings").save(tmp_path, "findings")
    terms = Weights.load(tmp_path, "findings")
    swapped = named.facts["features"] | {"word": named.facts["features"]["word"][::-1]}
    different = [
        named,
        replace(named, facts=named.facts | {"features": swapped}),
        replace(named, facts=named.facts | {"encoder": "another"}),
        terms,
        replace(terms, facts=terms.facts | {"threshold": 0.5}),
        replace(terms, arrays=terms.arrays | {"denial": terms.arrays["denial"].reshape(2, -1)}),
    ]
    assert len({weights.digest() for weights in different}) == len(different)
    assert replace(terms, facts=terms.facts | {"licence": "CC0"}).digest() == terms.digest()


def test_a_ranker_beside_another_is_named_for_its_priors_too(tmp_path):
    own, beside = load_model().rankers
    other_priors = own.priors._replace(of_stems=own.priors.of_stems[::-1].copy())
    names = set()
    for first in (own, replace(own, priors=other_priors)):
        first.save(tmp_path)
        beside.save_beside(tmp_path)
        names |= {ranker.name for ranker in Ranker.load_all(tmp_path)}
    assert len(names) == 4
