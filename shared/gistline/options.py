"""How to summarize: the caller's defaults, which each document may override."""

from dataclasses import dataclass
from math import inf
from numbers import Integral, Real

from gistline.errors import GistlineError, InputError, SettingError
from gistline.messages import LARGEST_NUMBER, Document

LONGEST_DIGEST = 1000  # Words.


@dataclass(frozen=True)
class Options:
    method: str | None = None
    sentences: int | None = None
    words: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_length(self.sentences, self.words, SettingError)

    def length_for(self, document: Document) -> tuple[int | None, int | None]:
        """Return `sentences` and `words`. A document's length replaces both."""
        source = self if document.sentences is None and document.words is None else document
        return source.sentences, source.words

    def overridden_by(self, document: Document) -> Options:
        method, sentences, words = document.method, document.sentences, document.words
        if method is None and sentences is None and words is None and document.seed is None:
            return self
        check_length(sentences, words, InputError)
        sentences, words = self.length_for(document)
        seed = self.seed if document.seed is None else document.seed
        return Options(method or self.method, sentences, words, seed)


@dataclass(frozen=True)
class StoryOptions:
    words: int = 100  # Of a digest.
    quiet_days: float = 3
    one_story: bool = False  # Whether the caller knows that all the news belongs together.

    def __post_init__(self) -> None:
        if not isinstance(self.words, Integral) or not 1 <= self.words <= LONGEST_DIGEST:
            raise SettingError(
                f"a digest's `words` must be from 1 to {LONGEST_DIGEST:,}, not {self.words!r}"
            )
        if not isinstance(self.quiet_days, Real) or not 0 < self.quiet_days < inf:
            raise SettingError(f"`quiet_days` must be a number above 0, not {self.quiet_days!r}")


def check_length(sentences: object, words: object, error: type[GistlineError]) -> None:
    if sentences is not None and words is not None:
        raise error("give the length in `sentences` or in `words`, not both")
    for name, value in (("sentences", sentences), ("words", words)):
        if value is not None and (not isinstance(value, Integral) or int(value) < 1):
            raise error(f"`{name}` must be a whole number of at least 1, not {value!r}")
        if isinstance(value, int) and value > LARGEST_NUMBER:
            raise error(f"`{name}` may be at most {LARGEST_NUMBER:,}")
