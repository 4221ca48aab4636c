"""A tiny PDF writer. Its one font is Courier, so that a line's width is known."""

import textwrap

WIDTH, HEIGHT = 600, 840
SIZE, LEADING = 10, 13
LETTER = 0.6 * SIZE
LEFT, TOP = 50, 90

_FONT = (
    "<</Type/Font/Subtype/Type1/BaseFont/Courier"
    "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>>>"
)
_TURNED = {0: "1 0 0 1 0 0", 90: f"0 1 -1 0 {HEIGHT} 0", 180: f"-1 0 0 -1 {WIDTH} {HEIGHT}"}


def text(words, x=LEFT, y=TOP, size=SIZE, direction="1 0 0 1"):
    """Draw text on a baseline that is `y` points below the top of the page."""
    codes = words.replace("ﬁ", "\x01").encode("windows-1252").hex()
    return f"BT /F {size} Tf {direction} {x} {HEIGHT - y} Tm <{codes}> Tj ET"


def lines(rows, x=LEFT, y=TOP):
    return [text(row, x, y + at * LEADING) if row else "" for at, row in enumerate(rows)]


def rule(left, right, y):
    return f"0.5 w {left} {HEIGHT - y} m {right} {HEIGHT - y} l S"


def strike_out(left, right, baseline):
    low, high = HEIGHT - baseline - 2, HEIGHT - baseline + 8
    corners = f"{left} {high} {right} {high} {left} {low} {right} {low}"
    return f"<</Subtype/StrikeOut/Rect[{left} {low} {right} {high}]/QuadPoints[{corners}]>>"


def wrap(paragraphs, letters):
    """Return the lines of some paragraphs, with an empty one after each."""
    return [line for each in paragraphs for line in [*textwrap.wrap(each, letters), ""]]


def pdf(*pages, turn=0, annotations="", packed=b""):
    """Each page is a list of things to draw, in order, unless a `packed` stream is given."""
    box = f"{HEIGHT} {WIDTH}" if turn == 90 else f"{WIDTH} {HEIGHT}"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    packing = "/Filter/FlateDecode" if packed else ""
    for page in pages:
        stream = packed.decode("latin-1") or "\n".join([f"{_TURNED[turn]} cm", *page])
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {box}]/Rotate {turn}/Annots[{annotations}]"
            f"/Resources<</Font<</F {_FONT}>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}{packing}>>\nstream\n{stream}\nendstream",
        ]
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"
    return (file + table + trailer).encode("latin-1")
