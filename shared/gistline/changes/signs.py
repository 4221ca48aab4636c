"""Decides which characters matter. All do, unless they are listed here as cosmetic."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Bools
from gistline.text.characters import KINDS, LAST_CODE, SPACE, WORD, code_points
from gistline.text.residue import ADDRESS
from gistline.text.texts import Span

APOSTROPHE = "\0"  # Holds "don't" together as one word, and counts for nothing.

_COSMETIC = """.,:;!?¡¿…。，、：；！？،؛؟।'"`´‘’‚“”„«»‹›「」『』()[]{}（）【】《》\
-‐‑‒–—―*_#\\~^•·‣⁃∙¶\uf0b7\uf0a7\ufe0e\ufe0f\0"""
_STARTS_FIGURE, _ENDS_FIGURE = re.compile(r"[$£€¥]?\.?\d"), re.compile(r"[\d%€]")
# Where cosmetic punctuation has a meaning after all. The group is kept.
_TELLING = [
    re.compile(pattern)
    for pattern in (
        r"([.,:*^_])(?<=\d.)(?=\d)",  # 4.50
        r"([.~])(?<![^\s($£€].)(?=\d)",  # .5 and ~5
        r"\|[ \t]*([•·∙*])(?=[ \t]*(?:\||\r?\n|\Z))",  # A dot for a tick.
    )
]
_BEFORE_FIGURE = re.compile(rf"[-‐‑‒–—−](?=[\s\[*_]{{0,8}}{_STARTS_FIGURE.pattern})")
_MAILBOX = re.compile(r"[\w.+\\-]{1,64}\Z")
_DOMAIN = re.compile(r"@[\w-]+(?:\.[\w-]+)+")
_TRACKING = re.compile(r"[?&](?:utm\\?_\w+|fbclid|gclid)=[^&#]*|\Ahttps?://(?:www\.)?")
# Where a sign is only layout: bullets, quotation bars, underlining, and a table's borders.
_LAYOUT = re.compile(
    r"\n[ \t>]*+(?:=+(?=[ \t]*\r?\n)|[+◦▪▫■□●○►▶➢](?=[ \t]+[^\s|]))"
    r"|\n(?:[ \t*-]*+>(?!\d| \d+ ?(?:%|[KMGT]B|(?:hour|day|week|month|year)s?\b)))+"
)
# Of the bars, only one before an empty cell stays, since it tells what column comes next.
_BORDER = re.compile(r"\|(?:[ |]{0,999}+(?=\n|\Z)|(?! *\|))|===+")
_APOSTROPHES = re.compile(r"['’](?<=[^\W\d_].)(?=[^\W\d_])")
_BLANK, _NEW_LINE = ord(" "), ord("\n")


def what_matters(text: str, ignored: Iterable[Span]) -> str:
    """Return the text with all that is cosmetic, and the `ignored` spans, turned to white space."""
    codes = code_points(text).copy()
    for start, end in ignored:
        codes[start:end] = _BLANK
    text = _as_text(codes)
    is_cosmetic = _cosmetic().take(codes, mode="clip") & (codes != _NEW_LINE)
    for pattern in _TELLING:
        is_cosmetic[[match.start(1) for match in pattern.finditer(text)]] = False
    for start, end in _addresses(text):
        is_cosmetic[start:end] = (codes[start:end] == ord("\\")) | (codes[start:end] < _BLANK)
        for part in _TRACKING.finditer(text[start:end]):
            is_cosmetic[start + part.start() : start + part.end()] = True
    for match in _LAYOUT.finditer(f"\n{text}"):
        is_cosmetic[match.start() : match.end() - 1] = True
    codes[is_cosmetic] = _BLANK
    codes[list(_ranges_and_signs(text))] = ord("-")
    codes[[match.start() for match in _APOSTROPHES.finditer(text)]] = ord(APOSTROPHE)
    return _BORDER.sub(lambda border: " " * len(border[0]), _as_text(codes))


def with_signs_as_letters(text: str, matters: str) -> str:
    """Disguise ticks and the like, or the splitter would take them for bullets or skip them."""
    codes, kept = code_points(text).copy(), code_points(matters)
    is_sign = (kept > 0x2190) & (KINDS.take(kept, mode="clip") & (WORD | SPACE) == 0)
    codes[is_sign] = ord("X")
    return _as_text(codes)


def _addresses(text: str) -> Iterable[Span]:
    yield from (match.span() for match in ADDRESS.finditer(text))
    for domain in _DOMAIN.finditer(text):
        if mailbox := _MAILBOX.search(text, max(0, domain.start() - 64), domain.start()):
            yield mailbox.start(), domain.end()


def _ranges_and_signs(text: str) -> Iterable[int]:
    """Find the dashes of "3-5" and "-5%", but not those of "COVID-19" or a list's "- 5 GB"."""
    for dash in _BEFORE_FIGURE.finditer(text):
        at = dash.start()
        before = text[max(0, at - 200) : at].rstrip("\\")
        is_range = _ENDS_FIGURE.match(before.rstrip(" \t]*")[-1:])
        is_free = not before[-1:].isalnum() and before[-1:] != "-" and dash[0] != "—"
        if is_range or (is_free and _STARTS_FIGURE.match(text, at + 1)):
            yield at


def _as_text(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le")


@cache
def _cosmetic() -> Bools:
    table: Bools = KINDS & SPACE != 0
    table[code_points(_COSMETIC)] = True
    table[[code for code in range(0x2070) if unicodedata.category(chr(code)) in ("Cc", "Cf")]] = (
        True
    )
    table[LAST_CODE] = False  # It stands for every emoji.
    return table
