"""Recognizes lines that stand among the terms, and set none."""

import re

_DOCUMENT = r"(?:terms|policy|agreement|notice|statement|guidelines|version|page)"
_YEAR = r"(?:19|20)\d\d\b"
_EDITION = re.compile(
    rf"\b(?:previous|prior|earlier|older|current|new|changed|archived) (?:\w+ ){{0,3}}"
    rf"{_DOCUMENT}\b.*\b{_YEAR}"
    rf"|\b{_DOCUMENT} (?:\w+ ){{0,3}}(?:effect|effective|published|changed)\b.{{0,30}}\b{_YEAR}"
)
# Each is searched for in a clause's plain words.
_ASIDES = {
    "tells of an edition": _EDITION,
    "logs a revision": re.compile(rf"\A(?:\w+ ){{1,2}}{_YEAR} \w+ed\b"),
    "points elsewhere": re.compile(
        r"\b(?:for more (?:data|about|on)|(?:learn|read|find out) more|please (?:see|visit|read))\b"
        r"|\A(?:see|read|visit|learn) "
    ),
    "leads to a page": re.compile(r"\A(?:prev|previous|next|back to|go to) "),
    "gives an example": re.compile(r"\A(?:like|ex|examples?|this means|in other words) "),
    "has a postal address": re.compile(
        r"\b\d+\w{0,2} (?:\w+ ){1,3}(?:street|st|avenue|ave|road|rd|drive|blvd|square|lane)\b"
        r"|\b(?:suite|floor|box|unit) \d|\d\w\w floor\b|\b[a-z]{2} \d{5}\b"
    ),
}
_LOOKING_BACK = re.compile(r"\b(?:past|last|preceding) \d+ \w+ (?:was|were)\b")
_BINDING = frozenset(["you", "your", "if", "unless", "may", "must", "will"])


def asides_in(text: str) -> list[str]:
    """Name the kinds that it seems to be."""
    return [name for name, pattern in _ASIDES.items() if pattern.search(text)]


def tells_of_an_edition(words: list[str]) -> bool:
    return bool(_EDITION.search(" ".join(words)))


def is_statistic(words: list[str]) -> bool:
    """The period of "Visits in the past 6 months were 900" binds nobody."""
    return bool(_LOOKING_BACK.search(" ".join(words))) and _BINDING.isdisjoint(words)
