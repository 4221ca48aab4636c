"""Describes each sentence of a batch for a digest, from what the editor says of it."""

import numpy as np

from gistline.batches import Split
from gistline.compiled import Bools, Ints, Records, edges, kernel, record, step
from gistline.ranking.editor.editor import Editor
from gistline.ranking.editor.leaning import BY_POINTER
from gistline.ranking.editor.reading import Review
from gistline.ranking.editor.risks import BROKEN, Standing, standing_of
from gistline.text.characters import IDEOGRAPH, SPACE
from gistline.text.layout import Layout
from gistline.text.words import Words

CERTAIN = 100  # Chances are in percent.
MOST_RISK = 45  # Of a fault, for a sentence to be used.
LEAST_WORTH = 12  # For it to fill the second half of a digest.

LINE = record(
    [
        ("start", "<i4"),
        ("end", "<i4"),
        ("length", "<i2"),  # In words. It is 0 for a title.
        ("back", "<i2"),  # How far up the line is that has to stand before it, or 0.
        ("main", "u1"),  # The chance that it tells the main news.
        ("worth", "u1"),  # The chance that it is a key fact.
        ("risk", "u1"),  # The chance that it is furniture or dangles, whatever has been said.
        ("is_last_resort", "?"),
        # Two words that any earlier sentence may introduce, as in "Okafor" or "the attack": how
        # far each is from the end, and what it adds to the risk if none does.
        ("first_want", "u1"),
        ("first_want_risk", "u1"),
        ("second_want", "u1"),
        ("second_want_risk", "u1"),
    ]
)
_LIKELY_MAIN = 0.3
_UNMET_BY_LEAD = 0.3
_LONGEST = 250  # Words.


def fitness_of(batch: Split, editor: Editor, is_english: list[bool]) -> Records:
    texts, (review, _) = batch.texts, editor.review(batch.texts, batch.documents)
    lines = _describe(texts.words, texts.layout, review, standing_of(review), np.array(is_english))
    lines["start"], lines["end"] = texts.start, texts.end
    return lines


@kernel
def _describe(
    words: Words, layout: Layout, review: Review, standing: Standing, is_english: Bools
) -> Records:
    lines = np.zeros(len(review.remarks), LINE)
    for text in range(len(is_english)):
        for sentence in range(layout.first_sentence[text], layout.first_sentence[text + 1]):
            line, remark = lines[sentence], review.remarks[sentence]
            line.length = _length(words, layout.first_word, sentence)
            line.main, line.worth = _percent(remark.main), _percent(remark.worth)
            if remark.stop - remark.first > _LONGEST:
                line.risk = CERTAIN
            elif not is_english[text]:  # The editor can tell only a fragment.
                line.risk = CERTAIN * (standing.alone[sentence] >= BROKEN)
                line.worth = max(_percent(remark.worth), LEAST_WORTH)
            else:
                _weigh_needs(line, sentence, review, standing)
    return lines


@step
def _weigh_needs(line: np.record, sentence: int, review: Review, standing: Standing) -> None:
    remark, support = review.remarks[sentence], standing.support[sentence]
    follows_news, rest = (
        support >= 0 and review.remarks[support].main > _LIKELY_MAIN,
        standing.alone[sentence],
    )
    for at in range(remark.first_need, remark.last_need):
        need = review.needs[at]
        if need.kind < BY_POINTER:
            continue
        risk = _percent(need.chance)
        if (
            follows_news
            and need.kind == BY_POINTER
            and review.marks[need.head].first >= remark.first
        ):
            rest -= (1 - _UNMET_BY_LEAD) * need.chance  # "The blaze" goes with any lead on a fire.
            risk = _percent(_UNMET_BY_LEAD * need.chance)
        if risk > line.second_want_risk:
            line.second_want, line.second_want_risk = remark.stop - need.head, risk
            if risk > line.first_want_risk:
                line.second_want, line.second_want_risk = line.first_want, line.first_want_risk
                line.first_want, line.first_want_risk = remark.stop - need.head, risk
    line.risk = _percent(rest - line.first_want_risk / CERTAIN - line.second_want_risk / CERTAIN)
    if line.risk > MOST_RISK and support >= 0:
        line.back, line.risk = sentence - support, _percent(standing.supported[sentence])
        line.first_want_risk = line.second_want_risk = 0


@step
def _percent(chance: float) -> int:
    return round(CERTAIN * min(max(chance, 0.0), 1.0))


@step
def _length(words: Words, first_word: Ints, sentence: int) -> int:
    """Count words as people do. Two ideographs make about one."""
    first, stop = edges(first_word, sentence)
    halves = 2
    for word in range(first + 1, min(stop, first + 2 * _LONGEST)):
        is_ideograph = words.kinds[words.start[word]] & IDEOGRAPH
        halves += 1 if is_ideograph else 2 * (words.gap[word - 1] & SPACE != 0)
    return halves // 2
