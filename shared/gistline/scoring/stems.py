"""Porter stems, as ROUGE takes them."""

from collections.abc import Callable
from functools import cache, lru_cache

lazy from nltk.stem.porter import PorterStemmer

# Each of Porter's rules needs one of these, and the stemmer is slow to find that none applies.
_ENDINGS = (*"seyi", "ed", "ing", "al", "er", "ion", "ator", "ism", "ic", "nt", "ou", "ful", "ll")


@cache
def _porter() -> Callable[[str], str]:
    return PorterStemmer().stem  # type: ignore[no-any-return]


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    return _porter()(word) if len(word) > 3 and word.endswith(_ENDINGS) else word
