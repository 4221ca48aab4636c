"""The model-labelled data that ships beside this file. Each file's head gives its format."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.messages import Document
from gistline.text.texts import Texts
from gistline.training.terms.labels import hash_of

MAIN, KEY, FURNITURE = "M", "2", "X"  # Other prose is "-".
WHOLE_SENTENCE = -1

_HERE = Path(__file__).parent
_LINES_A_PAGE = 20


class Label(NamedTuple):
    grade: str
    # For each leaning word, by its place in the sentence, the sentences that would mend it.
    leans: dict[int, set[int]]


class LabelledArticle(NamedTuple):
    id: str
    title: str
    text: str
    labels: dict[int, Label]  # By the sentence's number.


def labelled_articles(documents: Iterable[Document]) -> Iterator[LabelledArticle]:
    """Pair plain-text documents with their labels. A sentence that is split anew loses its own."""
    blocks = {}
    for block in (_HERE / "labels.txt").read_text("utf-8").split("\n## ")[1:]:
        head, *lines = block.splitlines()
        name, _, title = head.partition(" | ")
        blocks[name] = title, [line.split() for line in lines]
    for document in documents:
        if document.id in blocks:
            title, rows = blocks[document.id]
            sentences = list(enumerate(Texts([document.text]).sentences(0)))
            number_of = {hash_of(sentence): number for number, sentence in reversed(sentences)}
            numbers = [number_of.get(row[0]) for row in rows]
            labels = {
                number: Label(row[1], dict(_lean(each, numbers) for each in row[2:]))
                for number, row in reversed(list(zip(numbers, rows, strict=True)))
                if number is not None
            }
            yield LabelledArticle(document.id, document.title or title, document.text, labels)


def _lean(label: str, numbers: list[int | None]) -> tuple[int, set[int]]:
    word, _, rows = label.partition(">")
    menders = (numbers[int(row) - 1] for row in rows.split(",") if row)
    return WHOLE_SENTENCE if word == "*" else int(word), {at for at in menders if at is not None}


def written_pages(random: np.random.Generator) -> Iterator[LabelledArticle]:
    """Deal the model-written lines into pages, in an order that tells nothing."""
    text = (_HERE / "examples.txt").read_text("utf-8")
    rows = [line.split(" ", 1) for line in text.splitlines() if line and line[0] != "#"]
    for dealt in np.array_split(random.permutation(len(rows)), len(rows) // _LINES_A_PAGE):
        page = "\n\n".join(rows[at][1] for at in dealt)
        lines = (page.count("\n\n", 0, start) for start, _ in Texts([page]).spans(0))
        labels = {at: Label(rows[dealt[line]][0], {}) for at, line in enumerate(lines)}
        yield LabelledArticle("", "", page, labels)
