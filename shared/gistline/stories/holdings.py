"""The stories that are held, and their indexes: a view of the memory, with its record an article.

It all follows from the records, so it can be built anew, or mended where a write was lost.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from statistics import median

from gistline.messages import StoredMember
from gistline.stories.groups import Entry, Group
from gistline.stories.postings import Postings
from gistline.stories.repeats import MARKS, marks_of
from gistline.stories.terms import MOST_TERMS, from_text

# A story is held until this many other changes have come, and most of them are past its quiet days.
# So no stray date closes it, and articles may come out of order.
LINGER = 1000
MOST_TRACES = 10_000  # Of articles that have gone, so that they are known if they come again.


class Holdings:
    def __init__(self) -> None:
        self.number = 0  # Of the latest change.
        self.entries: dict[str, Entry] = {}
        self.numbered: dict[int, Entry] = {}
        self.groups: dict[str, Group] = {}
        self.terms = Postings(MOST_TERMS)  # Labelled by story.
        self.marks = Postings(MARKS)  # Labelled by number.
        self.traces: dict[str, int] = {}
        # Heaps, oldest first. An item that has been outdated is passed over when its turn comes.
        self._by_time: list[tuple[float, str]] = []
        self._traces_by_number: list[tuple[int, str]] = []

    def set(self, name: str, record: StoredMember | None) -> None:
        self.traces.pop(name, None)
        if entry := self.entries.pop(name, None):
            self._drop(entry)
        if record is None:
            return
        if record.article is None or record.story is None:
            self.traces[name] = record.number
            heappush(self._traces_by_number, (record.number, name))
            return
        article, number = record.article, record.number
        group = self.groups.get(record.story) or Group(record.story)
        entry = Entry(
            article.member,
            group,
            number,
            article.joined,
            article.voice,
            article.time,
            article.length,
            article.figures_as_of,
            self.terms.add(from_text(article.terms), number, int(group.id, 16)),
            self.marks.add(marks_of(from_text(article.endings)), number, number),
        )
        self.groups[group.id], self.entries[name], self.numbered[number] = group, entry, entry
        if entry.time > group.latest:
            heappush(self._by_time, (entry.time, group.id))
        group.add(entry)

    def labelled(self, label: int) -> Group:
        return self.groups[f"{label:016x}"]

    def overdue(self, quiet_seconds: float) -> Iterator[Group]:
        """Yield the stories that need be held no longer."""
        recent = range(self.number - LINGER + 1, self.number + 1)
        times = [entry.time for entry in map(self.numbered.get, recent) if entry]
        if not times:
            return
        closing, due = median(times) - quiet_seconds, {}
        while self._by_time and self._by_time[0][0] < closing:
            group = self.groups.get(heappop(self._by_time)[1])
            if group and group.latest < closing:
                due[group.id] = group
        for group in due.values():
            heappush(self._by_time, (group.latest, group.id))  # In case it stays.
        for _, group in sorted(due.items()):
            if all(entry.number < recent.start for entry in group.entries):
                yield group

    def spare_traces(self) -> Iterator[str]:
        """Yield the oldest, each of which the caller has to remove."""
        while len(self.traces) > MOST_TRACES:
            number, name = self._traces_by_number[0]
            if self.traces.get(name) == number:
                yield name
            heappop(self._traces_by_number)

    def _drop(self, entry: Entry) -> None:
        group, latest = entry.group, entry.group.latest
        self.numbered.pop(entry.number, None)
        self.terms.remove(entry.row)
        self.marks.remove(entry.marks_row)
        group.remove(entry)
        if not group.entries:
            del self.groups[group.id]
        elif group.latest != latest:
            heappush(self._by_time, (group.latest, group.id))
