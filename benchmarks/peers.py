"""The other summarizers. As a program, it is their cold command: peers.py NAME < TEXT"""

import sys
from functools import cache

lazy from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
lazy from summa.summarizer import summarize
lazy from sumy.nlp.stemmers import Stemmer
lazy from sumy.nlp.tokenizers import Tokenizer
lazy from sumy.parsers.plaintext import PlaintextParser
lazy from sumy.summarizers.kl import KLSummarizer
lazy from sumy.summarizers.text_rank import TextRankSummarizer
lazy from sumy.utils import get_stop_words


def summa(text):
    return summarize(text)


def sumy_klsum(text):
    return _sumy(KLSummarizer, text)


def sumy_textrank(text):
    return _sumy(TextRankSummarizer, text)


def _sumy(method, text):
    tokenizer, summarizer = _sumy_parts(method)
    return "\n".join(map(str, summarizer(PlaintextParser(text, tokenizer).document, 3)))


@cache
def _sumy_parts(method):
    """Set sumy up as its own command does, but with an untrained splitter, to need no download."""

    class Untrained(Tokenizer):
        def _get_sentence_tokenizer(self, _):
            return PunktSentenceTokenizer()

        def _get_word_tokenizer(self, _):
            return NLTKWordTokenizer()

    summarizer = method(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return Untrained("english"), summarizer


if __name__ == "__main__":
    print(globals()[sys.argv[1]](sys.stdin.read()))
