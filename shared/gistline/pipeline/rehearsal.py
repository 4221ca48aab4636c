"""Runs stages on a sample, so that no real document waits for a kernel to load or compile."""

from collections.abc import Collection

from gistline.messages import Document
from gistline.pipeline.model import load_model
from gistline.pipeline.runner import run
from gistline.pipeline.stages import Setup
from gistline.pipeline.table import STAGES, leading_to

SAMPLE = "We may close your account at any time. You can cancel within 30 days. Fees are final."


def rehearse(names: Collection[str], methods: Collection[str]) -> None:
    """Each method is given a version of the same terms, so the changes stage has work too."""
    versions = [
        Document(
            f"{SAMPLE} We keep logs for {days} days.",
            id="sample",
            kind="terms",
            reference=SAMPLE,
            method=method,
            sentences=5,
        )
        for days, method in enumerate([*methods, "lead", "lead"])
    ]
    # A report, its reprint, and then a revision.
    news = [
        Document(f"{text}{SAMPLE}", id=name, kind="news", title="Fees are final", method="lead")
        for name, text in [("a", ""), ("b", ""), ("a", "Fees rose today. ")]
        if "stories" in names
    ]
    done = run(leading_to(names), versions + news, Setup(load_model()))
    if done.errors:
        raise done.errors[0]
    for name in names:
        for topic in (*STAGES[name].reads, *STAGES[name].writes):
            if topic.pack:  # As on Kafka.
                topic.unpack(topic.pack(done.batches[topic]))
