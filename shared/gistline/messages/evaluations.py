"""How a summary measures up."""

from dataclasses import dataclass

from gistline.messages.summaries import Output


@dataclass
class Score:
    precision: float
    recall: float
    f: float


@dataclass
class Rouge:
    """Stemmed ROUGE, from 0 to 1."""

    rouge1: Score
    rouge2: Score
    rougeL: Score  # noqa: N815
    rougeLsum: Score  # noqa: N815


@dataclass
class Readability:
    """The age in years of a reader who could follow the text, by four formulas."""

    flesch_kincaid: float
    coleman_liau: float
    smog: float
    ari: float


@dataclass
class Readabilities:
    """Null where the document is not English."""

    document: Readability | None
    summary: Readability | None


@dataclass(kw_only=True)
class Evaluation(Output):
    """How one summary measures up."""

    readability: Readabilities
    compression: float
    """The summary's words over the document's."""
    rouge: Rouge | None
    """Null without a reference, or where the document is not English."""
