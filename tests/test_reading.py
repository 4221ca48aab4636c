import csv
import gzip
import io
import json

import pyarrow
import pyarrow.parquet
import pytest
from matplotlib.figure import Figure

import gistline
from support.processes import run
from support.texts import ARTICLE, REFERENCE
from support.website import Reply, feed, page

ROWS = [
    {"text": "The café shut; it was old.\nNobody “minded”, much.", "reference": "It shut."},
    {"text": "Rain fell.", "reference": "Rain."},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
RTF = b"{\\rtf1\\ansi Dear reader}\r\n\0"
SVG = '<svg viewBox="0 0 9 9"><text>Hi</text></svg>'


def table(separator=",", header=("text", "reference")):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([header, *(row.values() for row in ROWS)])
    return file.getvalue()


def pdf(text):
    figure, file = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, text)
    figure.savefig(file, format="pdf")
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", ARTICLE),
        ("a.MD", ARTICLE.replace("Eastmere", "**[Eastmere](x)**")),
        ("a.html", page(ARTICLE)),
        ("saved", page(ARTICLE)),
    ],
    ids=["text", "markdown", "html", "html without a suffix"],
)
def test_one_article_in_any_form_gives_one_summary(read, name, content, encoding):
    [document] = read(name, content.encode(encoding))
    summary = gistline.summarize(document, include_text=True)
    assert summary.text == gistline.summarize(ARTICLE).text
    assert summary.document_text.split() == ARTICLE.split()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", LINES),
        ("a.jsonl", ("\n" + LINES + "\n \n").replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.jsonl", LINES.encode("utf-16")),
        ("a.jsonl", LINES.replace('"text"', '"Text"').replace('"reference"', '"REFERENCE"')),
        ("a.JSONL.gz", gzip.compress(LINES.encode())),
        ("a.json", json.dumps(ROWS)),
        ("a.json", json.dumps({"x": ROWS[0], "y": ROWS[1]})),
        ("a.csv", table()),
        ("a.csv", ("sep=;\r\n" + table(";")).encode("windows-1252")),
        ("a.csv", table("\t").encode("utf-16")),
        (
            "a.csv",
            "Articles of 2027,\r\n,\r\n" + table(header=(" Article ", "HIGHLIGHTS")) + ",\r\n\r\n",
        ),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_table_as_people_save_it_gives_the_same_documents(read, name, content):
    assert [
        {"text": each.text, "reference": each.reference} for each in read(name, content)
    ] == ROWS


def test_parquet_keeps_its_other_columns_as_metadata(tmp_path):
    columns = {
        "article": ["Rain fell."],
        "highlights": [["Rain.", "Wet."]],
        "Desk": ["weather"],
        "id": [7],
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    [document] = gistline.read(tmp_path / "a.parquet")
    assert (document.id, document.reference, document.metadata) == (
        "7",
        "Rain.\nWet.",
        {"desk": "weather"},
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_story_files_highlights_are_its_reference(read, line_end):
    highlights = "".join(f"\n\n@highlight\n\n{line}" for line in REFERENCE.split("\n"))
    [document] = read("a.story", (ARTICLE + highlights).replace("\n", line_end))
    assert (document.text.split(), document.reference) == (ARTICLE.split(), REFERENCE)


def test_a_pdf_gives_its_text(read):
    assert read("a.pdf", pdf("The ferry is late."))[0].text == "The ferry is late."


@pytest.mark.parametrize(
    "content",
    [
        b"<meta charset=ISO-8859-1><p>don\x92t \xa35",
        "<meta charset=utf-8><p>don’t £5 ".encode() + b"\xff",
    ],
)
def test_a_page_is_decoded_as_a_browser_would(read, content):
    assert gistline.summarize(*read("a.html", content)).text.startswith("don’t £5")


def test_a_feed_gives_its_items(read):
    items = read("a.xml", feed("https://example.org/1", "https://example.org/2"))
    assert [(item.url, item.text) for item in items] == [
        (f"https://example.org/{n + 1}", f"The teaser of story {n} is short.") for n in range(2)
    ]
    assert (items[0].source, items[0].published_at) == ("Town News", "2027-01-05T09:00:00Z")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf(""), "probably a scan"),
        ("cut.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        ("letter.rtf", RTF, "letter.rtf: it is in Rich Text Format"),
        ("letter.md", RTF, "Rich Text Format"),
        ("logo.svg", SVG, "logo.svg: it is a picture"),
        ("logo.txt", f'<?xml version="1.0"?><!-- a > b -->\n{SVG}'.encode("utf-16"), "a picture"),
        ("map.kml", '<?xml version="1.0"?><kml>Here</kml>', "it is XML"),
        ("app.html", '<div id="root"></div><script src="app.js"></script>', "without JavaScript"),
        ("map.xml", "<urlset></urlset>", "not an RSS, Atom or JSON feed"),
        ("a.csv", "name,words\nx,y", "no header row has a column named text"),
        ("a.csv", "text\nOne, two.", r"a\.csv:2: .* more cells"),
        ("a.jsonl", '{"text": 5}', r"a\.jsonl:1: `text`"),
        ("a.jsonl", "", "no documents"),
        ("a.jsonl.gz", b"not gzip", "gzip"),
        ("bomb.txt.gz", gzip.compress(b"a" * (40 << 20), 1), "limit of 32 MB"),
        ("bomb.jsonl.gz", gzip.compress(b"a" * (40 << 20), 1), "32 MB"),
    ],
    ids=lambda value: value if len(value) < 14 else "",
)
def test_an_unusable_file_names_its_cause(read, name, content, cause):
    with pytest.raises(gistline.InputError, match=cause):
        list(gistline.summarize_many(read(name, content)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", f"{SVG}<p>Fees are final.</p>"),
        ("a.md", f"{SVG}\n\nFees are final."),
        ("a", '<?xml version="1.0"?><html><p>Fees are final.</p></html>'),
    ],
    ids=["page", "Markdown", "XHTML"],
)
def test_markup_that_opens_like_another_format_is_read(read, name, content):
    assert gistline.summarize(*read(name, content), method="lead").text == "Fees are final."


def test_a_bad_line_costs_only_itself(read):
    errors = []
    documents = read(
        "a.jsonl",
        b'{"text": "One."}\n{oops\n{"text": "\xff"}\n{"text": "Four."}',
        on_error=errors.append,
    )
    assert [document.text for document in documents] == ["One.", "Four."]
    assert [str(error).split(":")[1] for error in errors] == ["2", "3"]


def test_the_command_takes_folders_urls_and_standard_input_in_order(tmp_path, website):
    (tmp_path / "b.txt").write_text("From a folder.")
    (tmp_path / "picture.png").write_bytes(b"\0")
    website.pages = {
        "/moved": Reply(status=302, headers={"Location": "/story"}),
        "/story": Reply(
            "Из сети.".encode("koi8-r"), headers={"Content-Type": "text/plain; charset=koi8-r"}
        ),
    }
    inputs = [tmp_path, "absent.txt", f"{website.url}/moved", f"{website.url}/gone", "-"]
    done = run("summarize", "--json", *inputs, stdin=b"From a pipe.")
    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == [
        "From a folder.",
        "Из сети.",
        "From a pipe.",
    ]
    assert done.returncode == 1
    assert "skipped 1 file that Gistline can't read (1 .png)" in done.stderr
    assert "absent.txt: No such file" in done.stderr
    assert "/gone: the server answered 404" in done.stderr


@pytest.mark.parametrize("environment", [{}, {"FORCE_COLOR": "1", "TERM": "xterm"}])
def test_escapes_and_markup_show_as_text_in_the_terminal(environment):
    hostile = "[bold red]Loud[/] \x1b]0;title\x07 \x9b2J :smile: <script>."
    line = (
        json.dumps({"text": hostile, "title": hostile})
        + "\n"
        + json.dumps({"id": hostile, "text": ""})
    )
    done = run("summarize", "-", stdin=line.encode(), env={**environment, "COLUMNS": "200"})
    shown = r"[bold red]Loud[/] \x1b]0;title\x07 \x9b2J :smile: <script>."
    assert (done.stdout.count(shown), done.stderr.count(shown)) == (2, 1)


def test_a_terminal_without_a_character_still_gets_the_summary():
    done = run("summarize", "-", stdin="It cost £5.".encode(), env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, "It cost ?5." in done.stdout) == (0, True)
