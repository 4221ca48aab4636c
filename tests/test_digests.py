"""What a story's digest says, and what it leaves out."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from gistline.stories.figures import figures_in
from support.news import QUAKE, morning, quake, quake_again, report
from support.texts import ARTICLE


def story_of(*documents, **options):
    [story] = gistline.group_stories(documents, **options)
    return story


def tolls(story):
    return set(re.findall(r"\d+", f"{story.title} {story.text}"))


def test_each_sentence_is_its_members_own_and_the_news_comes_first():
    texts = {each.id: each.text for each in morning()}
    stories = gistline.group_stories(morning())
    for story in stories:
        assert story.title in [member.title for member in story.members]
        assert story.text.split("\n") == [sentence.text for sentence in story.sentences]
        for each in story.sentences:
            assert " ".join(texts[each.id][each.start : each.end].split()) == each.text
    assert [story.sentences[0].start for story in stories] == [0, 0, ARTICLE.index("The council")]
    assert {sentence.id for sentence in stories[1].sentences} == {"strike", "trains"}


@pytest.mark.parametrize("words", [50, 100, 150])
def test_its_length_is_about_what_was_asked(words):
    story = story_of(report("ferry", ARTICLE), words=words)
    assert 0.7 * words <= len(story.text.split()) <= 1.15 * words


def test_it_says_once_what_several_say_and_reprints_are_one_voice():
    opening = (
        "Fire destroyed the Old Mill theatre in Eastmere {}, the county fire service said.\n\n"
    )
    shared = "Investigators believe that faulty wiring {} started the blaze."
    lone = "A pantomime about three pirates was due to open there shortly before Christmas."
    documents = [
        report("a", opening.format("on Sunday night") + lone),
        report("b", opening.format("overnight") + shared.format("under the stage")),
        report("c", opening.format("late on Sunday") + shared.format("probably")),
    ]
    documents += [replace(documents[0], id=f"reprint {n}") for n in range(10)]
    first, second = story_of(*documents, words=28).text.split("\n")
    assert first.startswith("Fire destroyed")
    assert "faulty wiring" in second
    assert story_of(*documents).text.count("Old Mill") == 1


@pytest.mark.parametrize(
    ("documents", "toll"),
    [
        ([quake(), quake("b", hours=1), quake_again(hours=9)], "12"),
        ([quake_again(hours=9), quake()], "12"),  # The older report comes late.
        ([quake(dead=40), quake_again(hours=9)], "12"),  # It is revised down.
        ([quake(), quake_again(hours=9), quake("late reprint", hours=20)], "12"),
        ([quake(), quake("updated reprint", 8, hours=2)], "8"),
        ([quake(), quake_again(hours=9), quake(dead=30)], "30"),  # Updated under its old date.
        ([quake(), quake_again(hours=9), replace(quake(), text=quake().text + " So.")], "12"),
        ([quake(published_at=None), quake_again(published_at=None)], "12"),
    ],
)
def test_the_newest_toll_wins(documents, toll):
    assert tolls(story_of(*documents)) == {toll}


def test_a_newer_toll_is_told_even_from_far_down_an_article():
    text = (
        quake_again().text.replace("rose to 12", "was unclear")
        + "\n\nOfficials said the death toll had risen to 31."
    )
    assert tolls(story_of(quake(), replace(quake_again(hours=2), text=text), words=40)) == {"31"}


def test_other_counts_are_updated_but_a_part_does_not_replace_the_whole():
    def telling(name, hours, sentence):
        text = f"{sentence}\n\n{QUAKE.partition(chr(10))[2] if hours else ''}"
        return report(name, text, "Valmora earthquake", hours)

    first = telling("a", 0, "The Valmora earthquake killed 40 people and wrecked 200 homes.")
    part = telling("b", 1, "Two firefighters died in the Valmora earthquake.")
    more = telling("b", 1, "The Valmora earthquake has left 950 homes in ruins.")
    assert tolls(story_of(first, part, one_story=True)) == {"40", "200"}
    assert tolls(story_of(first, more, one_story=True)) == {"950"}


def test_figures_of_different_things_do_not_replace_each_other():
    first = report("a", "Eastmere will spend $6 million on a ferry for 300 cars, its council said.")
    other = report(
        "b", "Norvale's mayor has raised $2 million for charity and sold two cars.", hours=2
    )
    assert tolls(story_of(first, other, one_story=True)) == {"6", "300", "2"}


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("A magnitude 6.1 quake killed twenty-three and injured 1,200.", "dead=23 hurt=1200"),
        ("At least 12 people have died, and four are still missing.", "dead=12 missing=4"),
        ("The toll from the 2 p.m. blast has risen to 57, up from 30.", "dead=57"),
        ("The number of injured in the crash rose to 90.", "hurt=90"),
        ("Two bombs killed 12 people and destroyed 90 homes.", "bombs=2 dead=12 homes=90"),
        ("It burned 1.5 million acres, and is 40% contained.", "acres=1500000 percent=40"),
        ("A 54-year-old, aged 54, spoke for 20 minutes on March 3.", ""),
        ("The COVID-19 vaccines will cost $1.9 trillion.", "$=1900000000000"),
        ("A quake in 1999 killed 17,000 people.", ""),
        ("Officials had earlier said that 5 people died.", ""),
    ],
)
def test_figures_are_read_with_what_they_count(text, figures):
    found = [each for each in figures_in([(0, text)]) if each.value != 6.1]
    assert " ".join(f"{each.subject}={each.value:.0f}" for each in found) == figures


PIECES = [
    "The ferry sank. ",
    "He said ",
    "12 ",
    "died",
    "\n\n",
    "“",
    "”",
    "…",
    "東京",
    "?",
    "²",
    "٣ ",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map("".join).filter(str.strip)


@given(st.lists(st.tuples(TEXTS, st.none() | TEXTS), min_size=1, max_size=4), st.integers(1, 30))
def test_any_texts_give_sentences_that_are_in_them(pairs, words):
    documents = [report(str(at), *pair, kind="news") for at, pair in enumerate(pairs)]
    story = story_of(*documents, words=words, one_story=True)
    assert len(story.members) == len(pairs)
    for each in story.sentences:
        assert " ".join(pairs[int(each.id)][0][each.start : each.end].split()) == each.text


def test_it_has_no_dateline_furniture_or_sentence_that_dangles():
    text = """VALMORA, March 2 (Wire) - An earthquake struck the city of Valmora on Monday.

Sign up for our newsletter to get the latest Valmora earthquake news.

Harbour master Tomas Okafor inspected the quays at dawn.

He said that rescue teams were digging through collapsed apartment blocks in the coastal city.

"Aftershocks could bring down the damaged bridges. We need drinking water," Okafor said.

Rescue teams from the capital dug through collapsed apartment blocks and..."""
    for words in (20, 40, 60, 100):
        story = story_of(
            report("a", text, "Earthquake strikes Valmora"), quake_again(), words=words
        )
        assert not re.search(r"Wire|newsletter|\.\.\.", story.text)
        assert story.text.count('"') % 2 == 0
        assert story.text.count("He said") == story.text.count("at dawn.\nHe said")
        assert story.text.find("Okafor") in (-1, story.text.find("Tomas Okafor") + len("Tomas "))


def test_another_outlets_lead_is_not_told_again_in_other_words():
    assert (
        story_of(*[each for each in morning() if "Northline" in each.title]).text.count("halt") == 1
    )
