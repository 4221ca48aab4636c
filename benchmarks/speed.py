"""Every speed figure, beside its peers in the same run: speed.py ARTICLES CONTRACTS [SECTION...]

ARTICLES is a data set of news with references, and CONTRACTS one of terms of service.
"""

import sys

import common  # noqa: F401

# isort: split
import command
import formats
import library
import services
import sizes

import gistline
from gistline_services.process import compile_all

SECTIONS = {
    "library": library,
    "command": command,
    "services": services,
    "sizes": sizes,
    "formats": formats,
}

if __name__ == "__main__":
    if len(sys.argv) < 3 or not SECTIONS.keys() >= set(sys.argv[3:]):
        sys.exit(f"{__doc__}\nSections: {', '.join(SECTIONS)}")
    compile_all()
    articles, contracts = (gistline.read(path)[:1000] for path in sys.argv[1:3])
    sys.stdout.reconfigure(line_buffering=True)
    for name in sys.argv[3:] or SECTIONS:
        print(f"\n== {name}")
        SECTIONS[name].measure(articles, contracts)
