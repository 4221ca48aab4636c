"""Each format from its bytes to a summary, and stories, through each interface.

Figures are milliseconds of CPU, with that of the reading process. The command starts cold.
The files are made from the given texts, and are plainer than real ones.
"""

import gc
import html
import io
import json
import os
import random
import re
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import mammoth
import pypdfium2
import trafilatura
from common import seconds_each
from family import cpu_of_running
from markdown_it import MarkdownIt
from story_speed import reports_of

import gistline
from gistline.pipeline.model import load_model
from gistline.reading.files import scan
from gistline.reading.intake import admit
from support import pdfs, word_files
from support.news import as_fields
from support.processes import Daemon, run

CONTRACT = 40_000  # Characters.
STREAMS = (5, 250)  # Stories, of four reports each.
_MENU = "".join(f'<li class="item-{n}"><a href="/{n}">Section {n}</a></li>' for n in range(200))
_SCRIPT = "window.settings.push({advert: true});" * 2000
_LINES_A_PAGE, _LETTERS_A_LINE = 52, 83


def measure(articles, contracts):
    long = [each.text[:CONTRACT] for each in contracts if len(each.text) >= CONTRACT]
    long = list(islice(cycle(long), 10))
    samples = {
        "article": [each.text for each in articles[:40]],
        "contract": long[:5],
        "ten times": ["\n\n".join(long)],
    }
    with tempfile.TemporaryDirectory() as name, Daemon(["serve"], Path(name)) as server:
        formats(samples, Path(name), server.ready())
        stories(articles, Path(name), server)


def formats(samples, folder, server):
    row("", "", "peer", "to text", "library", "HTTP", "command")
    for suffix, (write, peer) in FORMATS.items():
        interfaces = [
            (lambda path, peer=peer: peer(path.read_bytes()), os.getpid()),
            (to_text, os.getpid()),
            (lambda path: gistline.summarize(*gistline.read(path)), os.getpid()),
            (partial(by_http, server), server.process.pid),
        ]
        for size, texts in samples.items():
            paths = [folder / f"{number}.{suffix}" for number in range(len(texts))]
            for path, text in zip(paths, texts, strict=True):
                path.write_bytes(write(paragraphs_of(text)))
            if len(paths) > 1:  # The others have loaded all that the largest needs.
                for work, _ in interfaces:
                    work(paths[0])
            times = [milliseconds(work, paths, pid) for work, pid in interfaces]
            row(suffix, size, *times, by_command("summarize", paths[0]))


def stories(articles, folder, server):
    """For a whole stream. The server also summarizes and stores each report."""

    def post(report):
        server.http.post("/v1/documents", json=as_fields(report)).raise_for_status()

    def stream_of(numbered):
        chance = random.Random(0)
        return [each for n, article in numbered for each in reports_of(n, article.text, chance)]

    print()
    row("", "reports", "library", "HTTP", "command")
    numbered, path = enumerate(articles), folder / "reports.jsonl"
    first = stream_of(islice(numbered, 1))
    gistline.group_stories(first)
    for report in first:
        post(report)
    for count in STREAMS:
        stream = stream_of(islice(numbered, count))
        path.write_text("\n".join(json.dumps(as_fields(report)) for report in stream))
        library = milliseconds(gistline.group_stories, [stream], os.getpid())
        http = len(stream) * milliseconds(post, stream, server.process.pid)
        row("stories", f"{len(stream):,}", library, http, by_command("stories", path))


def row(*cells):
    print(*(f"{cell:>10}" if isinstance(cell, str) else f"{cell:10,.1f}" for cell in cells))


def to_text(path):
    return admit(*scan(path), load_model().kinds)


def by_http(server, path):
    answer = server.http.post("/v1/files", params={"name": path.name}, content=path.read_bytes())
    [document] = answer.raise_for_status().json()
    server.http.post("/v1/summaries", json=document).raise_for_status()


def by_command(name, path):
    return milliseconds(lambda path: run(name, path).check_returncode(), [path], os.getpid())


def milliseconds(work, items, pid):
    gc.collect()  # Or one figure would pay for the others' garbage.
    return 1e3 * seconds_each(work, items, partial(cpu_of_family, pid))


def cpu_of_family(pid):
    """Return the CPU seconds of a process and of its children, whether they run or have ended."""
    ticks_of_ended = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return cpu_of_running(pid) + sum(map(int, ticks_of_ended)) / os.sysconf("SC_CLK_TCK")


def paragraphs_of(text):
    """Return lists of up to four sentences."""
    lines = (re.split(r"(?<=[a-z]\.) ", line) for line in text.splitlines() if line.strip())
    return [own[at : at + 4] for own in lines for at in range(0, len(own), 4)]


def as_html(paragraphs):
    body = "".join(f"<p>{html.escape(' '.join(each))}</p>" for each in paragraphs)
    return (
        f"<!doctype html><meta charset=utf-8><title>Page</title><script>{_SCRIPT}</script>"
        f"<nav><ul>{_MENU}</ul></nav><article>{body}</article><footer><ul>{_MENU}</ul></footer>"
    ).encode()


def as_markdown(paragraphs):
    text = "\n\n".join(map(" ".join, paragraphs))
    return re.sub(r"\b(\w{12,})\b", r"[\1](https://example.org/\1)", text).encode()


def as_pdf(paragraphs):
    printable = [" ".join(each).encode("cp1252", "replace").decode("cp1252") for each in paragraphs]
    lines = pdfs.wrap(printable, _LETTERS_A_LINE)
    starts = range(0, len(lines), _LINES_A_PAGE)
    return pdfs.pdf(*(pdfs.lines(lines[at : at + _LINES_A_PAGE]) for at in starts))


def as_word(paragraphs):
    piece = '<w:r><w:rPr><w:sz w:val="22"/></w:rPr><w:t xml:space="preserve">{} </w:t></w:r>'
    runs = ("".join(piece.format(html.escape(each)) for each in own) for own in paragraphs)
    return word_files.docx("".join(f"<w:p>{each}</w:p>" for each in runs))


def pdfium_text(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


_MARKDOWN = MarkdownIt()
FORMATS = {
    "html": (as_html, trafilatura.extract),
    "md": (as_markdown, lambda data: _MARKDOWN.render(data.decode())),
    "pdf": (as_pdf, pdfium_text),
    "docx": (as_word, lambda data: mammoth.extract_raw_text(io.BytesIO(data))),
}
