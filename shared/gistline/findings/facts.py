"""Copies from a clause the fact that its statement turns on."""

import re
from functools import cache

from gistline.findings.dates import DATE
from gistline.findings.scope import find_scope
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
_EXCEPTION = re.compile(r"(?i)[,;(] ?(?:except|provided|but|however|unless|save)\b|; ")
_UP_TO = re.compile(
    r"(?i)\b(?:exceed(?:ing)?|(?:limited|up|liability to you) to|capped at|(?:more|greater) than"
    r"|in excess (?:\(.{1,20}\) )?of):?(?:,[^,]{1,80},)? (?:a maximum of:? )?"
    r"(?=[^.]{0,50}?(?:[\d$£€]|\b(?:amount|fee|price|charge|greater|lesser|higher|pa[iy]|sum)))"
)
_NEXT_CLAUSE = re.compile(r"(?i); (?!or\b|and \(?\w\)|\(?\w{1,2}\))|\.?\Z")
_DETAIL = re.compile(
    r"(?i),? (?:immediately )?(?:(?:(?<=period )|(?<=months ))(?:preceding|prior to|before)"
    r"|giving rise|that gave rise|regardless|even if|without limiting)\b"
)
_CHOICE = re.compile(r"(?i)\b(?:greater|lesser|higher|lower|whichever)\b(?! than)")
_MORE_TO_COME = re.compile(r"(?i)[\d$£€]|\b(?:whichever|dollars|euros?|pounds|amount|fees)\b")
_LONGEST_CAP = 240  # Characters.


def find_fact(kind: str | None, clause: str) -> str | None:
    """Return the clause's one fact of a kind. Of two that differ, either could mislead."""
    if kind is None:
        return None
    clause = _in_general(collapse(clause))
    if kind == "cap":
        return _cap(clause)
    matches = list(_pattern(kind).finditer(clause))
    values = [match[match.lastgroup or 0].lower() for match in matches]
    # "Ireland" agrees with "Dublin, Ireland", but "30 days" doesn't with "130 days".
    if not matches or not all(_agree(values[0], value) for value in values):
        return None
    return matches[0][0]


def _in_general(clause: str) -> str:
    """Cut off an exception for one plan or region."""
    rule, *exception = _EXCEPTION.split(clause, maxsplit=1)
    return (
        rule if rule and exception and find_scope(exception[0]) and not find_scope(rule) else clause
    )


def _cap(clause: str) -> str | None:
    """Return the whole formula, as one half of "the greater of" would mislead."""
    up_to = _UP_TO.search(clause)
    if not up_to:
        return None if _CHOICE.search(clause) else find_fact("amount", clause)
    formula = _NEXT_CLAUSE.split(clause[up_to.end() :], maxsplit=1)[0]
    details = _DETAIL.finditer(formula)
    spare = (each.start() for each in details if not _MORE_TO_COME.search(formula, each.end()))
    fact = formula[: next(spare, None)]
    is_cut_short = re.search(r"(?i)(?:[:;]|\b(?:or|and))\Z", clause)
    return fact if len(fact) <= _LONGEST_CAP and not is_cut_short else None


def _agree(first: str, second: str) -> bool:
    shorter, longer = sorted((set(re.findall(r"\w+", value)) for value in (first, second)), key=len)
    return shorter <= longer


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[kind])
