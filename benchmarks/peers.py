"""The other summarizers. As a program, it is their cold command: peers.py NAME < TEXT"""

import sys
from functools import cache


def summa(text):
    from summa.summarizer import summarize

    return summarize(text)


def sumy_klsum(text):
    from sumy.summarizers.kl import KLSummarizer

    return _sumy(KLSummarizer, text)


def sumy_textrank(text):
    from sumy.summarizers.text_rank import TextRankSummarizer

    return _sumy(TextRankSummarizer, text)


def _sumy(method, text):
    from sumy.parsers.plaintext import PlaintextParser

    tokenizer, summarizer = _sumy_parts(method)
    return "\n".join(map(str, summarizer(PlaintextParser(text, tokenizer).document, 3)))


@cache
def _sumy_parts(method):
    """Set sumy up as its own command does, but with an untrained splitter, to need no download."""
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.utils import get_stop_words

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
