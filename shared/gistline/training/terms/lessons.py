"""What the classifier learns from: passages, and the chance that each output should give."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.findings.catalogue import read_catalogue
from gistline.findings.clauses import Passage
from gistline.findings.outputs import Outputs
from gistline.training.terms.contraries import contraries_of
from gistline.training.terms.examples import Example

type Targets = NDArray[np.float16]  # By passage and output. NaN where nothing is known.

_WRITTEN_TIMES = 2  # They are few, and hold what real documents have little of.
_MUTUAL = "Disputes"  # A topic whose clauses bind both parties, whichever is named.


class Lessons(NamedTuple):
    passages: list[Passage]
    targets: Targets


def lessons_of(examples: Sequence[Example], random: np.random.Generator) -> Lessons:
    times = {"unlabelled": 0, "written": _WRITTEN_TIMES}
    chosen = [each for each in examples for _ in range(times.get(each.source, 1))]
    passages, targets = _contraries(examples, random)
    return Lessons(
        [each.passage for each in chosen] + passages, np.vstack([targets_of(chosen), targets])
    )


def _contraries(examples: Sequence[Example], random: np.random.Generator) -> Lessons:
    """All that is known of a contrary is what it no longer says."""
    statements = {statement.key: statement for statement in read_catalogue()}
    unsaid: dict[Passage, list[int]] = {}
    for passage, verdicts, *_ in examples:
        made = [statements[key] for key in verdicts.made]
        for text, is_swapped in contraries_of(passage.own, random) if made else ():
            if not passage.lead and not (is_swapped and _MUTUAL in {each.topic for each in made}):
                unsaid[passage._replace(own=text)] = [each.place for each in made]
    targets = np.full((len(unsaid), Outputs.count(len(statements))), np.nan, np.float16)
    for row, places in enumerate(unsaid.values()):
        targets[row, places] = 0
    return Lessons(list(unsaid), targets)


def targets_of(examples: Sequence[Example]) -> Targets:
    places = {statement.key: statement.place for statement in read_catalogue()}
    targets = np.full((len(examples), Outputs.count(len(places))), np.nan, np.float16)
    supports, main_points, limits = Outputs.of(targets)
    supports[:] = 0
    for row, example in enumerate(examples):
        made, unsure = example.verdicts.made, example.verdicts.unsure
        for key in made | unsure:
            supports[row, places[key]] = 1 if key in made else np.nan
            if example.filed & (made | unsure):
                main_points[row, places[key]] = key in example.filed
        if made:
            limits[row] = example.verdicts.is_limited
    return targets
