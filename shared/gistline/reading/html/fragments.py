"""Reads HTML that has no site around it: a feed's item, or what Markdown or Word became."""

from turbohtml import Element

from gistline.reading.html.blocks import blocks_of, joined, parse, shown_body
from gistline.reading.html.visibility import STRUCK, unseen


def body_of(html: str) -> Element:
    return shown_body(parse(html))


def text_of(*parts: Element, struck: str = STRUCK) -> str:
    """Return all that the elements show."""
    verdicts: dict[Element, int] = {}
    for part in parts:
        verdicts |= unseen(part, struck, keeps_clauses=True)
    return joined(
        block for part in parts for block in blocks_of(part, lambda each: verdicts.get(each, 0))
    )
