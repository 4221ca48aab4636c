"""A story, as a person reads it in a terminal."""

from collections.abc import Iterator

from rich.text import Text

from gistline.messages import Member, Story
from gistline.text.texts import collapse
from gistline_services.cli.terminal import Line, text

_MOST_LISTED = 10  # Members, besides those that the digest quotes.


def lines_of(story: Story) -> Iterator[Line]:
    members, quoted = story.members, {sentence.id for sentence in story.sentences}
    numbers = {member.id: number for number, member in enumerate(members, 1)}
    yield Line(Text.assemble(text(story.title or story.id, "bold"), text(_tally(story), "dim")), 0)
    for sentence in story.sentences:
        mark = f" [{numbers.get(sentence.id, '?')}]"
        yield Line(Text.assemble(text(sentence.text), text(mark, "dim")))
    listed = [each for at, each in enumerate(members) if at < _MOST_LISTED or each.id in quoted]
    for member in listed:
        yield Line(text(f"[{numbers[member.id]}] {_described(member, numbers)}", "dim"), 4)
    if len(listed) < len(members):
        yield Line(text(f"{len(members) - len(listed):,} more: use --json.", "dim"), 4)


def _tally(story: Story) -> str:
    count, copies = len(story.members), sum(bool(each.copy_of) for each in story.members)
    if not count:
        return "  withdrawn"
    articles = "1 article" if count == 1 else f"{count:,} articles"
    return f"  {articles}" + (f", {copies:,} reprinted" if copies else "")


def _described(member: Member, numbers: dict[str, int]) -> str:
    copy = member.copy_of and f"copy of [{numbers.get(member.copy_of, '?')}]"
    facts = [member.source, member.title, member.published_at, member.url or member.id, copy]
    return collapse(" · ".join(filter(None, facts)))
