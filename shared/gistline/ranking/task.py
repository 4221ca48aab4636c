"""What a method is given, and what it returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from gistline.batches import Embedded
from gistline.compiled import Floats
from gistline.embedding.encoder import Encoder
from gistline.errors import InputError
from gistline.messages import Document, Finding, Sentence
from gistline.options import Options
from gistline.ranking.editor.editor import Editor
from gistline.ranking.offset.ranker import Ranker
from gistline.text.kind import KindDetector
lazy from gistline.findings.classifier import Classifier

# A sentence's number within its document, and its score.
type Pick = tuple[int, float]
# Picks, the best first. Only as many are drawn as the summary needs.
type Ranking = Iterable[Pick]


class Fitted(Protocol):
    """What a method may ask of the model."""

    @property
    def encoder(self) -> Encoder: ...

    @property
    def rankers(self) -> Sequence[Ranker]: ...

    @property
    def editor(self) -> Editor: ...

    @property
    def kinds(self) -> KindDetector: ...

    @property
    def classifier(self) -> Classifier: ...

    def ranker_for(self, encoder: str) -> Ranker: ...


@dataclass(slots=True)
class Task:
    """One document of a batch, and how to summarize it."""

    batch: Embedded
    index: int
    method: str
    options: Options
    model: Fitted

    @property
    def document(self) -> Document:
        return self.batch.documents[self.index]

    @property
    def own(self) -> slice:
        """The document's sentences among the batch's."""
        return self.batch.texts.sentences_of(self.index)

    @property
    def sentence_count(self) -> int:
        own = self.own
        return int(own.stop - own.start)

    @property
    def vectors(self) -> Floats:
        return self.batch.vectors[self.own]

    @property
    def reference(self) -> str:
        if self.document.reference is None:
            raise InputError(
                f"the method {self.method} needs a `reference`, a human summary of the document; "
                "the default method needs none"
            )
        return self.document.reference


class Gist(NamedTuple):
    """A method's part of a Summary."""

    method: str
    model: str | None
    text: str
    sentences: list[Sentence]
    findings: Sequence[Finding] = ()
    notice: str | None = None


def best_first(scores: Floats) -> Ranking:
    """Rank sentences by score. Of equals, the earlier comes first."""
    order = (-scores).argsort(kind="stable")
    return zip(order.tolist(), scores[order].tolist(), strict=True)
