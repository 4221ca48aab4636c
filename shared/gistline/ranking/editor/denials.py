"""Keeps a summary from stating what its article denies."""

import re

import numpy as np

from gistline.compiled import Records
from gistline.ranking.editor.furniture import BODY, UNTRUE
from gistline.ranking.editor.proof import Proof
from gistline.ranking.editor.roles import DOUBT

_FALSE = r"""(?:(?:n[o'’]t|never)\ (?:\w+\ )?(?:true|real|correct|accurate|genuine|the\ case|happen)
    | untrue|false|fake|wrong|incorrect|inaccurate|misleading|fabricat|baseless|unfounded|bogus
    | doctored|hoax|myth|satire|debunked|exaggerat|no\ (?:evidence|record)|pants\ on\ fire)"""
_CLAIM = r"""(?:\w+\ )?(?:claim|stor(?:y|ie)|post|video|photo|image|rumou?r|report|figure|account
    |belief|idea|announcement|statement)s?\b"""
_SUBJECT = rf"(?:(?:all|much)\ of\ )?(?:that|this|it|these|those|they|both|the)(?:\ {_CLAIM})?"
_COPULA = r"""(?:\W+(?:s|is|was|are|were|has|have|did|been|proved|turn\w+\ out|to\ be|however
    |though|\w+ly|all|just|also|an?|later|it)){0,6}\W*"""
_TURN = r"(?:but|however|except|yet|only|in\ fact|the\ (?:only\ )?(?:problem|trouble)(?:\ is)?)"
_FLAGS = re.VERBOSE | re.IGNORECASE

_VERDICT = re.compile(rf"\b{_FALSE}|^facts?:|^we\ rate\b", _FLAGS)
# Verdicts on what was just said.
_RETORT = re.compile(
    rf"""(?:{_TURN}\W+)?(?:(?:none|neither)\ of\ (?:it|this|that|them)\ (?:\w+\ )?(?:true|happened)
    | {_SUBJECT}{_COPULA}{_FALSE}\w*\b(?!\ (?:that|to)\b)
    | {_FALSE}\w*\W*$)""",
    _FLAGS,
)
_OF_A_CLAIM = re.compile(rf"\ th(?:e|at|is)\ (?:\w+\ ){{0,2}}{_CLAIM}{_COPULA}{_FALSE}", re.VERBOSE)
_DENIED = re.compile(
    rf"\ (?:denie[ds]|retracted|debunked)\ (?:the|that|this|its)\ {_CLAIM}", re.VERBOSE
)
_CLAIM_LABEL = re.compile(
    r"""❌|(?:the\ |viral\ )?(?:claim(?:\ review(?:ed)?)?|myth|rumou?r|what['’]s\ false
    |what\ (?:was|is|they)\ claimed)s?(?:\ (?:\#|no\.\ )?\d+)?\ *(?:[:–—-]|\.?$)""",
    _FLAGS,
)
_RATING = re.compile(r"We rate (?:th|it|h[ie])")
_CHECK_TITLE = re.compile(r"fact.?check|^no,|debunk|^false\b|\bmyths?\b|^verify\b", _FLAGS)
_LONGEST_CLAIM = 4  # Sentences.
_LONGEST_RATING = 3  # Words.


def is_denial(sentence: str) -> bool:
    """A quick test of one sentence, for whether its text is worth reading whole."""
    return _is_retort(sentence) or bool(_CLAIM_LABEL.match(sentence) or _RATING.match(sentence))


def _is_retort(sentence: str) -> bool:
    found = _RETORT.match(sentence) or _OF_A_CLAIM.search(sentence) or _DENIED.search(sentence)
    return bool(found) or ", it turns out," in sentence


def is_fact_check(title: str) -> bool:
    return bool(_CHECK_TITLE.search(title))


def heed_denials(proof: Proof) -> None:
    """Bar labelled claims, and let no denied sentence come without its denial."""
    remarks, sentences = proof.remarks, proof.sentences
    is_check, retorts = is_fact_check(proof.title), []
    lengths = remarks["stop"] - remarks["first"]
    # The article may not agree with a speaker.
    unquoted = np.flatnonzero(remarks["quoted"] < lengths).tolist()
    for at in unquoted:
        if label := _CLAIM_LABEL.match(sentences[at]):
            is_check, first = True, at + (label.end() == len(sentences[at]))
            ends = remarks["ends_line"][first : first + _LONGEST_CLAIM]
            remarks["grade"][first : first + 1 + (ends.argmax() if ends.any() else 0)] = UNTRUE
        elif remarks["roles"][at] & DOUBT and _is_retort(sentences[at]):
            retorts.append(at)
        is_check |= bool(_RATING.match(sentences[at]))
    for at in retorts:
        _tie(proof, _paragraph_before(remarks, at), at)
    if not is_check:
        return
    is_prose, retorted = (remarks["grade"] == BODY) & (lengths > _LONGEST_RATING), set(retorts)
    prose = (at for at in unquoted if is_prose[at])
    if verdicts := [at for at in prose if at in retorted or _VERDICT.search(sentences[at])]:
        # Until the verdict, a fact check may tell the claim as if it were so.
        _tie(proof, range(verdicts[0]), verdicts[0])
        remarks["main"] *= 0.3
        remarks["main"][verdicts] = 1


def _paragraph_before(remarks: Records, sentence: int) -> range:
    first = sentence - 1
    while first > max(0, sentence - _LONGEST_CLAIM):
        if remarks["opens_line"][first] and remarks["grade"][first] == BODY:
            break
        first -= 1
    return range(max(first, 0), sentence)


def _tie(proof: Proof, denied: range, denial: int) -> None:
    """Of a quotation, only the last sentence is free to be tied; the others hang on that."""
    partners = proof.remarks["partner_after"]
    for at in denied:
        if partners[at] == proof.first + at:
            partners[at] = proof.first + denial
