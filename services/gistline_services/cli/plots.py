"""The plots of `evaluate` and `reproduce`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gistline.errors import SettingError, as_setting_error, import_extra
from gistline.experiments import manor_li, steinert
from gistline.experiments.comparison import VARIANTS, Comparison
from gistline.experiments.corpus import CorpusStatistics

_FORMATS = (".png", ".svg", ".pdf")
_READS_REFERENCE = "* reads the reference"


def check(path: Path) -> None:
    """Refuse at once a plot that couldn't be written after all the work."""
    if path.suffix.lower() not in _FORMATS:
        raise SettingError(f"a plot's name must end in {', '.join(_FORMATS)}, and {path} doesn't")
    check_folder(path.parent, "plot")


def check_folder(folder: Path, extra: str) -> None:
    import_extra("matplotlib", extra)
    with as_setting_error(f"{folder} can't be written"):
        folder.mkdir(parents=True, exist_ok=True)


def comparison(measured: Comparison, path: Path) -> None:
    results = [result for result in measured.results if result.rouge]
    groups = list(dict.fromkeys(result.group for result in results))
    if not groups:
        raise SettingError("there is nothing to plot: no document has a reference")
    figure, panels = _figure(len(groups))
    for group, axes in zip(groups, panels, strict=True):
        scores = {r.label: [r.rouge[v]["f"] for v in VARIANTS] for r in results if r.group == group}
        means = {name: [f.mean for f in own] for name, own in scores.items()}
        errors = {
            name: np.abs([[f.mean - f.low for f in own], [f.high - f.mean for f in own]])
            for name, own in scores.items()
        }
        _bars(axes, VARIANTS, means, errors)
        axes.set_title("All documents" if group is None else group, parse_math=False)
        axes.set_ylabel("F, with its 95% interval")
    marked = any(result.reads_reference for result in results)
    figure.supxlabel(f"{_READS_REFERENCE * marked}\n{measured.signature}", fontsize=6)
    figure.savefig(path)


def news(result: steinert.NewsReproduction, folder: Path) -> None:
    figure, [axes] = _figure(title=f"Figure 2: F and its standard deviation ({_READS_REFERENCE})")
    means = {f"{s.name}*": [score.f for score in s.rouge.values()] for s in result.systems}
    means["paper: gold standard*"] = [score.f for score in steinert.PUBLISHED_GOLD.values()]
    deviations = {f"{s.name}*": list(s.f_deviation.values()) for s in result.systems}
    _bars(axes, steinert.VARIANTS, means, deviations)
    figure.savefig(folder / "news-figure-2.png")

    figure, [axes] = _figure(
        title=f"Figure 3: the first choice's rank by ROUGE ({_READS_REFERENCE})"
    )
    shares = {f"{s.name}*": s.first_choice_ranks for s in result.systems if s.name != steinert.GOLD}
    _bars(axes, [str(rank + 1) for rank in range(steinert.GOLD_SIZE)], shares)
    axes.set_ylabel("share of stories")
    figure.savefig(folder / "news-figure-3.png")


def contracts(statistics: CorpusStatistics, folder: Path) -> None:
    figure, [axes] = _figure(title="Figure 1: the references' n-grams that the original lacks")
    shares = {"ours": statistics.novel_ngrams, "paper": manor_li.PUBLISHED_NOVEL_NGRAMS}
    _bars(axes, [f"{size}-grams" for size in range(1, 5)], shares)
    figure.savefig(folder / "contracts-figure-1.png")

    figure, [axes] = _figure(title="Figure 2: the reference's words over the original's")
    axes.hist(statistics.compression, bins=20, color="lightgrey")
    axes.axvline(np.mean(statistics.compression), color="C0", label="our mean")
    axes.axvline(manor_li.PUBLISHED_COMPRESSION[0], color="C1", linestyle="--", label="the paper's")
    axes.set_ylabel("documents")
    axes.legend()
    figure.savefig(folder / "contracts-figure-2.png")


def _figure(panels: int = 1, title: str = "") -> tuple[Any, list[Any]]:
    figure = import_extra("matplotlib.figure", "plot").Figure(
        (8, 4 * panels), 120, layout="constrained"
    )
    figure.suptitle(title)
    return figure, list(figure.subplots(panels, squeeze=False).flat)


def _bars(
    axes: Any,
    labels: Sequence[str],
    series: Mapping[str, Sequence[float]],
    errors: Mapping[str, Any] | None = None,
) -> None:
    width = 0.8 / len(series)
    for at, (name, values) in enumerate(series.items()):
        places = np.arange(len(labels)) - 0.4 + (at + 0.5) * width
        axes.bar(places, values, width, yerr=(errors or {}).get(name), label=name, capsize=2)
    axes.set_xticks(range(len(labels)), labels)
    axes.legend(fontsize=8)
