"""Says when a text is no article, so that its summary is not taken for one."""

import re
from collections import Counter

import numpy as np

from gistline.ranking.editor.furniture import BODY, FURNITURE
from gistline.ranking.editor.proof import Proof
from gistline.ranking.editor.reading import PROMPT
from gistline.reading.stand_ins import prompt_in

LIVE_BLOG = "This is a live blog. Where its entries differ, the summary follows the newest."
TRANSCRIPT = "This looks like a transcript, or questions and answers, not like an article."
NO_PROSE = "This looks like a table, a list or a page's furniture, not like an article."

_SPEAKER = re.compile(
    r"""(?:\W?[\d:]+\W?\ )?  # A time.
    (?!(?i:[ap]\.?m\b|myth|fact|claim|true|false|advert|verdict|photo|\w+day\b))
    ([QA](?=\.)|[A-Z][\w.'’-]*(?:\ [A-Z\d][\w.'’-]*){0,3})
    (?:(?:,|\ \(|\ --\ ).{0,60}?)?  # A role.
    (?::\ |:?$|(?<=^[QA])\.)""",
    re.VERBOSE,
)
_FEWEST_TURNS = 4


def is_transcript(proof: Proof) -> bool:
    """Speakers take turns, where the labels of an article's parts stand once each."""
    lines = [line for _, line in proof.line_openers()]
    speakers = Counter(found[1] for line in lines if (found := _SPEAKER.match(line)))
    turns = [count for count in speakers.values() if count > 1]
    return sum(turns) >= _FEWEST_TURNS and len(turns) > 1 and 4 * speakers.total() > len(lines)


def heed_walls(proof: Proof) -> str | None:
    """If a stub has a paywall or the like, leave only what precedes that."""
    remarks, sentences = proof.remarks, proof.sentences
    doubted = np.flatnonzero((remarks["grade"] != BODY) | (remarks["furniture"] > PROMPT)).tolist()
    for at in doubted:
        if wall := prompt_in(sentences[at]):
            remarks["grade"][at:] = remarks["grade"][at:].clip(FURNITURE)
            return f"This looks like {wall}, not like an article."
    return None
