"""Finds the place and agency that a report opens with, such as "OSLO, March 3 (Reuters) - "."""

import re

from gistline.text.characters import BLANKS, with_plain_spaces

_WORD = r"[^\W\d_][\w.'’-]*"
_PLACE = rf"(?:{_WORD}|\d\d?|20\d\d)(?:(?:, ?| ?/ ?| )(?:{_WORD}|\d\d?|20\d\d)){{0,8}}"
_AGENCY = r"(?:\(|-lrb- |/) ?[^\W\d][\w .&/'’-]{0,28}?(?:\)|-rrb-|/)"
_DASH = r"(?:[—–―]|--|-(?= ))"
_DATELINE = re.compile(
    rf"(?P<place>{_PLACE})?,? ?(?P<agency>{_AGENCY})? ?(?P<mark>{_DASH}|:)? *(?=\S)", re.IGNORECASE
)
_MARKS = (*"—–―:(/", "- ", "--")  # Much quicker to rule out.
_SMALL_WORDS = {"de", "do", "la", "el", "of", "on", "and", "es", "al", "upon"}
# Where a colon is the custom.
_CITIES = re.compile(
    "new delhi|mumbai|kolkata|chennai|bengaluru|hyderabad|pune|lucknow|islamabad|karachi|lahore"
    "|dhaka|dubai|riyadh|singapore|kuala lumpur|beijing|new york"
)
# Labels, without which the rest would say something else.
_LABELS = re.compile(
    r"claim|myth|rumou?r|false|fake|true|fact|verdict|rating|satire|opinion|question|answer|\b[qa]\b",
    re.IGNORECASE,
)
_LONGEST, _LATEST = 90, 1000  # Characters.


def dateline_in(text: str, start: int, end: int) -> int:
    """Return how many of the first characters of a sentence are a dateline."""
    if start > _LATEST or not _opens_line(text[:start]):
        return 0
    sentence = with_plain_spaces(text[start:end])
    opening = sentence[:_LONGEST]
    found = any(map(opening.__contains__, _MARKS)) and _DATELINE.match(opening)
    if not found or not (found["agency"] or found["mark"]):
        return 0
    place, agency, mark = found["place"] or "", found["agency"], found["mark"]
    rest = sentence[found.end() :]
    if _LABELS.search(found[0]) or len(rest) < len(found[0]):
        return 0
    if sentence.islower():
        return found.end() if agency and (mark or not place) else 0
    words = [word for word in re.findall(_WORD, place) if word not in _SMALL_WORDS]
    if rest[0].islower() or not all(word[0].isupper() for word in words):
        return 0
    is_shouted = bool(words) and words[0].isupper()
    if agency:  # But not "Acme (ACM) Chairman ...".
        is_dateline = mark or not place or (is_shouted and len(words[0]) > 4) or "CNN" in agency
    elif mark == ":":  # But not a speaker's name.
        is_dateline = "," in place or _CITIES.fullmatch(place.lower()) is not None
    else:  # But not the first of a pair of dashes.
        is_dateline = (is_shouted or "," in place or len(words) < 3) and f" {mark}" not in rest
        is_dateline |= is_shouted and len(words[0]) > 4
    return found.end() if is_dateline else 0


def _opens_line(before: str) -> bool:
    words = before.rstrip(BLANKS)
    return not words or any(end in before[len(words) :] for end in "\r\n")
