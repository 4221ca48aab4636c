"""A news summary is for someone who won't read the article. The cases are model-written."""

import json
import random
import textwrap
from dataclasses import replace

import pytest

import gistline
from gistline import Document
from support.texts import ARTICLE, ROOT

FERRY = "The council of Eastmere voted on Tuesday to buy a battery ferry for £6.2 million."
FILLER = """Commuters in Eastmere face a 50-minute drive around the estuary at each breakdown.

A shipyard in Northwick will build a battery ferry for Eastmere by the spring of 2029.

Fares in Eastmere will stay at £2 until a battery ferry enters service.

Northwick has run two battery ferries since 2024 without a breakdown."""


def rows(name):
    return list(map(json.loads, (ROOT / "tests" / "cases" / name).read_bytes().splitlines()))


ARTICLES, GENRES = rows("articles.jsonl"), rows("genres.jsonl")
EVERYTHING = [Document(row["text"], title=row["title"], kind="news") for row in GENRES]
titled_or_not = pytest.mark.parametrize("is_titled", [True, False])


@titled_or_not
@pytest.mark.parametrize("case", ARTICLES, ids=lambda case: case["fault"])
def test_a_reported_fault_is_gone(case, is_titled):
    title = case["title"] if is_titled else None
    summary = gistline.summarize(Document(case["text"], case.get("format", "text"), title=title))
    assert summary.kind == "news"
    assert case.get("must_contain", "") in summary.text
    if "must_not_contain" in case and case["must_not_contain"] in summary.text:
        assert case.get("unless_contains", "\0") in summary.text


@pytest.mark.parametrize("case", GENRES, ids=lambda case: f"{case['genre']}: {case['title']}")
def test_nothing_denied_or_overtaken_is_said_and_what_is_no_article_is_named(case):
    summary = gistline.summarize(Document(case["text"], title=case["title"], kind="news"))
    assert bool(summary.notice) == (case["notice"] or case["genre"] == "live_blog")
    if not case["notice"] and not any(words in summary.text for words in case["unless"]):
        assert [words for words in case["must_not"] if words in summary.text] == []


def test_the_title_says_which_news_is_the_main():
    school = "Teachers at Northwick's largest school began a week-long strike over pay on Monday."
    text = f"It has been a busy week.\n\n{FERRY}\n\n{school}\n\nRain is forecast for Friday."
    for title, news in [
        ("Eastmere council buys battery ferry", FERRY),
        ("Teachers strike over pay", school),
    ]:
        assert gistline.summarize(Document(text, title=title), sentences=1).text == news
        assert gistline.summarize(f"{title}\n\n{text}", sentences=1).text == news


@pytest.mark.parametrize(
    "length", [{}, {"sentences": 1}, {"sentences": 3}, {"sentences": 5}, {"words": 45}]
)
@pytest.mark.parametrize(
    ("support", "leaner"),
    [
        (
            "Harbour master Ida Marlin opposed the vote.",
            "She said a battery ferry would cost Eastmere £9 million.",
        ),
        (
            "Harbour master Ida Marlin opposed the vote.",
            "A battery ferry will cost Eastmere £9 million, Marlin said.",
        ),
        (
            "Critics feared delays.",
            "However, Eastmere council expects a battery ferry to arrive early.",
        ),
        ("Critics called the old boat a wreck.", "The mayor of Eastmere was referring to a ferry."),
        ("“We have waited long enough.", "Eastmere needs a battery ferry now,” the council said."),
    ],
)
def test_a_sentence_comes_with_what_it_leans_on_or_not_at_all(support, leaner, length):
    text = f"{FERRY}\n\n{support} {leaner}\n\n{FILLER}"
    document = Document(text, title="Eastmere votes for a battery ferry")
    lines = gistline.summarize(document, **length).text.split("\n")
    assert lines[0] == FERRY
    assert leaner not in lines or lines[lines.index(leaner) - 1] == support
    assert len(lines) == length.get("sentences", len(lines))


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»", "„“"])
def test_a_quotation_is_whole_in_any_marks(marks):
    parts = (
        f"{marks[0]}Eastmere can't wait for a battery ferry.",
        f"The council's vote for it came late,{marks[1]} the mayor said.",
    )
    lines = gistline.summarize(f"{FERRY}\n\n{' '.join(parts)}\n\n{FILLER}", sentences=4).text
    assert (parts[0] in lines) == (parts[1] in lines)


