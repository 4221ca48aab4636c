"""Describes an edit by named numbers, for the grader to weigh."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import log1p, sqrt

from gistline.changes.asides import asides_in
from gistline.changes.difference import Difference, stem
from gistline.changes.importance import subjects_in
from gistline.changes.matching import Edit
from gistline.changes.version import Version
from gistline.text.stop_words import STOP_WORDS

type Traits = dict[str, float]

WORD_MARK = ":"  # In the name of each trait that stands for one word.

_DIGITS = re.compile(r"\d+")
_DUTY = re.compile(
    r"\b(?:may|must|will|can|not|agree|right|responsible|prohibit\w*|requir\w+|allow\w*|permit\w*)\b"
)
_CONTACT = re.compile(
    r"\b(?:contact|questions|e ?mail|phone|fax|street|st|suite|floor|avenue|blvd|road|box|inc|llc"
    r"|ltd|limited|gmbh|office|address)\b|@"
)
_ITEM = re.compile(r"[,;] |\b(?:and|or)\b")
_PARTY = re.compile(r"(?:we|you|your|our|users?|customers?) ")
_INVITATION = re.compile(
    r"\b(?:(?:learn|read) more|click here|accept|decline|got it|ok|now|today|sign (?:in|up)|log in"
    r"|subscribe|dismiss|close|helpful|settings|preferences)\Z|\A(?:try|join|get|save|follow|shop) "
)
_DATE = re.compile(r"\b(?:19|20)\d\d\b")
_MOST_WORDS = 150  # Of an edit. More tell nothing more.
_LEAST_PROSE = 3  # Sentences. With fewer, as in a price list, there is no inside or outside.
_RENAMING = 3  # Rewordings.
_LONGEST_LEAD_IN = 3000  # Characters.
_FAR = 30  # Clauses.


class Setting:
    """What surrounds the edits in one version."""

    def __init__(self, version: Version) -> None:
        self.version = version

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.version.all_words)

    @cached_property
    def phrases(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(self.version.all_words))

    def place_of(self, clauses: list[int]) -> Iterator[tuple[str, float]]:
        version, first, last = self.version, clauses[0], clauses[-1]
        prose = version.prose
        before, after = bisect_left(prose, first), bisect_right(prose, last)
        gaps = (
            first - prose[before - 1] if before else _FAR,
            prose[after] - last if after < len(prose) else _FAR,
        )
        if len(prose) >= _LEAST_PROSE:
            yield "outside the prose", not before or after == len(prose)
            yield "at an end", min(before, len(prose) - after) <= min(2, len(prose) // 10)
            yield "to the nearer prose", log1p(min(*gaps, _FAR)) / 2
            yield "to the farther prose", log1p(min(max(gaps), _FAR)) / 2
        yield "prose", after > before
        yield "item", first in version.lead_ins
        # A list often loses its bullets, but not the colon before it.
        start, end = version.spans[prose[before - 1]] if before and after < len(prose) else (0, 0)
        lead_in = version.bare[start : min(end, start + _LONGEST_LEAD_IN)]
        yield "after a colon", lead_in.rstrip("*_ ").endswith(":")
        yield "after a rule", lead_in.rstrip("*_ ").endswith(":") and bool(_DUTY.search(lead_in))
        yield "within a paragraph", not version.starts_line(first)
        text = version.bare[version.spans[first][0] : version.spans[last][1]]
        yield "row", "|" in text
        neighbours = [each for each in (first - 1, last + 1) if 0 <= each < len(version)]
        yield "in a table", "|" in text and "|" in version.text_of(neighbours)
        yield "ends a sentence", text.rstrip("*_ ")[-1:] in ".;。"
        yield "exclaims or asks", "!" in text or "?" in text
        yield "short", len(text.encode()) < 25
        yield "length", log1p(min(len(text.encode()), 600)) / 2


class Observer:
    def __init__(
        self, old: Version, new: Version, differences: Sequence[Difference], is_english: bool
    ) -> None:
        self._old, self._new, self._is_english = Setting(old), Setting(new), is_english
        self._extent = log1p(min(len(differences), 20)) / 2
        # A name that many rewordings put in or take out is a new name for an old thing.
        rewordings = [each for each in differences if each.old and each.new]
        self._swaps = Counter(word for each in rewordings for word in {*each.gone, *each.came})

    def traits_of(self, edit: Edit, difference: Difference, support: float) -> Traits:
        """`support` is the best chance that the clauses make a statement of the catalogue."""
        own, other = (self._new, self._old) if edit.new else (self._old, self._new)
        clauses = edit.new or edit.old
        words = (difference.new or difference.old)[:_MOST_WORDS]
        traits = dict(own.place_of(clauses))
        traits |= {"": 1, "extent": self._extent}
        text = " ".join(words)
        traits |= {
            "dated": bool(_DATE.search(text)),
            "ago": " ago" in text,
            "contact": bool(_CONTACT.search(text)),
        }
        changed = [*difference.gone[:_MOST_WORDS], *difference.came[:_MOST_WORDS]]
        classes = Counter(map(difference.class_of, changed))
        traits |= {f"{name} words": log1p(min(count, 20)) for name, count in classes.items()}
        traits |= {f"only {name} words": 1 for name in classes if len(classes) == 1}
        traits["no words"] = not changed
        if edit.old and edit.new:
            kind = "reworded"
            traits |= self._of_rewording(difference)
            before = self._old.version.text_of(edit.old)
            items = len(_ITEM.findall(own.version.text_of(edit.new))) - len(_ITEM.findall(before))
            traits["telling item"] = traits["telling"] and (
                traits["item"] or traits["after a colon"]
            )
            traits["item came or went"] = items * traits["grown"] > 0 and not traits["contact"]
        else:
            kind = "whole"
            phrases = list(pairwise(own.version.words(clauses[0])))
            known = sum(phrase in other.phrases for phrase in phrases) / max(len(phrases), 1)
            traits |= {"said elsewhere": known, "all said elsewhere": known > 0.9}
        if not self._is_english:
            return {f"foreign {kind} {name}": float(value) for name, value in traits.items()}

        traits["support"] = support
        traits["telling support"] = support * traits.get("telling content", 0)
        traits["grammar"] = sum(word in STOP_WORDS for word in words) / max(len(words), 1)
        traits["duty"] = bool(_DUTY.search(text))
        traits["of a party"] = traits["ends a sentence"] and bool(_PARTY.match(text))
        traits["invites"] = bool(_INVITATION.search(text))
        traits["duty alone"] = traits["duty"] and not traits["contact"]
        traits["contact alone"] = traits["contact"] and not traits["duty"]
        traits["subjects"] = log1p(subjects_in(changed))
        traits |= dict.fromkeys(asides_in(text), 1)
        traits["names"] = classes["name"] / max(len(changed), 1)
        named = {f"{kind} {name}": float(value) for name, value in traits.items()}
        return named | _bag("has", words) | _bag(kind, changed)

    def _of_rewording(self, difference: Difference) -> Traits:
        def telling(words: list[str]) -> list[str]:
            return [
                word
                for word in words
                if (kind := difference.class_of(word)) == "content"
                or (kind == "name" and self._swaps[word] < _RENAMING)
            ]

        gone, came = telling(difference.gone), telling(difference.came)
        fresh = [word for word in gone if word not in self._new.words]
        fresh += [word for word in came if word not in self._old.words]
        return {
            "telling": bool(gone or came),
            "swapped": log1p(min(len(gone), len(came), 10)),
            "surplus": log1p(min(abs(len(came) - len(gone)), 10)),
            "one-sided": bool(gone) != bool(came),
            "telling content": any(difference.class_of(word) == "content" for word in gone + came),
            "grown": bool(came) - bool(gone),
            "fresh": log1p(min(len(fresh), 10)),
            "same words": sorted(difference.old) == sorted(difference.new),
        }


def _bag(role: str, words: Sequence[str]) -> Traits:
    stems = dict.fromkeys(
        stem(word) if word.isalpha() else _DIGITS.sub("0", word) for word in words
    )
    return {f"{role}{WORD_MARK}{each}": 1 / sqrt(len(stems) + 2) for each in stems}
