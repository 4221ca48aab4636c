"""Recognizes a page that stands in for the one that was asked for."""

import re

from gistline.messages import Document

_ERROR = r"""too\ many\ requests | bad\ gateway | (page|404)\W+(was\ )?not\ found | server\ error
    | (can(no|')t|could(\ no|n')t)\ (be\ found|find\ (the|that)\ page) | something\ went\ wrong
    | (temporarily|service|currently)\ (unavailable|offline|down) | try\ again\ (later|in|shortly)
    | (under|undergoing|for|scheduled|planned|performing|doing)\ (\w+\ )?maintenance
    | maintenance\ (mode|in\ progress|window) | be\ (right\ )?back\ (soon|shortly|online)
    | be\ right\ back | (check|come)\ back\ (soon|later|in) | coming\ soon | under\ construction
    | wartungs | nicht\ gefunden | en\ maintenance | introuvable | en\ mantenimiento | manutenzione
    | welcome\ to\ nginx | default\ (web\ )?page | \bloading\W*$
    | not\ available\ in\ your\ (country|region)"""
_BOT_CHECK = r"""captcha | just\ a\ moment | checking\ (your\ browser|if\ the\ site)
    | attention\ required | (are|you're)\ (you\ )?(a\ |not\ a\ )?(human|robot) | unusual\ traffic
    | access\ (is\ |to\ this\ page\ has\ been\ )?denied | (you\ have\ been|request)\ blocked
    | enable\ (javascript|js|cookies) | not\ a\ bot
    | press\ (&|and)\ hold | pardon\ our\ interruption"""
_PAYWALL = r"""(subscribe|register|account|(sign|log)\ ?(in|up))\ (\w+\ ){0,2}to\ (continue|unlock
    |keep\ reading|read\ (on|th|more)) | (subscribers|members)[\ -]only
    | already\ a\ (subscriber|member)
    | (for|to)\ (\w+\ )?subscribers\b(?!\ \w) | free\ articles? | article\ limit | unlimited\ access
    | to\ (continue|keep)\ reading | réservée?\ aux\ abonnés | nur\ für\ abonnenten
    | (solo|exclusivo)\ para\ suscriptores"""
_CONSENT = r"""we\ (and\ our\ (\d+\ )?partners|use\ cookies|value\ your\ privacy)
    | (accept|reject)\ all\b | before\ you\ continue | wir\ (verwenden|nutzen)\ cookies
    | weiter(lesen)?\ mit\ werbung | pur-abo
    | nous\ utilisons\ des\ cookies | (usamos|utilizamos)\ cookies"""

# The most characters that each has: in an article's place, in the place of terms, and there if it
# reads like terms itself. A longer text may well be about such things, as terms are.
_KINDS = [
    ("an error page", _ERROR, (500, 3000, 500)),
    ("a bot check", _BOT_CHECK, (1000, 3000, 1000)),
    ("a paywall or a sign-in", _PAYWALL, (1000, 3000, 0)),
    ("a request for consent", _CONSENT, (2500, 6000, 0)),
    ("a request for consent", r"before\ you\ continue", (0, 0, 3000)),
]


def stand_in_for_article(page: Document) -> str | None:
    """Say what the page seems to be instead, if anything."""
    return _first_match(page, 0)


def prompt_in(text: str) -> str | None:
    """Say which wall some words would stand on, whatever the length of their page."""
    walls = (kind for kind in _KINDS if kind[1] in (_PAYWALL, _CONSENT))
    return next((name for name, pattern, _ in walls if _shows(text, pattern)), None)


def stand_in_for_terms(page: Document, reads_as_terms: bool) -> str | None:
    return _first_match(page, 2 if reads_as_terms else 1)


def _first_match(page: Document, place: int) -> str | None:
    for name, pattern, longest in _KINDS:
        if len(page.text) < longest[place] and _shows(f"{page.title} {page.text}", pattern):
            return name
    return None


def _shows(text: str, pattern: str) -> bool:
    return bool(re.search(pattern, text.replace("’", "'").lower(), re.VERBOSE))
