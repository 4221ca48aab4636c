"""The stage gives the same stories however it is batched, restarted or let down by its runner."""

import random
from dataclasses import replace

import pytest

from gistline import Tombstone
from gistline.memory import Scratch, apply
from gistline.messages import Origin
from gistline.pipeline.model import load_model
from gistline.pipeline.runner import forget, run
from gistline.pipeline.stages import Setup
from gistline.pipeline.table import MEMBERS, STORIES, leading_to
from gistline.stories import holdings, newsroom
from support.news import about, eventful_stream, quake, quake_again, without_origins

STAGES = leading_to(["stories"])


@pytest.fixture(autouse=True)
def _short_memory(monkeypatch):
    monkeypatch.setattr(holdings, "LINGER", 12)
    monkeypatch.setattr(holdings, "MOST_TRACES", 40)
    monkeypatch.setattr(newsroom, "_SWEEP_EVERY", 5)


class Runner:
    def __init__(self):
        self.memory, self.setup = Scratch(), Setup(load_model())

    def restart(self):
        rows = list(self.memory.items())
        random.Random(0).shuffle(rows)
        self.memory, self.setup = Scratch(rows), replace(self.setup)

    def send(self, *batch, committed=None):
        """Commit only so many of the writes, if `committed` is given."""
        if isinstance(batch[0], Tombstone):
            done = forget(STAGES, *batch, self.setup, lambda _: self.memory)
        else:
            done = run(STAGES, batch, self.setup, lambda _: self.memory)
        assert done.errors == []
        apply(dict(list(done.writes[MEMBERS].items())[:committed]), self.memory)
        return list(done.batches[STORIES])


def in_batches(stream, chance):
    batch = []
    for item in stream:
        alone = isinstance(item, Tombstone) or (batch and isinstance(batch[0], Tombstone))
        if batch and (alone or chance.random() < 0.3):
            yield batch
            batch = []
        batch.append(item)
    yield batch


@pytest.mark.parametrize("seed", range(3))
def test_batching_restarts_and_failed_commits_change_no_message(seed):
    stream, chance = list(eventful_stream(seed, 200, hours_apart=5)), random.Random(seed)
    steady, troubled, told = Runner(), Runner(), []
    expected = [story for item in stream for story in steady.send(item)]
    for batch in in_batches(stream, chance):
        if chance.random() < 0.3:
            troubled.send(*chance.choice([batch, [about(1, 1), about(2, 2)]]), committed=0)
        if chance.random() < 0.2:
            troubled.restart()
        told += troubled.send(*batch)
    assert told == expected
    assert troubled.memory == steady.memory
    assert max(len(story.members) for story in told) > 3
    assert any(member.copy_of for story in told for member in story.members)


@pytest.mark.parametrize("seed", range(3))
def test_a_crash_amid_the_writes_loses_nothing_once_the_records_come_again(seed):
    stream = [
        replace(item, origin=Origin(0, offset, 1_800_000_000_000 + offset))
        for offset, item in enumerate(eventful_stream(seed, 150, hours_apart=5))
    ]
    steady, troubled, told, chance = Runner(), Runner(), [], random.Random(seed)
    expected = [story for item in stream for story in steady.send(item)]
    for item in stream:
        if chance.random() < 0.3:
            troubled.send(item, committed=chance.randrange(4))
            troubled.restart()
        told += troubled.send(item)
    assert told == expected


def test_a_record_that_comes_late_undoes_nothing():
    runner, (first, second, third) = Runner(), (Origin(0, at, 1_800_000_000_000) for at in range(3))
    runner.send(quake(origin=first))
    [emptied] = runner.send(Tombstone("quake", second))
    assert (emptied.members, emptied.text) == ([], "")
    assert runner.send(quake(origin=first)) == []
    assert runner.send(Tombstone("quake", second)) == [emptied]
    assert len(runner.send(quake(origin=third))) == 1
    assert runner.send(Tombstone("quake", second)) == []


def test_closed_stories_leave_the_memory_but_their_articles_are_known_a_while():
    runner, sizes = Runner(), []
    for number in range(160):
        runner.send(about(number // 2, number, hours=12 * number))
        sizes.append(sum(map(len, runner.memory.values())))
    assert max(sizes[120:]) < 1.05 * max(sizes[70:120])
    assert runner.setup.newsroom.counts()["articles"] < 25
    assert runner.send(about(60, 120, hours=12 * 120)) == []


def test_a_run_of_stray_dates_closes_no_story():
    runner = Runner()
    told = runner.send(quake())
    for number in range(40):
        told += runner.send(about(number, 0, hours=5000 if number % 3 == 0 else 1))
    told += runner.send(quake_again(hours=2))
    assert len(without_origins(told)[told[0].id]["members"]) == 2
