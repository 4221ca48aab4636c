"""Checks that a clause has the words that a statement rests on, the right way round."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gistline.findings.stance import BY_READER, BY_SERVICE, DENIED, UNSURE, Reading

_SKIP = r"\w*+ (?:\w++ ){0,7}?"
_BAN = re.compile(
    r" (?:prohibit|forbid|refrain|ban|not (?:\w+ )?(?:allow|permit|tolerat|accept)|zero toler)"
)
_PERMISSION = re.compile(r" (?:(?:may|can) (?!not|t )|(?:are|is) (?:allowed|permitted|free|fine))")


@dataclass(frozen=True)
class Cues:
    """The head of catalogue.toml explains each field."""

    words: Mapping[str, str]
    says: str | None = None
    they: str | None = None
    denies: str | None = None
    they_never: str | None = None
    forbids: str | None = None
    needs: Sequence[str] = ()
    unless: str | None = None

    def hold_for(self, clause: Reading) -> bool:
        anchor, needs, unless = self._patterns
        if clause.is_question:
            return False
        if anchor:
            stances = [clause.stances[match.start() + 1] for match in anchor.finditer(clause.words)]
            if not stances or not self._stance_fits(stances, clause.words):
                return False
        if not all(pattern.search(clause.words) for pattern in needs):
            return False
        return not (unless and unless.search(clause.words))

    def _stance_fits(self, stances: list[int], words: str) -> bool:
        if self.forbids:
            return any(_is_forbidden(stance, words) for stance in stances)
        if self.they or self.they_never:
            stances = [stance for stance in stances if not stance & BY_READER]
        polarities = {stance & (DENIED | UNSURE) for stance in stances}
        if self.says or self.they:
            return 0 in polarities
        return DENIED in polarities and not (self.they_never and 0 in polarities)

    @cached_property
    def _patterns(
        self,
    ) -> tuple[re.Pattern[str] | None, list[re.Pattern[str]], re.Pattern[str] | None]:
        anchor = self.says or self.they or self.denies or self.they_never or self.forbids
        return (
            self._compile(anchor) if anchor else None,
            [self._compile(cue) for cue in self.needs],
            self._compile(self.unless) if self.unless else None,
        )

    def _compile(self, cue: str) -> re.Pattern[str]:
        cue = re.sub(r"<(\w+)>", lambda name: self.words[name[1]], cue).replace("..", _SKIP)
        return re.compile(f" (?:{re.sub(r'[(](?![?])', '(?:', cue)})")


def _is_forbidden(stance: int, words: str) -> bool:
    if _BAN.search(words):
        return True
    if stance & BY_SERVICE:
        return False
    # An item that has lost its lead-in is nearly always from a list of bans.
    return bool(stance & (DENIED | UNSURE)) or not _PERMISSION.search(words)
