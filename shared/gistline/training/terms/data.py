"""The written examples of each kind of text, and repairs to the corpus of terms."""

import re
import tomllib
from pathlib import Path

_MOJIBAKE = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


def model_labelled(name: str) -> dict[str, list[str]]:
    """Return the examples that ship beside this file, by label."""
    blocks = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
    return {label: block.strip().splitlines() for label, block in blocks.items()}


def repaired(text: str) -> str:
    """Undo UTF-8 that was read as Latin-1, as some of the corpus was."""
    return _MOJIBAKE.sub(lambda match: match[0].encode("latin-1").decode(errors="replace"), text)
