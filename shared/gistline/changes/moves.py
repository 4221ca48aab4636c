"""Finds the clauses that kept their words but moved to where they mean something else."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gistline.changes.matching import UNMATCHED, Edit
from gistline.changes.version import Version

_LONGEST_HEADING = 120  # Characters.
_NO_HEADING = re.compile(r"\A\W*?[-*+•]\s|\||[.,;!][\W_]*\Z")  # An item, a row or a sentence.
_LONGEST_QUOTE = 600  # Characters from a governor to its clause.


class _Place(NamedTuple):
    governor: int  # A heading, a lead-in, or a paragraph's first sentence.
    clause: int


def find_moves(
    old: Version, new: Version, kept: list[int], new_of: list[int], old_of: list[int]
) -> list[Edit]:
    """A section may move, with its heading. A clause may move only under what governed it.

    `kept` has each old clause's place in the new version if its words are the same; `new_of` and
    `old_of` also pair the reworded ones.
    """
    moves = dict(_moves(old, new, kept, new_of, old_of))
    arrivals: dict[int, deque[_Place]] = defaultdict(deque)
    for now in moves.values():
        arrivals[now.governor].append(now)
    # Where another clause took its place, as when prices swap, that reads best as a rewording.
    swaps = {was: queue.popleft() for was in moves if (queue := arrivals[new_of[was.governor]])}
    edits, unexplained = [], set(moves.values()).difference(swaps.values())
    for was, moved_to in moves.items():
        now = swaps.get(was, moved_to)
        if _is_quotable(old, was) and _is_quotable(new, now):
            edits.append(Edit(list(was), list(now)))
            unexplained.discard(now)
        else:
            edits.append(Edit([was.clause], [now.clause] if was in swaps else []))
    return edits + [Edit([], [now.clause]) for now in sorted(unexplained)]


def _is_quotable(version: Version, place: _Place) -> bool:
    return version.spans[place.clause][0] - version.spans[place.governor][0] <= _LONGEST_QUOTE


def _moves(
    old: Version, new: Version, kept: list[int], new_of: list[int], old_of: list[int]
) -> Iterator[tuple[_Place, _Place]]:
    # A run of clauses that was split differently counts as its last one.
    pairs = {partner: clause for clause, partner in enumerate(kept) if partner != UNMATCHED}
    in_new_order = sorted(pairs)
    if list(pairs) == in_new_order:
        return
    preceding = {after: before for before, after in pairwise(in_new_order)}
    old_governors, new_governors = _governors(old), _governors(new)
    previous, has_moved = None, False
    for partner, clause in pairs.items():
        was, now = old_governors[clause], new_governors[partner]
        may_have_moved = has_moved or preceding.get(partner) != previous
        previous, has_moved = partner, False
        if was is None or now is None or not may_have_moved:
            continue
        is_same = new_of[was] == now or old_of[now] == was or old.keys[was] == new.keys[now]
        if has_moved := not is_same and UNMATCHED not in (new_of[was], old_of[now]):
            yield _Place(was, clause), _Place(now, partner)


def _governors(version: Version) -> list[int | None]:
    """Return each clause's lead-in, else its paragraph's first sentence, else its heading."""
    counts = Counter(version.keys)
    governors: list[int | None] = []
    heading = opening = None
    for clause in range(len(version)):
        if not version.starts_line(clause):
            governors.append(version.lead_ins.get(clause, opening))
            continue
        opening = clause
        # One that several sections have, such as "Price", doesn't tell them apart.
        is_heading = counts[version.keys[clause]] == 1 and _is_heading(version, clause)
        opens_section = is_heading and heading != clause - 1
        governors.append(version.lead_ins.get(clause, None if opens_section else heading))
        heading = clause if is_heading else heading
    return governors


def _is_heading(version: Version, clause: int) -> bool:
    start, end = version.spans[clause]
    if clause in version.lead_ins or end - start > _LONGEST_HEADING:
        return False
    return not _NO_HEADING.search(version.bare[start:end])
