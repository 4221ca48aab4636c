"""Writes a story's digest: the lead that says most of what its voices say, then what that lacks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from gistline.messages import DigestSentence, StoredPassage
from gistline.stories.figures import Figure, is_overtaken
from gistline.stories.voices import Voice, Wording

_REPEAT = 0.5  # A sentence is one if this share of its stems has been said.
_OWN_SHARE = 0.8  # What a concept's first mention lacks, since one voice is no agreement.
_STEM_SHARE = 0.5  # Of a pair's weight.
_WORTH = 0.3
_LEEWAY = 0.15  # By which a digest may run over.
_LENGTH_POWER = 0.8
_LEAD_POWER = 0.5


@dataclass(slots=True, eq=False)
class _Option:
    voice: Voice
    place: int
    passage: StoredPassage
    wording: Wording
    length: int
    needs: "_Option | None"


def write(voices: Sequence[Voice], words: int) -> tuple[str | None, list[DigestSentence]]:
    """Return a title and the sentences. The voices are in the order in which they joined."""
    if len(voices) == 1:
        return voices[0].article.member.title, _alone(voices[0], words)
    newest_first = sorted(voices, key=lambda voice: voice.article.figures_as_of, reverse=True)
    later = {
        voice: [each.figures for each in newest_first[:at] if each.figures]
        for at, voice in enumerate(newest_first)
    }
    support = Counter(chain.from_iterable(voice.concepts for voice in voices))
    options = [option for voice in voices for option in _options(voice, later[voice])]
    chosen = _choose(options, support, words) if options else []
    return _title(voices, later, support), [_quoted(each.voice, each.passage) for each in chosen]


def _alone(voice: Voice, words: int) -> list[DigestSentence]:
    passages, chosen, room = voice.article.passages, set[int | None]([None]), words
    for place in sorted(range(len(passages)), key=lambda at: (at > 0, -passages[at].worth)):
        if passages[place].needs in chosen and (
            not place or _fits(voice.lengths[place], room, words)
        ):
            chosen.add(place)
            room -= voice.lengths[place]
    return [_quoted(voice, each) for place, each in enumerate(passages) if place in chosen]


def _fits(length: int, room: int, words: int) -> bool:
    return length <= min(2 * room, room + _LEEWAY * words)


def _options(voice: Voice, later: Sequence[Sequence[Figure]]) -> list[_Option]:
    options: dict[int | None, _Option] = {}
    for place, passage in enumerate(voice.article.passages):
        wording, needs = voice.wordings[place], options.get(passage.needs)
        if (needs or passage.needs is None) and not is_overtaken(wording.figures, later):
            options[place] = _Option(voice, place, passage, wording, voice.lengths[place], needs)
    return list(options.values())


def _choose(options: list[_Option], support: Counter[int], words: int) -> list[_Option]:
    weights = {concept: count - _OWN_SHARE for concept, count in support.items()}

    def value(option: _Option, power: float) -> float:
        stems, pairs, _ = option.wording
        gain = _STEM_SHARE * sum(map(weights.__getitem__, stems)) + sum(
            map(weights.__getitem__, pairs)
        )
        return float(gain * (1 + _WORTH * option.passage.worth) / option.length**power)

    openers = [each for each in options if not each.place] or [
        each for each in options if not each.needs
    ]
    best = max(openers, key=lambda each: value(each, _LEAD_POWER))
    chosen, said, room = [], set[int](), words
    while True:
        chosen.append(best)
        said |= best.wording.stems
        weights.update(dict.fromkeys(chain(best.wording.stems, best.wording.pairs), 0))
        room -= best.length
        options = [
            each
            for each in options
            if _fits(each.length, room, words)
            and len(each.wording.stems & said) < _REPEAT * len(each.wording.stems)
        ]
        ready = [each for each in options if not each.needs or each.needs in chosen]
        if not ready:
            return chosen
        best = max(ready, key=lambda each: value(each, _LENGTH_POWER))


def _title(
    voices: Sequence[Voice], later: dict[Voice, list[list[Figure]]], support: Counter[int]
) -> str | None:
    def rank(voice: Voice) -> tuple[bool, bool, float]:
        stems, _, figures = voice.wordings[-1]
        agreement = sum(support[stem] - 2 for stem in stems) / (len(stems) + 4)
        return bool(voice.article.member.title), not is_overtaken(figures, later[voice]), agreement

    return max(voices, key=rank).article.member.title


def _quoted(voice: Voice, passage: StoredPassage) -> DigestSentence:
    return DigestSentence(voice.article.member.id, passage.text, passage.start, passage.end)
