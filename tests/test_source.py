"""Rules for the source that no linter holds."""

import re
from collections import Counter

from support.texts import ROOT

SOURCES = {
    path: path.read_text("utf-8")
    for top in ("shared", "services")
    for path in (ROOT / top).rglob("*.py")
}


def test_no_two_classes_share_a_name():
    counts = Counter(
        name for text in SOURCES.values() for name in re.findall(r"(?m)^class (\w+)", text)
    )
    assert [name for name, count in counts.items() if count > 1] == []
