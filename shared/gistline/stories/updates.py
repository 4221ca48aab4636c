"""Which figures a later report has overtaken."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gistline.messages import Article, Figure
from gistline.stories.figures import TOLLS, VAGUE
from gistline.stories.times import days_in

LEADING = 1  # The last line whose figures lead the news: the title, then the first passage.
_LEAST_COUNT = 10  # "Two men" and "three men" are seldom one count that has grown.
_MOST_GROWTH = 100


def overtaken(articles: Sequence[Article]) -> Iterator[tuple[int, Figure]]:
    """Yield each such figure, with the place of its article. The newest count is right."""
    later: dict[str, list[Article]] = defaultdict(list)
    for at in sorted(range(len(articles)), key=lambda at: articles[at].figures_as_of, reverse=True):
        old = articles[at]
        for figure in old.figures:
            verdicts = (_differs(new, old, figure) for new in later.get(figure.subject, ()))
            if next((each for each in verdicts if each is not None), False):
                yield at, figure
        for subject in {figure.subject for figure in old.figures}:
            later[subject].append(old)


def contradicts(new: Article, old: Article) -> bool:
    return new.figures != old.figures and any(_differs(new, old, each) for each in old.figures)


def adds_to(new: Article, old: Article) -> bool:
    known = {(figure.subject, figure.value) for figure in old.figures}
    return any((figure.subject, figure.value) not in known for figure in new.figures)


def _differs(new: Article, old: Article, figure: Figure) -> bool | None:
    """Say whether the new article counts it otherwise, or None if it doesn't count it."""
    is_later = days_in(new.figures_as_of[0] - old.figures_as_of[0]) > 0
    same = [each for each in new.figures if each.subject == figure.subject]
    if any(each.value == figure.value for each in same):
        return False
    return any(_counts_alike(each, figure, is_later) for each in same) or None


def _counts_alike(new: Figure, old: Figure, is_later: bool) -> bool:
    """Reports of one hour that differ mostly count different things, so that takes more proof."""
    if new.subject in TOLLS:  # "Two firemen died" says nothing of the other dead.
        return new.value > old.value or new.context in ([], old.context)
    small, large = sorted((new.value, old.value))
    if large > _MOST_GROWTH * small:
        return False
    is_telling = new.subject not in VAGUE and large >= _LEAST_COUNT
    both_lead = max(new.line, old.line) <= LEADING
    shared = len(set(new.context).intersection(old.context))
    return (
        is_telling + is_later + both_lead + min(shared, 2) >= (2 if is_telling else 3) or shared > 2
    )
