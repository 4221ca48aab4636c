"""The weights of the method `offset`, and their file."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Floats, Records
from gistline.errors import ModelError
from gistline.ranking.offset.feature_names import computed_names, first_release_names, places_of
from gistline.ranking.offset.network import Network
from gistline.ranking.offset.stems import PAIR_PRIOR, PRIOR, Priors
from gistline.ranking.offset.vector_offset import Offset
from gistline.text.vocabulary import Vocabulary
from gistline.weights import Weights, path_of

PART = "offset"


class Networks(NamedTuple):
    word: Network
    sentence: Network
    phrase: Network
    set: Network


@dataclass(frozen=True)
class Ranker:
    encoder: str  # The only one whose vectors it can read.
    vocabulary: Vocabulary
    priors: Priors
    offset: Offset
    networks: Networks
    name: str = PART
    encoder_source: str | None = None  # Where to get an encoder that is not in the folder.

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
    def load_all(cls, folder: Path) -> list[Ranker]:
        """Return a folder's own ranker, then those that were saved beside it."""
        file = _File(path_of(folder, PART))
        own = cls(vocabulary=file.weights.vocabulary, priors=file.priors(), **file.fitted())
        others = map(_File, sorted(folder.glob(path_of(folder, f"{PART}-for-*").name)))
        # One that is left from an earlier training doesn't fit today's priors.
        current = [other for other in others if other.weights.facts["priors_of"] == own.name]
        return [own, *(replace(own, **other.fitted()) for other in current)]

    def _save(self, folder: Path, part: str, arrays: dict[str, Any], facts: dict[str, Any]) -> None:
        for prefix, group in {"offset": self.offset, **self.networks._asdict()}.items():
            arrays |= {f"{prefix}.{name}": array for name, array in group._asdict().items()}
        arrays["offset.weights"] = self.offset.weights.astype(np.float16)
        facts |= {"encoder": self.encoder, "features": computed_names(len(self.offset.centre))}
        facts |= {"encoder_source": self.encoder_source} if self.encoder_source else {}
        name = f"{PART}-{Weights(self.vocabulary, arrays, facts).digest()}"
        Weights(self.vocabulary, arrays, {"name": name, **facts}).save(folder, part)


class _File:
    """A ranker's file, read by its features' names. Newer features count for nothing."""

    def __init__(self, path: Path) -> None:
        self._path, self.weights = path, Weights.load(path.parent, path.stem)
        dimensions = len(self.weights.arrays["offset.centre"])
        self._stored = self.weights.facts.get("features") or first_release_names(dimensions)
        self._computed = computed_names(dimensions)

    def priors(self) -> Priors:
        tables = self._table("priors", PRIOR), self._table("pair_priors", PAIR_PRIOR)
        return Priors(self.weights.arrays["stems"], *tables)

    def fitted(self) -> dict[str, Any]:
        """Read the fields of a ranker that depend on its encoder."""
        return {
            "name": self.weights.facts["name"],
            "encoder": self.weights.facts["encoder"],
            "encoder_source": self.weights.facts.get("encoder_source"),
            "offset": Offset(*(self._floats(f"offset.{name}") for name in Offset._fields)),
            "networks": Networks(*map(self._network, Networks._fields)),
        }

    def _floats(self, name: str) -> Floats:
        return self.weights.arrays[name].astype(np.float32)

    def _network(self, part: str) -> Network:
        stored = Network(*(self.weights.arrays[f"{part}.{name}"] for name in Network._fields))
        return stored.reading(self._places(part, len(stored.scales)), len(self._computed[part]))

    def _table(self, part: str, record: np.dtype[np.void]) -> Records:
        stored = self.weights.arrays[part]
        table = np.zeros((len(stored), len(self._computed[part])), np.float32)
        table[:, self._places(part, stored.shape[1])] = stored
        return as_records(table, record)

    def _places(self, part: str, count: int) -> list[int]:
        names, owner = self._stored.get(part, ()), f"the part `{part}` of {self._path}"
        if len(names) != count:
            raise ModelError(f"{owner} holds {count} features and names {len(names)}")
        return places_of(names, self._computed[part], owner)


def as_records(matrix: Floats, record: np.dtype[np.void]) -> Records:
    return np.ascontiguousarray(matrix, np.float32).view(record).ravel()


def _as_halves(records: Records) -> NDArray[np.float16]:
    return records.view(np.float32).reshape(len(records), -1).astype(np.float16)
