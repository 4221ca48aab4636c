"""How a summary measures up."""

from collections.abc import Sequence

from gistline.errors import InputError
from gistline.messages import Evaluation, Readabilities, Summary
from gistline.scoring.readability import count, reading_ages
from gistline.scoring.rouge import rouge
from gistline.text.texts import Texts


def evaluations_of(summaries: Sequence[Summary]) -> list[Evaluation]:
    """Measure readability and compression, and ROUGE where there is a reference."""
    own_counts = count(Texts([summary.text for summary in summaries]))
    evaluations = []
    for summary, counts in zip(summaries, own_counts, strict=True):
        whole, reference = summary.document_counts, summary.reference
        if whole.english and not (whole.words and whole.sentences):
            raise InputError("`document_counts`: an English text has `words` and `sentences`")
        counts.english = whole.english and counts.words > 0  # A summary is too short to tell by.
        evaluation = Evaluation(
            id=summary.id,
            revision=summary.revision,
            origin=summary.origin,
            kind=summary.kind,
            method=summary.method,
            model=summary.model,
            readability=Readabilities(reading_ages(whole), reading_ages(counts)),
            compression=counts.words / whole.words if whole.words else 1.0,
            rouge=rouge(summary.text, reference) if reference and whole.english else None,
            **summary.description(),
        )
        evaluations.append(evaluation)
    return evaluations
