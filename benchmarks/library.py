"""The library beside its peers, in CPU time. Each figure is the median of rounds taken in turn."""

from functools import partial
from statistics import median

import peers
from common import cpu_seconds, seconds_each
from rouge_score.rouge_scorer import RougeScorer

import gistline
from gistline.ranking.methods import METHODS
from gistline.scoring.stems import stem

ROUNDS = 7


def measure(articles, _):
    against_summa(articles)
    against_sumy(articles[:100])
    against_rouge_score(articles)


def batched(documents, **keywords):
    return cpu_seconds(lambda: list(gistline.summarize_many(documents, **keywords))) / len(
        documents
    )


def report(peer_name, peer, runs, rounds=ROUNDS):
    times = [(peer(), {name: run() for name, run in runs.items()}) for _ in range(rounds)]
    print(f"{peer_name}: {1e6 * median(theirs for theirs, _ in times):,.0f} µs an article")
    for name in runs:
        own = median(ours[name] for _, ours in times)
        ratio = median(theirs / ours[name] for theirs, ours in times)
        print(f"{name}: {1e6 * own:,.0f} µs, {ratio:.1f}× {peer_name}")


def against_summa(documents):
    texts = [document.text for document in documents]
    runs = {
        "default, batched": partial(batched, texts),
        "default, one call at a time": partial(seconds_each, gistline.summarize, texts),
    }
    for name, method in METHODS.items():
        if not method.needs_fitted_ranker:
            runs[name] = partial(batched, documents, method=name)
    report("summa", partial(seconds_each, peers.summa, texts), runs)


def against_sumy(documents):
    texts = [document.text for document in documents]
    ours = {"klsum": partial(batched, texts, method="klsum")}
    report("sumy's KLSum", partial(seconds_each, peers.sumy_klsum, texts), ours, rounds=3)


def against_rouge_score(documents):
    pairs = [(each.text, each.reference) for each in gistline.summarize_many(documents)]
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL", "rougeLsum"], use_stemmer=True)

    def ours(forgets_stems):
        if forgets_stems:
            stem.cache_clear()
        return seconds_each(lambda pair: gistline.rouge(*pair), pairs)

    runs = {"ROUGE, from no stems": partial(ours, True), "ROUGE": partial(ours, False)}
    theirs = partial(seconds_each, lambda pair: scorer.score(*reversed(pair)), pairs)
    report("rouge-score", theirs, runs)
