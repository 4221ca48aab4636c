"""Copies from a clause the words that limit it to a plan, a product or a region."""

import re

from gistline.text.texts import collapse

_KIND = (
    r"(?:free|trial|beta|paid|unpaid|premium|enterprise|business|basic|preview|evaluation"
    r"|no-charge|pre-release|annual|monthly|government|prepaid)"
)
_PLAN = (
    rf"(?i:(?<![\w-])(?<!error ){_KIND}(?:(?:[ -]|,? (?:or|and) ){_KIND}){{0,3}}(?: test)? "
    r"(?:plan|tier|account|service|user|customer|version|subscription|feature|offering|product"
    r"|trial|edition|membership)s?\b"
    r"|\bgovernment(?:al)? (?:body|entity|agency)\b|\b(?:trials? (?:and|or) )?(?:betas|trials)\b)"
)
_PROPER = r"(?:U\.[SK]\.(?:A\.)?|[A-Z][\w+’'-]*\w)"
_NAME = rf"{_PROPER}(?: (?!(?:YOU|WE|THEN)\b){_PROPER}){{0,3}}"
_NOT_A_NAME = (
    r"(?!(?i:the|this|these|all|any|our|your?|if|for|as|in|or|and|an?"
    r"|services?|(?:web)?site|app|platform)\b)"
)
_PLACE = rf"(?:(?i:the) )?(?:(?i:state|province) (?i:of) )?{_NOT_A_NAME}{_NAME}"
_PLACES = rf"{_PLACE}(?: \([^()]{{2,12}}\))?(?:(?:,? (?:or|and)|,| ?/) ?(?:in )?{_PLACE}){{0,5}}"
_PEOPLE = r"(?i:resident|user|consumer|customer|individual|member|visitor|citizen)"
_REGION = (
    rf"\b(?:{_PEOPLE}(?i:s?(?: who)?(?: are)?)|(?i:you(?: are|['’]re)?|customer is))"
    r"(?i: (?:located|based|resident|residing|resides?|live|living|established|domiciled))?"
    rf" (?P<where>(?i:in|within|outside(?: of)?) {_PLACES})"
    rf"|\b(?P<who>(?i:residents? of) {_PLACES}|{_NOT_A_NAME}{_NAME} (?i:residents?)\b)"
)
_PRODUCT = (
    r"\b(?i:(?:if|when|where) you (?:use|subscribe to|buy|purchase)|users of|in the case of) "
    rf"(?:(?i:the|our|an?) )?(?P<product>{_NOT_A_NAME}{_NAME})"
)
_SCOPE = re.compile(f"{_PLAN}|{_REGION}|{_PRODUCT}")
# "If you live in Texas" and "beta features" nearly always limit. "Free trial" is often a subject.
_PLAIN_SCOPE = re.compile(
    rf"(?i:\bif (?:(?:you|customer) (?:are|is) an? )?)(?:{_REGION})"
    rf"|(?=(?i:free|trial|beta|evaluation)\b)(?:{_PLAN})(?<!(?i:trial))(?<!(?i:trials))"
)
_AMONG_OTHERS = re.compile(
    r"(?i)\b(?:(?:(?:in|ex)cluding|except|other than|unless|whether)\b[^,;]*|or |and )\Z"
)
_EVERY_PLAN = re.compile(r"(?i)free.* paid|paid.* free")
_LOOKED_BACK = 60  # Characters.


def find_scope(clause: str, seems_limited: bool = True) -> str | None:
    """Most words that name a plan or a place count only if the classifier sees a limit."""
    text = collapse(clause)
    for match in (_SCOPE if seems_limited else _PLAIN_SCOPE).finditer(text):
        among = _AMONG_OTHERS.search(text, max(0, match.start() - _LOOKED_BACK), match.start())
        if not among and not _EVERY_PLAN.match(match[0]):
            return match[match.lastgroup or 0]
    return None
