"""Carries out the table in one process, handing each batch straight to the next stage."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gistline.errors import DeviceError
from gistline.memory import Draft, Memory, Writes
from gistline.messages import Document, Tombstone
from gistline.pipeline.stages import Setup
from gistline.pipeline.table import DOCUMENTS, Stage, Topic


@dataclass
class Run:
    """What came of some documents. The caller commits the writes with the batches that it keeps."""

    batches: dict[Topic, Any]
    writes: dict[Topic, Writes] = field(default_factory=dict)
    errors: list[Exception] = field(default_factory=list)


def run(
    stages: Iterable[Stage],
    documents: Sequence[Document],
    setup: Setup,
    memory_of: Callable[[Topic], Memory | None] = lambda topic: None,
) -> Run:
    """A stage that fails stops only those that read from it. A failed device stops all."""
    return carry_on(Run({DOCUMENTS: documents}), stages, setup, memory_of)


def carry_on(
    done: Run, stages: Iterable[Stage], setup: Setup, memory_of: Callable[[Topic], Memory | None]
) -> Run:
    """Add further stages to a run."""
    for stage in stages:
        inputs = [done.batches[topic] for topic in stage.reads if done.batches.get(topic)]
        if not inputs:
            continue
        batch = inputs[0] if len(inputs) == 1 else [each for own in inputs for each in own]
        draft = Draft(memory_of(stage.memory)) if stage.memory else None
        try:
            outputs = stage.carry_out(batch, setup, draft)
        except DeviceError:
            raise
        except Exception as error:
            done.errors.append(error)
            continue
        for topic, output in zip(stage.writes, outputs, strict=True):
            done.batches[topic] = output if topic.pack else [each for own in output for each in own]
        if stage.memory and draft:
            done.writes[stage.memory] = draft.writes
    return done


def forget(
    stages: Iterable[Stage],
    tombstone: Tombstone,
    setup: Setup,
    memory_of: Callable[[Topic], Memory],
) -> Run:
    """Hand a tombstone to each stage that remembers."""
    done = Run({})
    for stage in stages:
        if stage.memory:
            draft = Draft(memory_of(stage.memory))
            done.batches[stage.writes[0]] = stage.forget(tombstone, setup, draft)
            done.writes[stage.memory] = draft.writes
    return done
