"""HTML, Markdown and Word: what is read, and what is not."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from gistline import Document
from support.texts import ARTICLE, TERMS
from support.website import page
from support.word_files import docx

CLAUSE = "We do not sell your personal data."
STORY = [f"<p>{each}</p>" for each in ARTICLE.strip().split("\n\n")]
FIRST_HALF, SECOND_HALF = "".join(STORY[:4]), "".join(STORY[4:])
COMMENT = "<p>I have lived here for forty years and nobody ever asked me about the ferry.</p>"
TEASER = f"<div><h3><a href=/>More</a></h3>{COMMENT}</div>"


def text_of(source, format="html", **fields):
    document = Document(source, format, **fields)
    return gistline.summarize(document, method="lead", include_text=True).document_text


def terms_with(html, after="years old to use it.</p>"):
    return page(TERMS).replace(after, after + html)


@pytest.mark.parametrize(
    "wrapper",
    [
        *(f"<{tag}>{{}}</{tag}>" for tag in ("aside", "footer", "header", "form", "figure", "nav")),
        *(f'<div class="{name}">{{}}</div>' for name in ("cookie-banner", "share", "footer", "ad")),
        "<details><summary>Selling</summary>{}</details>",
        '<div role="tabpanel" hidden>{}</div>',
        '<div style="display: none">{}</div>',
        '<div aria-hidden="true">{}</div>',
        '<div role="dialog">{}</div>',
        "<table><tr><td>{}</td></tr></table>",
        '<x-terms><template shadowrootmode="open">{}</template></x-terms>',
        '<a href="/more">{}</a>',
    ],
)
@pytest.mark.parametrize("after", ["years old to use it.</p>", "that you suffer.\n</p>"])
def test_a_clause_is_read_in_any_wrapper(wrapper, after):
    html = terms_with(wrapper.format(f"<p>{CLAUSE}</p>"), after)
    assert CLAUSE in text_of(html)
    assert (
        len(
            gistline.compare(
                *(Document(each, "html") for each in (html, html.replace("do not", "may")))
            ).changes
        )
        == 1
    )


def test_terms_are_read_without_the_sites_frame():
    banner = '<div class="cookie-banner">' + COMMENT
    assert text_of(page(TERMS).replace("</body>", banner)).split() == TERMS.split()


@pytest.mark.parametrize("margin", ["<body>", "</article>"])
def test_a_clause_is_read_in_the_sites_header_or_footer(margin):
    assert CLAUSE in text_of(page(TERMS).replace(margin, f"{margin}<header>{CLAUSE}</header>"))


def test_an_unnamed_drawing_in_a_table_can_change():
    row = "<table><tr><td>Ads<td><svg><path d='{}'/></svg>"
    assert gistline.compare(*(Document(row.format(d), "html") for d in ("M1 2", "M3 4"))).changed


def test_structured_data_describes_a_page():
    article = {"@type": "NewsArticle", "headline": "Ferry", "url": "https://example.org/f"}
    graph = [{"@id": "#us", "name": "Echo"}, {**article, "publisher": {"@id": "#us"}}]
    html = f"<script type='application/ld+json'>{json.dumps({'@graph': graph})}</script>{STORY[1]}"
    summary = gistline.summarize(Document(html, "html"))
    assert (summary.title, summary.url, summary.source) == ("Ferry", article["url"], "Echo")


def test_terms_in_a_dialog_or_in_another_language_are_read_whole():
    assert "Ireland" in text_of(page(TERMS).replace("article>", "dialog>"))
    german = page("Sie dürfen den Dienst nur nutzen, wenn Sie mindestens sechzehn sind.", "AGB")
    assert "verkaufen" in text_of(german.replace("</p>", "</p><aside>Wir verkaufen Daten.</aside>"))


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("30<sup>3</sup> days, the 3<sup>rd</sup>", "30³ days, the 3rd"),
        (
            "We will <s>not</s> <span style='text-decoration: line-through'>ever</span> go.",
            "We will go.",
        ),
        ("<style>p{margin:0}.c3{text-decoration:line-through}</style>A <i class=c3>b</i> c", "A c"),
        (
            "A <span class=tooltip>fee<span class=tooltiptext>Cash</span></span> is due.",
            "A fee is due.",
        ),
        ("A fee<span role=tooltip>What you pay.</span> is due.", "A fee is due.\n\nWhat you pay."),
        ("See <a href=/>this<span class=sr-only> (new window)</span></a>.", "See this."),
        ("<i class='fa fa-times'></i>Refunds <i class='fa fa-x-twitter'></i>", "✗ Refunds"),
        ("<table><tr><td>Ads<td class=yes><td class=no-border><td class=no>", "Ads | ✓ | | ✗"),
        ("Write to <a data-cfemail=1071507e>[email protected]</a>.", "Write to a@n."),
        ("No re&shy;funds for&nbsp;you.", "No refunds for you."),
        ("<img alt='Our logo'>Ads <img alt=Yes>", "Ads Yes"),
        ("<table><tr><td>Ads<td><td><i class='fa fa-check'></i>", "Ads | | ✓"),
        (
            "<table><tr><td>Ads<td><svg><title>Shown</title></svg><td><input type=checkbox>",
            "Ads | Shown | ☐",
        ),
    ],
)
def test_text_is_what_a_reader_sees(html, shown):
    assert text_of(html, kind="terms") == shown


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("html", "<p><font>More. " * 3000),
        ("html", "<div>More. " * 3000),
        ("html", "<table><tr><td>More. " * 3000),
        ("markdown", "".join(f"{'  ' * depth}- More.\n" for depth in range(40)) + "\n"),
        ("markdown", "Never write <script> or <textarea> here.\n\n"),
        ("markdown", "See[^1]\n\n[^1]: "),
        ("markdown", "<!-- never closed\n\n"),
        ("markdown", "| a |\n|---|\n| b | "),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("kind", ["news", "terms"])
def test_nothing_is_cut_in_silence(format, source, kind):
    assert text_of(f"{source}Finis.", format, kind=kind).endswith("Finis.")


def test_a_name_in_a_sentence_stays_whatever_its_class():
    html = "".join(STORY).replace("Eastmere", "<span class=author>Eastmere</span>")
    assert text_of(f"<span class=author>By Staff</span>{html}").split() == ARTICLE.split()


def test_markdown_that_is_too_deep_is_refused():
    with pytest.raises(gistline.InputError, match="nested over 99 deep"):
        text_of("".join(f"{'  ' * depth}- More.\n" for depth in range(120)), "markdown")


@pytest.mark.parametrize(
    "body",
    [
        f"<div class=a>{FIRST_HALF}</div><div class=ad>Buy</div><div class=a>{SECOND_HALF}</div>",
        f"<div class=a>{FIRST_HALF}</div><aside>{COMMENT}</aside><div class=b>{SECOND_HALF}</div>",
        f"<header><h1>Ferry</h1>{STORY[0]}{STORY[1]}</header><div><div>{''.join(STORY[2:])}</div></div>",
        "".join(f"<div><div><div>{each}</div></div></div>" for each in STORY),
        "".join(STORY).replace("<p>", "").replace("</p>", "<br><br>"),
        f"<div>{FIRST_HALF}<p>Read more: <a href=/>All about the old ferry and its crew</a></p>"
        f"<figure><img><figcaption>{COMMENT}</figcaption></figure>{SECOND_HALF}</div>",
        f"<div class=has-sidebar>{''.join(STORY)}</div><div id=comments>{COMMENT * 90}</div>",
        f"<article><div>{FIRST_HALF}</div><div class=b><div>{SECOND_HALF}</div></div></article>",
        f"<div><h1>Ferry</h1>{STORY[0]}{STORY[1]}</div><article>{''.join(STORY[2:])}</article>",
        f"<div>{''.join(STORY)}</div><div>{TEASER * 80}",
    ],
    ids=[
        "advert",
        "unlike halves",
        "lead",
        "wrapped",
        "breaks",
        "caption",
        "comments",
        "nested",
        "hero",
        "teasers",
    ],
)
def test_an_article_is_read_whole_and_alone(body):
    assert (
        text_of(f"<nav>Home</nav><main>{body}</main><footer>{COMMENT}</footer>").split()
        == ARTICLE.split()
    )


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>Ferry to go | Town News</title>", "Ferry to go"),
        (
            "<title>Echo - Ferry to go</title><meta property=og:site_name content=Echo>",
            "Ferry to go",
        ),
        ("<title>Ferry to go - Gazette</title><h1>Ferry to go</h1>", "Ferry to go"),
        ("<title>Ferry to go | The Echo</title><h1>The Echo</h1>", "Ferry to go"),
        ("<title>Ferry to go - at last</title>", "Ferry to go - at last"),
        ("<title>Home</title><meta property=og:title content='Ferry to go'>", "Ferry to go"),
    ],
)
def test_a_title_comes_without_the_sites_name(head, title):
    assert gistline.summarize(Document(head + "".join(STORY), "html")).title == title


def test_a_page_fills_in_only_what_was_not_given(tmp_path):
    html = (
        "<title>Ferry</title><link rel=canonical href=https://example.org/ferry>"
        '<script type="application/ld+json">{"datePublished": "2027-01-05T10:00:00+01:00"}</script>'
        f"<meta property=og:site_name content='Town News'>{FIRST_HALF}"
    )
    (tmp_path / "a.html").write_text(html, "utf-8")
    [read] = gistline.read(tmp_path / "a.html")
    declared = ("https://example.org/ferry", "Town News", "2027-01-05T09:00:00Z")
    assert (read.title, read.url, read.source, read.published_at) == ("Ferry", *declared)
    summary = gistline.summarize(Document(html, "html", title="Mine"))
    assert (summary.title, summary.url, summary.source, summary.published_at) == ("Mine", *declared)
    assert summary.id == summary.revision  # Or any page could pass for a version of another.


@pytest.mark.parametrize(
    ("document", "notice"),
    [
        (Document(page(ARTICLE)), "looks like HTML"),
        (Document(f"<html><head><script>{'var a = 1; ' * 2000}</script>"), "looks like HTML"),
        (
            Document(
                page("Subscribe to keep reading. This story is one of many that we have."), "html"
            ),
            "paywall",
        ),
        (
            Document(page("We and our 212 partners store and read things on your device."), "html"),
            "consent",
        ),
        (Document(page("Please verify that you are a human."), "html"), "bot check"),
    ],
)
def test_a_text_that_is_not_what_was_meant_gets_a_notice(document, notice):
    assert notice in gistline.summarize(document).notice
    assert gistline.summarize(Document(page(ARTICLE), "html")).notice is None


def run_of(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize("name", ["a.docx", "saved"])
def test_a_word_file_is_read_with_its_changes_accepted(tmp_path, name):
    cells = "".join(f"<w:tc><w:p>{run_of(each)}</w:p></w:tc>" for each in ("Pro", "£9"))
    body = (
        f"<w:p>{run_of('We ')}<w:del>{run_of('never ')}</w:del><w:ins>{run_of('may ')}</w:ins>"
        f"{run_of('not ', '<w:strike/>')}{run_of('sell.')}</w:p><w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    )
    (tmp_path / name).write_bytes(docx(body))
    assert gistline.read(tmp_path / name)[0].text == "We may sell.\n\nPro | £9"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"No zip", "Word file"), (docx("<w:p>"), "Word file"), (docx(" " * (33 << 20)), "32 MB")],
    ids=["no zip", "damaged", "bomb"],
)
def test_an_unusable_word_file_names_its_cause(tmp_path, content, cause):
    (tmp_path / "a.docx").write_bytes(content)
    with pytest.raises(gistline.InputError, match=cause):
        gistline.read(tmp_path / "a.docx")


SCRAPS = """<p> </p> <table> <tr> <td> </table> <sup> </sup> <del> <a\thref=x> <h1> <svg> <!-- -->
    <li> <pre> <frameset> <b\thidden> <i\trole=tooltip> &#0; &#xD800; | - 1. [ ]( ~~ \\ # 5"""


@given(
    st.lists(st.sampled_from([*SCRAPS.replace("\n", "").split(" "), "\n", STORY[0]]), max_size=25),
    st.sampled_from(["html", "markdown"]),
    st.sampled_from([None, "news", "terms"]),
)
def test_any_markup_is_read_unless_it_shows_nothing(scraps, format, kind):
    try:
        assert text_of("".join(scraps), format, kind=kind).strip()
    except gistline.InputError as error:
        assert "the text is empty" in str(error)
