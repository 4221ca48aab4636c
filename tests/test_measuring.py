"""`gistline evaluate` and `gistline reproduce`."""

import json

import numpy as np
import pytest

import gistline
from support.processes import run
from support.texts import made_up_article

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def rows():
    stories = [made_up_article(seed) for seed in range(40)]
    return [
        {
            "uid": f"{'tosdr' if n % 4 else 'legalsum'}{n}",
            "story": story,
            "gist": story.split(". ")[6] + ".",
            "Desk": "ab"[n % 2],
        }
        for n, story in enumerate(stories)
    ]


@pytest.fixture
def dataset(rows, tmp_path):
    (tmp_path / "set.json").write_text(json.dumps(rows))
    return [tmp_path / "set.json", "--text-column", "story", "--reference-column", "gist"]


def rouge_1(rows, **keywords):
    summaries = (
        gistline.summarize(row["story"], reference=row["gist"], **keywords) for row in rows
    )
    return np.array([gistline.evaluate(summary).rouge.rouge1.f for summary in summaries])


def test_evaluate_reports_means_intervals_and_paired_differences(dataset, rows):
    done = run(
        "evaluate",
        *dataset,
        "--method",
        "oracle",
        "--method",
        "offset",
        "--sentences",
        1,
        "--group-by",
        "desk",
        "--json",
    )
    report = json.loads(done.stdout)
    results = {(result["group"], result["method"]): result for result in report["results"]}
    assert len(results) == 9
    assert "sentences:1" in report["signature"]
    assert [results[None, name]["reads_reference"] for name in ("Lead-3", "offset", "oracle")] == [
        False,
        False,
        True,
    ]

    ours, lead = rouge_1(rows[1::2], sentences=1), rouge_1(rows[1::2], method="lead")
    f, gain = (
        results["b", "offset"]["rouge"]["rouge1"]["f"],
        results["b", "offset"]["over_lead_3"]["rouge1"],
    )
    assert (f["mean"], gain["mean"]) == pytest.approx((ours.mean(), (ours - lead).mean()))
    assert gain["high"] - gain["low"] == pytest.approx(
        2 * 1.96 * (ours - lead).std() / 20**0.5, rel=0.2
    )
    assert results[None, "oracle"]["rouge"]["rougeLsum"]["recall"]["mean"] == 1


def test_evaluate_marks_methods_that_read_the_reference(dataset, tmp_path):
    done = run("evaluate", *dataset, "--method", "vos", "--plot", tmp_path / "scores.svg")
    assert "vos*" in done.stdout
    assert "vos*" in (tmp_path / "scores.svg").read_text()


def test_evaluate_names_the_columns_that_there_are(dataset):
    done = run("evaluate", dataset[0])
    assert done.returncode == 1
    assert "there are uid, story, gist, Desk" in done.stderr


def test_reproduce_news_finds_a_reference_that_is_a_sentence(dataset, tmp_path):
    done = run("reproduce", "news", *dataset, "--output", tmp_path, "--json")
    _, vos = json.loads(done.stdout)["systems"]
    assert vos["rouge"]["rouge1"]["recall"] == 1
    assert vos["top_5"] > 0.9
    assert sorted(path.name for path in tmp_path.glob("*.png")) == [
        "news-figure-2.png",
        "news-figure-3.png",
    ]
    assert "paper: VOS-100" in run("reproduce", "news", *dataset, "--output", tmp_path).stdout


def test_reproduce_contracts_measures_any_data_set(dataset, rows, tmp_path):
    result = json.loads(
        run("reproduce", "contracts", *dataset, "--output", tmp_path, "--json").stdout
    )
    lead = rouge_1(rows[::4], method="lead", sentences=1)
    assert result["table_6"]["Lead-1"]["TL;DRLegal"][0] == pytest.approx(100 * lead.mean())
    assert result["statistics"]["novel_ngrams"] == [0, 0, 0, 0]
    assert np.mean(result["statistics"]["compression"]) == pytest.approx(1 / 14, rel=0.1)
    assert (
        "24.03/7.16/17.10" in run("reproduce", "contracts", *dataset, "--output", tmp_path).stdout
    )
    assert len(list(tmp_path.glob("contracts-figure-*.png"))) == 2
