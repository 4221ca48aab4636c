"""The weights of the method `offset`, and their file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Records
from gistline.ranking.offset.network import Network, Packed
from gistline.ranking.offset.terms import PAIR_PRIOR, PRIOR, Priors
from gistline.ranking.offset.vector_offset import Offset
from gistline.text.vocabulary import Vocabulary
from gistline.weights import Weights, path_of

PART = "offset"
NETWORKS = ("word", "sentence", "phrase", "set")


@dataclass(frozen=True)
class Ranker:
    encoder: str  # The only one whose vectors it can read.
    vocabulary: Vocabulary
    priors: Priors
    offset: Offset
    networks: Mapping[str, Network] = field(default_factory=dict)
    name: str = PART
    encoder_source: str | None = None  # Where to get an encoder that is not in the folder.

    @cached_property
    def packed(self) -> tuple[Packed, ...]:
        return tuple(self.networks[name].packed() for name in NETWORKS)

    def save(self, folder: Path) -> None:
        priors = {
            "stems": self.priors.stems,
            "priors": _as_halves(self.priors.of_stems),
            "pair_priors": _as_halves(self.priors.of_pairs),
        }
        self._save(folder, PART, priors, {})

    def save_beside(self, folder: Path) -> None:
        """Add this ranker to a folder whose own was fitted to the same pairs, and so its priors."""
        shared = {"priors_of": Weights.load(folder, PART).facts["name"]}
        self._save(folder, f"{PART}-for-{self.encoder}", {}, shared)

    @classmethod
    def load_all(cls, folder: Path) -> list["Ranker"]:
        """Return a folder's own ranker, then those that were saved beside it."""
        weights = Weights.load(folder, PART)
        priors = Priors(
            weights.arrays["stems"],
            as_records(weights.arrays["priors"], PRIOR),
            as_records(weights.arrays["pair_priors"], PAIR_PRIOR),
        )
        own = cls(vocabulary=weights.vocabulary, priors=priors, **_fitted(weights))
        paths = sorted(folder.glob(path_of(folder, f"{PART}-for-*").name))
        others = [Weights.load(folder, path.stem) for path in paths]
        # One that is left from an earlier training doesn't fit today's priors.
        current = [other for other in others if other.facts["priors_of"] == own.name]
        return [own, *(replace(own, **_fitted(other)) for other in current)]

    def _save(self, folder: Path, part: str, arrays: dict[str, Any], facts: dict[str, str]) -> None:
        arrays = arrays | _prefixed("offset", self.offset._asdict())
        for name, network in self.networks.items():
            arrays |= _prefixed(name, vars(network))
        digest = Weights(self.vocabulary, arrays, {}).digest()
        facts = {"name": f"{PART}-{digest}", "encoder": self.encoder, **facts}
        facts |= {"encoder_source": self.encoder_source} if self.encoder_source else {}
        Weights(self.vocabulary, arrays, facts).save(folder, part)


def _fitted(weights: Weights) -> dict[str, Any]:
    """Read the fields of a ranker that depend on its encoder."""
    return {
        "name": weights.facts["name"],
        "encoder": weights.facts["encoder"],
        "encoder_source": weights.facts.get("encoder_source"),
        "offset": Offset(**_under("offset", weights.arrays)),
        "networks": {name: Network(**_under(name, weights.arrays)) for name in NETWORKS},
    }


def as_records(matrix: Floats, record: np.dtype[np.void]) -> Records:
    return np.ascontiguousarray(matrix, np.float32).view(record).ravel()


def _as_halves(records: Records) -> NDArray[np.float16]:
    return records.view(np.float32).reshape(len(records), -1).astype(np.float16)


def _prefixed(prefix: str, arrays: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def _under(prefix: str, arrays: Mapping[str, Any]) -> dict[str, Any]:
    start = f"{prefix}."
    return {
        key.removeprefix(start): array for key, array in arrays.items() if key.startswith(start)
    }
