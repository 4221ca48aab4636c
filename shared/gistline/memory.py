"""What a stage remembers between documents. Its runner commits that with the stage's outputs."""

from collections.abc import Mapping
from typing import Protocol

from gistline.messages import Origin

Writes = Mapping[str, bytes | None]  # None deletes.


class Recall(Protocol):
    def get(self, key: str) -> bytes | None: ...


class Memory(Recall, Protocol):
    def put(self, key: str, value: bytes) -> None: ...

    def delete(self, key: str) -> None: ...


class Draft:
    """A memory that holds back its writes, until the outputs that go with them are safe."""

    def __init__(self, base: Recall | None = None) -> None:
        self._base = base
        self.writes: dict[str, bytes | None] = {}

    def get(self, key: str) -> bytes | None:
        if key in self.writes or self._base is None:
            return self.writes.get(key)
        return self._base.get(key)

    def put(self, key: str, value: bytes) -> None:
        self.writes[key] = value

    def delete(self, key: str) -> None:
        self.writes[key] = None


def is_later(new: Origin, last: Origin) -> bool:
    """By offset, or else by time: partitions count apart, and a recreated topic counts anew."""
    if new.partition == last.partition and new.offset > last.offset:
        return True
    return (new.time, new.partition) > (last.time, last.partition)


def apply(writes: Writes, memory: Memory) -> None:
    for key, value in writes.items():
        if value is None:
            memory.delete(key)
        else:
            memory.put(key, value)
