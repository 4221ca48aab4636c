"""Messages, as a person reads them in a terminal."""

from collections.abc import Iterator

from rich.text import Text

from gistline.changes import wording
from gistline.messages import (
    Change,
    Changes,
    DeadLetter,
    Document,
    Evaluation,
    Finding,
    Story,
    Summary,
)
from gistline_services.cli import story_views
from gistline_services.cli.terminal import BLANK, Line, out, print_lines, text

_RATING_STYLES = {"blocker": "bold red", "bad": "red", "neutral": "dim", "good": "green"}
_SHOWN_WORDS, _OPENING_WORDS = 80, 20  # Of a quote.


def show(message: object) -> None:
    print_lines(lines_of(message))


def lines_of(message: object) -> Iterator[Line]:
    match message:
        case Summary():
            yield _heading(message.title or message.id, message.kind, message.method)
            yield from _body(message)
        case Evaluation():
            yield _measures(message)
        case Changes():
            yield from _changes(message)
        case Story():
            yield from story_views.lines_of(message)
        case DeadLetter():
            yield _heading(
                message.id or f"{message.topic}[{message.partition}]@{message.offset}",
                message.service,
            )
            yield Line(text(message.cause, "red"))
        case Document():
            yield _heading(message.title or message.id, f"{len(message.text):,} characters")
        case _:
            yield _heading(getattr(message, "id", None), type(message).__name__.lower())
    yield BLANK


def measured_lines(summary: Summary, evaluation: Evaluation) -> list[Line]:
    return [_measures(evaluation), *_body(summary), BLANK]


def _measures(evaluation: Evaluation) -> Line:
    facts = [evaluation.method, f"{evaluation.compression:.0%} of the words"]
    before, after = evaluation.readability.document, evaluation.readability.summary
    if before and after:
        facts.append(f"reading age {before.flesch_kincaid:.0f} → {after.flesch_kincaid:.0f}")
    if rouge := evaluation.rouge:
        scores = (rouge.rouge1, rouge.rouge2, rouge.rougeLsum)
        facts.append("ROUGE-1/2/Lsum " + "/".join(f"{100 * score.f:.1f}" for score in scores))
    return _heading(evaluation.title or evaluation.id, *facts)


def _body(summary: Summary) -> Iterator[Line]:
    lines = summary.text.split("\n")
    findings = {finding.with_fact(): finding for finding in summary.findings}
    for line in lines:
        if finding := findings.get(line):
            yield _finding(finding)
            yield Line(text(_evidence(finding), "dim"), indent=11)
        else:
            yield Line(text(line))
    if (more := len(summary.findings) - len(lines)) > 0:
        yield Line(text(f"{more} more: raise --sentences, or use --json.", "dim"))
    if summary.notice:
        yield Line(text(summary.notice, "italic"))


def _changes(report: Changes) -> Iterator[Line]:
    yield _heading(report.title or report.id, wording.graded_tally(report.changes))
    if report.notice:
        yield Line(text(report.notice, "italic"))
    if report.dates:
        yield Line(text(wording.date_line(report.dates), "dim"))
    for label, finding in wording.overview(report.changes):
        yield _finding(finding, label)
    for change in report.changes:
        yield BLANK
        yield from _change(change)


def _change(change: Change) -> Iterator[Line]:
    yield Line(Text(wording.title_of(change), "bold" if change.severity == "major" else "dim"))
    for label, finding in wording.news_of(change):
        yield _finding(finding, label)
    yield from map(_marked, wording.sides_of(change))


def _marked(side: wording.LabelledExcerpt) -> Line:
    """Mark the changed words in colour or, where there is none, in brackets."""
    colour = "green" if side.is_new else "red"
    pieces = side.pieces() if out.color_system else [(side.bracketed(), False)]
    styles = {True: f"bold underline {colour}", False: "default"}
    return Line(
        Text.assemble(
            (side.label, colour), *(text(words, styles[changed]) for words, changed in pieces)
        )
    )


def _finding(finding: Finding, label: str = "") -> Line:
    rating = Text(f"{finding.rating:9}", _RATING_STYLES[finding.rating])
    return Line(Text.assemble(rating, text(label + finding.with_fact())))


def _heading(name: object, *facts: str) -> Line:
    return Line(Text.assemble(text(name, "bold"), text("  " + " · ".join(facts), "dim")), 0)


def _evidence(finding: Finding) -> str:
    quote = " … ".join(map(_shortened, filter(None, [finding.lead_in, finding.quote])))
    return f"“{quote}” – {finding.section}" if finding.section else f"“{quote}”"


def _shortened(quote: str) -> str:
    """A quote ends with the words that make the statement, after any that lead into them."""
    words = quote.split()
    if len(words) > _SHOWN_WORDS:
        words[_OPENING_WORDS : _OPENING_WORDS - _SHOWN_WORDS] = ["…"]
    return " ".join(words)
