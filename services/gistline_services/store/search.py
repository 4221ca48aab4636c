"""What results are found by. Filters are tokens in the same index as the words.

So any mix of them is one walk through the index, in the order of cursors, that stops at a page.
"""

import hashlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

_PIECE = re.compile(r"[^\s\0\ud800-\udfff]+")
# Thai, Lao, Burmese, Khmer, kana, Han and Hangul, where no space marks each word's end.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_HAS_WORD = re.compile(r"[^\W_]")


@dataclass
class Listing:
    """How one result is found, and how long it is kept."""

    type: str
    facets: Mapping[str, str | Collection[str] | None]  # Such as its id, kind and sources.
    words: Collection[str | None] = ()
    is_lasting: bool = False
    identity: object = None  # A result whose identity is stored already is dropped.

    def indexed(self) -> str:
        facets = {"type": self.type, **self.facets, "lasting": "yes" if self.is_lasting else None}
        tokens = [
            _token(name, value)
            for name, values in facets.items()
            for value in ([values] if isinstance(values, str) else values or ())
        ]
        return spaced("\n".join([*tokens, *filter(None, self.words)])).replace("\0", " ")


@dataclass
class Selection:
    """A result must have one of the values of each facet, and all the words."""

    facets: Mapping[str, Collection[str]] = field(default_factory=dict)
    words: str = ""
    since: float | None = None
    until: float | None = None

    def expression(self, only_lasting: bool = False) -> str:
        """Return it in FTS5's syntax. Quoted, a user's words mean nothing to that."""
        terms = [
            f"({' OR '.join(_token(name, value) for value in values)})"
            for name, values in self.facets.items()
            if values
        ]
        terms += [_token("lasting", "yes")] * only_lasting
        pieces = dict.fromkeys(_PIECE.findall(self.words))
        for piece in list(filter(_HAS_WORD.search, pieces)) or pieces:  # Signs alone find nothing.
            terms.append('"{}"'.format(spaced(piece).replace('"', '""')))
        return " AND ".join(terms)


def digest_of(value: object, size: int = 16) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=size).digest()


def spaced(text: str) -> str:
    """Make each such character a token, so that any run of them is found as a phrase."""
    return text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text)


def _token(name: str, value: str) -> str:
    """All digits, so that it is one token, which the stemmer leaves alone."""
    return f"0{int.from_bytes(digest_of((name, value), 8))}"
