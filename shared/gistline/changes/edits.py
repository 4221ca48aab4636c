"""Sorts the unmatched clauses into rewordings, additions and removals."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from rapidfuzz.distance import Indel

from gistline.changes.matching import UNMATCHED, Edit, Matching, is_value
from gistline.changes.moves import find_moves
from gistline.changes.version import Version
from gistline.errors import TooLargeError
from gistline.limits import MOST_CHANGED_SENTENCES

# The share of their words that two clauses must have in common, in order.
_ALIKE_ANYWHERE, _ALIKE_IN_PLACE = 0.5, 0.3
_MOST_HOLDERS = 8  # A phrase in more clauses than this doesn't tell them apart.
_MOST_RIVALS = 3
_MOST_JOINED = 12
_REFERENCES = frozenset(
    ["section", "sections", "clause", "clauses", "paragraph", "paragraphs", "article", "part"]
)


def find_edits(old: Version, new: Version) -> list[Edit]:
    if "".join(old.keys) == "".join(new.keys):
        return []
    editor = _Editor(old, new)
    rewordings = editor.rewordings()
    real = [edit for edit in rewordings if editor.differs(edit)]
    return [*real, *editor.moves(), *editor.removals(), *editor.additions()]


def joined(edits: list[Edit], additions_too: bool) -> list[Edit]:
    """Make one edit of each unbroken run of removals and, if asked, of additions."""
    removed = sorted(clause for edit in edits if not edit.new for clause in edit.old)
    rest = [edit for edit in edits if edit.new and (edit.old or not additions_too)]
    added = sorted(
        clause for edit in edits if additions_too and not edit.old for clause in edit.new
    )
    return [
        *rest,
        *(Edit(run, []) for run in _unbroken(removed)),
        *(Edit([], run) for run in _unbroken(added)),
    ]


def _unbroken(clauses: list[int]) -> Iterator[list[int]]:
    for _, run in groupby(enumerate(clauses), lambda pair: pair[1] - pair[0]):
        yield [clause for _, clause in run]


def words_of(version: Version, clauses: list[int]) -> list[str]:
    return [word for clause in clauses for word in version.words(clause)]


class _Editor:
    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        matching = Matching(old, new)
        self._new_of, self._old_of = matching.new_of, matching.old_of
        changed = self._new_of.count(UNMATCHED) + self._old_of.count(UNMATCHED)
        if changed > MOST_CHANGED_SENTENCES:
            raise TooLargeError(
                f"the versions differ in {changed:,} sentences, and the limit is "
                f"{MOST_CHANGED_SENTENCES:,}"
            )
        self._kept = list(self._new_of)
        self._renumbered: set[tuple[str, str]] | None = None

    def rewordings(self) -> list[Edit]:
        likely = sorted(self._likely_pairs(), key=lambda pair: -pair[0])
        edits = [self._pair(old, new) for _, old, new in likely if self._are_free(old, new)]
        for old in _unmatched(self._new_of):
            new = self._new_of[old - 1] + 1 if old else 0
            follows_match = old == 0 or new > 0
            if follows_match and self._are_free(old, new) and self._replaces(old, new):
                edits.append(self._pair(old, new))
        for edit in edits:
            while len(edit.old) + len(edit.new) < _MOST_JOINED and self._widen(edit):
                pass
        return edits

    def differs(self, edit: Edit) -> bool:
        """Rule out what only follows from splitting, or from a section's new number."""
        old, new = words_of(self._old, edit.old), words_of(self._new, edit.new)
        if "".join(old) == "".join(new):
            return False
        return len(old) != len(new) or not all(
            old[at] == new[at] or self._is_renumbered(old, new, at) for at in range(len(old))
        )

    def moves(self) -> list[Edit]:
        return find_moves(self._old, self._new, self._kept, self._new_of, self._old_of)

    def removals(self) -> list[Edit]:
        return [Edit(run, []) for run in _passages(self._old, _unmatched(self._new_of))]

    def additions(self) -> list[Edit]:
        return [Edit([], run) for run in _passages(self._new, _unmatched(self._old_of))]

    def _likely_pairs(self) -> Iterator[tuple[float, int, int]]:
        """Compare only clauses that share a rare phrase, so that the time grows linearly."""
        holders: dict[tuple[str, str], list[int]] = defaultdict(list)
        for old in _unmatched(self._new_of):
            if not is_value(self._old.keys[old]):
                for phrase in dict.fromkeys(pairwise(self._old.words(old))):
                    holders[phrase].append(old)
        rare = {phrase: olds for phrase, olds in holders.items() if len(olds) <= _MOST_HOLDERS}
        for new in _unmatched(self._old_of) if rare else ():
            words = self._new.words(new)
            votes = Counter(chain.from_iterable(filter(None, map(rare.get, pairwise(words)))))
            for old, _ in votes.most_common(_MOST_RIVALS):
                likeness = Indel.normalized_similarity(self._old.words(old), words)
                if likeness >= _ALIKE_ANYWHERE:
                    yield likeness, old, new

    def _replaces(self, old: int, new: int) -> bool:
        if is_value(self._old.keys[old]) and is_value(self._new.keys[new]):
            return True
        return self._likeness([old], [new]) >= _ALIKE_IN_PLACE

    def _widen(self, edit: Edit) -> bool:
        """Take in a neighbour that a clause was split into, or merged with."""
        old, new = edit.old, edit.new
        wider = [([old[0] - 1, *old], new)] * _is_free(self._new_of, old[0] - 1)
        wider += [([*old, old[-1] + 1], new)] * _is_free(self._new_of, old[-1] + 1)
        wider += [(old, [new[0] - 1, *new])] * _is_free(self._old_of, new[0] - 1)
        wider += [(old, [*new, new[-1] + 1])] * _is_free(self._old_of, new[-1] + 1)
        for more_old, more_new in wider:
            if self._likeness(more_old, more_new) > self._likeness(old, new) + 0.02:
                edit.old, edit.new = more_old, more_new
                for clause in more_old:
                    self._new_of[clause] = new[0]
                for clause in more_new:
                    self._old_of[clause] = old[0]
                return True
        return False

    def _is_renumbered(self, old: list[str], new: list[str], at: int) -> bool:
        if _REFERENCES.isdisjoint(old[max(0, at - 3) : at]):
            return False
        if self._renumbered is None:
            self._renumbered = {
                (label, self._new.labels.get(self._new_of[clause], ""))
                for clause, label in self._old.labels.items()
            }
        return (old[at], new[at]) in self._renumbered

    def _likeness(self, old: list[int], new: list[int]) -> float:
        return Indel.normalized_similarity(words_of(self._old, old), words_of(self._new, new))

    def _are_free(self, old: int, new: int) -> bool:
        return _is_free(self._new_of, old) and _is_free(self._old_of, new)

    def _pair(self, old: int, new: int) -> Edit:
        self._new_of[old], self._old_of[new] = new, old
        return Edit([old], [new])


def _is_free(partners: list[int], clause: int) -> bool:
    return 0 <= clause < len(partners) and partners[clause] == UNMATCHED


def _unmatched(partners: list[int]) -> list[int]:
    return [clause for clause, partner in enumerate(partners) if partner == UNMATCHED]


def _passages(version: Version, clauses: list[int]) -> list[list[int]]:
    """Join neighbours that are one paragraph, or a lead-in and its items."""
    runs: list[list[int]] = []
    for clause in clauses:
        run = runs[-1] if runs and runs[-1][-1] == clause - 1 else []
        belongs = not version.starts_line(clause) or version.lead_ins.get(clause) in run
        if run and belongs and len(run) < _MOST_JOINED:
            run.append(clause)
        else:
            runs.append([clause])
    return runs
