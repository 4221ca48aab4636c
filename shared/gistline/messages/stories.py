"""Stories, and what is remembered of their members."""

from dataclasses import dataclass

from gistline.messages.common import SCHEMA_VERSION, Envelope, Origin


@dataclass
class Member:
    """An article of a story."""

    id: str
    revision: str
    title: str | None
    source: str | None
    url: str | None
    published_at: str | None
    copy_of: str | None = None
    """The id of the member that it repeats."""


@dataclass
class DigestSentence:
    """A sentence of a digest. `text` is its span of the member, with white space collapsed."""

    id: str
    """The member's."""
    text: str
    start: int
    end: int


@dataclass(kw_only=True)
class Story:
    """The whole state of one story. It replaces any earlier message with its id."""

    schema_version: int = SCHEMA_VERSION
    id: str
    """Never changes once given."""
    title: str | None
    """A member's headline."""
    text: str
    """The digest, one sentence a line."""
    sentences: list[DigestSentence]
    members: list[Member]
    """In the order in which they joined. With none, the story has been withdrawn."""
    origin: Origin | None
    """That of the record which last changed it. Null outside Kafka."""


@dataclass
class Tombstone:
    """Withdraws the document with this id. On Kafka it is a record with a key and no value."""

    id: str
    origin: Origin | None = None


@dataclass
class Figure:
    """A number that an article gives."""

    line: int
    """0 is the title, and 1 the first passage."""
    subject: str
    """A toll, or else the word for what is counted."""
    value: float
    context: list[str]
    """Whom a toll counts, unless everyone; or else the words around it."""


@dataclass(kw_only=True)
class Article:
    """What grouping and digests need of a member. Arrays are little-endian uint32, in base64."""

    member: Member
    joined: int
    """The number of the change that brought it into its story."""
    voice: int
    """Shared with its copies."""
    time: float
    """Seconds since 1970."""
    length: int
    """In words."""
    is_english: bool
    is_about_title: bool
    terms: str
    sketch: str
    endings: str
    key_ending: int
    """That of the sentence which tells its news."""
    passages: list[str]
    """The sentences that a digest may use, which `table` describes."""
    table: str
    figures: list[Figure]
    figures_as_of: tuple[float, int]
    """The time and the number of the change that last altered its figures."""


@dataclass(kw_only=True)
class StoredMember(Envelope):
    """All that is remembered under a document's id."""

    number: int
    """Changes to the stories are numbered in order. This was the last under this id."""
    story: str | None
    """Null once it has been withdrawn."""
    versions: list[str]
    """A hash of each of its latest versions, by which to know them if they come again."""
    article: Article | None
    """Null once it has been withdrawn, or its story has closed."""
    left_story: str | None = None
    """The story that this change took it out of."""
    left_it_empty: bool = False