@pytest.mark.parametrize(
    "furniture",
    [
        "Passengers board the Eastmere ferry during a visit on Tuesday, May 4, 2027, in Eastmere.",
        "This report on the Eastmere council's ferry is sponsored by Northwick Marine.",
        "Share this story about the Eastmere battery ferry with your friends on Facebook.",
        "This article on the Eastmere ferry is reprinted with permission from the Estuary Post.",
        "Eastmere council | battery ferry | £6.2 million | voted on Tuesday.",
        "The Eastmere council said on Tuesday that a battery ferry would...",
    ],
)
def test_furniture_in_full_sentences_is_no_summary(furniture):
    document = Document(
        f"{furniture}\n\n{ARTICLE}", title="Eastmere council votes for a battery ferry"
    )
    assert furniture not in gistline.summarize(document, sentences=4).text


@pytest.mark.parametrize(
    "dateline",
    [
        "EASTMERE — ",
        "Eastmere, Ill. – ",
        "EASTMERE, March 3 (Reuters) - ",
        "NEW EASTMERE, N.M. (AP) — ",
        "(CNN) ",
        "(Bloomberg) -- ",
        "Pune: ",
    ],
)
@pytest.mark.parametrize("before", ["", "    ", "\ufeff", "\xa0", "News\r\r", "News\r\n\r\n\t"])
def test_a_span_starts_after_its_dateline(before, dateline):
    summary = gistline.summarize(f"{before}{dateline}{FERRY}\n\n{FILLER}", sentences=99)
    assert (FERRY, len(before + dateline)) in [(s.text, s.start) for s in summary.sentences]


@pytest.mark.parametrize(
    "opening",
    [
        "Northwick Marine (NWM) Chairman Ida Marlin resigned on Tuesday after a vote.",
        "Two towns — Eastmere and Northwick — voted on Tuesday to share a battery ferry.",
        "Eastmere — Northwick's poorer neighbour — voted on Tuesday for a battery ferry.",
        "Marlin: Eastmere will never have a battery ferry while I am the harbour master.",
        "SATIRE — Eastmere voted on Tuesday to replace its ferry with a very long plank.",
        "AC/DC Singer Praises the battery ferry that Eastmere voted for on Tuesday night.",
        "BBC (UK) Radio reported on Tuesday that Eastmere had voted for a battery ferry.",
    ],
)
def test_what_only_looks_like_a_dateline_stays(opening):
    assert gistline.summarize(f"{opening}\n\n{FILLER}", sentences=99).sentences[0].start == 0


@pytest.mark.parametrize("space", "\xa0\u2009\u202f")
def test_the_kind_of_space_changes_no_choice(space):
    def choices(documents):
        summaries = gistline.summarize_many(documents)
        return [(each.notice, [(s.start, s.end) for s in each.sentences]) for each in summaries]

    datelined = Document(f"EASTMERE (AP) — {FERRY}\n\n{FILLER}", title="A ferry")
    plain = [datelined, *EVERYTHING]
    typeset = [
        replace(each, text=each.text.replace(" ", space), title=each.title.replace(" ", space))
        for each in plain
    ]
    assert choices(typeset) == choices(plain)


@pytest.mark.parametrize("width", [60, 72, 80])
def test_hard_wrapping_changes_no_choice(width):
    for document in (
        each for each, row in zip(EVERYTHING, GENRES, strict=True) if row["genre"] == "correction"
    ):
        parts = [
            textwrap.fill(part, width, break_on_hyphens=False)
            for part in document.text.split("\n\n")
        ]
        wrapped = replace(document, text="\n\n".join(parts))
        assert gistline.summarize(wrapped).text == gistline.summarize(document).text


@pytest.mark.parametrize("prompt", ["Continue reading...", "Read more"])
def test_a_feeds_teaser_comes_without_its_prompt(prompt):
    teaser = FERRY.removesuffix(".")
    assert gistline.summarize(f"{teaser}\n\n{prompt}", kind="news").text == teaser


def test_a_table_is_named():
    table = "\n".join(f"Ferry {n} | Eastmere | 0{n}:15 | {n} cars" for n in range(1, 9))
    assert "table" in gistline.summarize(table).notice
    assert gistline.summarize(f"{ARTICLE}\n\n{table}").notice is None


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_texts_give_their_own_spans_at_the_asked_length_in_any_batch(seed):
    chance, documents = random.Random(seed), []
    for document in EVERYTHING:
        lines = [
            line
            for other in (document, chance.choice(EVERYTHING))
            for line in other.text.split("\n\n")
        ]
        text = chance.choice(["\n\n", "\n", " "]).join(
            chance.sample(lines, chance.randint(1, len(lines)))
        )
        documents.append(replace(document, text=text, sentences=chance.choice([1, 2, 4, 7, 60])))
    for document, summary in zip(documents, gistline.summarize_many(documents), strict=True):
        assert summary == gistline.summarize(document)
        assert len(summary.sentences) == len(gistline.summarize(document, method="lead").sentences)
        for sentence in summary.sentences:
            assert sentence.text == " ".join(document.text[sentence.start : sentence.end].split())
