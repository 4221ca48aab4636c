"""A story as it is held between its changes: who its members are, without their texts."""

from bisect import insort
from dataclasses import dataclass, field, replace
from operator import attrgetter

from gistline.messages import Member

# A story that is full takes no more, and what follows starts another. So its message fits Kafka's
# usual megabyte, and no story makes an article slow.
MOST_MEMBERS = 1000
_MOST_CHARACTERS = 250_000
_RECENT = 32


@dataclass(slots=True, eq=False)
class Entry:
    member: Member
    group: Group
    number: int
    joined: int
    voice: int
    time: float
    length: int
    figures_as_of: tuple[float, int]
    row: int  # In the index of terms.
    marks_row: int


@dataclass(slots=True)
class Group:
    id: str
    entries: list[Entry] = field(default_factory=list)  # As they joined.
    characters: int = 0
    latest: float = float("-inf")

    def add(self, entry: Entry) -> None:
        insort(self.entries, entry, key=attrgetter("joined"))
        self.characters += _characters(entry.member)
        self.latest = max(self.latest, entry.time)

    def remove(self, entry: Entry) -> None:
        self.entries = [each for each in self.entries if each is not entry]
        self.characters -= _characters(entry.member)
        self.latest = max((each.time for each in self.entries), default=float("-inf"))

    def is_full(self) -> bool:
        return len(self.entries) >= MOST_MEMBERS or self.characters >= _MOST_CHARACTERS

    def quiet_for(self, time: float) -> float:
        """Return how far a time is from its members', since an article may also come late."""
        nearest = min([abs(time - entry.time) for entry in self.entries[-_RECENT:]])
        return min(nearest, abs(time - self.latest))

    def recent_voices(self, most: int) -> list[Entry]:
        """Return a member for each of the latest voices."""
        return list({each.voice: each for each in self.entries[-_RECENT:]}.values())[-most:]

    def voices(self) -> list[list[Entry]]:
        """Return each original with its copies. If it is withdrawn, the first copy stands in."""
        voices: dict[int, list[Entry]] = {}
        for entry in self.entries:
            voice = voices.setdefault(entry.voice, [])
            original = voice[0].member.id if voice else None
            if entry.member.copy_of != original:  # Messages that were sent still hold the old one.
                entry.member = replace(entry.member, copy_of=original)
            voice.append(entry)
        return list(voices.values())


def _characters(member: Member) -> int:
    """An id stands a second time, in `copy_of`."""
    labels = (member.id, member.id, member.title, member.source, member.url, member.published_at)
    return sum(map(len, filter(None, labels)))
