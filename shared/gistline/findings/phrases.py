"""Finds a team's words in a clause, whatever their case, inflection or hyphenation."""

import re
import unicodedata
from collections.abc import Sequence

from gistline.scoring.stems import stem
from gistline.text.characters import SOFT_HYPHEN

_WORD = re.compile(r"[^\W\d_]+|\d+")
_STOP = re.compile(r"[.,;:!?()](?:\s|$)")
_POSSESSIVE = re.compile(r"['’]s\b")
_VERBS_AND_NOUNS = """
    sell sold, pay paid, keep kept, hold held, withhold withheld, send sent, buy bought, make made,
    give gave given, take took taken, lose lost, bind bound, bring brought, use used using,
    withdraw withdrew withdrawn, forbid forbade forbidden, steal stole stolen, freeze froze frozen,
    write wrote written, child children, person people, addendum addenda, analysis analyses
"""
_IRREGULAR = {
    form: forms[0] for forms in map(str.split, _VERBS_AND_NOUNS.split(",")) for form in forms[1:]
}


def words_in(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).replace(SOFT_HYPHEN, "").casefold()
    return _WORD.findall(_POSSESSIVE.sub("", plain))


def runs_in(text: str) -> list[list[str]]:
    """Return the words between one stop or comma and the next. No phrase spans two."""
    return list(map(words_in, _STOP.split(text)))


class Phrase:
    def __init__(self, text: str) -> None:
        words = words_in(text)
        self._roots = list(map(_root, words))
        self._joined = _root("".join(words))

    def is_in(self, words: Sequence[str]) -> bool:
        initials = self._roots[0][0], self._joined[0]
        return any(
            self._starts(words[at : at + len(self._roots) + 1])
            for at, word in enumerate(words)
            if word.startswith(initials) or word in _IRREGULAR
        )

    def _starts(self, words: Sequence[str]) -> bool:
        """As in "sells data", or "sub-processors" for "subprocessor", or the other way round."""
        joined = ("".join(words[: last + 1]) for last in range(len(words)))
        return list(map(_root, words[: len(self._roots)])) == self._roots or any(
            each[:3] == self._joined[:3] and _root(each) == self._joined for each in joined
        )


def _root(word: str) -> str:
    return stem(_IRREGULAR.get(word, word))
