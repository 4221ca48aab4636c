"""Reads "Processor shall notify Customer" as "we shall notify you"."""

import re
from collections import Counter

_USUAL = {
    **dict.fromkeys(("Vendor", "Processor", "Provider", "Supplier", "Licensor"), "we"),
    **dict.fromkeys(("Customer", "Client", "Controller", "Subscriber", "Licensee"), "you"),
}
_OWN = {"we": "our", "you": "your"}
_NAME = r"[A-Z][\w.&-]{1,30}(?<!\.)"
_BRACKET = re.compile(r"\([^()]{0,100}?[\"“‘'](?i:(we|us)|you)\b[^()]{0,100}\)")
_QUOTED = re.compile(rf"[\"“‘'](?:the )?({_NAME}(?: {_NAME})?)[,.]?[\"”’']")
_DUTY = re.compile(r" (?:may|will|shall|reserves|agrees|does)\b")
_LAST_NAME = re.compile(rf"(?<![\w.-])(?:({_NAME}) )?({_NAME})\Z")
_NO_NAME = re.compile(
    r"(?i)we|us|our|your?|it|they|th(?:is|at|ese|ere)|terms|agreement|services?|app|(?:web)?site|llc"
)
_LEAST_DUTIES = 3
_MOST_TRIED = 5


class Parties:
    """The names that one document has for its two sides."""

    def __init__(self, text: str) -> None:
        self._sides = _USUAL | _most_active(text) | _defined(text)
        names = "|".join(map(re.escape, sorted(self._sides, key=len, reverse=True)))
        self._mention = re.compile(
            rf"(?=[A-Zt])\b(?:[Tt]he )?(?:Data )?(?<![-/.@\"“])({names})\b(?![-.]\w)"
            r"(['’]s\b|(?= [A-Z][a-z]))?"
        )

    def resolve(self, clause: str) -> str:
        return self._mention.sub(self._pronoun, clause)

    def _pronoun(self, mention: re.Match[str]) -> str:
        side = self._sides[mention[1]]
        return side if mention[2] is None else _OWN[side]


def _defined(text: str) -> dict[str, str]:
    """As in: Acme, Inc. ("Acme", "we" or "us")."""
    return {
        name: "we" if bracket[1] else "you"
        for bracket in list(_BRACKET.finditer(text))[:4]
        for name in _QUOTED.findall(bracket[0])
        if not _NO_NAME.fullmatch(name)
    }


def _most_active(text: str) -> dict[str, str]:
    """The provider's own name is the one that most often may, will or shall do something."""
    subjects = (
        _LAST_NAME.search(text, max(0, duty.start() - 40), duty.start())
        for duty in _DUTY.finditer(text)
    )
    counts = Counter(name[2] for name in subjects if name and not name[1])
    least = max(_LEAST_DUTIES, counts["We"] // 2)  # Terms that say "we" name other firms too.
    for name, count in counts.most_common(_MOST_TRIED):
        is_common_word = f" {name.lower().removesuffix('s')} " in text
        if count >= least and not (name in _USUAL or _NO_NAME.fullmatch(name) or is_common_word):
            return {name: "we"}
    return {}
