"""Terms weights, fitted to a toy set and handed in with `model`."""

import gzip
import json

import pytest

import gistline
from gistline.findings.catalogue import read_catalogue
from gistline.training.terms.data import model_labelled
from support.processes import run
from support.texts import TERMS, made_up_article

CLAUSE = "We may use your content to train our AI models."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    home = tmp_path_factory.mktemp("terms")
    named = {statement.name: statement for statement in read_catalogue()}
    clauses = [
        {"quote": text, "service": text, "case_id": named[name].cases[0], "status": "approved"}
        for name, texts in model_labelled("statements").items()
        if name in named and named[name].cases
        for text in texts
    ]
    point = {**clauses[0], "in_contracts_set": False}
    articles = [{"id": str(seed), "text": made_up_article(seed)} for seed in range(25)]
    files = {
        "terms/cases": [{"case_id": each["case_id"], "rating": "bad"} for each in clauses],
        "terms/clauses-train": clauses,
        "terms/documents-train": [
            {"service": "a", "text": TERMS + point["quote"], "points": [point]}
        ],
        "news/train": [{**each, "reference": each["text"][:150]} for each in articles],
    }
    for name, rows in files.items():
        (home / name).parent.mkdir(exist_ok=True)
        lines = "\n".join(map(json.dumps, rows))
        (home / f"{name}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    done = run(
        "train", home / "news/train.jsonl.gz", "--terms", home / "terms", "--output", home / "model"
    )
    assert done.returncode == 0, done.stderr
    return home / "model"


@pytest.mark.slow
def test_a_models_own_terms_weights_make_its_findings(model, tmp_path):
    summary = gistline.summarize(CLAUSE, kind="terms", model=model)
    assert summary.model != gistline.summarize(CLAUSE).model
    [finding] = [each for each in summary.findings if "train AI" in each.statement]

    (tmp_path / "old").write_text("Be kind.")
    (tmp_path / "new").write_text(f"Be kind. {CLAUSE}")
    done = run("changes", tmp_path / "old", tmp_path / "new", "--model", model, "--json")
    gained = {each["statement"]: each for each in json.loads(done.stdout)["changes"][0]["gained"]}
    assert gained[finding.statement]["confidence"] == finding.confidence


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(gistline.ModelError, match="no model folder"):
        gistline.compare("Be kind.", "Be nice.", model=tmp_path / "absent")
