"""The text of a Word file, with tracked changes accepted."""

from io import BytesIO
from zipfile import ZipFile

import mammoth

from gistline.errors import TooLargeError
from gistline.limits import LARGEST_FILE
from gistline.reading.html.fragments import body_of, text_of


def word_text(data: bytes) -> str:
    with ZipFile(BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in parts) > LARGEST_FILE:
        raise TooLargeError(f"unpacked, it is larger than the limit of {LARGEST_FILE >> 20} MB")
    converted = mammoth.convert_to_html(
        BytesIO(data),
        convert_image=mammoth.images.img_element(lambda _: {}),  # Only their alt text is wanted.
        include_embedded_style_map=False,
    )
    body = body_of(converted.value)
    return text_of(body.remove("a[href^='#footnote-ref-'], a[href^='#endnote-ref-']"))
