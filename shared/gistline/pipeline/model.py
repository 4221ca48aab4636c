"""The weights that a run uses: an encoder, the rankers fitted to encoders, and those for terms."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from importlib.util import find_spec
from os import PathLike, fspath
from pathlib import Path
from typing import get_args

from gistline.embedding import sent2vec
from gistline.embedding.encoder import Device, Encoder
from gistline.embedding.sent2vec_bin import open_bin
from gistline.errors import ModelError, SettingError
from gistline.ranking.editor.editor import PART as EDITOR
from gistline.ranking.editor.editor import Editor
from gistline.ranking.offset.ranker import Ranker
from gistline.text import kind
from gistline.text.kind import KindDetector
from gistline.weights import SHIPPED, Weights, path_of
lazy from gistline.changes import grading
lazy from gistline.embedding.transformer import Transformer
lazy from gistline.findings import classifier
lazy from gistline.findings.classifier import Classifier
lazy from gistline.findings.rules import Rules, read_rules
lazy from gistline.stories.lexicon import Lexicon

type Location = str | PathLike[str]

ENCODERS = (
    "a sentence-transformers model (a folder, or OWNER/NAME on the hub), a Sent2Vec .bin file, "
    "or a folder that `gistline train` wrote"
)
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(?<!\.bin)")


class Model:
    """A folder of weights. Each part is loaded when a stage first asks for it.

    The shipped encoder and terms weights stand in for those that the folder lacks.
    """

    def __init__(
        self, folder: Path, encoder: str | None, device: Device, rules: Rules | None
    ) -> None:
        self._folder, self._encoder, self._device, self._rules = folder, encoder, device, rules

    @cached_property
    def encoder(self) -> Encoder:
        location = self._home_of(sent2vec.PART) if self._encoder is None else self._encoder
        return load_encoder(location, self._device)

    @cached_property
    def rankers(self) -> Sequence[Ranker]:
        """All share the first one's word list and priors."""
        return Ranker.load_all(self._folder)

    @cached_property
    def editor(self) -> Editor:
        return Editor.load(self._home_of(EDITOR))

    @cached_property
    def kinds(self) -> KindDetector:
        weights = Weights.load(self._home_of(kind.PART), kind.PART)
        return KindDetector(weights.vocabulary, weights.arrays["weights"])

    @cached_property
    def classifier(self) -> Classifier:
        weights = Weights.load(self._home_of(classifier.PART), classifier.PART)
        return Classifier(weights, self._rules or Rules())

    @cached_property
    def lexicon(self) -> Lexicon:
        """Always the shipped one, whose weights the thresholds for stories suit."""
        return Lexicon(load_model().rankers[0])

    @cached_property
    def grader(self) -> grading.Grader:
        return grading.Grader(Weights.load(self._home_of(grading.PART), grading.PART))

    def load_for_news(self) -> None:
        _ = self.rankers, self.encoder, self.editor

    def _home_of(self, part: str) -> Path:
        if not self._folder.is_dir():
            raise ModelError(f"there is no model folder {self._folder}")
        return self._folder if path_of(self._folder, part).exists() else SHIPPED

    def ranker_for(self, encoder: str) -> Ranker:
        for ranker in self.rankers:
            if ranker.encoder == encoder:
                return ranker
        known = " or ".join(
            f"{each.encoder} ({each.encoder_source})" if each.encoder_source else each.encoder
            for each in self.rankers
        )
        raise ModelError(
            f"the model reads vectors from {known}, not from the encoder {encoder}: change the "
            "encoder, fit a ranker to it with `gistline train --encoder`, or use vos or cluster"
        )


def load_model(
    folder: Location | None = None,
    encoder: Location | None = None,
    device: Device = "auto",
    rules: Location | None = None,
) -> Model:
    """Open a folder that `gistline train` wrote, or the shipped one, once for the process.

    `encoder` replaces the folder's own encoder. `rules` is read each time, as people edit it.
    """
    return _opened(
        SHIPPED if folder is None else Path(folder),
        None if encoder is None else fspath(encoder),
        device,
        None if rules is None else read_rules(Path(rules)),
    )


_opened = lru_cache(maxsize=16)(Model)


def load_encoder(location: Location, device: Device = "auto") -> Encoder:
    """Open a model folder's Sent2Vec, a Sent2Vec `.bin` file, or a sentence-transformers model."""
    if device not in get_args(Device):
        raise SettingError(f"`device` must be auto, cpu or cuda, not {device!r}")
    path, name = Path(location), fspath(location)
    is_on_hub = not path.exists() and _HUB_NAME.fullmatch(name)
    if is_on_hub and not find_spec("torch"):
        raise ModelError(
            f"there is no file or folder {name}. If it is a model on the hub, that needs torch: "
            'in your clone, run pip install -e ".[gpu]"'
        )
    if is_on_hub or any((path / file).exists() for file in ("modules.json", "config.json")):
        return Transformer(name, device)
    if not (path.is_file() or has_sent2vec(path)):
        problem = "holds no encoder" if path.exists() else "does not exist"
        raise ModelError(f"{name!r} {problem}: give {ENCODERS}")
    if device == "cuda":
        raise SettingError(
            "the device is cuda, but Sent2Vec runs only on the CPU: give a transformer as the "
            "encoder, such as sentence-transformers/all-MiniLM-L6-v2"
        )
    return sent2vec.Sent2Vec.load(path) if path.is_dir() else open_bin(path)


def has_sent2vec(folder: Location) -> bool:
    return path_of(Path(folder), sent2vec.PART).exists()
