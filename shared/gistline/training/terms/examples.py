"""Joins the labels to the texts that they were made for."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from gistline.findings.catalogue import read_catalogue
from gistline.findings.clauses import Passage, find_clauses
from gistline.messages import Document
from gistline.reading.intake import admit
from gistline.text.residue import blank_addresses, blank_markup
from gistline.text.texts import Texts
from gistline.training.rows import Row, read_rows
from gistline.training.terms.data import repaired
from gistline.training.terms.labels import Verdicts, hash_of, read_labels, written_examples

type Labels = Mapping[str, Mapping[str, str]]
Source = Literal["document", "quote", "judged", "written", "news", "unlabelled"]

_JUDGED = "Judged"  # The table of labels for single sentences of other documents.
_REPORTED = ("modern-labels", "clauses-test", "documents-test")
_ARTICLES = 300
_ONE_IN = 7  # Services, kept for validation.
_NOTHING = Verdicts.of("none")


class Example(NamedTuple):
    passage: Passage
    verdicts: Verdicts
    source: Source
    service: str
    document: str
    filed: frozenset[str] = frozenset()  # The statements of the case that ToS;DR chose for it.


def is_for_validation(service: str) -> bool:
    return bool(service) and zlib.crc32(_plain(service).encode()) % _ONE_IN == 0


def read_examples(
    folder: Path, articles: Sequence[Row], random: np.random.Generator
) -> list[Example]:
    """Leave out the services that results are reported on."""
    labels = read_labels()
    reported = {_plain(row["service"]) for name in _REPORTED for row in read_rows(folder, name)}
    examples = [
        *_of_documents(read_rows(folder, "modern"), labels),
        *_of_quotes(read_rows(folder, "clauses-train"), labels),
        *_of_older_documents(read_rows(folder, "documents-train"), labels),
    ]
    examples = [each for each in examples if _plain(each.service) not in reported]
    for text, verdicts in written_examples():
        examples += [Example(own, verdicts, "written", "", text) for own, _ in passages(text)[-1:]]
    for place in random.permutation(len(articles))[:_ARTICLES]:
        text, name = articles[place]["text"], articles[place]["id"]
        examples += [Example(own, _NOTHING, "news", "", name) for own, _ in passages(text)]
    return examples


def passages(text: str) -> list[tuple[Passage, str]]:
    """Return what the classifier reads of each clause, and the hash of the clause's sentence."""
    clauses = find_clauses(blank_addresses(blank_markup(text)), Texts([text]).spans(0))
    return [(each.passage, hash_of(text[slice(*each.own)])) for each in clauses]


def _of_documents(rows: list[Row], labels: Labels) -> Iterator[Example]:
    for row in rows:
        name, service = f"{row['service']}: {row['type']}", row["service"]
        text = admit(Document(row["text"], row["format"], kind="terms")).text
        for passage, digest in passages(text):
            if name in labels:
                verdicts = Verdicts.of(labels[name].get(digest, ""))
                yield Example(passage, verdicts, "document", service, name)
            elif label := labels[_JUDGED].get(digest):
                yield Example(passage, Verdicts.of(label), "judged", service, name)


def _of_older_documents(rows: list[Row], labels: Labels) -> Iterator[Example]:
    for row in rows:
        for passage, digest in passages(repaired(row["text"])):
            verdicts = Verdicts.of(label := labels[_JUDGED].get(digest, ""))
            source: Source = "judged" if label else "unlabelled"
            yield Example(passage, verdicts, source, row["service"], row["id"])


def _of_quotes(rows: list[Row], labels: Labels) -> Iterator[Example]:
    cases: dict[str, set[int]] = defaultdict(set)
    for row in rows:
        cases[row["quote"]].add(row["case_id"])
    for quote, service in {row["quote"]: row["service"] for row in rows}.items():
        filed = frozenset(each.key for each in read_catalogue() if cases[quote] & {*each.cases})
        read = [
            (passage, Verdicts.of(labels["ToS;DR"].get(digest, "")))
            for passage, digest in passages(repaired(quote))
        ]
        # ToS;DR's reviewers saw the whole document, so their case may hold although it is unclear.
        is_confirmed = any(filed & verdicts.made for _, verdicts in read)
        for passage, verdicts in read:
            own = verdicts if is_confirmed else verdicts._replace(unsure=verdicts.unsure | filed)
            yield Example(passage, own, "quote", service, quote, filed)


def _plain(service: str) -> str:
    """ToS;DR writes "WeHeartIt" for "We Heart It"."""
    return re.sub(r"\.com$|\W", "", service.lower())
