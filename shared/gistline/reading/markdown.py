"""Turns Markdown into HTML, whole or not at all."""

import re
from bisect import bisect_left
from collections.abc import Iterator, MutableMapping
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from gistline.errors import InputError, TooLargeError
from gistline.limits import LARGEST_FILE, MOST_MARKDOWN_STEPS
from gistline.text.numbering import numbers_in
from gistline.text.residue import FRONT_MATTER, blank_markup

_DEEPEST = 200  # A list takes two levels. The parser drops in silence what lies deeper.
_TAG = re.compile(
    r"<(?=!--|(?!(?:br|hr|img|input|p|li|t[dhr]|wbr|source|col)\b)([a-z][\w-]*))", re.I
)
_HARD_SPACED_MARKER = re.compile(r"(?m)^( *(?:#+|[-*+]))\xa0")  # As a Mac types it by accident.
_INLINE_MARK = re.compile(r"[\n\0\\`~*_\[<&]")
_CELL_BORDER = re.compile(r"(?<!\\)\|")


def markdown_html(text: str) -> str:
    source = re.sub(r"\r\n?", "\n", FRONT_MATTER.sub("", text)).lstrip("\ufeff")
    source = _HARD_SPACED_MARKER.sub(r"\1 ", source)
    source = source.replace("\n[^", "\n\\[^")  # Or a footnote may pass for a link's definition.
    blocks, inline = _parsers()
    shared: dict[str, Any] = {"steps": 0}  # The parsers add the references.
    _spend(shared, source.count("\n") + source.count("|"))
    tokens = blocks.parse(source, shared)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise InputError(f"its lists or quotations are nested over {_DEEPEST // 2 - 1} deep")
    tokens = list(_with_spare_cells(tokens, source.split("\n")))
    for token in tokens:
        if token.type == "inline":
            token.children = _pieces_of(token.content, shared)
    _keep_figures(tokens, source)
    return _with_unclosed_as_text(inline.renderer.render(tokens, inline.options, shared))


@cache
def _parsers() -> tuple[MarkdownIt, MarkdownIt]:
    """Only blocks may nest deeply. Within a line the limit loses nothing, and saves time."""
    blocks = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table")
    inline = MarkdownIt("commonmark").enable("strikethrough")
    # Tried first, and also on each line of the blocks that may be interrupted.
    everywhere = ["paragraph", "reference", "blockquote", "list"]
    blocks.block.ruler.before("table", "count", _count_block_step, {"alt": everywhere})
    inline.inline.ruler.before("text", "count", _count_inline_step)
    return blocks.disable(["inline", "text_join"]), inline


def _count_block_step(state: StateBlock, *_: object) -> bool:
    """Tokens count too, since a table's short rows are filled up with cells."""
    _spend(state.env, 1 + len(state.tokens) - state.env.get("tokens", 0))
    state.env["tokens"] = len(state.tokens)
    return False


def _count_inline_step(state: StateInline, _: bool) -> bool:
    _spend(state.env, 1)
    return False


def _spend(shared: MutableMapping[str, Any], steps: int) -> None:
    shared["steps"] += steps
    if shared["steps"] > MOST_MARKDOWN_STEPS:
        raise TooLargeError(
            f"its lines, marks and cells take over {MOST_MARKDOWN_STEPS:,} steps to read, the limit"
        )


def _pieces_of(line: str, shared: dict[str, Any]) -> list[Token]:
    if not _INLINE_MARK.search(line):  # As most have none, and the parser is slow to start.
        _spend(shared, 1)
        return [Token("text", "", 0, content=line)] if line else []
    pieces = _parsers()[1].parseInline(line, shared)[0].children or []
    # A reference is written out for each use. Only a picture's says anything, such as a tick.
    for token in pieces:
        if token.type == "link_open":
            token.attrs = {}
        elif token.type == "image":
            length = sum(len(str(value)) for value in token.attrs.values())
            _spend(shared, length * MOST_MARKDOWN_STEPS // LARGEST_FILE)
    return pieces


def _keep_figures(tokens: list[Token], source: str) -> None:
    """Keep an item's number where it is no label: "13. That is the law." starts no list."""
    items = [at for at, each in enumerate(tokens) if each.type == "list_item_open" and each.info]
    if not items:
        return
    line_ends = [end.start() for end in re.finditer("\n", source)]
    labels = (each for each in numbers_in(blank_markup(source)) if each.is_label)
    known = {(bisect_left(line_ends, each.span[0]), each.name) for each in labels}
    for at in items:
        item = tokens[at]
        first = next((each for each in tokens[at : at + 6] if each.type == "inline"), None)
        if item.map and (item.map[0], item.info) not in known and first and first.children:
            first.children.insert(0, Token("text", "", 0, content=item.info + item.markup + " "))


def _with_spare_cells(tokens: list[Token], lines: list[str]) -> Iterator[Token]:
    """Put back the cells that a row has beyond its header's, which the parser drops."""
    line, count = "", 0
    for token in tokens:
        if token.type == "tr_open" and token.map:
            line, count = lines[token.map[0]], 0
        count += token.type in ("td_open", "th_open")
        if token.type == "tr_close":
            for cell in _CELL_BORDER.split(line.lstrip(" \t>").removeprefix("|"))[count:]:
                yield Token("td_open", "td", 1)
                yield Token("inline", "", 0, content=cell.strip())
                yield Token("td_close", "td", -1)
        yield token


def _with_unclosed_as_text(html: str) -> str:
    """Such a tag is a placeholder, as "<your name>" is, or would hide all that follows."""
    last_closed = {end[1]: end.start() for end in re.finditer(r"</([\w-]+)|-->", html.lower())}

    def opening(tag: re.Match[str]) -> str:
        return "<" if last_closed.get(tag[1] and tag[1].lower(), 0) > tag.start() else "&lt;"

    return _TAG.sub(opening, html)
