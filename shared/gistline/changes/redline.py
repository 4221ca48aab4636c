"""Marks the words that changed."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from gistline.changes.edits import words_of
from gistline.changes.matching import Edit
from gistline.changes.version import Version
from gistline.messages import Excerpt
from gistline.text.texts import collapse

type Run = tuple[int, int]  # Of words: the first, and the one after the last.

_SHORTEST_ISLAND = 4  # Letters. Fewer that survive between two changes are a coincidence.
_OPENING = 300  # Characters.
_BLANKS = re.compile(r"\s{2,}")


def draw_redline(edit: Edit, old: Version, new: Version) -> tuple[Excerpt | None, Excerpt | None]:
    old_words, new_words = words_of(old, edit.old), words_of(new, edit.new)
    runs = list(_changed_runs(old_words, new_words))
    deleted = [run for run, _ in runs if run[0] < run[1]]
    inserted = [run for _, run in runs if run[0] < run[1]]
    return _excerpt(old, edit.old, deleted), _excerpt(new, edit.new, inserted)


def opening_of(version: Version) -> Excerpt:
    """Return enough of a version's start for a reader to see what it is."""
    fitting = [end for _, end in version.spans[:_OPENING] if end <= _OPENING]
    end = max(fitting, default=min(len(version.text), _OPENING))
    return Excerpt(collapse(version.text[:end]), 0, end, [])


def _changed_runs(old: list[str], new: list[str]) -> Iterator[tuple[Run, Run]]:
    old_at = new_at = 0
    for same in Indel.editops(old, new).as_matching_blocks():
        old_stop, new_stop = same.a + same.size, same.b + same.size
        is_inside = same.a + same.b > 0 and (old_stop < len(old) or new_stop < len(new))
        if is_inside and len("".join(old[same.a : old_stop])) < _SHORTEST_ISLAND and same.size == 1:
            continue
        if "".join(old[old_at : same.a]) != "".join(new[new_at : same.b]):
            yield (old_at, same.a), (new_at, same.b)
        old_at, new_at = old_stop, new_stop


def _excerpt(version: Version, clauses: list[int], runs: list[Run]) -> Excerpt | None:
    if not clauses:
        return None
    start, end = version.spans[clauses[0]][0], version.spans[clauses[-1]][1]
    words, edges, at, length = version.word_spans(clauses), [], start, 0
    for first, stop in runs:
        for edge in (words[first][0], words[stop - 1][1]):
            length += len(_BLANKS.sub(" ", version.text[at:edge]))
            edges.append(length)
            at = edge
    marks = list(zip(edges[::2], edges[1::2], strict=True))
    return Excerpt(collapse(version.text[start:end]), start, end, marks)
