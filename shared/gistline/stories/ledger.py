"""Reads and writes the memory's records, and keeps the holdings in step with them."""

from collections import OrderedDict
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import cast

from gistline import wire
from gistline.memory import Memory
from gistline.messages import Article, StoredMember
from gistline.stories.groups import Entry
from gistline.stories.holdings import Holdings

_AT_HAND = 1024


class Ledger:
    _memory: Memory

    def __init__(self) -> None:
        self._is_built = False
        # The last batch's writes, which its runner may have failed to commit.
        self._unconfirmed: dict[str, bytes | None] = {}
        self._number_before = 0
        self._articles: OrderedDict[Entry, Article] = OrderedDict()  # The last few to be used.

    @cached_property
    def held(self) -> Holdings:
        """Empty until the first batch builds it. Even an empty index is slow to make."""
        return Holdings()

    def open(self, memory: Memory) -> None:
        """Begin a batch. Whatever became of the last one, the holdings then match the memory."""
        self._memory = memory
        if not self._is_built:
            self._build()
        elif any(memory.get(name) != value for name, value in self._unconfirmed.items()):
            self._restore({name: self.read(name) for name in self._unconfirmed})
        self._unconfirmed, self._number_before = {}, self.held.number

    def read(self, name: str) -> StoredMember | None:
        value = self._memory.get(name)
        return wire.decode(value, StoredMember) if value else None

    def article_of(self, entry: Entry) -> Article:
        article = (
            self._articles.pop(entry, None)
            or cast(StoredMember, self.read(entry.member.id)).article
        )
        return self._keep_at_hand(entry, cast(Article, article))

    def write(self, name: str, record: StoredMember | None) -> None:
        # Copied, since the encoder's own bytes keep a buffer of three times their size.
        value = self._unconfirmed[name] = (
            memoryview(wire.encode(record)).tobytes() if record else None
        )
        if value is None:
            self._memory.delete(name)
        else:
            self._memory.put(name, value)
        self._set(name, record)
        if record and record.article:
            self._keep_at_hand(self.held.entries[name], record.article)

    def _keep_at_hand(self, entry: Entry, article: Article) -> Article:
        self._articles[entry] = article
        if len(self._articles) > _AT_HAND:
            self._articles.popitem(last=False)
        return article

    def _set(self, name: str, record: StoredMember | None) -> None:
        self._is_built = False  # Should this be cut short, nothing less than a rebuild mends it.
        self.held.set(name, record)
        self.held.number = max(self.held.number, record.number if record else 0)
        self._is_built = True

    def _restore(self, records: dict[str, StoredMember | None]) -> None:
        for name in records:
            self._set(name, None)
        self.held.number = self._number_before
        for record in sorted(filter(None, records.values()), key=attrgetter("number")):
            self._set(record.id, record)

    def _build(self) -> None:
        self.held = Holdings()
        records = []
        for _, value in self._memory.items():
            record = wire.decode(value, StoredMember)
            if record.article:  # Without most of its size.
                record.article = replace(
                    record.article, passages=[], table="", figures=[], sketch=""
                )
            records.append(record)
        records.sort(key=attrgetter("number"), reverse=True)
        while records:
            record = records.pop()
            self.held.set(record.id, record)
            self.held.number = record.number
        self._is_built = True
