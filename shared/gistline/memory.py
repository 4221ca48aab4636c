"""What a stage remembers between documents. Its runner commits that with the stage's outputs."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

from gistline.messages import Origin

type Writes = Mapping[str, bytes | None]  # None deletes.


class Recall(Protocol):
    def get(self, key: str) -> bytes | None: ...

    def items(self) -> Iterable[tuple[str, bytes]]: ...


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

    def items(self) -> Iterator[tuple[str, bytes]]:
        if self._base is not None:
            yield from (item for item in self._base.items() if item[0] not in self.writes)
        yield from ((key, value) for key, value in self.writes.items() if value is not None)

    def put(self, key: str, value: bytes) -> None:
        self.writes.pop(key, None)  # So that they stay in the order in which they were made.
        self.writes[key] = value

    def delete(self, key: str) -> None:
        self.writes.pop(key, None)
        self.writes[key] = None


class Scratch(dict[str, bytes]):
    """A memory that ends with its process."""

    def put(self, key: str, value: bytes) -> None:
        self[key] = value

    def delete(self, key: str) -> None:
        self.pop(key, None)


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
