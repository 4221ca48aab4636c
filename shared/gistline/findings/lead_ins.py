"""Finds the words that lead into each item of a list, such as "We will not:"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gistline.text.texts import Span

MARKER = re.compile(
    r"(?:(?P<bullet>[-*+–—](?=\s)|[•‣⁃◦▪▫■□●○►▶➢✓✔·\uf0b7\uf0a7])"
    r"|(?P<number>\(?\d{1,2}(?:\.\d{1,2})*\\?[.)]|\d{1,2}(?:\.\d{1,2})+(?=\s))"
    r"|(?P<letter>\(?(?:[a-zA-Z]|[ivx]{2,5})\\?[.)](?=\s)))\s*"
)
_INLINE_LIST = re.compile(r":\s|\s(?=\((?:a|i|1)\))")
_STANDS_ALONE = re.compile(
    r"\W*(?:(?:we|you|they|it|if|when|how|what|why|this|these|there|please|by|however)\b"
    r"|(?:(?!(?:that|which|who|you|we|if|as)\b)[\w'’-]+,?\s+){1,7}?"
    r"(?:may|will|shall|can|cannot|must|is|are|does|has|reserves|sells|shares|uses|collects)\b)",
    re.IGNORECASE,
)
# Without a colon, as in the heading "What we never do".
_ANNOUNCES = re.compile(
    r"(?:\b(?:the\s+following|follows|these\s+things)(?:\s+\w+)?"
    r"|(?:not|n['’]t|never)(?:\s+(?:ever|allowed|permitted))?(?:\s+(?:to\s+)?do|\s+to)"
    r"(?:\s+with\s+\w+\s+\w+)?|\bwe(?:\s+will|['’]ll)?\s+(?:not|never|won['’]t|don['’]t))\W*\Z",
    re.IGNORECASE,
)
_LONGEST_ANNOUNCEMENT = 45  # Characters.
_CLOSING_MARKUP = "*_ \"'”’)"
_DEEPEST = 3
_LONGEST_LEAD_IN = 600  # Characters. It is read again with each item.


class LeadIn(NamedTuple):
    sentence: int
    start: int
    end: int


@dataclass
class _List:
    lead_ins: tuple[LeadIn, ...]
    style: str | None = None  # Of its items' markers, once the first is seen.


def find_lead_ins(text: str, spans: Sequence[Span]) -> Iterator[tuple[LeadIn, ...]]:
    """Yield, for each sentence, the lead-ins that it completes, the outermost first."""
    lists: list[_List] = []
    before, before_span = ".", (0, 0)
    lead_ins: tuple[LeadIn, ...] = ()
    for number, (start, end) in enumerate(spans):
        marker = MARKER.match(text, start, end)
        own = text[marker.end() if marker else start : end]
        style = _style(marker)
        opens_line = text.find("\n", before_span[1], start) >= 0
        ending = before.rstrip(_CLOSING_MARKUP)[-1:]
        goes_on = own[:1].islower() or (ending in ",;" and not opens_line)

        is_cut_short = not opens_line and ending not in ".!?"
        may_announce = opens_line and (ending not in ".?;,:" or "follow" in before)
        if may_announce and _ANNOUNCES.search(before[-_LONGEST_ANNOUNCEMENT:]):
            ending = ":"
        if number and (ending == ":" or is_cut_short or marker or goes_on):
            is_sibling = any(known.style == style for known in lists)
            if ending == ":" or not is_sibling:
                stop = _lead_in_end(text, before_span, ending, is_cut_short, style)
                if stop and len(lead_ins) < _DEEPEST:
                    first = max(before_span[0], stop - _LONGEST_LEAD_IN)
                    lists.append(_List((*lead_ins, LeadIn(number - 1, first, stop))))

        lead_ins = ()
        if lists and (opens_line or marker or goes_on or lists[-1].style is None):
            depends = goes_on or not _STANDS_ALONE.match(own)
            while lists and not (lists[-1].style in (None, style) and (marker or depends)):
                lists.pop()
            if lists:
                lists[-1].style = style
                del lists[:-_DEEPEST]
                lead_ins = lists[-1].lead_ins if depends else ()
        yield lead_ins
        before, before_span = own or ".", (start, end)


def _style(marker: re.Match[str] | None) -> str:
    if marker is None:
        return "bare"
    return f"{marker.lastgroup} {len(re.findall(r'[.][0-9]', marker[0]))}"


def _lead_in_end(text: str, span: Span, ending: str, is_cut_short: bool, style: str) -> int | None:
    """Say how much of a sentence leads into the next, if any does."""
    if ending == ":":
        return span[1]
    if first_item := _INLINE_LIST.search(text, *span):
        return first_item.start() + 1
    is_title = ending not in ".!?" and not style.startswith(("bare", "number"))
    return span[1] if is_cut_short or is_title else None
