"""Says which sentence states the main news, and which others a reader would want."""

import numpy as np
from numpy.typing import NDArray

from gistline.compiled import Flags, Keys, Records, between, kernel, record, step
from gistline.ranking.editor.clues import IMPORTANCE, Clues, chance_of, roughly, weigh
from gistline.ranking.editor.furniture import BODY
from gistline.ranking.editor.markup import NUMBER, is_name
from gistline.ranking.editor.roles import GRAMMAR, PRONOUN, SPEECH
from gistline.text.characters import CLOSER, DOT, STOP, Characters
from gistline.text.vocabulary import has_flag
from gistline.text.words import Words, find_words

_MEASURES = (
    "title rare_title title_names fresh_title best_title_before centrality fresh echo numbers"
)
BEARING = record((name, np.float32) for name in _MEASURES.split())
_LONGEST_TITLE = 30  # Words that count, one for each bit.
_STEM_LETTERS = 5  # A crude stem, which needs no word list.


@kernel
def title_stems(codes: NDArray[np.uint32], characters: Characters, roles: Keys) -> Keys:
    words = find_words(codes, characters)
    stems, count = np.empty(len(words.key), np.uint64), 0
    for word in range(len(stems)):
        stems[count] = _stem(codes, words.start[word], words.end[word], characters.lower_case)
        count += not has_flag(roles, words.key[word], GRAMMAR)
    return stems[: min(count, _LONGEST_TITLE)]


@step
def _stem(codes: NDArray[np.uint32], first: int, stop: int, lower_case: Flags) -> np.uint64:
    stop -= stop - first > 3 and lower_case[codes[stop - 1]] == ord("s")
    letters = np.uint64(0)
    for at in between(first, min(stop, first + _STEM_LETTERS)):
        letters = letters << np.uint64(12) ^ np.uint64(lower_case[codes[at]])
    return letters


@kernel
def bearings(
    codes: NDArray[np.uint32],
    words: Words,
    lower_case: Flags,
    marks: Records,
    remarks: Records,
    title: Keys,
) -> Records:
    """Measure each sentence against the title's stems, and against the rest of its text."""
    rows = np.zeros(len(remarks), BEARING)
    covered, best_title, best_rare, best_names, best_centrality = 0, 0.0, 1e-6, 1e-6, 1e-6
    for sentence in range(len(remarks)):
        remark, row, held = remarks[sentence], rows[sentence], 0
        if remark.grade != BODY:
            continue
        centrality = fresh = echo = numbers = 0
        for word in between(remark.first, remark.stop):
            mark = marks[word]
            others = marks[np.uint32(mark.first)].uses - 1
            is_topic, is_fresh = mark.role & GRAMMAR == 0, mark.first == word
            centrality += is_topic * min(others, 6)
            fresh += is_topic & is_fresh
            echo += (is_topic & is_fresh) * min(others, 3)
            numbers += mark.case == NUMBER
            if len(title) == 0 or not is_topic:
                continue
            stem = _stem(codes, words.start[word], words.end[word], lower_case)
            for at in range(len(title)):
                if title[at] == stem and not held >> at & 1:
                    held |= 1 << at
                    row.title += 1 / len(title)
                    row.title_names += is_name(mark) * min(others + 1, 8)
                    row.rare_title += 1 / np.sqrt(others + 1)
                    row.fresh_title += (covered >> at & 1 == 0) / len(title)
        row.centrality, row.fresh, row.echo, row.numbers = centrality, fresh, echo, numbers
        remark.title_words = held
        row.best_title_before, covered = best_title, covered | held
        best_title, best_rare = max(best_title, row.title), max(best_rare, row.rare_title)
        best_names = max(best_names, row.title_names)
        best_centrality = max(best_centrality, row.centrality)
    for at in range(len(rows)):
        rows[at].rare_title /= best_rare
        rows[at].title_names /= best_names
        rows[at].centrality /= best_centrality
    return rows


@kernel
def importance_clues(marks: Records, remark: np.record, row: np.record, is_titled: bool) -> Clues:
    length, titled = remark.stop - remark.first, np.int64(1024) * is_titled
    place = roughly(remark.place)
    early, title, rare = min(place, 3), int(6 * row.title), int(4 * row.rare_title)
    has_pronoun = False
    for word in between(remark.first, min(remark.stop, remark.first + 4)):
        has_pronoun |= marks[word].role & PRONOUN != 0
    return (
        titled + place,
        titled + title,
        titled + rare,
        titled + 8 * early + title,
        titled + 8 * early + rare,
        titled + 8 * min(early, 1) + int(8 * row.fresh_title),
        titled + 8 * int(4 * row.best_title_before) + min(place, 5),
        titled + 16 + int(np.floor(8 * (row.title - row.best_title_before))),
        titled + 8 * min(early, 2) + int(5 * row.centrality),
        np.int64(16 * min(early, 2) + min(int(row.echo) // 3, 9)),
        np.int64(16 * min(early, 1) + min(int(row.fresh) // 2, 8)),
        np.int64(16 * min(early, 2) + min(length // 6, 8)),
        np.int64(8 * min(early, 2) + min(remark.capitals, 5)),
        np.int64(min(row.numbers, 3)),
        np.int64(2 * (3 * remark.quoted // length) + (remark.roles & SPEECH != 0)),
        np.int64(8 * early + int(5 * remark.vagueness)),
        np.int64(4 * has_pronoun + 2 * remark.opens_line + remark.ends_line),
        np.int64(remark.ending & (DOT | STOP | CLOSER)),
        titled + 8 * min(remark.place, 2) + int(5 * row.title_names),
        marks[remark.first].key,
    )


@step
def weigh_importance(
    marks: Records, remarks: Records, rows: Records, is_titled: bool, table: Records
) -> None:
    for sentence in range(len(remarks)):
        remark = remarks[sentence]
        if remark.grade != BODY or remark.first == remark.stop:
            continue
        clues = importance_clues(marks, remark, rows[sentence], is_titled)
        main, worth = weigh(table, IMPORTANCE, clues)
        for word in between(remark.first, remark.stop):
            more = weigh(table, IMPORTANCE + len(clues), (marks[word].key,))
            main, worth = main + more[0], worth + more[1]
        remark.main, remark.worth = chance_of(main), chance_of(worth)
