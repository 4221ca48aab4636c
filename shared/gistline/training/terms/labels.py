"""The model-labelled data that ships beside this file. Each file's head gives its format."""

import hashlib
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gistline.text.texts import collapse

_HERE = Path(__file__).parent


class Verdicts(NamedTuple):
    """What one clause says, by the statements' keys. It says nothing else."""

    made: frozenset[str]
    unsure: frozenset[str]
    is_limited: bool  # To a plan, product or region.

    @classmethod
    def of(cls, label: str) -> Verdicts:
        keys = [key for key in label.split() if key != "none"]
        unsure = frozenset(key.strip("?*") for key in keys if "?" in key)
        made = frozenset(key.strip("?*") for key in keys) - unsure
        return cls(made, unsure, "*" in label)


def hash_of(sentence: str) -> str:
    return hashlib.sha256(collapse(sentence).encode()).hexdigest()[:8]


def read_labels() -> dict[str, dict[str, str]]:
    """Return each labelled document's labels, by the hash of the sentence."""
    return tomllib.loads((_HERE / "labels.toml").read_text("utf-8"))


def written_examples() -> Iterator[tuple[str, Verdicts]]:
    for line in (_HERE / "examples.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            label, _, text = line.partition(" | ")
            yield text.replace(r"\n", "\n"), Verdicts.of(label)
