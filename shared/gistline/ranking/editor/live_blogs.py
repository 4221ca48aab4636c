"""Keeps a live blog's summary from giving what later entries have overtaken."""

import re
from itertools import pairwise
from string import ascii_lowercase

from gistline.ranking.editor.furniture import BODY, UNTRUE
from gistline.ranking.editor.proof import Proof
from gistline.text.stop_words import STOP_WORDS

_TIME = re.compile(
    r"""^(?:[^\W\d]+\.?,?\ |\d\d?(?:st|nd|rd|th)?,?\ |20\d\d,?\ |[\[(]|[-–—·|]\ ){0,6}?
    (?: (?P<hour>[012]?\d)(?=[:.h]\d\d(?![\d%])|\ ?[ap]\.?m\b|\d\d\ (?:gmt|utc))
        [:.h]?(?P<minute>[0-5]\d)?\ ?(?:(?P<half>[ap])\.?m\b\.?)?
      | (?P<played>\d\d?\d?)(?:\+\d\d?)?(?:\ mins?:|['’]\ )
      | (?P<count>\d+|an?)\ ?(?P<unit>[smhd])[a-z]*\.?(?:\ \d+\ ?m[a-z]*)?\ ago | just\ now )
    [\])]?(?:\ (?-i:[A-Z]{2,4})\b)?[\ :|·–—-]*""",
    re.VERBOSE | re.IGNORECASE,
)
_LIVE = re.compile(r"\b(?:live|updates|latest|as (?:it|they) \w+|minute by)\b", re.IGNORECASE)
_FIGURE = re.compile(
    r"""\d|\b(?:no|none|not|yet|nobody|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve
    |\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|dozen|hundred|thousand)s?\b""",
    re.VERBOSE | re.IGNORECASE,
)
_DEATHS = re.compile(r"\b(?:dead|die[ds]?|deaths?|killed|toll|fatalities|bodies)\b")
_MINUTES = {"s": 0, "m": 1, "h": 60, "d": 1440}
_DAY, _FEWEST_ENTRIES = 1440, 3
_STALENESS = 0.15  # The chance that an entry is out of date, for each that has come since.
_NO_TOPIC = STOP_WORDS | {"said", "says", "say", "people", "least", "has", "told"}


def heed_entries(proof: Proof) -> bool:
    """Bar what a newer entry returns to, and distrust the old. Say whether it is a live blog.

    A timeline is treated alike, which does it no harm.
    """
    starts, is_newest_first = _entry_starts(proof)
    if len(starts) < _FEWEST_ENTRIES:
        return False
    entries = [range(*edges) for edges in pairwise([*starts, len(proof.sentences)])]
    is_live = is_newest_first or bool(_LIVE.search(proof.title))
    remarks, about = proof.remarks, _stems(_DEATHS.sub("", proof.title.lower()))
    said: set[str] = set()
    counted: set[str] = set()
    for age, entry in enumerate(entries if is_newest_first else entries[::-1]):
        texts = {at: _TIME.sub("", proof.sentences[at]) for at in entry}
        topics = {at: _stems(text) - about for at, text in texts.items()}
        figures = {at for at, text in texts.items() if _FIGURE.search(text)}
        for at, stems in topics.items():
            if len(stems & said) > 1 or (at in figures and stems & counted):
                remarks["grade"][at] = max(remarks["grade"][at], UNTRUE)
        said.update(*topics.values())
        counted.update(*(topics[at] for at in figures))
        own = remarks[entry.start : entry.stop]
        own["main"] = own["main"] / (1 + age) if age or not is_live else own["main"].clip(0.5)
        own["furniture"] += min(age * _STALENESS, 1) ** 0.5
    if is_live and not is_newest_first:  # Its opening was written first.
        remarks["furniture"][: starts[0]] += 1
    return is_live


def _entry_starts(proof: Proof) -> tuple[list[int], bool]:
    """Return the lines that open with a time, and whether the times run backwards."""
    starts, minutes = [], []
    for at, sentence in proof.line_openers():
        if found := _TIME.match(sentence):
            goes_on = sentence[found.end() :][:1] in (",", *ascii_lowercase)
            if not (goes_on and proof.remarks["grade"][at] == BODY):  # "At 10:30 the crew left."
                starts.append(at)
                minutes.append(_minute_of(found))
    backward = sum((earlier - later) % _DAY < _DAY / 2 for earlier, later in pairwise(minutes))
    return starts, 2 * backward >= len(starts) - 1


def _minute_of(time: re.Match[str]) -> int:
    if time["hour"]:
        hour = int(time["hour"])
        if time["half"]:
            hour = hour % 12 + 12 * (time["half"].lower() == "p")
        return 60 * hour + int(time["minute"] or 0)
    if time["played"]:
        return int(time["played"])
    count = int(time["count"][:6]) if (time["count"] or "").isdigit() else 1
    return -count * _MINUTES[(time["unit"] or "s").lower()]


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]{3,}", _DEATHS.sub("death", text.lower()))
    return {word.removesuffix("s")[:5] for word in words if word not in _NO_TOPIC}
