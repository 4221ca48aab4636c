"""The examples that one article gives each of the editor's models."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gistline.compiled import Records
from gistline.ranking.editor import clues
from gistline.ranking.editor.clues import Clues
from gistline.ranking.editor.furniture import BODY, form_clues, wording_clues
from gistline.ranking.editor.importance import bearings, importance_clues, title_stems
from gistline.ranking.editor.leaning import NEED, WHOLE, leaning_clues
from gistline.ranking.editor.markup import MARK, REMARK
from gistline.ranking.editor.mending import mending_clues
from gistline.ranking.editor.reading import read
from gistline.ranking.editor.roles import editor_roles
from gistline.text.characters import CHARACTERS, LOWER_CASE, code_points
from gistline.text.texts import Texts
from gistline.training.editor.labels import (
    FURNITURE,
    KEY,
    MAIN,
    WHOLE_SENTENCE,
    Label,
    LabelledArticle,
)

_LONGEST_PHRASE = 3  # Words after a label's first, among which its suspect is looked for.


class Exercise(NamedTuple):
    clues: list[tuple[int, int]]  # Each with its number.
    answers: tuple[bool | None, ...]  # For each output, where it is known.


def _numbered(base: int, groups: Iterable[Clues]) -> list[tuple[int, int]]:
    return [(base + at, int(clue)) for group in groups for at, clue in enumerate(group)]


def _read(article: LabelledArticle, table: Records) -> tuple[Records, Records, Records]:
    """Records that come out of a kernel need a view to have attributes again."""
    marks, remarks, needs, *_ = read(Texts([article.text]), [article.title], table)
    return marks.view(MARK), remarks.view(REMARK), needs.view(NEED)


def wording(article: LabelledArticle, table: Records) -> Iterator[Exercise]:
    marks, remarks, needs = _read(article, table)
    for sentence, label in article.labels.items():
        remark = remarks[sentence]
        is_furniture = label.grade == FURNITURE
        # In lower-cased text without lines, too little tells a caption from the prose beside it.
        is_hopeless = is_furniture and article.text.islower()
        if remark.grade == BODY and remark.first < remark.stop and not is_hopeless:
            words = (wording_clues(marks, remark, at) for at in range(remark.first, remark.stop))
            form = form_clues(marks, remark, sentence)
            own = needs[remark.first_need : remark.last_need]
            leans = any(own[at].kind == WHOLE for at in _menders_of(label, own, remark.first))
            is_vague = leans if article.id and not is_furniture else None
            found = _numbered(clues.FORM, [form]) + _numbered(clues.WORDING, words)
            yield Exercise(found, (is_furniture, is_vague))


def importance(article: LabelledArticle, table: Records) -> Iterator[Exercise]:
    """An article teaches once with its title, and once without."""
    texts = Texts([article.text])
    marks, remarks, _ = _read(article, table)
    for given in dict.fromkeys([article.title, ""]):
        title = title_stems(code_points(f"{given}\n"), CHARACTERS, editor_roles())
        rows = bearings(texts.codes, texts.words, LOWER_CASE, marks, remarks, title)
        for sentence, label in article.labels.items():
            remark = remarks[sentence]
            if remark.grade == BODY and remark.first < remark.stop:
                own = importance_clues(marks, remark, rows[sentence], len(title) > 0)
                words = [(key,) for key in marks["key"][remark.first : remark.stop]]
                found = _numbered(clues.IMPORTANCE, [own])
                found += _numbered(clues.IMPORTANCE + len(own), words)
                yield Exercise(found, (label.grade == MAIN, label.grade in (MAIN, KEY)))


def leaning(article: LabelledArticle, table: Records) -> Iterator[Exercise]:
    """Until this model is fitted, every suspect is listed as a need."""
    marks, remarks, needs = _read(article, table)
    for sentence, label in article.labels.items():
        remark = remarks[sentence]
        own = needs[remark.first_need : remark.last_need]
        menders = _menders_of(label, own, remark.first)
        for at, need in enumerate(own):
            if need.kind != WHOLE and label.grade != FURNITURE:
                found = _numbered(clues.LEANING, [leaning_clues(marks, remark, need)])
                yield Exercise(found, (at in menders,))


def mending(article: LabelledArticle, table: Records) -> Iterator[Exercise]:
    marks, remarks, needs = _read(article, table)
    for sentence, label in article.labels.items():
        remark = remarks[sentence]
        own = needs[remark.first_need : remark.last_need]
        for at, menders in _menders_of(label, own, remark.first).items():
            for other in range(sentence):
                if remarks[other].grade == BODY:
                    found = mending_clues(marks, remarks, own[at], other)
                    yield Exercise(_numbered(clues.MENDING, [found]), (other in menders,))


def _menders_of(label: Label, needs: Records, first_word: int) -> dict[int, set[int]]:
    """Give each labelled lean to the nearest of a sentence's needs, or else to the whole."""
    at_word = {
        WHOLE_SENTENCE if need.kind == WHOLE else need.word - first_word: at
        for at, need in enumerate(needs)
    }
    menders: dict[int, set[int]] = {}
    for word, others in label.leans.items():
        near = [word] if word == WHOLE_SENTENCE else range(word, word + _LONGEST_PHRASE)
        found = [at_word[each] for each in (*near, WHOLE_SENTENCE) if each in at_word]
        if others and found:
            menders.setdefault(found[0], others)
    return menders
