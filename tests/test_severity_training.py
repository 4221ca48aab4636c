"""Fitting the weights that grade changes, without the data set."""

import json
import tomllib
from pathlib import Path

import pytest

import gistline
from gistline.training.severity import labels, lessons
from gistline.training.severity.build import train_severity
from support.captures import POLICY


def write_data(folder, update):
    for name, text in {"updates": json.dumps(update), "modern": "", "versions": ""}.items():
        (folder / f"{name}.jsonl").write_text(text)


def test_fitted_weights_are_used_from_a_model_folder(tmp_path, monkeypatch):
    entries = tomllib.loads(Path(labels.__file__).with_name("labels.toml").read_text("utf-8"))
    row = entries["update"][0] | {"old": POLICY, "new": POLICY.replace("$4", "$6")}
    write_data(tmp_path, row)
    monkeypatch.setattr(lessons, "_PLACINGS", 1)
    train_severity(tmp_path, tmp_path / "model")
    assert [path.name for path in (tmp_path / "model").iterdir()] == ["severity.safetensors"]

    def severity(before, after):
        new = POLICY.replace(before, after)
        return gistline.compare(POLICY, new, model=tmp_path / "model").severity

    assert severity("We will tell", "We may tell") == "major"
    assert severity("responsible", "responsable") == "minor"


def test_other_data_is_refused(tmp_path):
    write_data(tmp_path, {"service": "a", "type": "b", "commit": "c"})
    with pytest.raises(gistline.InputError, match="none of the updates"):
        train_severity(tmp_path, tmp_path)
