"""Grouping, copies, revisions and time, through the library."""

from dataclasses import replace

import pytest

import gistline
from gistline import Document, Tombstone
from gistline.stories import groups
from support.news import QUAKE, STRIKE, STRIKE_AGAIN, about, morning, quake, quake_again, report
from support.texts import TERMS


def grouped(documents, **options):
    stories = gistline.group_stories(documents, **options)
    return [[member.id for member in story.members] for story in stories]


def copies(documents):
    stories = gistline.group_stories(documents)
    return {each.id: each.copy_of for story in stories for each in story.members if each.copy_of}


def test_reports_of_one_event_make_one_story_and_terms_make_none():
    terms = []
    documents = [*morning(), Document(TERMS, id="terms")]
    assert grouped(documents, on_terms=terms.append) == [
        ["quake", "wire", "toll"],
        ["strike", "trains"],
        ["ferry"],
    ]
    assert [each.id for each in terms] == ["terms"]
    assert copies(documents) == {"wire": "quake"}


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text,
        lambda text: "LISBON, March 2 (Agency) — " + text,
        lambda text: text.rpartition("\n\n")[0],
        lambda text: text.rpartition("\n\n")[0] + "\n\nLocal charities are collecting blankets.",
        lambda text: "By Our Staff\n\n" + text.replace("\n\n", " ").upper(),
    ],
)
@pytest.mark.parametrize("source", ["quake daily", "another", None])
def test_a_reprint_is_a_copy_whatever_its_dateline_headline_and_last_paragraph(edit, source):
    reprint = report("reprint", edit(quake().text), "A city mourns its neighbours", source=source)
    assert copies([quake(), reprint]) == {"reprint": "quake"}


def test_whole_articles_must_be_more_alike_than_excerpts():
    def padded(text, words):
        return f"{text}\n\n{'It is as it was, and so it will be. ' * (words // 10)}"

    other = "The coastal city of Valmora has a new museum of ships. Children pay nothing."
    for words, count in ((0, 1), (500, 2)):
        texts = [padded(quake().text, words), padded(other, words).replace("will be", "was")]
        assert len(grouped([report(str(at), text) for at, text in enumerate(texts)])) == count


def test_a_shared_quotation_makes_no_copy():
    said = (
        '\n\n"We will not rest until every family in this city has a roof again," the mayor said.'
    )
    documents = [replace(each, text=each.text + said) for each in (quake(), quake_again())]
    assert (grouped(documents), copies(documents)) == ([["quake", "toll"]], {})


BOILERPLATE = (
    "The Harbour Courier is an independent newspaper, owned by a trust and funded by its readers. "
    "Our reporters cover courts, councils, schools and hospitals across the whole county. "
    "Members receive a weekly puzzle magazine and invitations to evening lectures."
)


@pytest.mark.parametrize("layout", ["{text}\n\n{more}", "{more}\n\n{text}", "{more}"])
def test_boilerplate_neither_joins_articles_nor_makes_copies(layout):
    articles = [each for each in morning() if each.id in ("quake", "strike", "ferry")]
    for each in articles:
        each.text = layout.format(text=each.text.partition("\n")[0], more=BOILERPLATE)
        each.source, each.kind = "Courier", "news"
    stories = gistline.group_stories(articles)
    assert [len(story.members) for story in stories] == [1, 1, 1]
    assert not any("Courier" in story.text for story in stories[1:])


FOREIGN = {
    "German": [
        "Ein Erdbeben hat am Montag die Küstenstadt Valmora erschüttert. Die Retter suchen in den "
        "Trümmern nach Überlebenden, und der Flughafen ist nicht mehr in Betrieb.",
        "Die Lokführer der Nordbahn sind am Montag in den Streik getreten. Die Gewerkschaft hat "
        "das Angebot abgelehnt, und der Verkehr ist nicht mehr in Gang zu bringen.",
        "Nach dem Erdbeben in der Küstenstadt Valmora suchen Retter weiter nach Überlebenden. In "
        "den Trümmern werden noch viele Menschen vermutet.",
    ],
    "Chinese": [
        "沿海城市瓦尔莫拉周一发生强烈地震。救援人员正在废墟中搜寻幸存者，机场已经关闭。",
        "北方铁路的火车司机周一开始罢工。工会拒绝了公司的加薪方案，列车已经停运。",
        "瓦尔莫拉强烈地震之后，救援人员继续在废墟中搜寻幸存者。军队运来了饮用水。",
    ],
}


@pytest.mark.parametrize("language", FOREIGN)
def test_other_languages_are_grouped_by_event_and_not_by_language(language):
    documents = [report(str(at), text) for at, text in enumerate(FOREIGN[language])]
    assert grouped(documents) == [["0", "2"], ["1"]]
    assert all(story.text for story in gistline.group_stories(documents))


