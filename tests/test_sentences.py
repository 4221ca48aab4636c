import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from support.texts import ARTICLE, TERMS


def sentences(text):
    return [
        each.text for each in gistline.summarize(text, method="lead", sentences=10**6).sentences
    ]


# A bar stands where a sentence ends.
@pytest.mark.parametrize(
    "marked",
    [
        "It rained. |We stayed in. |Was that wise? |Yes!",
        "The U.S. Senate met Acme Inc. in May, e.g. at No. 5 Dock St. near the pier.",
        "See Section 4.2(b) for the 3.5% fee. |It is at https://example.org/a.html?b=1. |Read it.",
        "Write to Ada.Byron@example.org today. |We build on ASP.Net and Node.js now.",
        "The road was closed.|The mayor said so.",
        "Dr. Okafor met Mrs. J. R. Lind. |They talked until 5 p.m. |Then they left.",
        "She moved to the U.K. |He didn't. |Nobody knows why.",
        'He said, "Stop. |Go home. |Now." |Nobody moved.',
        '"Is it over?" she asked. |It was.',
        "It was... well, odd. |Nobody knew . . . |Then it ended.",
        "the road shut . |` we had no choice , ' he said . |` it was unsafe . ' |it reopened .",
        "the bridge is shut. |drivers must wait. |mr. lee said so.",
        "1. Pay the fee. |2. Wait a week.",
        "a) Pay the fee |b) Wait a week",
        "• Pay the fee |• Wait a week",
        "WE ARE NOT LIABLE. |YOU USE IT AT YOUR OWN RISK.",
        "Die Brücke ist z.B. heute gesperrt. |Sie öffnet am 3. Oktober wieder.",
        "Мост закрыт. |Он откроется в мае.",
        "大桥今天关闭。|市长说：“五月开放。”|大家很高兴！",
        'The state paid for the "Fish. We\'re on it." campaign. |It failed.',
        "Its slogan, “Eat more. Worry less”, is new. |Nobody likes it.",
        '"Think big. Act small" was the motto. |It stuck.',
        "The Zo. Roam is a van. |A Zo. Roam seats six. |We like Zo. Roam and Zo. |It is red.",
        "We own the App. |Buyer may use the App. |Buyer pays for the App. |Buyer gets App updates.",
        "She edits Zing! Weekly in Leeds. |What a day! |Prices fell.",
        "PEORIA, Ill. — Ada Quill has quit. |She was ill. |Nobody knew.",
        "AMHERST, Mass. — The college shut. |It had stood in Troy, Mo. since May.",
        "La Sra. Molina y la Dra. Ruiz cerraron el muelle. |Abre en abril.",
        "The Natl. Assoc. of Pilots met the Intl. Maritime Bureau. |They agreed.",
        "Er kommt Freitag, 13. September. |Sie war 13. |Alle warten.",
        "It shut in 1891.[1] |It reopened.[2][note 3] |“Good.”[4] |The U.S.[5] Navy came.",
        "He said [the mayor] Ada Quill was late. |She was not.",
        "Πότε ανοίγει; |Αύριο.",
        "Good news 🎉. |The café reopened.",
    ],
)
def test_sentences_end_where_a_reader_would_say(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def wrapped(text, width=72):
    return "\n\n".join(
        textwrap.fill(part, width, break_on_hyphens=False) for part in text.split("\n\n")
    )


@pytest.mark.parametrize("text", [ARTICLE, TERMS, TERMS.upper()], ids=["news", "terms", "capitals"])
@pytest.mark.parametrize(
    "saved",
    [
        wrapped,
        lambda text: wrapped(text, 50),
        lambda text: wrapped(text).replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace(". ", ".  ").replace("\n", " \n"),
    ],
)
def test_the_way_a_text_is_saved_changes_no_sentence(text, saved):
    assert sentences(saved(text)) == sentences(text)
    assert (
        gistline.summarize(saved(text), method="offset").text
        == gistline.summarize(text, method="offset").text
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["Your data", "We collect these things:", "your name", "your address", "How we use it"],
        [
            "Fees and charges for members",
            "- No joining fee",
            "- Cancel at any time",
            "That is all.",
        ],
        ["Storm closes the northern coast road", "By Staff Reporter", "The road shut at noon."],
    ],
)
def test_lines_without_full_stops_are_not_glued(lines):
    assert sentences("\n".join(lines)) == lines


def test_an_endless_sentence_is_cut_at_its_pauses():
    clauses = [
        f"the tenant shall keep room {number} clean and in good repair at all times"
        for number in range(50)
    ]
    pieces = sentences("; ".join(clauses) + ".")
    assert all(15 <= len(piece.split()) <= 45 and piece[-1] in ";." for piece in pieces)


@given(st.text("ab A.1!?\"')(\n\r-•。中é😀", max_size=80))
def test_every_word_is_in_one_sentence_in_order(text):
    text = "Z " + text
    found = gistline.summarize(text, method="lead", sentences=1000).sentences
    assert all(each.text == " ".join(text[each.start : each.end].split()) != "" for each in found)
    edges = [edge for each in found for edge in (each.start, each.end)]
    assert edges == sorted(edges)
    assert {letter for each in found for letter in each.text if letter.isalnum()} == set(
        filter(str.isalnum, text)
    )
