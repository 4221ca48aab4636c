"""Model files: named arrays in safetensors, with a format name and version."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import safetensors.numpy
from numpy.typing import NDArray

from gistline.errors import ModelError, check_version
from gistline.text.vocabulary import Vocabulary

FORMAT_VERSION = 2
SHIPPED = Path(__file__).with_name("models")
_LABELS = {"name", "part", "licence", "encoder_source"}  # The facts that shape no result.


@dataclass(frozen=True)
class Weights:
    """What one model file holds: a word list, arrays, and facts about them."""

    vocabulary: Vocabulary
    arrays: Mapping[str, NDArray[Any]]
    facts: Mapping[str, Any]
    version: int = FORMAT_VERSION  # Of the file that it came from.

    def digest(self) -> str:
        """Return a short name for all that shapes this model's results."""
        digest = hashlib.sha256(self.vocabulary.to_bytes())
        for name in sorted(self.arrays):
            digest.update(self.arrays[name].tobytes())
        if self.version > 1:  # Older files keep their names, which messages and rankers hold.
            shapes = {name: (array.dtype.str, array.shape) for name, array in self.arrays.items()}
            facts = {name: fact for name, fact in self.facts.items() if name not in _LABELS}
            digest.update(orjson.dumps([shapes, facts], option=orjson.OPT_SORT_KEYS))
        return digest.hexdigest()[:8]

    def save(self, folder: Path, part: str) -> None:
        header = {"part": part, "version": FORMAT_VERSION, **self.facts}
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        arrays["vocabulary"] = np.frombuffer(self.vocabulary.to_bytes(), np.uint8)
        folder.mkdir(parents=True, exist_ok=True)
        content = safetensors.numpy.save(arrays, {"gistline": orjson.dumps(header).decode()})
        path_of(folder, part).write_bytes(content)

    @classmethod
    def load(cls, folder: Path, part: str) -> Weights:
        path = path_of(folder, part)
        try:
            with safetensors.safe_open(path, "numpy") as file:  # type: ignore[no-untyped-call,unused-ignore]
                facts = orjson.loads(file.metadata()["gistline"])
                names = file.keys()
                arrays = {name: file.get_tensor(name) for name in names}
        except (OSError, KeyError, TypeError, safetensors.SafetensorError) as error:
            raise ModelError(f"{path} can't be opened as a Gistline model: {error}") from error
        version = facts.pop("version")
        check_version(f"the format of {path}", version, FORMAT_VERSION, ModelError)
        vocabulary = Vocabulary.from_bytes(arrays.pop("vocabulary").tobytes())
        return cls(vocabulary, arrays, facts, version)


def path_of(folder: Path, part: str) -> Path:
    return folder / f"{part}.safetensors"
