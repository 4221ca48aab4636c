"""Every method, by name. To add one, write its file and list it here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gistline.errors import InputError, SettingError
from gistline.messages import Kind
from gistline.ranking import cluster, klsum, lead, oracle, plain, random, textrank, vos
from gistline.ranking.budget import extract
from gistline.ranking.offset import method as offset
from gistline.ranking.task import Fitted, Gist, Ranking, Task


@dataclass(frozen=True)
class Method:
    summarize: Callable[[Sequence[Task]], list[Gist]]  # Tasks of one batch.
    reads_reference: bool = False
    needs_fitted_ranker: bool = False


def _by_ranking(
    rank: Callable[[Task], Ranking], *, reads_vectors: bool = False, reads_reference: bool = False
) -> Method:
    def summarize(tasks: Sequence[Task]) -> list[Gist]:
        model = tasks[0].batch.encoder if reads_vectors else None
        return [extract(task, rank(task), model) for task in tasks]

    return Method(summarize, reads_reference)


METHODS = {
    "offset": Method(offset.summarize, needs_fitted_ranker=True),
    "plain": Method(plain.summarize, needs_fitted_ranker=True),
    "vos": _by_ranking(vos.rank, reads_vectors=True, reads_reference=True),
    "cluster": _by_ranking(cluster.rank, reads_vectors=True),
    "textrank": _by_ranking(textrank.rank),
    "klsum": _by_ranking(klsum.rank),
    "lead": _by_ranking(lead.rank),
    "random": _by_ranking(random.rank),
    "oracle": _by_ranking(oracle.rank, reads_reference=True),
}
DEFAULT_METHODS: dict[Kind, str] = {"news": "offset", "terms": "plain"}


def method_named(name: str, error: type[InputError | SettingError] = InputError) -> Method:
    if name not in METHODS:
        raise error(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
    return METHODS[name]


def check_method(name: str | None, model: Fitted) -> None:
    """Refuse a default method that would fail on every document."""
    if name is None or method_named(name, SettingError).needs_fitted_ranker:
        model.ranker_for(model.encoder.name)
