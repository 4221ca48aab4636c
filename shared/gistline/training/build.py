"""Builds a model folder that holds all it needs, so that it outlives the shipped weights."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gistline.batches import batched
from gistline.embedding import sent2vec
from gistline.embedding.encoder import Device, Encoder
from gistline.errors import SettingError, as_setting_error
from gistline.messages import Document
from gistline.pipeline.model import Location, has_sent2vec, load_encoder, load_model
from gistline.ranking.offset.ranker import Ranker
from gistline.scoring.readability import PART as SYLLABLES
from gistline.text.texts import Texts
from gistline.training.ranker import RankerTrainer, check_enough
from gistline.training.sent2vec import train_sent2vec
from gistline.training.word_list import choose_words, count_syllables
from gistline.weights import SHIPPED, path_of


def build_model(
    examples: Iterable[Document],
    output: Path,
    *,
    encoder: Location | None,
    also_for: Sequence[Location],
    device: Device,
    dimensions: int | None,
    more_text: Iterable[Document],
    seed: int,
    report: Callable[[str], None],
) -> None:
    """Fit a ranker to a new Sent2Vec of `dimensions`, or to `encoder`, or to the shipped one.

    Each encoder of `also_for` gets a further ranker, which shares the first one's priors.
    """
    if encoder and dimensions:
        raise SettingError("either train an encoder with --dimensions or give one with --encoder")
    with as_setting_error(f"{output} can't be written"):
        output.mkdir(parents=True, exist_ok=True)
    others = {location: load_encoder(location, device) for location in also_for}
    documents = list(examples)
    pairs = [document for document in documents if document.reference]
    check_enough(pairs)

    if dimensions:
        report("Training the sentence encoder")
        texts = [document.text for document in (*documents, *more_text)]
        vocabulary = choose_words(_batches(texts))
        count_syllables(vocabulary).save(output, SYLLABLES)
        train_sent2vec(_batches(texts), vocabulary, dimensions, seed).save(output, sent2vec.PART)
        encoder = output
    else:
        vocabulary = load_model().rankers[0].vocabulary
        encoder = encoder or SHIPPED
        if has_sent2vec(encoder) and not output.samefile(encoder):
            shutil.copyfile(path_of(Path(encoder), sent2vec.PART), path_of(output, sent2vec.PART))

    def fitted_to(source: Location, encoder: Encoder) -> Ranker:
        report(f"Labelling {len(pairs):,} documents, and embedding them with {encoder.name}")
        ranker = RankerTrainer(pairs, encoder, load_model(output).editor, vocabulary, seed).fit(
            report=report
        )
        is_inside = source not in others and has_sent2vec(source)
        return replace(ranker, encoder_source=None if is_inside else str(source))

    # Beside a Sent2Vec, the device is meant for the others.
    first = load_encoder(encoder, "cpu" if others and has_sent2vec(encoder) else device)
    fitted_to(encoder, first).save(output)
    for source, other in others.items():
        fitted_to(source, other).save_beside(output)


def _batches(texts: Sequence[str]) -> Iterator[Texts]:
    return map(Texts, batched(texts, len))
