"""Finds the text that a page strikes out, hides, or shows only on hover."""

import re

from turbohtml import Document, Element

from gistline.reading.html.blocks import BLOCKS, LEAVE_OUT, SET_APART

STRUCK = "del, s, strike, [style*=line-through i], .line-through, .strikethrough"
_STRIKING_CLASS = re.compile(r"\s*(?:[a-z]+)?\.([\w-]+)\s*\{[^{]*line-through")
HIDDEN = """[hidden], [style*='display:none' i], [style*='display: none' i],
    [style*='visibility:hidden' i], [style*='visibility: hidden' i],
    [class=hidden], [class=d-none]"""
_FOR_SCREEN_READERS = ".sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text"
_MAY_POP_UP = "[role=tooltip], [popover], [class*=tooltip i], [class*=over i]"
_POPS_UP = re.compile(
    r"(?:tooltip|popover|hover|rollover)[\w-]{0,60}?(?:text|content|body|block|box|card|inner)\b",
    re.I,
)
_LONGEST_CLASS = 10_000  # Characters. No other thread runs while a pattern is searched for.
_PANEL = re.compile(r"accordion|collaps|expand|panel|\btabs?\b|tab-?pane|more\b|answer", re.I)
_SPEAKS_AS_TERMS = re.compile(r"\b(?:we|our|you|shall|must|may|will|users?|customers?)\b", re.I)
_LONGEST_SCRAP = 100  # Characters. A longer hidden text may be a clause in any language.


def striking_selector(page: Document) -> str:
    """Return a selector for struck-out text. Word processors strike by a class of their own."""
    sheets = [sheet.text for sheet in page.iter_elements("style")]
    rules = [rule for sheet in sheets if "line-through" in sheet for rule in sheet.split("}")]
    names = [match[1] for match in map(_STRIKING_CLASS.match, rules) if match]
    return ", ".join([STRUCK, *(f"[class~='{name}']" for name in names[:50])])


def unseen(root: Element, struck: str, *, keeps_clauses: bool) -> dict[Element, int]:
    """Say what to do with each element below `root` that is not in plain sight.

    A closed accordion or tab is part of any text. In terms, so is whatever may be a clause.
    """
    verdicts: dict[Element, int] = {}
    for element in root.select(f"{HIDDEN}, {_MAY_POP_UP}"):
        pops_up = _pops_up(element)
        if pops_up or (element.matches(HIDDEN) and not _is_panel(element)):
            if not (keeps_clauses and _may_be_clause(element)):
                verdicts[element] = LEAVE_OUT
            elif pops_up or element.tag not in BLOCKS:
                verdicts[element] = SET_APART
    for element in root.select(_FOR_SCREEN_READERS):
        if element.closest("a, button"):  # Elsewhere it is the word for an icon.
            verdicts[element] = LEAVE_OUT
    return verdicts | dict.fromkeys(root.select(struck), LEAVE_OUT)


def speaks_as_terms(text: str) -> bool:
    return _SPEAKS_AS_TERMS.search(text) is not None


def _pops_up(element: Element) -> bool:
    is_marked = element.attr("role") == "tooltip" or "popover" in element.attrs
    classes = (element.attr("class") or "")[:_LONGEST_CLASS]
    return is_marked or _POPS_UP.search(classes) is not None


def _is_panel(element: Element) -> bool:
    before = next((node for node in element.previous_siblings if type(node) is Element), None)
    return (
        element.matches("[role=tabpanel], [role=region], [aria-labelledby], [hidden=until-found]")
        or _PANEL.search(f"{element.attr('class')} {element.attr('id')}") is not None
        or (element.tag in BLOCKS and before is not None and _opens(before))
    )


def _opens(element: Element) -> bool:
    control = "button, [aria-expanded], [aria-controls]"
    return element.matches(control) or element.select_one(control) is not None


def _may_be_clause(element: Element) -> bool:
    text = element.text.strip()
    return len(text) > _LONGEST_SCRAP or speaks_as_terms(text)
