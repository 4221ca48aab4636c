"""Plain-English statements about terms, each backed by a quote."""

from collections.abc import Sequence
from dataclasses import replace

from gistline.messages import Finding, Sentence
from gistline.ranking.budget import within_budget
from gistline.ranking.offset import method as offset
from gistline.ranking.task import Gist, Task
from gistline.text.texts import collapse
lazy from gistline.findings.explain import NOT_ENGLISH, USUAL_STATEMENTS, explain

_NOT_TERMS = "There are no findings, because this text does not read like terms."
_NOTHING_FOUND = (
    "No clause matched a statement with enough confidence, so these are the key sentences. "
    "That does not mean that the terms are safe."
)


def summarize(tasks: Sequence[Task]) -> list[Gist]:
    """Where there is no finding, give the summary of `offset`, under that name, and say why."""
    texts, classifier = tasks[0].batch.texts, tasks[0].model.classifier
    gists: dict[int, Gist] = {}
    notices: dict[int, str] = {}
    for task in tasks:
        if not task.batch.counts[task.index].english:
            notices[task.index] = NOT_ENGLISH
        elif task.model.kinds.reads_as_news(texts, task.index):
            notices[task.index] = _NOT_TERMS
        elif findings := explain(task.document.text, texts.spans(task.index), classifier):
            gists[task.index] = _gist(task, findings, classifier.name, USUAL_STATEMENTS)
        else:
            notices[task.index] = _NOTHING_FOUND

    if rest := [replace(task, method="offset") for task in tasks if task.index in notices]:
        for task, gist in zip(rest, offset.summarize(rest), strict=True):
            gists[task.index] = gist._replace(notice=notices[task.index])
    return [gists[task.index] for task in tasks]


def _gist(task: Task, findings: list[Finding], model: str, usual: int) -> Gist:
    shown = within_budget(
        findings, task.options, usual, lambda finding: len(finding.with_fact().split())
    )
    quotes = {(finding.start, finding.end): finding for finding in reversed(shown)}
    sentences = [
        Sentence(collapse(finding.quote), *span, finding.confidence)
        for span, finding in sorted(quotes.items())
    ]
    text = "\n".join(finding.with_fact() for finding in shown)
    return Gist(task.method, model, text, sentences, findings)
