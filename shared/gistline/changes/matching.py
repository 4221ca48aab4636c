"""Matches the clauses that two versions share, wherever they moved and however they were split."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass

from gistline.changes.version import Version

UNMATCHED = -1

_OPENING = 20  # Letters.
_MOST_TRIES = 4
_STEPS_A_CLAUSE, _STEP = 20, 1000  # A step through clauses that are split differently; its letters.
_VALUE = re.compile(r"(?=.{1,20}\Z).*\d.*|yes|no|none|never|always|\W+")


@dataclass
class Edit:
    """The clauses of each version that one change covers. One side may be empty."""

    old: list[int]
    new: list[int]


def is_value(key: str) -> bool:
    """Recognize a cell such as "$5" or "Yes", which means something else in another place."""
    return _VALUE.fullmatch(key) is not None


class Matching:
    """Grows matches outwards from clauses that each version has once, as in Heckel's diff."""

    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old.keys, new.keys
        self.new_of = [UNMATCHED] * len(old)
        self.old_of = [UNMATCHED] * len(new)
        # Repetitive texts can agree from every start, and yet never end a clause together.
        self._steps_left = _STEPS_A_CLAUSE * (len(old) + len(new) + _STEP)

        self._grow(0, 0, 1)
        self._grow(len(old) - 1, len(new) - 1, -1)
        in_old, in_new = Counter(old.keys), Counter(new.keys)
        self._seed(lambda key: key if in_old[key] == in_new[key] == 1 else None)
        self._seed(lambda key: key)
        self._seed(lambda key: key[:_OPENING])

    def _seed(self, sign_of: Callable[[str], str | None]) -> None:
        """Try to start a match wherever two unmatched clauses have the same sign."""
        waiting: dict[str | None, deque[int]] = defaultdict(deque)
        for new, key in enumerate(self._new):
            if self.old_of[new] == UNMATCHED and not is_value(key) and (sign := sign_of(key)):
                waiting[sign].append(new)
        for old, key in enumerate(self._old):
            if self.new_of[old] != UNMATCHED or not (queue := waiting.get(sign_of(key))):
                continue
            while queue and self.old_of[queue[0]] != UNMATCHED:
                queue.popleft()
            for new in [queue[place] for place in range(min(len(queue), _MOST_TRIES))]:
                if self._grow(old, new, 1):
                    self._grow(old - 1, new - 1, -1)
                    break

    def _grow(self, old: int, new: int, step: int) -> bool:
        grew = False
        while ends := self._same_run(old, new, step):
            last_old, last_new = ends
            for clause in range(old, last_old + step, step):
                self.new_of[clause] = last_new
            for clause in range(new, last_new + step, step):
                self.old_of[clause] = last_old
            old, new, grew = last_old + step, last_new + step, True
        return grew

    def _same_run(self, old: int, new: int, step: int) -> tuple[int, int] | None:
        """Read on while the letters agree, until both versions end a clause together."""
        old_rest = new_rest = ""
        old, new = old - step, new - step
        while True:
            if not old_rest:
                old += step
                if not 0 <= old < len(self._old) or self.new_of[old] != UNMATCHED:
                    return None
                old_rest = self._old[old][::step]
            if not new_rest:
                new += step
                if not 0 <= new < len(self._new) or self.old_of[new] != UNMATCHED:
                    return None
                new_rest = self._new[new][::step]
            if old_rest == new_rest:
                return old, new
            shared = min(len(old_rest), len(new_rest))
            if self._steps_left < 0 or old_rest[:shared] != new_rest[:shared]:
                return None
            self._steps_left -= 1 + (len(old_rest) + len(new_rest)) // _STEP
            old_rest, new_rest = old_rest[shared:], new_rest[shared:]
