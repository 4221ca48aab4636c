"""Methods side by side on a data set: each document's figures first, then means and intervals."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass, fields, replace
from functools import partial
from importlib.metadata import version
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from gistline.batches import batched, isolating
from gistline.errors import GistlineError, InputError, SettingError
from gistline.experiments.grouping import GroupingResult
from gistline.library import Summarizer, size_of
from gistline.messages import Document, Evaluation, Readability, Rouge, Score
from gistline.options import Options
from gistline.ranking.methods import check_method, method_named
from gistline.reading.rows import plain_name
from gistline.scoring.evaluation import evaluations_of

RESAMPLES = 1000
LEAD_3 = "Lead-3"
VARIANTS = [field.name for field in fields(Rouge)]
_MEASURES = [field.name for field in fields(Score)]
_MOST_GROUPS = 100

type Doubles = NDArray[np.float64]


@dataclass
class Estimate:
    """A mean, and its 95% bootstrap interval."""

    mean: float
    low: float
    high: float


@dataclass
class MethodResult:
    """One method on one group. Without references there is no ROUGE."""

    method: str
    reads_reference: bool
    group: str | None  # None is the whole data set.
    documents: int
    scored: int  # Those that have ROUGE.
    rouge: dict[str, dict[str, Estimate]]  # By variant, then precision, recall and f.
    over_lead_3: dict[str, Estimate]  # The paired difference in F.
    readability: Readability | None
    compression: float
    documents_per_cpu_second: float

    @property
    def label(self) -> str:
        return self.method + "*" * self.reads_reference


@dataclass
class Comparison:
    signature: str
    results: list[MethodResult]
    grouping: GroupingResult | None = None  # Where the data has a `story` column.


@dataclass
class _Row:
    group: str | None
    evaluation: Evaluation
    lead: Rouge | None
    seconds: float


class _Measured(NamedTuple):
    rows: dict[str, list[_Row]]
    errors: list[tuple[Document, GistlineError]]


def compare_methods(
    documents: Iterable[Document],
    methods: Sequence[str],
    summarizer: Summarizer,
    group_by: str | None,
    on_error: Callable[[Document, GistlineError], None],
    mapper: Callable[..., Iterable[_Measured]] = map,
) -> Comparison:
    """Run Lead-3 and each method. The summarizer's options apply, never the documents' own."""
    setup = summarizer.setup
    runs = {LEAD_3: replace(summarizer, setup=replace(setup, options=Options("lead", sentences=3)))}
    for method in methods:
        check_method(method, setup.model)
        options = replace(setup.options, method=method)
        runs[method] = replace(summarizer, setup=replace(setup, options=options))

    rows: dict[str, list[_Row]] = defaultdict(list)
    batches = batched(map(_without_options, documents), size_of)
    for measured in mapper(partial(_measure, runs, group_by), enumerate(batches)):
        for name, own in measured.rows.items():
            rows[name] += own
        for document, error in measured.errors:
            on_error(document, error)
    if not rows:
        raise InputError("no document of the data set could be summarized")

    results = [
        _result(name, group, own)
        for group in _groups(rows[LEAD_3], group_by)
        for name in rows
        if (own := [row for row in rows[name] if group in (None, row.group)])
    ]
    return Comparison(_signature(summarizer), results)


def estimates(values: Doubles) -> list[Estimate]:
    """Estimate each column's mean, resampling the rows. The same rows give the same interval."""
    random, count = np.random.default_rng(0), len(values)
    means = [
        np.bincount(random.integers(count, size=count), minlength=count) @ values / count
        for _ in range(RESAMPLES)
    ]
    table = np.vstack([values.mean(axis=0), np.percentile(means, [2.5, 97.5], axis=0)])
    return [Estimate(*column) for column in table.T.tolist()]


def _measure(
    runs: dict[str, Summarizer], group_by: str | None, numbered: tuple[int, Sequence[Document]]
) -> _Measured:
    (number, batch), measured = numbered, _Measured(defaultdict(list), [])
    leads: dict[int, Rouge | None] = {}
    for name, run in runs.items():
        if number == 0:
            isolating(run, batch)  # Loading kernels is no part of a method's speed.
        started = time.process_time()
        outcomes = isolating(run, batch)
        seconds = (time.process_time() - started) / len(batch)
        for at, (document, outcome) in enumerate(zip(batch, outcomes, strict=True)):
            if name != LEAD_3 and at not in leads:
                continue  # Its error has been reported.
            if isinstance(outcome, GistlineError):
                measured.errors.append((document, outcome))
                continue
            [evaluation] = evaluations_of([outcome])
            lead = leads.setdefault(at, evaluation.rouge)
            measured.rows[name].append(
                _Row(_group_of(document, group_by), evaluation, lead, seconds)
            )
    return measured


def _without_options(document: Document) -> Document:
    return replace(document, method=None, sentences=None, words=None, seed=None)


def _group_of(document: Document, column: str | None) -> str | None:
    if column is None:
        return None
    cells = {plain_name(name): value for name, value in (document.metadata or {}).items()}
    value = cells.get(plain_name(column), getattr(document, plain_name(column), None))
    return "" if value is None else str(value)


def _groups(rows: Sequence[_Row], column: str | None) -> list[str | None]:
    groups = {row.group for row in rows if row.group is not None}
    if groups == {""}:
        raise SettingError(f"no document has a value for the column {column!r}")
    if len(groups) > _MOST_GROUPS:
        raise SettingError(
            f"{column!r} has {len(groups)} values, and the limit is {_MOST_GROUPS} groups"
        )
    return [None, *sorted(groups)]


def _result(name: str, group: str | None, rows: Sequence[_Row]) -> MethodResult:
    scored = [(row.evaluation.rouge, row.lead) for row in rows if row.evaluation.rouge]
    rouge, over_lead = {}, {}
    if scored:
        ours, lead = (
            np.array([_numbers(cast(Rouge, each)) for each in side])
            for side in zip(*scored, strict=True)
        )
        columns = iter(estimates(np.hstack([ours.reshape(len(ours), -1), (ours - lead)[:, :, -1]])))
        rouge = {variant: {measure: next(columns) for measure in _MEASURES} for variant in VARIANTS}
        over_lead = {variant: next(columns) for variant in VARIANTS}
    ages = [astuple(age) for row in rows if (age := row.evaluation.readability.summary)]
    return MethodResult(
        method=name,
        reads_reference=name != LEAD_3 and method_named(name).reads_reference,
        group=group,
        documents=len(rows),
        scored=len(scored),
        rouge=rouge,
        over_lead_3=over_lead,
        readability=Readability(*np.mean(ages, axis=0).tolist()) if ages else None,
        compression=float(np.mean([row.evaluation.compression for row in rows])),
        documents_per_cpu_second=len(rows) / max(sum(row.seconds for row in rows), 1e-9),
    )


def _numbers(rouge: Rouge) -> list[list[float]]:
    return [list(vars(score).values()) for score in vars(rouge).values()]


def _signature(summarizer: Summarizer) -> str:
    options, model = summarizer.setup.options, summarizer.setup.model
    fitted = [ranker.name for ranker in model.rankers if ranker.encoder == model.encoder.name]
    length = (
        f"words:{options.words}" if options.words else f"sentences:{options.sentences or 'default'}"
    )
    return (
        f"gistline:{version('gistline')}|{length}|ranker:{fitted[0] if fitted else 'none'}|"
        f"encoder:{model.encoder.name}|seed:{options.seed}|stem:porter|bootstrap:{RESAMPLES}"
    )
