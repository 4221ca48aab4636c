"""Terms weights, fitted to little but the written examples, and handed in with `model`."""

import gzip
import json
from importlib.util import find_spec

import pytest

import gistline
from support.needs import need
from support.processes import run
from support.texts import TERMS, made_up_article

CLAUSE = "We may use your content to train our AI models."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    need(find_spec("torch"), "fitting the network needs `make gpu`")
    home = tmp_path_factory.mktemp("terms")
    articles = [{"id": str(seed), "text": made_up_article(seed)} for seed in range(25)]
    document = {"id": "a", "service": "a", "type": "Terms", "format": "text", "text": TERMS}
    files = {
        "terms/clauses-train": [{"quote": CLAUSE, "service": "b", "case_id": 504}],
        "terms/documents-train": [document],
        "terms/modern": [document],
        **{f"terms/{name}": [] for name in ("modern-labels", "clauses-test", "documents-test")},
        "news/train": [{**each, "reference": each["text"][:150]} for each in articles],
    }
    for name, rows in files.items():
        (home / name).parent.mkdir(exist_ok=True)
        lines = "\n".join(map(json.dumps, rows))
        (home / f"{name}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    options = ["--terms", "terms", "--terms-epochs", 1, "--output", "model"]
    done = run("train", "news/train.jsonl.gz", *options, cwd=home)
    assert done.returncode == 0, done.stderr
    return home / "model"


@pytest.mark.slow
def test_a_models_own_terms_weights_make_its_findings(model, tmp_path):
    new = f"Be kind. {CLAUSE}"
    summary = gistline.summarize(new, kind="terms", model=model)
    assert summary.model != gistline.summarize(CLAUSE).model
    [finding] = [each for each in summary.findings if "train AI" in each.statement]

    (tmp_path / "old").write_text("Be kind.")
    (tmp_path / "new").write_text(new)
    done = run("changes", tmp_path / "old", tmp_path / "new", "--model", model, "--json")
    gained = {each["statement"]: each for each in json.loads(done.stdout)["changes"][0]["gained"]}
    assert gained[finding.statement]["confidence"] == finding.confidence


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(gistline.ModelError, match="no model folder"):
        gistline.compare("Be kind.", "Be nice.", model=tmp_path / "absent")
