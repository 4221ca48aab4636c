"""Fits the grader to the labelled updates and the written examples, and writes it."""

from collections.abc import Sequence
from pathlib import Path

from gistline.changes import grading
from gistline.errors import InputError
from gistline.pipeline.model import load_model
from gistline.training.severity.fitting import fit_grader
from gistline.training.severity.labels import LabelledUpdate, read_labelled
from gistline.training.severity.lessons import GradedEdit, lessons_of, written_lessons


def train_severity(terms: Path, output: Path, seed: int = 0) -> None:
    updates = read_labelled(terms)
    if not updates:
        raise InputError(f"{terms} has none of the updates that labels.toml names")
    fit_grader(all_lessons(updates, seed)).save(output, grading.PART)


def all_lessons(updates: Sequence[LabelledUpdate], seed: int = 0) -> list[GradedEdit]:
    classifier = load_model().classifier
    real = [lesson for update in updates for lesson in lessons_of(update, classifier)]
    return [*real, *written_lessons(updates, classifier, seed)]
