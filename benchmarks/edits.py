"""Makes single edits to real terms, and counts those that go unreported: edits.py MODERN FOLDER

MODERN is JSON Lines, packed by xz, with Markdown as `text`. FOLDER has html/ (each NAME.html beside
NAME.expected.md, which tells the terms from the site's frame) and pdf/.

Edits are made in the source, and their places are found without Gistline's readers.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import gistline
from gistline import Document
from gistline.training.rows import rows_in

EDITS = {"html": 1900, "pdf": 600, "markdown": 1250, "markdown as text": 1250}
TOKENS = {
    "word": re.compile(r"(?<![\w&#\\])[^\W\d_]+(?![\w;])"),
    "figure": re.compile(r"(?<![\d#x])\d+(?![\d;])"),
    "sign": re.compile(r"[$£€%§©®™/+@]|(?<=\d)[-–.,](?=\d)"),
}
NOT_SHOWN = re.compile(
    r"<(script|style|svg|head|noscript|template|nav|select)\b.*?</\1>|<!--.*?-->|<[^>]*>", re.S
)
TARGETS = re.compile(r"!\[.*?\]\(.*?\)|\]\((?:[^()\n]|\([^()\n]*\))*\)|<[^>\n]*>|https?://(www\.)?")
# A renderer counts Markdown's items itself, and dropping an item's letter is only renumbering.
MARKDOWN_ITEM = re.compile(r"(?m)^[ >]*(?:\d+[.)] +)+")
ITEM_LETTER = re.compile(r"(?i)(?:\b[a-z]|\b[ivx]+)\\?\)")


def words(text):
    return re.findall(r"[^\W_]+", text.lower())


def blanked(pattern, text):
    return pattern.sub(lambda match: "\0" * len(match[0]), text)


def terms_on_page(html, expected):
    """Blank all but the runs of text that the page's expected terms have too."""
    wanted = " ".join(words(TARGETS.sub(" ", expected)))

    def keep(run):
        own = words(re.sub(r"&\w+;|&#\w+;", " ", run[0]))
        return run[0] if len(own) > 3 and " ".join(own) in wanted else "\0" * len(run[0])

    return blanked(TARGETS, re.sub(r"[^\0]+", keep, blanked(NOT_SHOWN, html)))


def tokens_in(text):
    return {kind: list(token.finditer(text)) for kind, token in TOKENS.items()}


def replacement(kind, token, pick):
    if kind == "word":
        return pick.choice(["", "zebra", f"not {token}", f"{token}s"])
    if kind == "figure":
        return pick.choice([str(int(token) + pick.randrange(1, 9)), f"{token}0", f"1{token}"])
    return pick.choice(["", "¥"])


def sources(modern, folder):
    """Yield each document's group, format, source, and the source with only its visible text."""
    for path in sorted(folder.glob("html/*.html")):
        html = path.read_text("utf-8")
        expected = path.with_suffix(".expected.md").read_text("utf-8")
        yield "html", "html", html, terms_on_page(html, expected)
    for path in sorted(folder.glob("pdf/*.pdf")):
        text = gistline.read(path)[0].text
        yield "pdf", "text", text, blanked(TARGETS, text)
    for row in random.Random(0).sample(list(rows_in(Path(modern))), 100):
        text = row["text"]
        yield "markdown", "markdown", text, blanked(MARKDOWN_ITEM, blanked(TARGETS, text))
        yield "markdown as text", "text", text, blanked(TARGETS, text)


def main(modern, folder, seed=0):
    pick, outcomes = random.Random(int(seed)), Counter()
    documents = [
        (*each, tokens_in(blanked(ITEM_LETTER, visible)))
        for *each, visible in sources(modern, Path(folder))
    ]
    for group, count in EDITS.items():
        own = [each for each in documents if each[0] == group]
        for number in range(count):
            _, format, source, tokens = own[number % len(own)]
            kind = pick.choice([kind for kind in tokens if tokens[kind]])
            token = pick.choice(tokens[kind])
            before, after = source[: token.start()], source[token.end() :]
            new = replacement(kind, token[0], pick)
            report = gistline.compare(
                Document(source, format), Document(before + new + after, format)
            )
            outcome = "a change" if report.changed else "a new date" if report.dates else "missed"
            outcomes[outcome] += 1
            if outcome == "missed":
                print(
                    f"{group}: {before[-50:]!r} {token[0]!r} → {new!r} {after[:30]!r}", flush=True
                )
    print(
        *(f"{outcomes[name]:,} {name}" for name in ("a change", "a new date", "missed")), sep="; "
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
