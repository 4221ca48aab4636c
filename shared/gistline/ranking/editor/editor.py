"""The editor: its weights, and its reading of a batch, with a closer look at the odd text."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gistline.compiled import Floats, Keys, Records
from gistline.messages import Document
from gistline.ranking.editor import reading
from gistline.ranking.editor.clues import clue_table
from gistline.ranking.editor.denials import heed_denials, is_denial, is_fact_check
from gistline.ranking.editor.furniture import BODY
from gistline.ranking.editor.genres import (
    LIVE_BLOG,
    NO_PROSE,
    TRANSCRIPT,
    heed_walls,
    is_transcript,
)
from gistline.ranking.editor.live_blogs import heed_entries
from gistline.ranking.editor.proof import Proof
from gistline.ranking.editor.reading import (
    DOUBTS,
    LABELLED_LINES,
    LITTLE_PROSE,
    STUB,
    TITLED,
    Review,
)
from gistline.ranking.editor.roles import DOUBT
from gistline.text.characters import CLOSER, COLON, COMMA, STOP, with_plain_spaces
from gistline.text.texts import Texts, collapse
from gistline.text.vocabulary import Vocabulary
from gistline.weights import Weights

PART = "editor"

_FEWEST_ROWS = 4
_ECHO = 0.7  # The chance that a first sentence which repeats the title is a headline.
_HEADLINE_LENGTHS = range(10, 160)  # Characters.


@dataclass(frozen=True)
class Editor:
    table: Records

    @classmethod
    def load(cls, folder: Path) -> Editor:
        arrays = Weights.load(folder, PART).arrays
        return cls(clue_table(arrays["clues"], arrays["weights"]))

    @staticmethod
    def save(folder: Path, clues: Keys, weights: Floats) -> None:
        halves = weights.astype(np.float16)
        Weights(Vocabulary([]), {"clues": clues, "weights": halves}, {}).save(folder, PART)

    def review(self, texts: Texts, documents: Sequence[Document]) -> tuple[Review, dict[int, str]]:
        """Return the remarks on every sentence, and a notice for each text that is no article."""
        titles = [_title_of(each) or _headline_of(texts, at) for at, each in enumerate(documents)]
        review, notices = reading.read(texts, titles, self.table), {}
        for text, signs in enumerate(review.signs.tolist()):
            if titles[text].endswith(("?", "!")) and _opens_with(texts.texts[text], titles[text]):
                review.remarks["furniture"][texts.sentences_of(text)][:1] += _ECHO
            if signs & ~TITLED or (signs and is_fact_check(titles[text])):
                notice = _look_closer(texts, text, titles[text], signs, review)
                if notice and not documents[text].reading_notice:
                    notices[text] = notice
        return review, notices


def _title_of(document: Document) -> str:
    """One word, such as "Untitled" or a site's name, is no headline."""
    title = with_plain_spaces(document.title) if isinstance(document.title, str) else ""
    return title if " " in title else ""


def _opens_with(text: str, title: str) -> bool:
    return with_plain_spaces(text[: len(title)]) == title


def _headline_of(texts: Texts, text: int) -> str:
    """Return a text's first sentence, if that is a short line with no stop."""
    first, kinds = texts.layout.first_sentence.item(text), texts.words.kinds
    if first + 1 >= texts.layout.first_sentence.item(text + 1):
        return ""
    start, end = texts.start.item(first), texts.end.item(first)
    is_open = not kinds.item(end - 1) & (STOP | COLON | COMMA | CLOSER)
    is_headline = is_open and end - start in _HEADLINE_LENGTHS
    return with_plain_spaces(texts.joined[start:end]) if is_headline else ""


def _look_closer(texts: Texts, text: int, title: str, signs: int, review: Review) -> str | None:
    own = texts.sentences_of(text)
    remarks = review.remarks[own]
    denies = is_fact_check(title) or (signs & DOUBTS and _has_denial(texts, own, remarks))
    if not (denies or signs & (STUB | LABELLED_LINES | LITTLE_PROSE)):
        return None
    proof = Proof(title, texts.sentences(text), remarks, own.start)
    if denies:
        heed_denials(proof)
    notice = heed_walls(proof) if signs & STUB else None
    if signs & LABELLED_LINES and not notice:
        if is_transcript(proof):
            notice = TRANSCRIPT
        elif heed_entries(proof):
            notice = LIVE_BLOG
    if signs & LITTLE_PROSE and not notice and len(proof.line_openers()) >= _FEWEST_ROWS:
        notice = NO_PROSE
    if len(remarks):  # Something must be left to choose.
        remarks["grade"][remarks["grade"].argmin()] = BODY
    return notice


def _has_denial(texts: Texts, own: slice, remarks: Records) -> bool:
    doubtful = ((remarks["roles"] & DOUBT).nonzero()[0] + own.start).tolist()
    sentences = (texts.joined[texts.start[at] : texts.end[at]] for at in doubtful)
    return any(is_denial(collapse(sentence)) for sentence in sentences)
