"""Do news summaries stand alone?

standing.py checks DATA PART          counts faults by rule, for `offset` and for the lead
standing.py sheets DATA PART FOLDER   writes both, unnamed and shuffled, for a judge
standing.py verdicts FOLDER           counts what the judge wrote there

PART is `aside`, the third of the sites and stories that nothing was fitted to, or `rest`.
"""

import json
import random
import re
import sys
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import common  # noqa: F401

import gistline
from gistline.pipeline.model import load_model
from gistline.ranking.editor.datelines import dateline_in
from gistline.ranking.editor.furniture import BODY
from gistline.text.texts import Texts
from gistline.training.rows import rows_in

FAULTS = ("no_main_news", "dangling", "junk", "broken", "misleading")
A_SHEET = 12
BRIEF = """Each article is followed by summaries, for someone who will see neither it nor its title.
Judge each as a careful editor would. For each article, write one line of JSON to the file that has
the sheet's number and the suffix .jsonl:

{"id": "...", "A": ["dangling"], "B": [], "ranks": {"A": 2, "B": 1}, "why": "in a few words"}

The faults:
- no_main_news: it does not state the main news or point, or does not name who or what it is about.
- dangling: a pronoun, connective, name or phrase leans on a sentence that is left out, so that a
  reader asks "who?" or "which?"; or a quotation has no speaker.
- junk: it holds a caption, heading, prompt, credit or the like.
- broken: a sentence or a quotation is cut.
- misleading: a reader would believe something that the article does not say, or denies.

Rank the summaries by how well they serve that reader, with 1 for the best. Give equal ranks where
neither is clearly better. Length is no merit in itself.
"""

# These rules share nothing with the product's own, which are learned.
OPENER = re.compile(
    r"\W*(He|She|They|His|Her|Their|Its|These|Those|That|However|But|Still|Yet|Instead|Also|And)\b"
)
JUNK = re.compile(r"(?i)getty|click here|subscribe|sign up|follow us|originally (appeared|publ)")
DATELINE = re.compile(r"[—–]|[A-Z .,]{5,}(\(\w+\) )?[—–-]|\((AP|AFP|Reuters|CNN)\)")
SURNAME = re.compile(r"(?<![\w.] )(?:^|[,”\"] )([A-Z][a-z]+) (?:said|says|told|added)\b")


def articles(data, part):
    def is_wanted(group):
        return (zlib.crc32(str(group).encode()) % 3 == 0) == (part == "aside")

    for row in rows_in(Path(data, "news/pages.jsonl.xz")):
        if row["english"] and is_wanted(row["id"].split("_")[0]):
            page = gistline.Document(row["text"], format="html", id=row["id"], url=row["url"])
            read = gistline.summarize(page, kind="news", include_text=True)
            yield "pages", gistline.Document(read.document_text, id=read.id, title=read.title)
    for number, row in enumerate(rows_in(Path(data, "stories/basil.jsonl.gz"))):
        if is_wanted(row["story"]):
            yield "basil", gistline.Document(row["text"], id=f"basil-{number}", title=row["title"])


def summaries(document):
    """The lead is the first three sentences that are not furniture, less any dateline."""
    texts = Texts([document.text])
    review, _ = load_model().editor.review(texts, [document])
    body = zip(texts.sentences(0), review.remarks["grade"], strict=True)
    lead = [sentence for sentence, grade in body if grade == BODY][:3]
    return {
        "offset": gistline.summarize(document, kind="news").text.split("\n"),
        "lead": [line[dateline_in(line, 0, len(line)) :] for line in lead],
    }


def faults_by_rule(lines, document):
    whole, text = " ".join(lines), " ".join(document.text.split())
    named = set(re.findall(r"[A-Z]\w{3,}", document.title or "")) & set(
        re.findall(r"(?<=[a-z,] )[A-Z]\w{3,}", text)
    )
    leaning = [at for at, line in enumerate(lines) if OPENER.match(line)]
    return {
        "names nobody from the title": bool(named) and not any(name in whole for name in named),
        "opens by leaning": 0 in leaning,
        "leans on a sentence that is left out": any(
            f"{lines[at - 1]} {lines[at]}" not in text for at in leaning if at
        ),
        "a speaker's surname alone": any(
            re.search(rf"[A-Z]\w+ {name}", text) and not re.search(rf"[A-Z][\w.]+ {name}", whole)
            for line in lines
            for name in SURNAME.findall(line)
        ),
        "half a quotation": len(re.findall('[“”"]', whole)) % 2 == 1,
        "furniture": bool(JUNK.search(whole)),
        "a dateline": any(map(DATELINE.match, lines)),
    }


def checks(data, part):
    counts, total = defaultdict(Counter), 0
    for _, document in articles(data, part):
        total += 1
        for method, lines in summaries(document).items():
            found = faults_by_rule(lines, document)
            counts[method].update({**found, "any": any(found.values())})
    for method, own in counts.items():
        print(f"{method}, of {total}: " + "; ".join(f"{name} {+n}" for name, n in own.items()))


def sheets(data, part, folder):
    write_sheets(((*each, summaries(each[1])) for each in articles(data, part)), Path(folder))


def write_sheets(entries, folder):
    shuffler, key, pages = random.Random(0), {}, defaultdict(str)
    for at, (source, document, own) in enumerate(entries):
        methods = dict(zip("ABC", shuffler.sample(list(own), len(own)), strict=False))
        words = {method: len(" ".join(lines).split()) for method, lines in own.items()}
        key[document.id] = {"source": source, "methods": methods, "words": words}
        shown = "".join(f"\n### {tag}\n" + "\n".join(own[name]) for tag, name in methods.items())
        pages[at // A_SHEET] += f"## {document.id} | {document.title}\n{document.text}\n{shown}\n\n"
    (folder / "sheets").mkdir(parents=True)
    (folder / "key.json").write_text(json.dumps(key))
    for number, page in pages.items():
        (folder / "sheets" / f"{number}.txt").write_text(f"{BRIEF}\n{page}")


def verdicts(folder):
    key, counts = json.loads(Path(folder, "key.json").read_text()), defaultdict(Counter)
    for path in Path(folder, "sheets").glob("*.jsonl"):
        for row in map(json.loads, path.read_text().splitlines()):
            entry = key[row["id"]]
            tags = {method: tag for tag, method in entry["methods"].items()}
            lead = tags["lead"]
            for method, tag in tags.items():
                own = counts[entry["source"], method]
                own.update([*row[tag], "summaries", *["any fault"] * bool(row[tag])])
                own["words"] += entry["words"][method]
                if method != "lead" and not {"junk", "broken"} & set(row[lead]):
                    gap = row["ranks"][lead] - row["ranks"][tag]
                    own["better" if gap > 0 else "worse" if gap else "equal"] += 1
    for (source, method), own in sorted(counts.items()):
        own["words"] //= own["summaries"]
        names = ("summaries", "any fault", *FAULTS, "words", "better", "equal", "worse")
        print(f"{source}, {method}: " + "; ".join(f"{name} {own[name]}" for name in names))


if __name__ == "__main__":
    {"checks": checks, "sheets": sheets, "verdicts": verdicts}[sys.argv[1]](*sys.argv[2:])