@pytest.mark.parametrize(
    ("hours", "quiet_days", "stories"),
    [(72, 3, 1), (73, 3, 2), (-48, 3, 1), (-99, 3, 2), (99, 5, 1)],
)
def test_a_story_closes_after_its_quiet_days(hours, quiet_days, stories):
    for later in (quake_again(hours=hours), quake("reprint", hours=hours)):
        assert len(grouped([quake(), later], quiet_days=quiet_days)) == stories


def test_news_keeps_a_story_open():
    assert len(grouped([quake(), quake("again", hours=60), quake_again(hours=120)])) == 1


@pytest.mark.parametrize(
    "date", [None, "", "soon", "2099-01-01", "0001-01-01", "1970-01-01T00:00:00Z", "9" * 13]
)
def test_a_date_that_cannot_be_believed_stands_for_the_arrival_and_closes_nothing(date):
    stray = report("stray", STRIKE, published_at=date)
    assert grouped([quake(), stray, quake_again(hours=1)]) == [["quake", "toll"], ["stray"]]
    assert len(grouped([quake(published_at=None), quake_again(published_at=date)])) == 1


@pytest.mark.parametrize(
    "date", ["2026-03-03", "Tue, 03 Mar 2026 09:00:00 +0100", "1772528400", "1772528400000"]
)
def test_dates_are_read_in_their_usual_forms(date):
    assert len(grouped([quake(), quake_again(published_at=date)])) == 1


def test_a_revision_replaces_the_old_one_and_redelivery_changes_nothing():
    [first], revised = gistline.group_stories([quake()]), quake(dead=30)
    documents = [quake(), quake_again(hours=1), revised]
    [story] = gistline.group_stories(documents)
    assert story.id == first.id
    assert [member.title for member in story.members] == [revised.title, quake_again().title]
    assert story.members[0].revision == gistline.summarize(revised).revision
    assert gistline.group_stories([*documents, *documents[:2]]) == [story]


def test_other_news_under_an_old_id_leaves_a_story_that_has_closed():
    later = [report("quake", STRIKE, hours=200), report("trains", STRIKE_AGAIN, hours=201)]
    assert grouped([quake(), quake_again(), *later]) == [["toll"], ["quake", "trains"]]
    assert grouped([quake(), quake_again(), quake(dead=9, hours=200)]) == [["quake", "toll"]]


def test_a_tombstone_removes_an_article_and_a_copy_takes_the_originals_place():
    documents = [quake(), quake("b"), quake("c"), Tombstone("quake"), Tombstone("unknown")]
    [story] = gistline.group_stories(documents)
    assert story.id == gistline.group_stories([quake()])[0].id
    assert [(member.id, member.copy_of) for member in story.members] == [("b", None), ("c", "b")]
    assert {sentence.id for sentence in story.sentences} == {"b"}
    assert grouped([quake(), Tombstone("quake")]) == []
    assert grouped([quake(), Tombstone("quake"), quake()]) == [["quake"]]
    assert grouped([quake(), Document(TERMS, id="quake")]) == []


def test_a_full_story_is_followed_by_another(monkeypatch):
    monkeypatch.setattr(groups, "MOST_MEMBERS", 4)
    assert list(map(len, grouped([about("flood", number) for number in range(10)]))) == [4, 4, 2]


def test_no_labels_make_a_story_too_large_for_kafka():
    long = {"source": "s" * 5000, "url": "https://example.org/" + "u" * 2000}
    documents = [report(f"{n:2000}", QUAKE, "t" * 5000, **long) for n in range(90)]
    stories = gistline.group_stories(documents)
    assert sum(len(story.members) for story in stories) == 90
    assert max(len(gistline.wire.encode(story)) for story in stories) < 300_000


@pytest.mark.parametrize("bad", [Document(" ", id="bad"), quake("x" * 3000), 7])
def test_a_bad_document_raises_or_is_passed_over_without_a_trace(bad):
    documents, errors = [*morning()[:3], bad, *morning()[3:]], []
    with pytest.raises(gistline.InputError):
        gistline.group_stories(documents)
    stories = gistline.group_stories(documents, on_error=lambda *both: errors.append(both[0]))
    assert (stories, errors) == (gistline.group_stories(morning()), [bad])


@pytest.mark.parametrize(
    "options", [{"words": 0}, {"words": 2.5}, {"quiet_days": 0}, {"quiet_days": float("nan")}]
)
def test_wrong_options_are_refused(options):
    with pytest.raises(gistline.SettingError, match=next(iter(options))):
        gistline.group_stories([], **options)
