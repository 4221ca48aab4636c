"""Small model-written files, each of a kind that is easy to misread. The watcher's are with it."""

import pytest

import gistline
from support.texts import CASES

PIER = [
    "The harbour board of Wexcombe voted on Monday to close the north pier for eighteen months "
    "while engineers replace its rotten timber piles.",
    "The work will cost about £4.3 million, and most of the money will come from a regional flood "
    "fund that was set up after last winter's storms.",
]
OPENINGS = ["The harbour", "The work", "Fishing crews", "Board chair", "Traders on", "A public"]


def sentences(name):
    summaries = gistline.summarize_many(
        gistline.read(CASES / name), method="lead", sentences=99, kind="news"
    )
    return [line for summary in summaries for line in summary.text.split("\n")]


def compared(name):
    [new], [old] = (gistline.read(*CASES.glob(f"{name}.{age}.*")) for age in ("new", "old"))
    return gistline.compare(old, new)


@pytest.mark.parametrize(
    "name", ["split-divs-b.html", "first-para-a.html", "cols-rows-a.pdf", "header-a.pdf"]
)
def test_the_article_is_whole_and_in_order(name):
    found = sentences(name)
    assert found[:2] == PIER
    assert [" ".join(each.split()[:2]) for each in found] == OPENINGS


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("tooltip.html", "The board will dredge the basin in May."),
        ("sup-a.html", "A berth will cost £40¹ a week from April."),
        ("cite-b.html", f"{PIER[0]}[1]"),
        ("cite-b.html", f"{PIER[1]}²"),
        ("bad-byte-a.xml", PIER[1].replace("'", "’")),
        ("bad-byte-c.txt", PIER[1]),
    ],
)
def test_a_sentence_reads_as_it_is_shown(name, sentence):
    assert sentence in sentences(name)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("media-caption-a.rss", ["The north pier will close for eighteen months."]),
        ("lead-space-1251.xml", ["Северный причал закроют на полтора года."]),
        ("double-esc.atom", PIER),
        ("empty-tree-a.rss", [PIER[0], "Pier", PIER[1]]),
        ("feed-as-text-a.xml", PIER[:1]),
        ("amp-abbr.txt", ["She works in Eng. & Maint. at the harbour.", "He does not."]),
        ("lang-stop-b.txt", ["Πότε θα κλείσει το λιμάνι;", "Κανείς δεν ξέρει."]),
        ("lang-title-a.txt", ["La Sra. Molina cerró el muelle.", "Las obras empiezan en abril."]),
        (
            "cite-a.txt",
            [
                "The pier was built in 1891.[1]",
                "It was widened in 1930.[2][3]",
                "Storms broke it twice.",
            ],
        ),
    ],
)
def test_the_sentences_are_these(name, expected):
    assert sentences(name) == expected


def test_only_real_hyphens_stay():
    assert "the timber piles" in sentences("hyph-page.pdf")[0]
    assert "41-year-old ferry and by several well-known" in sentences("hyph-compound-a.pdf")[0]


def test_a_running_header_does_not_turn_a_denial_round():
    findings = gistline.summarize(*gistline.read(CASES / "header-d.pdf")).findings
    assert [each.rating for each in findings if "train AI" in each.statement] == ["good"]


@pytest.mark.parametrize("name", ["dates-fr-a", "dates-relative-a", "header-b", "hidden-b"])
def test_nothing_changed(name):
    assert compared(name).changes == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("strike-a", "We will [-not-] sell"),
        ("tick-img", "Precise location | {+Yes+}"),
        ("tick-c", "Your location | {+✓+}"),
        ("tick-d", "Your location | {+✔+}"),
        *(
            (f"section-{name}", "We {+may+} sell")
            for name in ("sharing", "social", "aside", "accordion", "comments")
        ),
    ],
)
def test_the_one_change_is_reported(name, shown):
    report = compared(name)
    assert (len(report.changes), shown in report.text) == (1, True)
