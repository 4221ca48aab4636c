"""The names of the features that each part of a ranker holds, by which a model file is read."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from gistline.errors import ModelError
from gistline.ranking.offset.outline import OUTLINE
from gistline.ranking.offset.phrases import PHRASE
from gistline.ranking.offset.sentence_features import CONTENT, CONTEXT
from gistline.ranking.offset.sets import SET
from gistline.ranking.offset.stems import PAIR_PRIOR, PRIOR
from gistline.ranking.offset.vector_offset import GEOMETRY
from gistline.ranking.offset.word_features import WORD

type Names = Mapping[str, Sequence[str]]  # By the network that reads them, or the table of priors.

_RECORDS = {
    "word": [WORD],
    "sentence": [OUTLINE, CONTENT, CONTEXT, GEOMETRY],  # As `describe_sentences` joins them.
    "phrase": [PHRASE],
    "set": [SET],
    "priors": [PRIOR],
    "pair_priors": [PAIR_PRIOR],
}


def computed_names(dimensions: int) -> Names:
    """Name the features that this code computes, given the size of a sentence's vector."""
    names = {
        part: [name for record in records for name in record.names or ()]
        for part, records in _RECORDS.items()
    }
    return _with_vector(names, dimensions)


def first_release_names(dimensions: int) -> Names:
    """Name the features of a file from release 0.1, which holds no names."""
    listed = tomllib.loads(Path(__file__).with_name("features-0.1.toml").read_text("utf-8"))
    return _with_vector({part: names.split() for part, names in listed.items()}, dimensions)


def places_of(stored: Sequence[str], computed: Sequence[str], owner: str) -> list[int]:
    """Return where each of a model's features stands among those that are computed."""
    places = {name: place for place, name in enumerate(computed)}
    assert len(places) == len(computed), f"two features for {owner} have one name"
    if missing := [name for name in stored if name not in places]:
        raise ModelError(
            f"{owner} needs features that this Gistline doesn't compute: {', '.join(missing)}. "
            "Use the Gistline that trained it, or fit it again with `gistline train`"
        )
    return [places[name] for name in stored]


def _with_vector(names: Names, dimensions: int) -> Names:
    axes = [f"vector.{axis}" for axis in range(dimensions)]
    return {**names, "sentence": [*names["sentence"], *axes]}
