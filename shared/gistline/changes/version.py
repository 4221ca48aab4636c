"""One version of a document, reduced to the characters whose change would matter."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property
from itertools import islice, pairwise

from gistline.changes.labels import find_labels
from gistline.changes.signs import APOSTROPHE, what_matters, with_signs_as_letters
from gistline.changes.stamps import find_stamps
from gistline.findings.clauses import Clause, find_clauses
from gistline.findings.lead_ins import LeadIn, find_lead_ins
from gistline.scoring.readability import count
from gistline.text.residue import blank_addresses, blank_markup
from gistline.text.texts import Span, Texts, collapse

_WORD = re.compile(r"\S+")
_MOST_WORDS = 1000  # Only signs make a clause longer. The rest is one word, or aligning is slow.
_DIGITS = re.compile(r"[\d⁰¹²³⁴-⁹₀-₉](?:(?<=\d)\d*|[⁰¹²³⁴-⁹₀-₉]*)")
_SHORTEST_PROSE, _LONG_LINE = 20, 120  # Bytes of a key, with and without a stop after it.
_STOP = re.compile(r"[.;:!。！；।][\W_]{0,4}\Z")
_BETWEEN = "\1"  # No control character matters, so none is left in a text.


class Version:
    """Clauses are numbered in order. Each has a key: what matters of it, folded and unspaced."""

    def __init__(self, text: str, bare: str, labels: list[Span]) -> None:
        self.text, self.bare, self._labels = text, bare, labels
        stamps = find_stamps(bare)
        self.stamps = [collapse(re.sub(r"[*_\\]", "", bare[a:b])) for a, b in stamps]
        self._matters = matters = what_matters(bare, stamps + labels)
        self.texts = Texts([with_signs_as_letters(bare, matters)])

        self.spans: list[Span] = []
        parts = []
        sentences = self.texts.spans(0)
        starts = [0, *(start for start, _ in sentences[1:]), len(text)]
        for (start, end), (first, stop) in zip(sentences, pairwise(starts), strict=False):
            if own := matters[first:stop].rstrip():
                self.spans.append((start, max(end, first + len(own))))
                parts.append(own)
        self._words: dict[int, list[str]] = {}
        # Folding them all at once is several times as fast.
        self.keys = _folded(_BETWEEN.join(parts)).split(_BETWEEN) if parts else []

    @classmethod
    def pair(cls, old: str, new: str) -> tuple[Version, Version]:
        old_bare, new_bare = blank_markup(old), blank_markup(new)
        old_labels, new_labels = find_labels(old_bare, new_bare)
        return cls(old, old_bare, old_labels), cls(new, new_bare, new_labels)

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def clauses(self) -> list[Clause]:
        return find_clauses(self.without_addresses, self.spans, self._lead_in_chains)

    @cached_property
    def without_addresses(self) -> str:
        return blank_addresses(self.bare)

    @cached_property
    def lead_ins(self) -> dict[int, int]:
        """The nearest lead-in of each list item."""
        return {at: leads[-1].sentence for at, leads in enumerate(self._lead_in_chains) if leads}

    @cached_property
    def _lead_in_chains(self) -> list[tuple[LeadIn, ...]]:
        return list(find_lead_ins(self.bare, self.spans))

    @cached_property
    def labels(self) -> dict[int, str]:
        """The number, such as "4.2", that stands before each numbered clause, as a word."""
        ends = [end for _, end in self.spans]
        return {
            bisect_right(ends, end): _folded(self.bare[start:end].replace("\\", "").strip("()."))
            for start, end in reversed(self._labels)
        }

    @cached_property
    def is_english(self) -> bool:
        return count(self.texts)[0].english

    @cached_property
    def prose(self) -> list[int]:
        """The clauses that are shaped like sentences, unlike headings, menus and buttons."""
        return [
            clause
            for clause, (key, (start, end)) in enumerate(zip(self.keys, self.spans, strict=True))
            if len(key.encode())
            >= (
                _SHORTEST_PROSE if _STOP.search(self.bare, max(start, end - 5), end) else _LONG_LINE
            )
        ]

    @cached_property
    def under_heading(self) -> dict[int, list[int]]:
        under: dict[int, list[int]] = defaultdict(list)
        for clause in self.clauses:
            if clause.heading:
                under[bisect_left(self.spans, clause.heading)].append(clause.sentences[-1])
        return under

    @cached_property
    def all_words(self) -> list[str]:
        return folded_words(self._matters)

    def text_of(self, clauses: list[int]) -> str:
        return " ".join(self.bare[slice(*self.spans[clause])] for clause in clauses)

    def key_of(self, clauses: list[int]) -> str:
        return "".join(self.keys[clause] for clause in clauses)

    def words(self, clause: int) -> list[str]:
        if clause not in self._words:
            words = self._matters[slice(*self.spans[clause])].split(maxsplit=_MOST_WORDS)
            self._words[clause] = _folded(_BETWEEN.join(words)).split(_BETWEEN)
        return self._words[clause]

    def word_spans(self, clauses: list[int]) -> list[Span]:
        """Return where the clauses' words are in the text."""
        spans = []
        for clause in clauses:
            start, end = self.spans[clause]
            words = _WORD.finditer(self._matters, start, end)
            spans += [word.span() for word in islice(words, _MOST_WORDS)]
            if rest := next(words, None):
                spans.append((rest.start(), start + len(self._matters[start:end].rstrip())))
        return spans

    def clauses_on(self, sentences: set[int]) -> list[Clause]:
        """Return those that are read with any of the sentences."""
        return [each for each in self.clauses if not sentences.isdisjoint(each.sentences)]

    def clauses_within(self, start: int, end: int) -> range:
        return range(bisect_left(self.spans, (start, 0)), bisect_left(self.spans, (end, 0)))

    def starts_line(self, clause: int) -> bool:
        return clause == 0 or "\n" in self.bare[self.spans[clause - 1][1] : self.spans[clause][0]]


def folded_words(text: str) -> list[str]:
    return _folded(_BETWEEN.join(text.split())).split(_BETWEEN)


def _folded(text: str) -> str:
    """Each run of digits gets an end mark, so that unspaced, "3 5" still differs from "35"."""
    text = unicodedata.normalize("NFKC", _DIGITS.sub(r"\g<0>;", text)).casefold()
    return text.replace(" ", "").replace("\n", "").replace(APOSTROPHE, "")
