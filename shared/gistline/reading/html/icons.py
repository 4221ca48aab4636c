"""What a picture says where it stands for a word, as a tick in a table does."""

import re
import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turbohtml import Element

_ANSWER = re.compile(
    r"[^\w\s]{1,4}|yes|no|(not )?(included|available|allowed|supported)|unavailable"
    r"|(green |red )?(tick|check|cross)( ?mark)?",
    re.IGNORECASE,
)
_TICK = re.compile(r"(?<![a-z])(?:tick|check(?:mark|ed)?|yes|done)(?![a-z])")
_CROSS = re.compile(
    r"(?<![a-z\d])(?:cross|times|xmark|close|cancel|minus|(?:x|no)(?!-[a-z]))(?![a-z\d])"
)
_ICON_CLASS = re.compile(
    r"\b(?:fa|bi|lucide|mdi|icon)-(check|tick|times|xmark|x)(?:-circle)?(?!\S)"
)
_LONGEST_NAME = 40  # Characters. A longer one is a hash, in which any letters turn up.


def meaning_of(icon: "Element", in_cell: bool) -> str:
    """Return the words or the mark for an element that has no text."""
    if icon.attr("type") in ("checkbox", "radio"):
        return "☑" if icon.checked else "☐"
    label = icon.attr("alt") or icon.attr("aria-label") or icon.attr("title") or ""
    if title := icon.find("title"):
        label = label or title.text
    source = icon.attr("src")
    if in_cell and (symbol := icon.find("use")):
        source = symbol.attr("href") or symbol.attr("xlink:href")
    return icon_text(label, source or "", icon.attr("class") or "", in_cell)


def meaning_of_cell(cell: "Element") -> str:
    """Return what a cell without text shows. An unnamed drawing is known by its shape."""
    if mark := icon_text("", "", cell.attr("class") or "", in_cell=True):
        return mark
    shape = "".join(path.attr("d") or "" for path in cell.iter_elements("path"))
    return f"[icon {zlib.crc32(shape.encode(errors='replace')) % 10_000}]" if shape else ""


def icon_text(label: str, source: str, classes: str, in_cell: bool) -> str:
    """Outside a table only an answer counts, since "Our logo" is no part of the text."""
    if label:
        return label if in_cell or _ANSWER.fullmatch(label.strip()) else ""
    if not in_cell:
        source, classes = "", " ".join(_ICON_CLASS.findall(classes))
    file = source.partition("?")[0].rpartition("/")[2]
    names = f"{classes} {file if len(file) <= _LONGEST_NAME else ''}".lower()
    return "✓" if _TICK.search(names) else "✗" if _CROSS.search(names) else ""
