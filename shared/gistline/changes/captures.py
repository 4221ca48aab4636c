"""Recognizes a version that is no edition of the other: a broken capture, or another document."""

import re
from collections import Counter
from math import hypot
from typing import Any, Literal, NamedTuple

from gistline.changes.matching import Edit
from gistline.changes.version import Version
from gistline.messages import Document
from gistline.reading.stand_ins import stand_in_for_terms
from gistline.text.kind import KindDetector
from gistline.text.stop_words import STOP_WORDS

Mishap = Literal["broken", "mended", "translated", "swapped", "replaced", "cut"]

_NOTICES: dict[Mishap, str] = {
    "broken": "The new version looks like {}, not like the terms, so they were not compared.",
    "mended": "The old version looks like {}, not like the terms, so they were not compared.",
    "translated": "The new version is in another language, so the terms were not compared.",
    "swapped": "The new version looks like another document: check that it is the right page.",
    "replaced": "Little of the old text is left: the terms were rewritten, or it is another page.",
    "cut": "Most of the old text is gone: the terms were cut, or only part of the page was read.",
}
# A wall's buttons, each on a line of its own. Terms may speak of the same things in sentences.
_WALLS = {
    "a sign-in page": r"(?:log|sign) ?in(?: or sign up| to \w+)?|(?:forgot (?:your )?)?password",
    "a request for consent": r"(?:accept|reject|allow) all(?: cookies)?"
    r"|alle akzeptieren|tout accepter",
}
_MOST_KEPT = 0.3  # Of a version's prose, for the other to be suspect.
_MOST_SHARED = 0.1  # Of each version's prose, between different documents.
_LEAST_PROSE = 150  # Bytes, for a version to be plainly more than a stand-in.
_AMPLE_PROSE = 600
_LONGEST_STUB = 1000  # Characters.
_MOST_WALL_PROSE = 1500
_SAME_LANGUAGE = 0.6  # The cosine of two texts' runs of three bytes.
_SAME_SUBJECT = 0.5  # The cosine of their words.
_SAMPLE = 20_000  # Characters.


class Misfit(NamedTuple):
    mishap: Mishap
    seems: str = ""

    @property
    def notice(self) -> str:
        return _NOTICES[self.mishap].format(self.seems)

    @property
    def may_be_real(self) -> bool:
        return self.mishap in ("swapped", "replaced", "cut")


class _Side:
    """A version, less what it shares with the other, such as the site's menus."""

    def __init__(self, version: Version, own: list[int]) -> None:
        self.version, self._own = version, sorted(own)
        sizes = {clause: len(version.keys[clause].encode()) for clause in version.prose}
        self.own_prose = sum(sizes.get(clause, 0) for clause in own)
        self.shared_prose = sum(sizes.values()) - self.own_prose
        self.kept = self.shared_prose / sum(sizes.values()) if sizes else 0

    @property
    def text(self) -> str:
        return "\n".join(self.version.text_of([clause]) for clause in self._own)


def find_misfit(
    edits: list[Edit], old: Version, new: Version, kinds: KindDetector
) -> Misfit | None:
    before = _Side(old, [clause for edit in edits if not edit.new for clause in edit.old])
    after = _Side(new, [clause for edit in edits if not edit.old for clause in edit.new])
    is_gone = before.kept <= _MOST_KEPT and before.own_prose >= _LEAST_PROSE
    if is_gone and (seems := _stands_in(after, before, kinds)):
        return Misfit("broken", seems)
    least = _LEAST_PROSE if before.own_prose else _AMPLE_PROSE  # Terms may start from a title.
    is_fresh = after.kept <= _MOST_KEPT and after.own_prose >= least
    if (
        is_fresh
        and before.shared_prose < _LEAST_PROSE
        and (seems := _stands_in(before, after, kinds))
    ):
        return Misfit("mended", seems)
    if is_gone and after.own_prose >= _LEAST_PROSE and _differ_in_language(old, new):
        return Misfit("translated")
    if not is_gone or before.own_prose < _AMPLE_PROSE:
        return None
    if max(before.kept, after.kept) <= _MOST_SHARED:
        is_akin = _cosine(_subject(old), _subject(new)) >= _SAME_SUBJECT
        return Misfit("replaced" if is_akin else "swapped")
    return Misfit("cut") if 2 * after.own_prose < before.own_prose else None


def _stands_in(page: _Side, terms: _Side, kinds: KindDetector) -> str | None:
    """Say what a page seems to be instead. What could be a real notice or a short text is not."""
    text = page.text
    is_terms = bool(text) and kinds.reads_as_terms(text)
    if page.own_prose < max(terms.own_prose / 2, _AMPLE_PROSE):
        if seems := stand_in_for_terms(Document(text), is_terms):
            return seems
        for seems, buttons in _WALLS.items() if page.own_prose < _MOST_WALL_PROSE else ():
            if re.search(rf"(?im)^[^\w\n]*(?:{buttons})[^\w\n]*$", text):
                return seems
    # Where sentences are left, they may be the start of the terms, and not the site's own.
    if not (page.own_prose or is_terms or page.shared_prose > _LEAST_PROSE / 3):
        return "an empty page" if len(text) < _LONGEST_STUB else "another page"
    is_unlike = not is_terms and len(text) > _LONGEST_STUB and page.version.is_english
    if (
        is_unlike
        and kinds.reads_as_terms(terms.text)
        and kinds.reads_as_news(page.version.texts, 0)
    ):
        return "another page"
    return None


def _differ_in_language(old: Version, new: Version) -> bool:
    if old.is_english or new.is_english:
        return old.is_english != new.is_english
    one, other = _runs_of_three(old), _runs_of_three(new)
    return min(one.total(), other.total()) > _LONGEST_STUB and _cosine(one, other) < _SAME_LANGUAGE


def _cosine(one: Counter[Any], other: Counter[Any]) -> float:
    product = sum(times * other[each] for each, times in one.items())
    return product and product / hypot(*one.values()) / hypot(*other.values())


def _subject(version: Version) -> Counter[str]:
    return Counter(word for word in version.all_words if word not in STOP_WORDS)


def _runs_of_three(version: Version) -> Counter[bytes]:
    data = " ".join(version.bare[:_SAMPLE].lower().split()).encode()
    return Counter(data[at : at + 3] for at in range(len(data)))
