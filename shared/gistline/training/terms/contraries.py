"""Turns a simple clause round, so that it no longer says what it did.

Real terms seldom deny what terms usually say, and a model that never sees that goes by key words.
"""

import re
from collections.abc import Iterator

import numpy as np

_MOST_WORDS = 32
_HAS_PARTS = re.compile(
    r"(?i);|\b(?:but|if|unless|when|where|although|however|except|neither|nothing)\b"
    r"|\b(?:and|or) (?:we|you|will|may|shall|must|are|is|do|agree)\b"
)
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|cannot)\b|n['’]t\b")
_DENIAL = re.compile(r"(?i)\b(?:do(?:es)?(?: not|n['’]t)|not|never) |(?<=\bcan)(?:not|['’]t)\b")
_AUXILIARY = re.compile(r"(?i)\b(?:may|will|shall|must|can|is|are)\b")
_SUBORDINATE = re.compile(r"(?i)(?<!agree )\b(?:that|which|who|what|as|how)\b|\w (?:we|you)\b")
_SUBJECT = re.compile(r"(?i)(we|you) (?!also|hereby|and\b|agrees? that|acknowledge|understand)")
_OTHER = {"we": "You", "you": "We"}


def contraries_of(clause: str, random: np.random.Generator) -> Iterator[tuple[str, bool]]:
    """Yield it denied, or affirmed, and said of the other party; and whether it is the latter."""
    negations = len(_NEGATION.findall(clause))
    if clause.count(" ") >= _MOST_WORDS or negations > 1 or _HAS_PARTS.search(clause):
        return
    subject, auxiliary = _SUBJECT.match(clause), _AUXILIARY.search(clause)
    verb = _DENIAL.search(clause) if negations else auxiliary
    if verb and not _SUBORDINATE.search(clause, 0, verb.start()):
        put = "" if negations else verb[0] + str(random.choice([" not", " not", " never"]))
        yield clause[: verb.start()] + put + clause[verb.end() :], False
    elif subject and not negations:
        put = str(random.choice(["do not ", "don't ", "never ", "are not required to "]))
        yield subject[0] + put + clause[subject.end() :], False
    if subject:
        yield _OTHER[subject[1].lower()] + clause[subject.end(1) :], True
