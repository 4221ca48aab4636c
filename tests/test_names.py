import re
from collections import Counter

from support.texts import ROOT


def test_no_two_classes_share_a_name():
    sources = [
        path.read_text("utf-8")
        for top in ("shared", "services")
        for path in (ROOT / top).rglob("*.py")
    ]
    counts = Counter(name for source in sources for name in re.findall(r"(?m)^class (\w+)", source))
    assert [name for name, count in counts.items() if count > 1] == []
