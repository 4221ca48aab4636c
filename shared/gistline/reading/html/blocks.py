"""Parses HTML, and lays out what it shows as blocks of plain text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import cast

import turbohtml
from turbohtml import Element, Text

from gistline.errors import TooLargeError
from gistline.limits import LARGEST_FILE, MOST_ELEMENTS
from gistline.reading.html.icons import meaning_of, meaning_of_cell
from gistline.text.characters import SOFT_HYPHEN
from gistline.text.texts import collapse

_BLOCK_NAMES = """address article aside blockquote body br caption center dd details dialog div dl
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav
    ol option p pre section summary table td th tr ul xmp"""
BLOCKS = frozenset(_BLOCK_NAMES.split())
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_NEVER_SHOWN = "script, style, noscript, iframe, noembed, noframes, template:not([shadowrootmode])"
_ICONS = frozenset({"img", "input", "svg", "i", "span"})
_NO_TEXT = frozenset({"head", "svg", "title", "audio", "video", "canvas", "rp", "datalist"})
_SMALL_DIGITS = {
    "sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_MOST_SMALL_PIECES = 20  # With more, the tag was never closed.
_HARMLESS_COPYING = 2e9  # Characters, if each element had the whole page as an attribute.
_BLANK_LINE = re.compile(r"\n\s*\n")

# What a judge may say of an element. Any other bits are its own, and pass to the blocks inside.
LEAVE_OUT = 1
SET_APART = 2  # It pops up over a sentence, so it is read after the paragraph.
_IN_LINK, _IN_CELL = 4, 8
FIRST_FREE_MARK = 16

type Judge = Callable[[Element], int]


@dataclass(slots=True)
class Block:
    """A paragraph, a heading, an item or a table's row."""

    text: str
    element: Element
    marks: int
    linked: int  # How many of its characters are in links.

    @property
    def is_links(self) -> bool:
        return self.linked > 0.7 * len(self.text)


def parse(html: str) -> turbohtml.Document:
    """Parse as a browser does. A page is refused only for its size, and none is cut short."""
    if len(html) > 2 * MOST_ELEMENTS and (tags := html.count("<")) > MOST_ELEMENTS:
        _check_count(tags - html.count("</"))
    page = turbohtml.parse(
        html, positions=False, scripting=True, allow_declarative_shadow_roots=False
    )
    # An unclosed <b> or <a> is copied into each later paragraph, with its attributes.
    count = int(cast(float, page.xpath("count(//*)")))
    _check_count(count)
    if count * len(html) > _HARMLESS_COPYING:
        lengths = (
            len(f' {name}="{each.attr(name)}"')
            for each in page.iter_elements()
            for name in each.attrs
        )
        if any(total > LARGEST_FILE for total in accumulate(lengths)):
            raise TooLargeError(
                f"with its unclosed tags reopened, it is over {LARGEST_FILE >> 20} MB, the limit"
            )
    return page


def _check_count(elements: int) -> None:
    if elements > MOST_ELEMENTS:
        raise TooLargeError(f"it has {elements:,} elements, and the limit is {MOST_ELEMENTS:,}")


def shown_body(page: turbohtml.Document) -> Element:
    """Strip the page of scripts and the like, and return its body. A frameset has none."""
    return page.remove(_NEVER_SHOWN).find("body") or Element("body")


def blocks_of(root: Element, judge: Judge) -> list[Block]:
    layout = _Layout(judge)
    layout.add([root], root, 0)
    layout.end_block(root, 0)
    return layout.blocks


def joined(blocks: Iterable[Block]) -> str:
    return "\n\n".join([block.text for block in blocks])


class _Layout:
    def __init__(self, judge: Judge) -> None:
        self.blocks: list[Block] = []
        self._judge = judge
        self._pieces: list[str] = []
        self._linked = 0
        self._apart: list[Block] = []

    def add(self, nodes: Iterable[turbohtml.Node], block: Element, marks: int) -> None:
        """Recursion is safe, since the parser nests no deeper than 512."""
        for node in nodes:
            if type(node) is Text:
                self._pieces.append(node.data)
                if marks & _IN_LINK:
                    self._linked += len(node.data.strip())
                continue
            if type(node) is not Element:  # A comment is empty, and a shadow tree is not.
                self.add(node, block, marks)
                continue
            tag, verdict = node.tag, self._judge(node)
            own = marks | verdict & ~SET_APART
            if verdict & LEAVE_OUT:
                continue
            if verdict & SET_APART:
                card = _Layout(self._judge)
                card.add(node, node, own & ~_IN_LINK)
                card.end_block(node, own)
                self._apart += card.blocks
            elif tag in BLOCKS:
                self.end_block(block, marks)
                if tag == "tr":
                    self._add_row(node, own)
                else:
                    self.add(node, node, own)
                    self.end_block(node, own)
            elif tag in _ICONS and (tag == "svg" or not len(node)):
                if meaning := meaning_of(node, bool(own & _IN_CELL)):
                    self._pieces.append(f" {meaning} ")
            elif tag not in _NO_TEXT:
                first = len(self._pieces)
                self.add(node, block, own | _IN_LINK if tag == "a" and node.attr("href") else own)
                if tag in _SMALL_DIGITS and len(self._pieces) - first <= _MOST_SMALL_PIECES:
                    self._shrink_digits(first, _SMALL_DIGITS[tag])

    def _shrink_digits(self, first: int, digits: dict[int, int]) -> None:
        """Keep "30³" from reading as 303. A citation such as "[1]" is safe as it is."""
        if not any("[" in piece for piece in self._pieces[first:]):
            self._pieces[first:] = [piece.translate(digits) for piece in self._pieces[first:]]

    def end_block(self, element: Element, marks: int) -> None:
        if self._pieces:
            text = "".join(self._pieces).replace(SOFT_HYPHEN, "")
            if element.tag == "pre":  # Its line breaks may be all the structure that it has.
                parts = [part.strip() for part in _BLANK_LINE.split(text)]
            else:
                parts = [collapse(text)]
            self.blocks += [Block(part, element, marks, self._linked) for part in parts if part]
            self._pieces, self._linked = [], 0
        if self._apart:
            self.blocks += self._apart
            self._apart = []

    def _add_row(self, row: Element, marks: int) -> None:
        """Set simple cells on one line. Empty ones stay, or a tick would lose its column."""
        outside, cells = self.blocks, []
        for cell in row:
            if type(cell) is Element:
                self.blocks = []
                self.add([cell], row, marks | _IN_CELL)
                if not self.blocks and (meaning := meaning_of_cell(cell)):
                    self.blocks = [Block(meaning, cell, marks, 0)]
                cells.append(self.blocks)
        self.blocks = outside
        for is_simple, run in groupby(cells, lambda cell: len(cell) <= 1):
            own = list(run)
            blocks = [block for cell in own for block in cell]
            if is_simple and blocks and len(own) > 1:
                line = " | ".join(map(joined, own)).rstrip("| ")
                line = collapse(line if own[0] else f"|{line}")
                blocks = [Block(line, row, blocks[0].marks, sum(each.linked for each in blocks))]
            self.blocks += blocks
