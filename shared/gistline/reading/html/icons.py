"""What an element that has no text shows."""

import zlib

from turbohtml import Element

from gistline.text.icons import icon_text


def meaning_of(icon: Element, in_cell: bool) -> str:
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


def meaning_of_cell(cell: Element) -> str:
    """Return what a cell without text shows. An unnamed drawing is known by its shape."""
    if mark := icon_text("", "", cell.attr("class") or "", in_cell=True):
        return mark
    shape = "".join(path.attr("d") or "" for path in cell.iter_elements("path"))
    return f"[icon {zlib.crc32(shape.encode(errors='replace')) % 10_000}]" if shape else ""
