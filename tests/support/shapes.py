"""Inputs whose cost is apt to outgrow them. Each is made to any size, in characters or bytes."""

import json
import random
import zlib
from functools import partial
from itertools import count

from support import pdfs
from support.tables import parquet
from support.texts import TERMS, made_up_article
from support.word_files import docx, paragraph

SENTENCE = "We may close your account at any time, and we will tell you why we did so. "


def repeated(unit, before="", after=""):
    """A `#` in the unit counts up, so that no two are the same."""

    def make(size):
        room = size - len(before) - len(after)
        if "#" not in unit:
            return before + unit * (room // len(unit)) + after
        return before + _filled((unit.replace("#", str(n)) for n in count()), room) + after

    return make


def _filled(pieces, size):
    taken = []
    for piece in pieces:
        if (size := size - len(piece)) < 0:
            break
        taken.append(piece)
    return "".join(taken)


def prose(size):
    return _filled((f"{made_up_article(seed, 4)}\n\n" for seed in count()), size)


def drawn(words, seed=0):
    def make(size):
        pick = random.Random(seed)
        return _filled((pick.choice(words) for _ in count()), size)

    return make


def nested(opening, closing, middle=SENTENCE):
    def make(size):
        depth = (size - len(middle)) // len(opening + closing)
        return opening * depth + middle + closing * depth

    return make


def halves(first, second):
    return lambda size: first(size // 2) + second(size // 2)


TEXT = {
    "prose": prose,
    "terms": repeated(TERMS.replace("30", "#")),
    "one letter a line": repeated("a\n"),
    "short lines": repeated("Line # of the list is here\n"),
    "one word": repeated("y"),
    "one-letter words": repeated("a "),
    "distinct words": repeated("w# "),
    "ideographs": drawn([chr(code) for code in range(0x4E00, 0x9000)]),
    "stops": repeated(".", "We"),
    "blanks": repeated(" ", "We", "do."),
    "blank lines": repeated("\n", "We", "do."),
    "quotes": repeated('"a.', "A "),
    "numbers": repeated("1.1 (a) 2) ", TERMS),
    "one deep number": repeated(".1", f"{TERMS}1", " Yes."),
    "dates": repeated("Last updated 1 May 2025 ", TERMS),
    "brackets": repeated("[a](", TERMS),
    "tags": repeated("<!--<a b=~~", TERMS),
    "an address": repeated("http://.", TERMS),
    "lead-ins": repeated("You agree that we may do # of these:\n- share your data;\n"),
}

MARKDOWN = {
    "prose": prose,
    "one reference, much used": halves(repeated("a", "[r]: /", "\n\n"), repeated("[r] ")),
    "one picture, much used": halves(repeated("a", "[r]: /", "\n\n"), repeated("![r] ")),
    "references": repeated("[r#]: /a\n", after="\nText."),
    "nested lists": lambda size: _filled((f"{'  ' * n}- item\n" for n in count()), size),
    "deep lists": repeated("- " * 90 + "item\n"),
    "lazy quotations": repeated("a\n", "> " * 90),
    "items": repeated("1. a\n"),
    "one paragraph": repeated(SENTENCE),
    "lines": repeated("a\n"),
    "blank lines": repeated("\n", "a"),
    "emphasis": repeated("*a* "),
    "open emphasis": repeated("*a _b "),
    "open brackets": repeated("["),
    "open links": repeated("[a](b"),
    "open images": repeated("![a"),
    "open comments": repeated("a <!-- "),
    "open tags": repeated("a <b c"),
    "entities": repeated("a &amp; &b "),
    "signs": repeated("a-b: "),
    "backticks": lambda size: _filled((f"a{'`' * n}" for n in count(1)), size),
    "table rows": repeated("|a|b|\n", "|a|b|\n|-|-|\n"),
    "short table rows": repeated("|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 200 + "\n"),
    "spare cells": repeated("|a", "|a|\n|-|\n"),
    "an open title": repeated("a\n", "[r]: /a '"),
}

_P = f"<p>{SENTENCE}</p>"
HTML = {
    "prose": repeated(f"<p># {SENTENCE}</p>"),
    "nested tables": nested(f"<table><tr><td>{SENTENCE}<td>", "</table>"),
    "nested lists": nested(f"<ul><li>{SENTENCE}", "</ul>"),
    "nested blocks": nested(f"<div>{_P}", "</div>"),
    "deep blocks": repeated(f"<div>{_P}</div>", "<div>" * 400),
    "deep hidden blocks": repeated("<b hidden>a</b>", "<div hidden>" * 400, _P),
    "deep furniture": repeated("<i>a</i>", "<figure><span class=date>" * 200, _P),
    "deep footers": repeated("<i></i>", "<div class=footer>" * 400, _P),
    "deep drawings": repeated("<i></i>", "<table><tr><td>" * 100),
    "paragraphs": repeated("<p>a"),
    "line breaks": repeated("<br>", _P),
    "cells": repeated("<td>a", "<table><tr>"),
    "hidden siblings": repeated("<p hidden>a</p>", _P),
    "hidden after wide": halves(repeated("<!---->"), repeated("<p hidden>a</p>", _P)),
    "reopened formatting": repeated(
        "<p>a", "<p>" + "".join(f"<b id={number}>" for number in range(400))
    ),
    "reopened attribute": halves(repeated("a", '<p><a href="', '">'), repeated("<p>a")),
    "misnested formatting": repeated("<b><p>a</b>"),
    "stray end tags": repeated("</b></li>", "<span>" * 400 + SENTENCE),
    "attributes": repeated(" a#", "<p", f">{SENTENCE}"),
    "second bodies": repeated("<body a#>", _P),
    "outside the table": repeated("a<b>b</b>", "<table>"),
    "options": repeated("<option selected>a", f"{_P}<select>"),
    "teasers": halves(repeated("a", "<div><p>", "</p><div>"), repeated("<h2><a>b</a></h2>")),
    "teasers in one heading": halves(repeated("a", "<div><h2>"), repeated("<a>b</a>")),
    "a long class": halves(
        repeated("c# ", '<div class="', f'">{_P * 9}</div>'), repeated(f"<div>{_P}</div>")
    ),
    "a class of tooltips": repeated("tooltip", '<p class="', f'">{SENTENCE}'),
    "a class without spaces": repeated("ad-", '<p class="', f'">{SENTENCE}'),
    "a title": repeated("a - ", "<title>", f"</title>{_P}"),
    "a title that stands in": repeated("subscribe to ", "<title>", f"</title>{_P}"),
    "a style sheet": repeated(" ", "<style>", f"line-through</style>{_P}"),
    "structured data": repeated("{},", "<script type=application/ld+json>[", f"0]</script>{_P}"),
    "preformatted blanks": repeated("\n ", "<pre>a", "b"),
}

_RSS = ('<rss version="2.0"><channel>', "</channel></rss>")
_ITEM = (f"{_RSS[0]}<item><description>", f"</description></item>{_RSS[1]}")


def _text_of_item(make):
    return lambda size: f"{_ITEM[0]}<![CDATA[{make(size - 200)}]]>{_ITEM[1]}"


def _one_page(stream):
    return lambda size: pdfs.pdf([stream(size - 1000)])


def _packed_page(size):
    """A page that unpacks to a hundred times the size."""
    packer, lines = zlib.compressobj(1), b"0 0 m 9 9 l S\n" * 1000
    packed = b"".join(packer.compress(lines) for _ in range(size // 140)) + packer.flush()
    return pdfs.pdf([""], packed=packed)


def _pages(size):
    page = pdfs.lines(pdfs.wrap([SENTENCE * 9] * 5, 80))
    return pdfs.pdf(*[page] * (size // 10_000))


def _in_word(make, footnote=lambda size: ""):
    return lambda size: docx(make(size // 2), footnote(size // 2 - 1000))


FILES = {
    "items.rss": repeated(
        f"<item><guid>#</guid><description>{SENTENCE * 9}</description></item>", *_RSS
    ),
    "tiny items.rss": repeated("<item><title>#</title></item>", *_RSS),
    "nested.rss": repeated("<a>", *_ITEM),
    "entities.rss": repeated("&amp;", *_ITEM),
    "open tags.rss": repeated("<a ", *_ITEM),
    "categories.rss": repeated("<category>#</category>", f"{_RSS[0]}<item>"),
    "open comments.rss": repeated("<!--", *_ITEM),
    "paragraphs.rss": _text_of_item(repeated("<p>a")),
    "a long name.rss": halves(
        repeated("a", f"{_RSS[0]}<title>", "</title>"), repeated("<item><title>#</title></item>")
    ),
    "a prologue.xml": repeated("<!doctype a [", after="a"),
    "feed.json": repeated(
        '{"id":#},', '{"version":"https://jsonfeed.org/version/1","items":[', "{}]}"
    ),
    "a page.html": repeated("<p>a"),
    "a page with a bad byte.html": lambda size: repeated("<p>a")(size - 1).encode() + b"\xa3",
    "highlights.story": repeated("\n@highlight"),
    "blanks.story": repeated("\n ", "a"),
    "rows.csv": repeated(f"#,{SENTENCE.replace(',', '') * 9}\n", "id,text\n"),
    "wide.csv": repeated(",", "text\na"),
    "wide header.csv": halves(repeated(",c#", "text", "\n"), repeated("a\n")),
    "lines.jsonl": repeated(json.dumps({"text": SENTENCE * 9}) + "\n"),
    "empty lists.jsonl": repeated("[],", '{"text":"A.","metadata":{"a":[', "0]}}"),
    "nested lists.jsonl": repeated("[", '{"text":'),
    "rows.json": repeated(json.dumps({"text": SENTENCE * 9}) + ",", "[", '{"text":"A."}]'),
    "wrong spans.jsonl": repeated("0,", '{"text":"A.","rereading":{"text":"","doubtful":[', "0]}}"),
    "empty lists.json": repeated("[],", '{"text":"A.","metadata":{"a":[', "0]}}"),
    "one text, much used.parquet": lambda size: parquet([{"text": prose(size // 8)}] * 256),
    "prose.docx": _in_word(repeated(paragraph(SENTENCE * 4))),
    "empty paragraphs.docx": lambda size: docx(repeated("<w:p/>")(size - 1000)),
    "nested tables.docx": _in_word(
        nested("<w:tbl><w:tr><w:tc>", "</w:tc></w:tr></w:tbl>", paragraph("a"))
    ),
    "one footnote, much used.docx": _in_word(
        repeated('<w:p><w:r><w:footnoteReference w:id="1"/></w:r></w:p>'),
        lambda size: paragraph("a" * size),
    ),
    "pages.pdf": _pages,
    "empty pages.pdf": lambda size: pdfs.pdf(*[[]] * (size // 400)),
    "one line.pdf": _one_page(lambda size: pdfs.text("a b " * (size // 8), size=0.001)),
    "scattered letters.pdf": _one_page(
        drawn([pdfs.text("a", x, y) + "\n" for x in range(9, 590, 19) for y in range(9, 830, 7)])
    ),
    "lines.pdf": _one_page(repeated("0 0 m 9 9 l S\n")),
    "packed.pdf": _packed_page,
}


def _edited(make, old, new):
    return lambda size: (make(size), make(size).replace(old, new)[:size])


def _reversed(make):
    return lambda size: (make(size), "\n".join(make(size).split("\n")[::-1]))


def _both(old, new):
    return lambda size: (old(size), new(size))


_LONG_WORD = partial(repeated, before="We may share ")
VERSIONS = {
    "every clause reworded": _edited(repeated(f"Rule #: {SENTENCE}\n"), "will", "won't"),
    "repetitive terms": _edited(repeated(TERMS), "30", "7"),
    "one clause, repeated": _edited(repeated(SENTENCE), "will", "must"),
    "reversed": _reversed(repeated(f"Rule # says that {SENTENCE}\n")),
    "nothing in common": _both(prose, repeated(TERMS.replace("30", "#"))),
    "short lines": _both(
        repeated("Line # of the list is here\n"), repeated("Row # of the table is there\n")
    ),
    "split out of step": _both(
        repeated("We sell data we keep data. ", after="Yes."),
        repeated("We keep data we sell data. ", "We sell data. ", "No."),
    ),
    "one long clause against many": _both(
        repeated("wesellalldata"), repeated("We sell all data wesellalldata.\n", after="No.")
    ),
    "signs for words": _both(drawn(["% ", "& ", "= ", "@ "]), drawn(["% ", "& ", "= ", "@ "], 1)),
    "one word": _both(_LONG_WORD("a"), _LONG_WORD("b")),
    "renumbered": _both(
        repeated("1. See section 2 now\n2. See section 1 too\n"),
        repeated("2. See section 3 now\n3. See section 2 too\n"),
    ),
    **{
        f"{name}, edited": _both(
            TEXT[name], lambda size, name=name: "Not " + TEXT[name](size - 9) + " no"
        )
        for name in (
            "one letter a line",
            "one-letter words",
            "ideographs",
            "stops",
            "blanks",
            "blank lines",
            "numbers",
            "one deep number",
            "dates",
            "brackets",
            "tags",
            "an address",
            "lead-ins",
        )
    },
}
