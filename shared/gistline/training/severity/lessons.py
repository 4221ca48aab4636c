"""Turns labelled updates and written examples into what the grader sees of them."""

import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gistline.changes.cases import Case, cases_of
from gistline.changes.edits import find_edits
from gistline.changes.traits import Traits
from gistline.changes.version import Version
from gistline.findings.classifier import Classifier
from gistline.messages import Document
from gistline.reading.intake import admit
from gistline.training.severity.labels import LabelledUpdate, name_of

_CHOICE = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
_HOST_PARAGRAPHS = 8  # From each end of a real document.
_PLACINGS = 3  # Of each written example.
_AT_AN_END = {"major": 0.3, "minor": 0.3, "noise": 0.85}


class GradedEdit(NamedTuple):
    traits: Traits
    severity: str
    weight: float
    service: str  # Empty for a written example.


def lessons_of(update: LabelledUpdate, classifier: Classifier) -> Iterator[GradedEdit]:
    """People send Markdown both as such and as plain strings, so it is read both ways."""
    row = update.row
    # A lone change decides whether its report alerts. One among a dozen seldom does.
    weight = 1 / max(len(update.changes), 1) ** 0.5
    for pair in [(row["old"], row["new"]), (_rendered(row["old"]), _rendered(row["new"]))]:
        for case in _cases(*pair, classifier) if update.changes else ():
            if severity := update.changes.get(name_of(case.change)):
                yield GradedEdit(case.grounds.traits, severity, weight, row["service"])


def written_lessons(
    updates: Sequence[LabelledUpdate], classifier: Classifier, seed: int
) -> Iterator[GradedEdit]:
    """Each example is set in real documents, so that its surroundings are as they would be."""
    chance = random.Random(seed)
    blocks = tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))
    texts = [each.row["old"] for each in updates if each.label != "broken"]
    hosts = [_rendered(text).split("\n\n") for text in chance.sample(texts, min(len(texts), 80))]
    for severity, block in blocks.items():
        for example in block.replace("¶", "\0").splitlines() * _PLACINGS:
            host = chance.choice(hosts)
            host = host[:_HOST_PARAGRAPHS] + host[_HOST_PARAGRAPHS:][-_HOST_PARAGRAPHS:]
            is_at_an_end = chance.random() < _AT_AN_END[severity]
            at = chance.choice([0, len(host)]) if is_at_an_end else chance.randint(0, len(host))
            sides = [_CHOICE.sub(side, example).replace("\0", "\n") for side in (r"\1", r"\2")]
            sides = chance.sample(sides if sides[0] != sides[1] else ["", sides[0]], 2)
            old, new = ("\n\n".join([*host[:at], side, *host[at:]]) for side in sides)
            for case in _cases(old, new, classifier):
                yield GradedEdit(case.grounds.traits, severity, 1 / _PLACINGS, "")


def _cases(old_text: str, new_text: str, classifier: Classifier) -> Iterator[Case]:
    """Also as if it were in another language, of which only the shape can be read."""
    old, new = Version.pair(old_text, new_text)
    edits = find_edits(old, new)
    for is_english in {False, old.is_english and new.is_english}:
        yield from cases_of(edits, old, new, classifier, is_english)


def _rendered(markdown: str) -> str:
    return admit(Document(markdown, "markdown", kind="terms")).text
