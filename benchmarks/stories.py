"""How well news is grouped, copies are marked and digests are written.

python benchmarks/stories.py DATA tuning|test

`tuning` reads the first two thirds of allsides, and `test` the last third and DUC 2004.
"""

import random
import sys
from collections import defaultdict
from dataclasses import replace
from datetime import date
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import common  # noqa: F401
import numpy as np
lazy from sklearn.feature_extraction.text import TfidfVectorizer

import gistline
from gistline.experiments.grouping import b_cubed
from gistline.stories import choice
from gistline.training.rows import read_rows


def document_of(row):
    fields = {name: row.get(name) for name in ("id", "title", "source", "published_at")}
    return gistline.Document(row["text"], **fields)


def scores(homes, rows):
    score = b_cubed([(home, row["story"]) for home, row in zip(homes, rows, strict=True)])
    return f"F {score.f:.3f} (precision {score.precision:.3f}, recall {score.recall:.3f})"


def grouping(rows, **changes):
    """Rows are numbered, since a few of basil's share an id."""
    documents = [replace(document_of(row), id=str(at), **changes) for at, row in enumerate(rows)]
    stories = gistline.group_stories(documents)
    homes = {member.id: story.id for story in stories for member in story.members}
    return scores([homes.get(each.id, each.id) for each in documents], rows)


def baseline(rows, fitted_to):
    """TF-IDF of the title, twice, and the text: the best mean cosine over 0.18, within 3 days."""

    def texts(own):
        return [f"{row['title']} {row['title']} {row['text'][:2500]}" for row in own]

    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit(texts(fitted_to))
    vectors = vectorizer.transform(texts(rows))
    cosines = (vectors @ vectors.T).toarray()
    days = [date.fromisoformat(row["published_at"]).toordinal() for row in rows]
    stories, homes = defaultdict(list), []
    for at, day in enumerate(days):
        options = [
            (cosines[at, own].mean(), home)
            for home, own in stories.items()
            if day - days[own[-1]] <= 3
        ]
        alike, home = max(options, default=(0, None))
        homes.append(home if alike > 0.18 else at)
        stories[homes[-1]].append(at)
    return scores(homes, rows)


def ablations(rows):
    print("  without titles:", grouping(rows, title=None))
    print("  without dates:", grouping(rows, published_at=None))
    with patch.multiple(choice, _FOR_ANY_RIVALS_A_DAY_LATER=0, _FOR_EACH_FURTHER_DAY=0):
        print("  with dates only for closing:", grouping(rows))
    with patch.multiple(choice, _FOR_ANY_RIVALS_A_DAY_LATER=0, _FOR_OPEN_RIVALS=0):
        print("  without rivals:", grouping(rows))


def copies(rows):
    """Each article is followed by a reprint. An edit takes its words from another article."""
    chance, originals = (
        random.Random(0),
        list({row["id"]: document_of(row) for row in rows}.values()),
    )

    def dateline(document, other):
        return replace(document, text=f"WASHINGTON, May 4 (Wire) — {document.text}")

    def headline(document, other):
        return replace(document, title=other.title)

    def last_paragraph(document, other):
        kept = document.text.rpartition("\n\n")[0] or document.text
        return replace(document, text="\n\n".join([kept, other.text.split("\n\n")[-1]]))

    def all_three(document, other):
        return dateline(headline(last_paragraph(document, other), chance.choice(originals)), other)

    for edit in (dateline, headline, last_paragraph, all_three):
        stream = []
        for each in originals:
            reprint = edit(each, chance.choice(originals))
            stream += [each, replace(reprint, id=f"{each.id}+", source="Reprinter")]
        members = [each for story in gistline.group_stories(stream) for each in story.members]
        marked = sum(f"{each.copy_of}+" == each.id for each in members)
        wrong = sum(bool(each.copy_of) for each in members if not each.id.endswith("+"))
        count = len(originals)
        print(f"  {edit.__name__}: {marked / count:.1%} marked; {wrong} of {count} distinct ones")


def recall(summary, references):
    """ROUGE-1 and 2 of the first 100 words."""
    own = [gistline.rouge(" ".join(summary.split()[:100]), each) for each in references]
    return [mean(each.rouge1.recall for each in own), mean(each.rouge2.recall for each in own)]


def show_recall(name, pairs):
    values = 100 * np.array([recall(*pair) for pair in pairs])
    error = 1.96 * values[:, 1].std(ddof=1) / len(values) ** 0.5
    print(f"  {name}: ROUGE-1/2 recall {'/'.join(f'{x:.2f}' for x in values.mean(0))} ±{error:.2f}")


def digest(documents, **options):
    return max(
        gistline.group_stories(documents, **options), key=lambda each: len(each.members)
    ).text


def roundups(rows):
    stories = defaultdict(list)
    for row in rows:
        stories[row["story"]].append(row)
    pairs = [
        (digest(map(document_of, own), one_story=True), [own[0]["roundup"]])
        for own in stories.values()
    ]
    show_recall("roundups", pairs)


def duc(topics):
    for name in topics[0]["peers"]:
        show_recall(name, [(each["peers"][name], each["references"]) for each in topics])
    for name, one_story in (("as one story", True), ("the largest story found", False)):
        pairs = [
            (digest(each["texts"], one_story=one_story), each["references"]) for each in topics
        ]
        show_recall(name, pairs)


def main(data, part):
    allsides, basil = (read_rows(Path(data, "stories"), name) for name in ("allsides", "basil"))
    cut = 2 * len(allsides) // 3
    own = {"tuning": allsides[:cut], "test": allsides[cut:]}[part]
    for name, rows in (("allsides", own), ("basil", basil)):
        print(f"{name}, {len(rows)} articles:", grouping(rows))
        print("  baseline:", baseline(rows, allsides if part == "test" and rows is own else rows))
        ablations(rows)
        copies(rows)
    print("digests")
    roundups(own)
    if part == "test":
        duc(read_rows(Path(data, "stories"), "duc2004"))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
