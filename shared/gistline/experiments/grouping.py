"""Scores a grouping against labels, by B-cubed (Bagga and Baldwin 1998)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from gistline.messages import Document, Score, Story
from gistline.reading.rows import plain_name

LABEL_COLUMN = "story"


@dataclass
class GroupingResult:
    documents: int  # Those that have a label and are in a story.
    labelled_stories: int
    stories: int
    b_cubed: Score


def b_cubed(pairs: Sequence[tuple[Hashable, Hashable]]) -> Score:
    """Each pair is a document's group and its label."""
    groups, labels = (Counter(side) for side in zip(*pairs, strict=True))
    both = Counter(pairs).items()
    precision = sum(count**2 / groups[group] for (group, _), count in both) / len(pairs)
    recall = sum(count**2 / labels[label] for (_, label), count in both) / len(pairs)
    return Score(precision, recall, 2 * precision * recall / (precision + recall))


def label_of(document: Document) -> str | None:
    cells = (document.metadata or {}).items()
    return next((str(value) for name, value in cells if plain_name(name) == LABEL_COLUMN), None)


class LabelledStream:
    """Passes documents on, and keeps them from the first that has a label, to be grouped."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents = documents
        self._kept: list[Document] = []

    def __iter__(self) -> Iterator[Document]:
        for number, document in enumerate(self._documents, 1):
            if self._kept or label_of(document):
                self._kept.append(
                    replace(document, id=document.id or document.url or f"-:{number}")
                )
            yield document

    def score(self, group: Callable[..., list[Story]]) -> GroupingResult | None:
        """Documents without a label are grouped too, but not scored."""
        labels = {each.id: label for each in self._kept if (label := label_of(each))}
        # A bad document was reported as it passed.
        stories = group(self._kept, on_error=lambda *_: None) if labels else []
        homes = {member.id: story.id for story in stories for member in story.members}
        pairs = [(home, labels[name]) for name, home in homes.items() if name in labels]
        if not pairs:
            return None
        found, labelled = (len(set(side)) for side in zip(*pairs, strict=True))
        return GroupingResult(len(pairs), labelled, found, b_cubed(pairs))
