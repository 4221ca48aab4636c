"""Copies from a clause the fact that its statement turns on."""

import re
from functools import cache

from gistline.findings.dates import DATE
from gistline.text.texts import collapse

_NUMBER = (
    r"\b(?:\d{1,4}|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen"
    r"|(?:twen|thir|for|fif|six|nine)ty(?:-\w+)?)(?:\s+hundred(?:\s+(?:and\s+)?\w+ty)?)?)"
    r"(?:\s*\(\w+\))?"
)
_SUM = r"\d(?:[\d,.]*\d)?(?:\s+(?:million|thousand))?"
_NAME = r"(?!(?:AND|OR|WITHOUT|SHALL|WILL|IN|AS|TO|FOR|THE|YOU|ANY)\b)[A-Z][\w'’-]+"
_SCOPE = r"\b(?:perpetual|irrevocable|sub-?licen[sc]e?able|transferable)\b"
_PATTERNS = {
    "age": (
        rf"(?i)(?P<value>{_NUMBER})\s+(?:years?(?:\s+(?:old|of\s+age))|(?:years\s+)?(?:or|and)\s+"
        rf"(?:older|over|above))|\bage[ds]?\s+(?:(?:of|is)\s+)?(?P<other>{_NUMBER})"
        rf"|\b(?:under|over|at\s+least|(?:younger|older)\s+than)\s+(?P<third>{_NUMBER})"
        r"(?:\s+years(?:\s+(?:old|of\s+age))?)?(?!\w|\s+(?:days|hours|months))"
    ),
    "amount": (
        rf"(?i)(?:\b(?:US|CA|AU)D?\s?)?[$£€¥]\s?{_SUM}|\b(?:USD|EUR|GBP|CHF)\s?{_SUM}"
        rf"|\b{_SUM}\s?(?:€|(?:USD|EUR|GBP|dollars|euros?|pounds)\b)"
    ),
    "date": f"(?i){DATE}",
    "notice": r"(?i)\b(?:with\s+or\s+)?without\s+(?:\w+\s+){0,3}?(?:notice|warning|telling\s+you)",
    "period": (
        rf"(?i){_NUMBER}[\s-]+(?:(?:calendar|business|working|consecutive)\s+)?"
        r"(?:hour|day|week|month|year)s?\b"
    ),
    "scope": rf"(?i){_SCOPE}(?:[\w\s,-]{{0,60}}?{_SCOPE})*",
    "place": (
        r"(?i:\b(?:laws?|courts?)\s+(?:of|in|(?:located|sitting)\s+in))\s+(?i:the\s+)?"
        rf"(?P<value>{_NAME}(?:(?:\s+(?i:of|and)(?i:\s+the)?|,)?\s+{_NAME}){{0,5}})"
        r"|\b(?!The|This|Such|Any|All|Governing|Applicable|Federal|State)"
        r"(?P<other>(?:New\s+)?[A-Z][a-z]+)\s+law\b"
    ),
}


def find_fact(kind: str | None, clause: str) -> str | None:
    """Return the clause's one fact of a kind. Of two that differ, either could mislead."""
    if kind is None:
        return None
    matches = list(_pattern(kind).finditer(clause))
    values = [collapse(match[match.lastgroup or 0]).lower() for match in matches]
    # "Ireland" agrees with "Dublin, Ireland", but "30 days" doesn't with "130 days".
    if not matches or not all(_agree(values[0], value) for value in values):
        return None
    return collapse(matches[0][0])


def _agree(first: str, second: str) -> bool:
    shorter, longer = sorted((set(re.findall(r"\w+", value)) for value in (first, second)), key=len)
    return shorter <= longer


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[kind])
