"""A tiny Word writer."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def docx(body, footnote=""):
    """`body` and the one footnote, whose id is 1, are WordprocessingML."""
    parts = {
        "document": f"<w:body>{body}</w:body>",
        "footnotes": f'<w:footnote w:id="1">{footnote}</w:footnote>',
    }
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {_NAMESPACE}>{content}</w:{name}>")
    return file.getvalue()
