"""Measures findings, kind detection and changes.

python benchmarks/terms.py DATA [SECTION...]

One figure needs judgement. The section `review-findings` prints what to judge.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import astuple
from pathlib import Path
from statistics import fmean, median

import common

import gistline
from gistline import Document, Finding
from gistline.findings import catalogue
from gistline.findings.catalogue import are_opposite, read_catalogue
from gistline.pipeline.model import load_model
from gistline.text.texts import Texts, collapse
from gistline.training.rows import read_rows
from gistline.training.terms.examples import is_for_validation
from gistline.training.terms.labels import Verdicts, read_labels

MANOR_LI_WORDS = 17
# Five business terms and five for consumers, of services that have no labels.
UNSEEN = (
    "Berget AI: Terms of Service",
    "ChatGPT: Data Processor Agreement",
    "ChatGPT: Developer Terms",
    "OpenAI: Platform to Business Notice",
    "Substack: Commercial Terms",
    "Bandcamp: Terms of Service",
    "BeReal: Privacy Policy",
    "Discord: Terms of Service",
    "SoundCloud: Terms of Service",
    "Wix: Privacy Policy",
)
KEY_STATEMENTS = {statement.key for statement in catalogue.key_statements()}


def key_statements(data: Path) -> None:
    documents = {(row["service"], row["type"]): row for row in read_rows(data / "terms", "modern")}
    tally = Counter()
    for row in read_rows(data / "terms", "modern-labels"):
        found = keys_in(documents[row["service"], row["type"]]) - set(row["unsure"])
        tally.update(right=len(found & set(row["yes"])), found=len(found), made=len(row["yes"]))
    show("recall", tally["right"], tally["made"])
    show("precision", tally["right"], tally["found"])


def validation(data: Path) -> None:
    """The same for the services that training leaves aside, on which its settings were chosen."""
    labels, tally = read_labels(), Counter()
    for row in read_rows(data / "terms", "modern"):
        own = labels.get(f"{row['service']}: {row['type']}")
        if own and is_for_validation(row["service"]):
            verdicts = list(map(Verdicts.of, own.values()))
            made = KEY_STATEMENTS & {key for each in verdicts for key in each.made}
            found = keys_in(row) - ({key for each in verdicts for key in each.unsure} - made)
            tally.update(right=len(found & made), found=len(found), made=len(made))
    show("recall", tally["right"], tally["made"])
    show("precision", tally["right"], tally["found"])


def clauses(data: Path) -> None:
    ratings = {case["case_id"]: case["rating"] for case in read_rows(data / "terms", "cases")}
    cases_of = defaultdict(set)
    for row in read_rows(data / "terms", "clauses-test"):
        cases_of[row["quote"]].add(row["case_id"])
    right, opposite, confidences = [], [], []
    for cases, found in zip(cases_of.values(), findings_for(list(cases_of)), strict=True):
        if found:
            surest = max(found, key=lambda finding: finding.confidence)
            right.append(not cases.isdisjoint(surest.tosdr_cases))
            clashes = any(are_opposite(surest.rating, ratings[case]) for case in cases)
            opposite.append(clashes and not right[-1])
            confidences.append(surest.confidence)
    show("quotes with a finding", len(right), len(cases_of))
    show("surest finding right", sum(right), len(right))
    show("opposite rating", sum(opposite), len(right))
    surest = sorted(range(len(right)), key=lambda at: -confidences[at])[: len(cases_of) // 2]
    show(
        "right in the most confident half of all quotes",
        sum(right[at] for at in surest),
        len(surest),
    )
    show("opposite in that half", sum(opposite[at] for at in surest), len(surest))
    print(f"mean confidence: {fmean(confidences):.3f}")


def documents(data: Path) -> None:
    cases = read_rows(data / "terms", "cases")
    bad = {case["case_id"] for case in cases if case["rating"] in ("bad", "blocker")}
    rows = read_rows(data / "terms", "documents-test")
    found = marked = 0
    for row, findings in zip(rows, findings_for([row["text"] for row in rows]), strict=True):
        wanted = bad & {point["case_id"] for point in row["points"]}
        found += len(wanted & {case for finding in findings for case in finding.tosdr_cases})
        marked += len(wanted)
    show("bad and blocker cases found", found, marked)
    articles = [row["text"] for row in read_rows(data / "news", "test")]
    show("articles with a finding", sum(map(bool, findings_for(articles))), len(articles))


def kinds(data: Path) -> None:
    detect_kinds = load_model().kinds.detect
    for folder, name in (("news", "test"), ("news", "test-cased"), ("terms", "documents-test")):
        texts = [row["text"] for row in read_rows(data / folder, name)]
        batches = [Texts(texts[first : first + 32]) for first in range(0, len(texts), 32)]
        right = sum(detect_kinds(batch).count(folder) for batch in batches)
        show(f"{folder}/{name} detected", right, len(texts))
        seconds = cpu_seconds(lambda batches=batches: [detect_kinds(batch) for batch in batches])
        print(f"  {1e6 * seconds / len(texts):.1f} µs a text")


def manor_li(data: Path) -> None:
    rows = list(json.loads((data / "contracts/all_v1.json").read_text("utf-8")).values())
    is_title = [
        letters(row["reference_summary"])
        in {letters(row.get(field) or "") for field in ("title_text", "case_text")}
        for row in rows
    ]
    print(f"{sum(is_title)} of {len(rows)} references are ToS;DR titles. ROUGE-1/2/L F:")
    texts = [row["original_text"] for row in rows]
    for method in ("plain", "textrank", "klsum", "lead", "random"):
        summaries = gistline.summarize_many(texts, method=method, words=MANOR_LI_WORDS)
        scores = [
            gistline.rouge(summary.text, row["reference_summary"])
            for summary, row in zip(summaries, rows, strict=True)
        ]
        for label, wanted in (("titles", {True}), ("others", {False}), ("all", {True, False})):
            own = [score for score, title in zip(scores, is_title, strict=True) if title in wanted]
            columns = zip(*((s.rouge1.f, s.rouge2.f, s.rougeL.f) for s in own), strict=True)
            print(f"  {method} {label}:", "/".join(f"{100 * fmean(each):.1f}" for each in columns))


def reading_age(_: Path) -> None:
    ages = [astuple(gistline.readability(statement.text)) for statement in read_catalogue()]
    means = [fmean(column) for column in zip(*ages, strict=True)]
    print(f"{len(ages)} statements:", *(f"{mean:.1f}" for mean in means), f"→ {fmean(means):.1f}")


def versions(data: Path) -> None:
    for format in ("text", "markdown"):
        outcomes = defaultdict(list)
        for row in read_rows(data / "terms", "versions"):
            report = gistline.compare(Document(row["old"], format), Document(row["new"], format))
            outcomes[row["kind"]].append(report.changed)
        for kind, changed in sorted(outcomes.items()):
            show(f"as {format}, {kind} changed", sum(changed), len(changed))


def review_findings(data: Path) -> None:
    for row in read_rows(data / "terms", "modern"):
        if (name := f"{row['service']}: {row['type']}") in UNSEEN:
            print(f"\n{name}")
            summary = gistline.summarize(Document(row["text"], row["format"]), kind="terms")
            for number, finding in enumerate(summary.findings, 1):
                quote = " … ".join(filter(None, [finding.lead_in, collapse(finding.quote)]))
                print(f"{number}. {finding.with_fact()} | {quote}")


def keys_in(row: dict) -> set[str]:
    findings = gistline.summarize(Document(row["text"], row["format"]), kind="terms").findings
    return KEY_STATEMENTS & {finding.key for finding in findings}


def findings_for(texts: Sequence[str]) -> list[list[Finding]]:
    return [summary.findings for summary in gistline.summarize_many(texts, kind="terms")]


def cpu_seconds(work: Callable[[], object]) -> float:
    work()
    return median(common.cpu_seconds(work) for _ in range(9))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def show(name: str, count: int, total: int) -> None:
    print(f"{name}: {count:,} of {total:,} ({count / total:.1%})")


MEASURES = (
    key_statements,
    validation,
    clauses,
    documents,
    kinds,
    manor_li,
    reading_age,
    versions,
)
SECTIONS = {section.__name__.replace("_", "-"): section for section in (*MEASURES, review_findings)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not SECTIONS.keys() >= set(sys.argv[2:]):
        sys.exit(f"{__doc__}\nSections: {', '.join(SECTIONS)}")
    for section in [SECTIONS[name] for name in sys.argv[2:]] or MEASURES:
        print(f"\n== {section.__name__}")
        section(Path(sys.argv[1]))
