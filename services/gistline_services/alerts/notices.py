"""What an alert says: short enough for a phone, with the worst change first."""

import re
import textwrap
import uuid
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import quote

from gistline import wire
from gistline.changes import wording
from gistline.changes.headlines import headline, meaning_of
from gistline.messages import Change, Changes, SourceHealth
from gistline.text.texts import collapse
from gistline_services.store.naming import Naming
from gistline_services.store.outbox import Alert
from gistline_services.store.search import digest_of

_LONGEST_NAME, _LONGEST_LINE, _LONGEST_LINK = 60, 240, 500  # Characters.
_CONTEXT = 70  # Characters that are shown before the first changed word.
_MOST_ALSO = 2

# Each chat service has markup and mentions of its own, and no escape that all of them know.
_LOOKALIKES = str.maketrans("@<>*_~`[]|\\", "＠‹›∗＿∼ˋ［］∣⧵")
_EMPHASIS = re.compile(r"\*\*+|\\(?=\W)")  # Of terms that came as Markdown.
_BULLET = re.compile(r"\A\s*(?:[*+•-]|#+)\s+(?=\D)")
_ENTITY = re.compile(r"&(?=#?\w+;)|=(?=\?)")  # The second opens an encoded word in a header.
_UNSEEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def as_one_line(text: str) -> str:
    return collapse(_UNSEEN.sub(" ", text))


def defused(text: str) -> str:
    """Return a page's words so that they can't mention anyone, make markup or end a header."""
    return _ENTITY.sub("\\g<0> ", as_one_line(text).translate(_LOOKALIKES))


def report_alert(report: Changes, encoded: bytes, naming: Naming, place: object) -> Alert:
    id = _id_of(report.id, report.previous_revision, report.revision, place)
    blocks = [*report_blocks(report, defused), _footer(link_to(report), id)]
    return Alert(id, "changes", report_subject(report, naming, defused), _joined(blocks), encoded)


def source_alert(health: SourceHealth, naming: Naming, down_since: str) -> Alert:
    since = f"{down_since[:16].replace('T', ' ')} UTC"
    if health.state == "down":
        type, news = "source-down", "can't be read"
        lines = [f"It has failed since {since}, so changes may be missed."]
        lines.append(f"Cause: {_cut(defused(health.last_error or ''))}")
    else:
        type, news, lines = "source-up", "can be read again", [f"It had failed since {since}."]
    id = _id_of(type, health.id, down_since)
    vendor, name = _names(naming, defused)
    text = _joined([lines, _footer(_link(health.id), id)])
    return Alert(id, type, f"{vendor}{name} {news}", text, wire.encode(health), health.id)


def trial_alert() -> Alert:
    id, text = _id_of(uuid.uuid4()), "This is a test. Gistline's alerts will come here."
    body = _joined([[text], _footer(None, id)])
    return Alert(id, "test", "Gistline: test alert", body, wire.encode({"text": text}))


def report_subject(report: Changes, naming: Naming, safe: Callable[[str], str]) -> str:
    vendor, name = _names(naming, safe)
    news = " ".join(filter(None, [report.severity if report.changed else "no", "change"]))
    return f"{vendor}{news} to {name}" if vendor else f"{news.capitalize()} to {name}"


def _names(naming: Naming, safe: Callable[[str], str]) -> tuple[str, str]:
    """Return the vendor as a prefix, unless the name says it already, and the name."""
    vendor, name = (_cut(safe(each), _LONGEST_NAME) for each in naming)
    return "" if f"{name}/".startswith(f"{vendor}/") else f"{vendor}: ", name


def report_blocks(report: Changes, safe: Callable[[str], str]) -> Iterator[list[str]]:
    """Yield paragraphs of lines. Each starts with our own words, as a line's start is markup."""
    for worst in report.changes[:1]:
        yield [_cut(safe(meaning_of(worst) or f"A clause was {worst.type}."))]
        yield [f"{side.label}“{safe(_quoted(side, worst))}”" for side in wording.sides_of(worst)]
    if others := report.changes[1:]:
        majors = sum(change.severity == "major" for change in others)
        tally = f"{len(others):,} more change{'s' * (len(others) > 1)}"
        meanings = [headline(each) for each in others if each.gained or each.lost]
        yield [
            f"And {tally} ({majors:,} major)." if majors else f"And {tally}.",
            *(_cut(safe(meaning)) for meaning in meanings[:_MOST_ALSO]),
        ]
    if report.notice:
        yield [f"Note: {_cut(safe(report.notice), 2 * _LONGEST_LINE)}"]


def link_to(report: Changes) -> str | None:
    return _link(report.url) or _link(report.id)


def _link(address: str | None) -> str | None:
    if address and len(address) <= _LONGEST_LINK and re.match("https?://", address, re.IGNORECASE):
        return quote(address, safe="%/:?&=#+,$", errors="replace")
    return None


def _quoted(side: wording.LabelledExcerpt, change: Change) -> str:
    """Of a long passage that came or went, the words behind the headline matter, not its start."""
    findings = change.gained if side.is_new else change.lost
    if findings and side.is_whole and len(side.excerpt.text) > _LONGEST_LINE:
        side = side._replace(excerpt=replace(side.excerpt, text=findings[0].quote, marks=[]))
    return _around_marks(side)


def _around_marks(side: wording.LabelledExcerpt) -> str:
    pieces = [_EMPHASIS.sub("", words) for words, _ in side.pieces()]
    text, start = "".join(pieces), len(pieces[0]) - _CONTEXT
    if len(pieces) > 1 and len(text) > _LONGEST_LINE and start > 0:
        whole_word = text.find(" ", start, start + _CONTEXT) + 1 or start
        text = f"… {text[whole_word:]}"
    return _cut(_BULLET.sub("", text))


def _cut(text: str, width: int = _LONGEST_LINE) -> str:
    short = textwrap.shorten(text[: 2 * width], width, placeholder=" …")
    return short if len(short) > width // 2 or len(text) <= width else f"{text[: width - 1]}…"


def _footer(link: str | None, id: str) -> list[str]:
    return list(filter(None, [link, f"Alert {id}"]))


def _joined(blocks: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in blocks)


def _id_of(*facts: object) -> str:
    return digest_of(facts, 10).hex()
