"""What kind of character each code point is, as bit flags, and its lower-case form."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Flags

LETTER = 1 << 0
DIGIT = 1 << 1
UPPER = 1 << 2
LOWER = 1 << 3
IDEOGRAPH = 1 << 4  # A word by itself, in scripts without spaces.
SPACE = 1 << 5
NEWLINE = 1 << 6
DOT = 1 << 7
STOP = 1 << 8  # Can end a sentence.
QUOTE = 1 << 9
OPENER = 1 << 10  # Belongs to the words after it.
CLOSER = 1 << 11
COMMA = 1 << 12
COLON = 1 << 13
DASH = 1 << 14
BULLET = 1 << 15

WORD = LETTER | DIGIT
LAST_CODE = 0xFFFF  # Later code points, mostly emoji, count as symbols.
SOFT_HYPHEN = "\xad"  # It shows only where a line ends, so it is no part of its word.

_PUNCTUATION = {
    SPACE: "\ufeff\u200b",
    NEWLINE: "\n\r\v\f\x85\u2028\u2029",
    DOT: ".…",
    STOP: ".…!?‼⁇⁈⁉。！？｡؟۔।॥։።\u037e",
    QUOTE: "\"'`‘’“”„‚«»‹›「」『』",
    OPENER: "([{`‘“„‚«‹「『（【《¿¡$£€¥#§",
    CLOSER: ")]}\"'’”»›」』）】》",
    COMMA: ",，、،",
    COLON: ":;：；",
    DASH: "-‐‑–—―*+",
    BULLET: "•‣⁃◦▪▫■□●○►▶➢✓✔\uf0b7\uf0a7",
}
_IDEOGRAPHS = [(0x3041, 0x30FA), (0x3400, 0x9FFF), (0xF900, 0xFAFF)]
_TYPESET_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


class Characters(NamedTuple):
    """Tables by code point."""

    kinds: Flags
    lower_case: NDArray[np.uint16]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def with_plain_spaces(text: str) -> str:
    """For patterns, which would miss a no-break or thin space. Every offset stays."""
    return text if text.isascii() else _TYPESET_SPACE.sub(" ", text)


def _kinds() -> Flags:
    characters = np.arange(LAST_CODE + 1, dtype=np.uint32).view("U1")
    kinds = np.zeros(LAST_CODE + 1, np.uint16)
    kinds[np.strings.isalpha(characters)] |= LETTER
    kinds[np.strings.isdecimal(characters)] |= DIGIT
    kinds[np.strings.isupper(characters)] |= UPPER
    kinds[np.strings.islower(characters)] |= LOWER
    kinds[np.strings.isspace(characters)] |= SPACE
    accents = [code for code in range(0x300, 0x2000) if unicodedata.category(chr(code))[0] == "M"]
    kinds[accents] |= LETTER
    for first, last in _IDEOGRAPHS:
        kinds[first : last + 1] |= IDEOGRAPH
    for kind, members in _PUNCTUATION.items():
        kinds[code_points(members)] |= kind
    return kinds


def _lower_case() -> NDArray[np.uint16]:
    lower = np.arange(LAST_CODE + 1, dtype=np.uint16)
    capitals = np.flatnonzero(KINDS & UPPER)
    lower[capitals] = [ord(chr(code).lower()[0]) for code in capitals.tolist()]
    return lower


KINDS = _kinds()
LOWER_CASE = _lower_case()
CHARACTERS = Characters(KINDS, LOWER_CASE)
BLANKS = "".join(map(chr, np.flatnonzero(KINDS & SPACE)))
