"""What a picture says where it stands for a word, as a tick in a table does."""

import re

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


def icon_text(label: str, source: str, classes: str, in_cell: bool) -> str:
    """Outside a table only an answer counts, since "Our logo" is no part of the text."""
    if label:
        return label if in_cell or _ANSWER.fullmatch(label.strip()) else ""
    if not in_cell:
        source, classes = "", " ".join(_ICON_CLASS.findall(classes))
    file = source.partition("?")[0].rpartition("/")[2]
    names = f"{classes} {file if len(file) <= _LONGEST_NAME else ''}".lower()
    return "✓" if _TICK.search(names) else "✗" if _CROSS.search(names) else ""
