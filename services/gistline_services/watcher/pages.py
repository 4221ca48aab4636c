"""Takes the article or the terms from a fetched page, and refuses a page that only stands in."""

import re
from dataclasses import replace

import httpx

from gistline.errors import InputError
from gistline.messages import Document
from gistline.reading.intake import admit
from gistline.reading.stand_ins import stand_in_for_article, stand_in_for_terms
from gistline.text.kind import KindDetector
from gistline_services.store.watched import KnownPage
from gistline_services.watcher.sources import TermsSource
from gistline_services.web import Page, UnavailableError

_TURNED_AWAY = (httpx.codes.UNAUTHORIZED, httpx.codes.PAYMENT_REQUIRED, httpx.codes.FORBIDDEN)
_LONGEST_STUB = 1000  # Characters.
_LEAST_KEPT = 0.5  # Of the last version.
_LEAST_LENGTH = 0.2  # Of the last version's length.
_ENDING = 200  # Characters.
_OPENS_PAGE = re.compile(rb"<(?:html|body)\b", re.IGNORECASE)
_CLOSES_PAGE = re.compile(rb"</(?:html|body)\b", re.IGNORECASE)


class StandInError(UnavailableError):
    """The server sent something else in the page's place."""


def article_in(page: Page, feeds_text: str) -> Document:
    if page.response.status_code in _TURNED_AWAY:
        raise StandInError(page.verdict)
    given = _only_document(page.check())
    if _breaks_off(page):
        raise UnavailableError("the page seems cut short")
    try:
        article = admit(replace(given, kind="news"))
    except InputError as error:  # As when a bot check has no text.
        raise StandInError(str(error)) from None
    if stand_in := stand_in_for_article(article):
        raise StandInError(f"the page looks like {stand_in}")
    if 2 * len(article.text) < len(feeds_text):
        raise StandInError("the page has far less text than the feed")
    return article


def terms_in(
    page: Page, source: TermsSource, last: KnownPage | None, kinds: KindDetector
) -> Document:
    given = replace(_only_document(page.check()), kind="terms")
    terms = admit(given, is_tracked=True, selector=source.selector, remove=source.remove)
    if last and _share_kept(last.text, terms.text, 1) >= _LEAST_KEPT:
        return terms
    # It is new, or little is left: so a rewrite, or another page altogether.
    is_terms = kinds.reads_as_terms(terms.text)
    stand_in = stand_in_for_terms(terms, is_terms)
    if last and not stand_in:
        is_stub = len(terms.text) < min(_LONGEST_STUB, _LEAST_LENGTH * len(last.text))
        stand_in = "another page" if is_stub or not is_terms else None
    if stand_in:
        raise StandInError(f"the page looks like {stand_in}, not like the terms")
    return terms


def doubt_about(page: Page, text: str, last: KnownPage | None, kinds: KindDetector) -> str | None:
    """Say why terms that look real may still be a passing fault."""
    if _breaks_off(page) if last is None else _lost_its_end(page, text, last.text):
        return "the page seems cut short"
    if last is None:
        is_another = page.url.path == "/" and not kinds.reads_as_terms(text)
    else:
        is_another = page.address != last.address and _share_kept(last.text, text, 6) < _LEAST_KEPT
    if page.is_on_loan and is_another:
        return "it redirects for the time being to what seems another document"
    return None


def _is_unclosed(page: Page) -> bool:
    return bool(_OPENS_PAGE.search(page.content)) and not _CLOSES_PAGE.search(page.content)


def _breaks_off(page: Page) -> bool:
    """A page may leave out its closing tags, but then it ends with a tag or a sentence."""
    return _is_unclosed(page) and not page.content.rstrip().endswith((b">", b"."))


def _lost_its_end(page: Page, text: str, last_text: str) -> bool:
    if len(text) >= len(last_text) or last_text[-_ENDING:] in text:
        return False
    if _OPENS_PAGE.search(page.content):
        return _is_unclosed(page)
    ends_mid_line = "\n" not in last_text[len(text) - 1 : len(text) + 2] and text[-1] != "."
    return ends_mid_line and last_text.startswith(text.rstrip("\ufffd"))


def _only_document(page: Page) -> Document:
    documents = page.documents()
    if len(documents) != 1 or documents[0].id != page.address:
        raise InputError("it is a feed, not a page")
    return documents[0]


def _share_kept(old: str, new: str, length: int) -> float:
    """Return the share of the old text's phrases, of so many words, that the new one has."""
    old_phrases, new_phrases = (
        set(zip(*(words[at:] for at in range(length)), strict=False))
        for words in (re.findall(r"\w+", text.lower()) for text in (old, new))
    )
    return len(old_phrases & new_phrases) / max(len(old_phrases), 1)
