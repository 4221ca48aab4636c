"""Finds the "last updated" and "effective" lines, and tells them from deadlines."""

import re

from gistline.findings.dates import DATE
from gistline.text.texts import Span

_DOCUMENT = (
    r"(?:terms|policy|agreement|notice|statement|conditions|version|document|page|guidelines)"
)
# English, French, German, Spanish, Portuguese, Italian and Dutch.
_REVISED = (
    r"last|latest|updated?|revis(?:ed|ion)|modifi(?:ed|cation|ée?s?)|dated?"
    r"|derni[èe]re|mise?s?\s+[àa]\s+jour|révision|stand|zuletzt|letzte|aktualisier(?:t|ung)"
    r"|geändert|änderung|überarbeitet|fassung|[úu]ltim[ao]|ac?tualiza(?:ción|ção|d[ao])|fecha"
    r"|modifica(?:ción|ção)?|aggiorna(?:mento|t[ao])|laatste?|bijgewerkt|gewijzigd"
)
_LABEL = (
    rf"(?:{_REVISED}|effective|amended|changed|edited|applies|reviewed|published|posted|released?"
    r"|version|in\s+(?:effect|force)|takes?\s+effect|(?:entrée\s+)?en\s+vig(?:ueur|or)|effet"
    r"|publiée?s?|gültig|wirksam|inkrafttretens?|datum|veröffentlicht|vigente|in\s+vigore)\b"
)
_LINK = (
    r"(?:on|as|of|at|from|since|and|starting|is|was|v?\d+(?:\.\d+)*"
    r"|le|d[eu]?|[àa]u?|compter|partir|depuis|am|ab|vom|seit|des|el|em|il|op)\b"
)
_MONTH = (
    r"(?:j[aä]n|ene|gen|f[eé][bv]|m[aä][ra]|a[bpv]r|ma[iyg]|mei|ju[nil]|giu|lug|a[uo][gûu]|ago"
    r"|se[pt]|o[cktu]t|nov|d[eéi][cz])[^\W\d]{0,7}\.?"
)
_FOREIGN_DATE = rf"\b(?:\d\d?(?:er|[.º°])?\s+(?:de\s+)?)?{_MONTH}\s+(?:del?\s+)?\d{{4}}\b"
_AGO = (
    r"\b(?:(?:(?:about|over|almost)\s+)?(?:\d+\s*|an?\s+|one\s+)[a-z]{1,7}\s+ago|yesterday|today"
    r"|this\s+week"
    r"|(?:il\s+y\s+a|vor|hace)\s+(?:\d+|une?|eine[mr])\s+[^\W\d]{3,8})\b"
)
_TIME = r"(?:(?:,|\s+at|\s+um|\s+à)?[\sT]+\d\d?:\d\d(?::\d\d)?(?:\s*[ap]m\b)?)?"
_WHEN = re.compile(
    r"[-./\s](?:\d\d(?:\d\d\b|\b(?<=[-./]\d\d))|ago\b|\w{3,6}day\b|this week|y a |vor |hace )"
)
_STAMP = re.compile(
    rf"(?:(?:\A|[\n.!?(|,–—•·)-])[\s*_#>\[]{{0,20}}+(?:\w+\s+(?={_DOCUMENT}))?"
    rf"|\b(?={_DOCUMENT}))"
    rf"(?:{_DOCUMENT}(?:\s+of\s+\w+)?(?:(?!\n\s*\n)[\s*_\]])+"
    r"(?:(?:is|are|was|were|ha[sve]+\s+been|becomes?|will\s+be(?:come)?)\s+)?(?:most\s+recently\s+)?)?"
    rf"(?P<stamp>{_LABEL}(?:\W{{1,8}}(?:{_LABEL}|{_LINK})){{0,6}}?\W{{1,12}}"
    rf"(?:[a-z]{{3,6}}day,?\s+)?(?:{DATE}|{_FOREIGN_DATE}|{_AGO}){_TIME})",
    re.IGNORECASE,
)
_ANY_LABEL = re.compile(_LABEL)  # Far quicker to rule out than a whole stamp.
_OF_THE_DOCUMENT = re.compile(rf"{_DOCUMENT}|{_REVISED}")
_UNDER_TITLE = re.compile(
    rf"\W*+[^\n:]{{0,60}}?{_DOCUMENT}[^\n:]{{0,30}}\n\W*+(?P<stamp>{DATE})[*_. \r]*\n",
    re.IGNORECASE,
)
_REACH, _REST = 130, 24  # Characters of a stamp's sentence before its year, and after it.
_GOES_ON = re.compile(r"[*_]*(?:,\s*|[ \t]+)(?!(?:and|view|see|previous|last|effective)\b)\w", re.I)


def find_stamps(text: str) -> list[Span]:
    """Return the spans such as "Last updated: 1 May 2025"."""
    alone = _UNDER_TITLE.match(text)
    stamps = [alone.span("stamp")] if alone else []
    searched = alone.end() if alone else 0
    for when in _WHEN.finditer(text):
        if when.end() <= searched:
            continue
        first = max(searched, when.start() - _REACH)
        if not _ANY_LABEL.search(text[first : when.start() + 1].lower()):
            continue
        if match := _STAMP.search(text, first, when.end() + _REST):
            searched = match.end()
            if not _is_deadline(text, match):
                stamps.append(match.span("stamp"))
    return stamps


def _is_deadline(text: str, match: re.Match[str]) -> bool:
    """Recognize "Effective 1 May 2025, fees will rise" and "Fees rise, effective 1 May 2025"."""
    words = match[0].lower()
    if _OF_THE_DOCUMENT.search(words):
        return False
    return words.startswith(",") or bool(_GOES_ON.match(text, match.end()))
