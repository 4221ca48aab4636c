"""The pipeline: which stage reads and writes which topic. Both runners carry out this table.

documents → ingest → sentences → embed → embeddings → rank → summaries → evaluate → evaluations
                         ├→ changes → changes                └→ baselines ─┘
                         └→ stories → stories
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from gistline import messages
from gistline.memory import Memory
from gistline.pipeline import packing, stages
from gistline.pipeline.stages import Setup


@dataclass(frozen=True, eq=False)
class Topic:
    """A stage writes a list of messages for each input, unless the topic has a batch of its own.

    Such a batch passes whole within one process, and only Kafka pays to pack and unpack it.
    """

    name: str
    message_type: type
    pack: Callable[[Any], Sequence[Any]] | None = None
    unpack: Callable[[Sequence[Any]], Any] = list

    def messages_in(self, batch: Any) -> list[list[Any]]:
        """Return the messages that a stage wrote for each of its inputs."""
        return [[message] for message in self.pack(batch)] if self.pack else list(batch)


DOCUMENTS = Topic("documents", messages.Document)
SENTENCES = Topic("sentences", messages.Sentences, packing.sentences_messages, packing.split_batch)
EMBEDDINGS = Topic(
    "embeddings", messages.Embeddings, packing.embeddings_messages, packing.embedded_batch
)
SUMMARIES = Topic("summaries", messages.Summary)
BASELINES = Topic("baselines", messages.Summary)
EVALUATIONS = Topic("evaluations", messages.Evaluation)
CHANGES = Topic("changes", messages.Changes)
VERSIONS = Topic("versions", messages.StoredVersion)
STORIES = Topic("stories", messages.Story)
MEMBERS = Topic("members", messages.StoredMember)


@dataclass(frozen=True)
class Stage:
    name: str
    work: Callable[..., Any]  # Takes a batch and the setup, then its memory if it has one.
    reads: Sequence[Topic]
    writes: Sequence[Topic]  # With several, the work returns a batch for each.
    memory: Topic | None = None
    # With a memory: takes a tombstone, the setup and the memory, and returns messages.
    forget: Callable[[messages.Tombstone, Setup, Memory], Sequence[Any]] = lambda *_: ()
    # Whether one document's result depends on the others, so that all must pass in one line.
    is_serial: bool = False
    holds: Callable[[Setup], Mapping[str, int]] = lambda setup: {}  # How many of what, for metrics.
    # Loads what the stage needs, so that a wrong setting stops a process at its start.
    prepare: Callable[[Setup], object] = lambda setup: None

    def carry_out(self, batch: Any, setup: Setup, memory: Memory | None) -> Sequence[Any]:
        """Return a batch for each topic that it writes."""
        outputs = self.work(batch, setup, memory) if self.memory else self.work(batch, setup)
        return outputs if len(self.writes) > 1 else [outputs]


# Each stands after those that it reads from.
STAGES = {
    stage.name: stage
    for stage in [
        Stage("ingest", stages.ingest, [DOCUMENTS], [SENTENCES], prepare=attrgetter("model.kinds")),
        Stage(
            "embed", stages.embed, [SENTENCES], [EMBEDDINGS], prepare=attrgetter("model.encoder")
        ),
        Stage(
            "rank", stages.rank, [EMBEDDINGS], [SUMMARIES, BASELINES], prepare=stages.prepare_rank
        ),
        Stage("evaluate", stages.evaluate, [SUMMARIES, BASELINES], [EVALUATIONS]),
        Stage(
            "changes",
            stages.changes,
            [SENTENCES],
            [CHANGES],
            memory=VERSIONS,
            forget=stages.forget_version,
            prepare=attrgetter("model.classifier", "model.grader", "model.kinds"),
        ),
        Stage(
            "stories",
            stages.stories,
            [SENTENCES],
            [STORIES],
            memory=MEMBERS,
            forget=stages.forget_member,
            is_serial=True,
            holds=lambda setup: setup.newsroom.counts(),
            prepare=attrgetter("model.editor", "model.lexicon"),
        ),
    ]
}
TOPICS = [
    *dict.fromkeys(
        topic
        for stage in STAGES.values()
        for topic in (*stage.reads, *stage.writes, stage.memory)
        if topic
    )
]


def leading_to(names: Collection[str]) -> list[Stage]:
    """Return the named stages and all that they depend on, in order."""
    needed: list[Stage] = []
    for stage in reversed(STAGES.values()):
        if stage.name in names or any(
            topic in later.reads for later in needed for topic in stage.writes
        ):
            needed.insert(0, stage)
    return needed
