"""What a summary's other merits are worth, beside the ROUGE that it should score."""

import numpy as np

from gistline.compiled import Floats, Records, edges, step
from gistline.ranking.editor.markup import NONE
from gistline.ranking.editor.reading import TITLED, Review
from gistline.ranking.editor.risks import BROKEN
from gistline.ranking.offset.network import features
from gistline.text.layout import Layout

# Without a title, and with one. A title makes the editor surer of what matters, so its judgement
# then outweighs ROUGE, and a fault must cost more to keep pace.
_BY_NAME = {
    # Of a set. The unit is 10 points of ROUGE-1 plus ROUGE-2.
    "fault": (-0.3, -9),
    "main": (0, 4),
    "worth": (0, 2.5),
    "title_share": (0, 2),
    "sentence": (0.06, 0.4),
    "last_place": (0, -0.08),
    # Of a sentence's claim to the shortlist. The unit is that of its score.
    "own_need": (-0.03, -0.2),
    "own_main": (0, 0.8),
    "own_worth": (0, 1.2),
}
_PRICES = np.array(list(zip(*_BY_NAME.values(), strict=True)), features(" ".join(_BY_NAME)))
LEAST_MAIN = 0.05  # A chance of being the main news counts beside the text's best, or this.
_FARTHEST_PLACE = 30


@step
def claims_of(layout: Layout, review: Review, scores: Floats) -> Floats:
    claims = scores.copy()
    for text in range(len(review.signs)):
        price = _PRICES[int(review.signs[text] & TITLED != 0)]
        first, stop = edges(layout.first_sentence, text)
        best = LEAST_MAIN
        for sentence in range(first, stop):
            best = max(best, review.remarks[sentence].main)
        for sentence in range(first, stop):
            remark = review.remarks[sentence]
            is_broken = remark.partner_before == NONE or remark.partner_after == NONE
            needs = remark.furniture + BROKEN * is_broken
            for at in range(remark.first_need, remark.last_need):
                needs += review.needs[at].chance
            claims[sentence] += (
                price.own_need * needs
                + price.own_main * remark.main / best
                + price.own_worth * remark.worth
            )
    return claims


@step
def values_of(sets: Records, rouges: Floats, review: Review) -> Floats:
    values = np.empty(sets.shape, np.float32)
    for text in range(len(sets)):
        price = _PRICES[int(review.signs[text] & TITLED != 0)]
        for at in range(sets.shape[1]):
            row = sets[text, at]
            values[text, at] = (
                rouges[0, text * sets.shape[1] + at]
                + price.fault * row.faults
                + price.main * row.main
                + price.worth * row.worth
                + price.title_share * row.title_share
                + price.sentence * row.sentences
                + price.last_place * min(row.last_place, _FARTHEST_PLACE)
            )
    return values
