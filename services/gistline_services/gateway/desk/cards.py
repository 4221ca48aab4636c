"""Stories, articles and reports, in brief, for lists."""

from dataclasses import dataclass, field

from gistline import wire
from gistline.changes import wording
from gistline.messages import Changes, Member, Origin, Severity, Story, Summary
from gistline.stories.times import time_of
from gistline_services.gateway.desk.intake import notices_in
from gistline_services.gateway.desk.redlines import (
    MeaningView,
    SideView,
    glimpse_of,
    meanings_of,
    notices_of,
)
from gistline_services.store.filing import Store
from gistline_services.store.naming import naming_of
from gistline_services.store.results import StoredResult
from gistline_services.store.search import Selection
from gistline_services.store.times import as_text

_MOST_MEANINGS = 3
_TITLE_WORDS = 12


@dataclass
class Outlink:
    name: str
    url: str | None


@dataclass
class CardLine:
    text: str
    source: Outlink | None = None


@dataclass(kw_only=True)
class NewsCard:
    key: str
    """A later card with the same key takes this one's place."""
    title: str
    time: str | None
    url: str | None = None
    sources: list[str]
    articles: int = 1
    """None are left in a story that was withdrawn."""
    lines: list[CardLine] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


@dataclass
class ReportCard:
    key: str
    id: str
    vendor: str
    name: str
    time: str
    severity: Severity | None
    tally: str
    meanings: list[MeaningView]
    glimpse: list[SideView]
    """Of its worst change, unless that has a meaning."""
    notices: list[str]


def card_of(store: Store, result: StoredResult) -> NewsCard | ReportCard:
    if result.type == "story":
        return story_card(store, wire.decode(result.message, Story), result.time)
    if result.type == "changes":
        return report_card(store, wire.decode(result.message, Changes), result)
    return _article_card(wire.decode(result.message, Summary), result.time)


def story_card(store: Store, story: Story, arrived: float) -> NewsCard:
    members = {member.id: member for member in story.members}
    is_alone = len(members) == 1  # Then the byline is its link, and no sentence needs a credit.
    quoted = list(dict.fromkeys(each.id for each in story.sentences if each.id in members))
    links = {id: _outlink(members[id]) for id in quoted or list(members)[:1]}
    notices = [
        notice if is_alone else f"{link.name}: {notice}"
        for id, link in links.items()
        for notice in member_card(store, members[id]).notices
    ]
    times = [_published(each, arrived) for each in {each.published_at for each in story.members}]
    return NewsCard(
        key=story.id,
        title=story.title or _opening(story.text),
        time=as_text(max(times, default=arrived)),
        url=story.members[0].url if is_alone else None,
        sources=list(dict.fromkeys(each.source for each in story.members if each.source)),
        articles=len(members),
        lines=[
            CardLine(each.text, None if is_alone else links.get(each.id))
            for each in story.sentences
        ],
        notices=notices,
    )


def member_card(store: Store, member: Member) -> NewsCard:
    """Its summary may have expired, or be yet to come."""
    own = Selection({"type": ["summary"], "id": [member.id]})
    for result in store.results.page(own, 1, is_newest_first=True):
        return _article_card(wire.decode(result.message, Summary), result.time)
    sources = [member.source] if member.source else []
    title = member.title or member.id
    return NewsCard(key=member.id, title=title, time=None, url=member.url, sources=sources)


def report_card(store: Store, report: Changes, result: StoredResult) -> ReportCard:
    worst = report.changes[:1]
    return ReportCard(
        str(result.cursor),
        report.id,
        *naming_of(store.database, report.id, report),
        as_text(result.time),
        report.severity,
        wording.graded_tally(report.changes),
        meanings_of(report.changes)[:_MOST_MEANINGS],
        glimpse_of(worst[0]) if worst and not meanings_of(worst) else [],
        notices_of(report),
    )


def _article_card(summary: Summary, arrived: float) -> NewsCard:
    return NewsCard(
        key=summary.id,
        title=summary.title or _opening(summary.text),
        time=as_text(_published(summary.published_at, arrived)),
        url=summary.url,
        sources=[summary.source] if summary.source else [],
        lines=[CardLine(line) for line in summary.text.splitlines()],
        notices=notices_in(summary.notice),
    )


def _published(published_at: str | None, arrived: float) -> float:
    return time_of(published_at, Origin(0, 0, int(arrived * 1000)))


def _outlink(member: Member) -> Outlink:
    return Outlink(member.source or member.title or "Source", member.url)


def _opening(text: str) -> str:
    words = text.split(maxsplit=_TITLE_WORDS)
    return " ".join(words[:_TITLE_WORDS]) + " …" * (len(words) > _TITLE_WORDS) or "Untitled"
