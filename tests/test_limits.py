"""Inputs whose cost is apt to outgrow them. `benchmarks/costs.py` has their times and memory."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import gistline
from gistline import Document, wire
from gistline.errors import TooLargeError
from gistline.reading.files import scan
from support import pdfs
from support.shapes import FILES, HTML, MARKDOWN, SENTENCE, TEXT, VERSIONS
from support.texts import ARTICLE, REFERENCE, TERMS


@pytest.mark.parametrize(
    ("format", "make", "size", "cause"),
    [
        ("text", TEXT["one letter a line"], 400_002, "200,001 sentences"),
        ("markdown", MARKDOWN["lines"], 2_100_000, "steps"),
        ("markdown", MARKDOWN["one picture, much used"], 60_000, "steps"),
        ("markdown", MARKDOWN["short table rows"], 20_000, "steps"),
        ("html", HTML["paragraphs"], 1_100_000, "275,000 elements"),
        ("html", HTML["reopened formatting"], 100_000, "elements"),
        ("html", HTML["reopened attribute"], 400_000, "unclosed tags"),
    ],
)
def test_too_many_parts_are_refused(format, make, size, cause):
    with pytest.raises(TooLargeError, match=cause):
        gistline.summarize(Document(make(size), format))


def test_the_limit_on_sentences_is_for_each_document():
    summaries = gistline.summarize_many(["a\n" * 150_000] * 2, method="lead")
    assert [each.text for each in summaries] == ["a", "a"]


@pytest.mark.parametrize(
    ("format", "make", "size"),
    [
        ("markdown", MARKDOWN["one reference, much used"], 200_000),
        ("html", HTML["nested tables"], 100_000),
        ("html", HTML["nested lists"], 100_000),
        ("html", HTML["a class of tooltips"], 500_000),
        ("html", HTML["a long class"], 1_000_000),
        ("html", HTML["teasers in one heading"], 1_000_000),
    ],
)
def test_markup_that_is_deep_or_used_many_times_is_read(format, make, size):
    assert gistline.summarize(Document(make(size), format, kind="news")).text


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("packed.pdf", 12_000_000, "650 MB"),
        ("one footnote, much used.docx", 100_000, "32 MB"),
        ("nested.rss", 2_000_000, "elements"),
        ("feed.json", 2_000_000, "items"),
        ("empty lists.jsonl", 7_000_000, "brackets"),
        ("empty lists.json", 7_000_000, "brackets"),
        ("wide.csv", 3_000_000, "cells"),
        ("wide header.csv", 200_000, "header"),
    ],
)
def test_a_file_that_would_fill_the_memory_is_refused_alone(read, name, size, cause):
    with pytest.raises(TooLargeError, match=cause):
        read(name, FILES[name](size))
    assert read("next.pdf", pdfs.pdf([pdfs.text("Fine.")]))[0].text == "Fine."


def test_an_item_may_have_any_number_of_categories(read):
    categories = "".join(f"<dc:subject>{number}</dc:subject>" for number in range(60_000))
    item = f"<item>{categories}<description><![CDATA[<xmp>Use <tags></xmp>]]></description></item>"
    assert read("a.rss", f"<rss version='2.0'><channel>{item}")[0].text == "Use <tags>"


def test_threads_each_get_their_own_file(read):
    def text_of(number):
        return read(f"{number}.pdf", pdfs.pdf([pdfs.text(f"File {number}.")]))[0].text

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(text_of, range(40))) == [f"File {n}." for n in range(40)]


def test_a_page_that_is_too_long_is_not_parsed(read):
    [page] = read("a.html", "<title>Long</title>" + "<p>a" * 2_000_000)
    assert page.title is None
    with pytest.raises(TooLargeError, match="5,000,000"):
        gistline.summarize(page)


@pytest.mark.parametrize("form", ["csv", "list", "object"])
def test_a_large_table_is_read_in_pieces(tmp_path, form):
    """Only its last rows are outside ASCII, and one is longer than a piece."""
    texts = [f'{n} "a",\r\n{SENTENCE * 150}' for n in range(3000)] + ["é" * 3_000_000, "Café."]
    rows, path = [{"text": text} for text in texts], tmp_path / "a.json"
    if form == "csv":
        with (path := tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text"], *zip(texts)])
    else:
        content = rows if form == "list" else dict(enumerate(rows))
        path.write_text(json.dumps(content, ensure_ascii=False, indent=1), "utf-8")
    assert path.stat().st_size > 32 << 20
    assert [each.text for each in gistline.read(path)] == texts

    path.write_bytes(path.read_bytes()[:-100])
    *whole, error = scan(path)
    assert (len(whole), "not JSON" in str(error) or form == "csv") == (3000, True)


@pytest.mark.parametrize("method", ["klsum", "oracle"])
def test_a_greedy_method_gives_any_number_of_sentences(method):
    def starts(count):
        summary = gistline.summarize(text, method=method, sentences=count, reference=REFERENCE)
        return {each.start for each in summary.sentences}

    text = "".join(f"Line {number} of the list is here\n" for number in range(20_000))
    assert starts(200) < starts(201)
    assert len(starts(10**9)) == 20_000


def test_the_oracle_refuses_a_table_that_would_fill_the_memory():
    with pytest.raises(TooLargeError, match="sentences times"):
        gistline.summarize("中。" * 100_000, method="oracle", reference="a " * 25_000)


def test_rouge_takes_empty_lines_and_endless_words():
    text = "y" * 50_000 + "\n" * 200_000
    assert gistline.rouge(text, text).rougeLsum.f == 1


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("one clause, repeated", 200_000),
        ("split out of step", 100_000),
        ("signs for words", 2_000_000),
        ("one deep number, edited", 200_000),
    ],
)
def test_repetitive_versions_are_compared(name, size):
    report = gistline.compare(*VERSIONS[name](size))
    assert report.changed
    for excerpt in filter(None, (report.changes[0].old, report.changes[0].new)):
        assert all(0 <= start < end <= len(excerpt.text) for start, end in excerpt.marks)


@pytest.mark.parametrize(
    ("name", "cause"), [("short lines", "differ in"), ("numbers, edited", "numbered items")]
)
def test_versions_with_too_many_parts_are_refused(name, cause):
    with pytest.raises(TooLargeError, match=cause):
        gistline.compare(*VERSIONS[name](1_700_000))


def test_a_control_character_in_an_address_shifts_no_clause():
    old = f"See https://example.org/a\x01b for more. {TERMS}"
    [change] = gistline.compare(old, old.replace("not liable", "liable")).changes
    assert "liable" in change.new.text


def test_a_list_of_wrong_values_is_refused_at_the_first():
    with pytest.raises(gistline.InputError, match=r"^`rereading.doubtful.0`[^;]*$"):
        wire.decode(FILES["wrong spans.jsonl"](1000).encode(), Document)


def test_metadata_may_nest_as_deep_as_in_the_first_release():
    metadata = {"a": json.loads("[" * 240 + "]" * 240)}
    assert (
        wire.decode(wire.encode(Document("A.", metadata=metadata)), Document).metadata == metadata
    )


def test_a_table_keeps_long_ids_and_takes_times_as_numbers(read):
    rows = [{"id": 10**25 + n, "text": ARTICLE, "published_at": 1_800_000_000.5} for n in (0, 1)]
    for name, content in [
        ("a.json", json.dumps(rows)),
        ("a.jsonl", "\n".join(map(json.dumps, rows))),
    ]:
        assert [(each.id, each.published_at) for each in read(name, content)] == [
            (str(row["id"]), "2027-01-15T08:00:00Z") for row in rows
        ]


def test_an_item_with_only_a_headline_is_summarized(read):
    [item] = read("a.rss", "<rss version='2.0'><channel><item><title>Ferry late</title></item>")
    assert gistline.summarize(item).text == "Ferry late"
