"""Cuts a ranking to the length that was asked for."""

from collections.abc import Callable, Iterable
from itertools import islice

from gistline.messages import Sentence
from gistline.options import Options
from gistline.ranking.task import Gist, Ranking, Task
from gistline.text.texts import collapse

USUAL_SENTENCES = 3


def within_budget[Item](
    items: Iterable[Item], options: Options, usual: int, words_in: Callable[[Item], float]
) -> list[Item]:
    """Take the first items. In words, this is Manor and Li's rule.

    The item that crosses the budget is kept or dropped, whichever lands nearer; the first is kept.
    """
    if options.words is None:
        return list(islice(items, min(options.sentences or usual, 1 << 31)))
    taken: list[Item] = []
    total = 0.0
    for item in items:
        longer = total + words_in(item)
        if not taken or longer - options.words < options.words - total:
            taken.append(item)
        if longer >= options.words:
            break
        total = longer
    return taken


def extract(
    task: Task,
    ranking: Ranking,
    model: str | None = None,
    usual: int = USUAL_SENTENCES,
    skip: Callable[[str, int, int], int] | None = None,
) -> Gist:
    """Make a summary of the best sentences, in document order. A repeated one is said once.

    `skip` says how many characters to leave out at the start of a span of the text.
    """
    texts, first, text = task.batch.texts, task.own.start, task.document.text
    is_repeat, origin = texts.is_repeat, texts.text_start.item(task.index)
    fresh = (pick for pick in ranking if not is_repeat.item(first + pick[0]))
    picks = within_budget(fresh, task.options, usual, lambda pick: texts.length(first + pick[0]))
    sentences = []
    for number, score in sorted(picks):
        start = texts.start.item(first + number) - origin
        end = texts.end.item(first + number) - origin
        start += skip(text, start, end) if skip else 0
        sentences.append(Sentence(collapse(text[start:end]), start, end, round(score, 4)))
    return Gist(task.method, model, "\n".join([sentence.text for sentence in sentences]), sentences)
