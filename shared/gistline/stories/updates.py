"""Which figures a later report has overtaken."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from gistline.messages import Article, Figure
from gistline.stories.figures import TOLLS, VAGUE


def overtaken(articles: Sequence[Article]) -> Iterator[tuple[int, Figure]]:
    """Yield each such figure, with the place of its article. The newest count is right."""
    later: dict[str, list[Sequence[Figure]]] = defaultdict(list)
    for at in sorted(range(len(articles)), key=lambda at: articles[at].figures_as_of, reverse=True):
        figures = articles[at].figures
        for figure in figures:
            if figure.subject in later and _is_overtaken(figure, later[figure.subject]):
                yield at, figure
        for subject in {figure.subject for figure in figures}:
            later[subject].append(figures)


def contradicts(new: Sequence[Figure], old: Sequence[Figure]) -> bool:
    return new != old and any(_is_overtaken(figure, [new]) for figure in old)


def adds_to(new: Sequence[Figure], old: Sequence[Figure]) -> bool:
    known = {(figure.subject, figure.value) for figure in old}
    return any((figure.subject, figure.value) not in known for figure in new)


def _is_overtaken(old: Figure, newest_first: Iterable[Sequence[Figure]]) -> bool:
    for report in newest_first:
        if values := [
            new.value for new in report if new.subject == old.subject and _counts_alike(new, old)
        ]:
            return old.value not in values
    return False


def _counts_alike(new: Figure, old: Figure) -> bool:
    if new.subject in TOLLS:  # "Two firemen died" says nothing of the other dead.
        return new.value >= old.value or new.context in ([], old.context)
    return new.subject not in VAGUE or not set(new.context).isdisjoint(old.context)
