"""Marks the words that stand in a denial, as in "we never sell data".

It is a hint, and the classifier learns how far to trust it.
"""

from collections.abc import Sequence

_NEGATIONS = {"not", "no", "never", "cannot", "neither", "nothing", "none", "t"}  # As in "don't".
_NO_DENIAL = {"not only", "or not", "but not", "or no", "no matter", "no later", "no reason"}
_BREAKS = {".", ";", "but", "although", "unless", "except", "if", "when", "because", "which", "who"}
_SUBJECTS = {"we", "you"}
_LONGEST_MARKER = 3  # Tokens, as in "1.2".


def find_denied(words: Sequence[str], is_led_by_denial: bool = False) -> list[bool]:
    """A negation holds for its whole part of the sentence, unless it is in brackets."""
    if not is_led_by_denial and _NEGATIONS.isdisjoint(words):
        return [False] * len(words)
    marks: list[bool] = []
    is_denied, is_aside = is_led_by_denial, False
    for at, word in enumerate(words):
        if word in "()":
            is_aside = word == "("
        elif is_aside:
            continue
        elif word in _NEGATIONS:
            pairs = " ".join(words[max(at - 1, 0) : at + 1]), " ".join(words[at : at + 2])
            is_denied |= _NO_DENIAL.isdisjoint(pairs)
        elif at > _LONGEST_MARKER and (
            word in _BREAKS or (word in _SUBJECTS and words[at - 1] == ",")
        ):
            marks += [is_denied] * (at - len(marks))
            is_denied = False
    return marks + [is_denied] * (len(words) - len(marks))
