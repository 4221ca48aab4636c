"""Prometheus metrics. No label takes its value from a message, so their number is bounded."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from gistline.errors import GistlineError, InputError, OvertakenError, SettingError, TooLargeError
from gistline.messages import Evaluation, Story
from gistline.ranking.methods import METHODS

disable_created_metrics()  # type: ignore[no-untyped-call]

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600)
_OUTCOMES = ("ok", "failed")
_CAUSES = {
    TooLargeError: "too_large",
    InputError: "bad_input",
    SettingError: "setting",
    GistlineError: "bug",
}

MESSAGES = Counter("gistline_messages", "Messages that a stage has read.", ["stage", "outcome"])
BYTES = Counter("gistline_message_bytes", "Bytes of those messages.", ["stage", "outcome"])
DEAD_LETTERS = Counter("gistline_dead_letters", "Messages that failed.", ["stage", "cause"])
MISSED = Counter("gistline_missed_messages", "Messages that Kafka deleted unread.", ["stage"])
SKIPPED = Counter("gistline_skipped_versions", "Versions that came after a later one.", ["stage"])
LAG = Gauge("gistline_consumer_lag_messages", "Messages past this replica's commits.", ["stage"])
STAGE_TIME = Histogram(
    "gistline_stage_seconds", "Time to process a batch.", ["stage"], buckets=_SECONDS
)
BATCH_SIZE = Histogram(
    "gistline_batch_size_messages",
    "Messages in a batch.",
    ["stage"],
    buckets=(1, 2, 4, 8, 16, 32, 64, 128),
)
LATENCY = Histogram(
    "gistline_latency_seconds",
    "Time from a document's record to the acknowledgement of a stage's output.",
    ["stage"],
    buckets=_SECONDS,
)
ROUGE = Histogram(
    "gistline_rouge_f_ratio",
    "ROUGE F of summaries that have a reference.",
    ["method", "variant"],
    buckets=(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8),
)
READING_AGE = Histogram(
    "gistline_reading_age_years",
    "Flesch-Kincaid reader's age of summaries.",
    ["method"],
    buckets=(8, 10, 12, 14, 16, 18, 22),
)
HELD = Gauge("gistline_held", "The stories and articles that a stage holds.", ["stage", "what"])
STORY_SIZE = Histogram(
    "gistline_story_size_articles",
    "Members of a story, each time that it is published.",
    ["stage"],
    buckets=(0, 1, 2, 5, 10, 30, 100, 300),
)
BROKER_UP = Gauge("gistline_broker_up", "Whether a stage can reach Kafka.", ["stage"])
SOURCE_UP = Gauge("gistline_source_up", "Whether a watched source's last poll worked.", ["source"])
SOURCE_DOCUMENTS = Counter("gistline_source_documents", "Documents that a source gave.", ["source"])


def start_at_zero(stage: str) -> None:
    """Publish a stage's counters before their first event, or `increase` would miss that one."""
    for outcome in _OUTCOMES:
        _input_counters(stage, outcome)
    for cause in _CAUSES.values():
        DEAD_LETTERS.labels(stage, cause)
    MISSED.labels(stage)
    SKIPPED.labels(stage)


@contextmanager
def timing_batch(stage: str, size: int) -> Iterator[None]:
    started = time.monotonic()
    try:
        yield
    finally:
        _series(BATCH_SIZE, stage).observe(size)
        _series(STAGE_TIME, stage).observe(time.monotonic() - started)


@contextmanager
def counting_request(stage: str, size: int) -> Iterator[None]:
    """Count a request's outcome as a record's would be."""
    try:
        yield
    except GistlineError as error:
        observe_input(stage, size, error)
        raise
    observe_input(stage, size, None)


def observe_input(stage: str, size: int, error: GistlineError | None) -> None:
    if isinstance(error, OvertakenError):  # No failure, since a later version stands.
        SKIPPED.labels(stage).inc()
        error = None
    count_inputs(stage, [size], _OUTCOMES[error is not None])
    if error:
        cause = next(cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        DEAD_LETTERS.labels(stage, cause).inc()


def count_inputs(stage: str, sizes: Sequence[int], outcome: str = "ok") -> None:
    messages, message_bytes = _input_counters(stage, outcome)
    messages.inc(len(sizes))
    message_bytes.inc(sum(sizes))


def observe_output(stage: str, message: object) -> None:
    if origin := getattr(message, "origin", None):
        _series(LATENCY, stage).observe(max(0, time.time() - origin.time / 1000))
    if isinstance(message, Story):
        _series(STORY_SIZE, stage).observe(len(message.members))
    if isinstance(message, Evaluation):
        method = message.method if message.method in METHODS else "other"
        if message.readability.summary:
            _series(READING_AGE, method).observe(message.readability.summary.flesch_kincaid)
        for variant, score in vars(message.rouge).items() if message.rouge else ():
            _series(ROUGE, method, variant).observe(score.f)


def observe_held(stage: str, counts: Mapping[str, int]) -> None:
    for what, count in counts.items():
        HELD.labels(stage, what).set(count)


@cache
def _series(histogram: Histogram, *labels: str) -> Histogram:
    return histogram.labels(*labels)


@cache
def _input_counters(stage: str, outcome: str) -> tuple[Counter, Counter]:
    return MESSAGES.labels(stage, outcome), BYTES.labels(stage, outcome)
