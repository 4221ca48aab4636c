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
    | not\ available\ in\ your\ (country|region)"""
_BOT_CHECK = r"""captcha | just\ a\ moment | checking\ (your\ browser|if\ the\ site)
    | attention\ required | (are|you're)\ (you\ )?(a\ |not\ a\ )?(human|robot) | unusual\ traffic
    | access\ (is\ |to\ this\ page\ has\ been\ )?denied | (you\ have\ been|request)\ blocked
    | enable\ (javascript|cookies) | press\ (&|and)\ hold | pardon\ our\ interruption"""
_PAYWALL = r"""(subscribe|register|account|(sign|log)\ ?(in|up))\ (\w+\ ){0,2}to\ (continue|unlock
    |keep\ reading|read\ (on|th|more)) | (subscribers|members)[\ -]only
    | already\ a\ (subscriber|member)
    | (for|to)\ (\w+\ )?subscribers\b(?!\ \w) | free\ articles? | article\ limit | unlimited\ access
    | to\ (continue|keep)\ reading | réservée?\ aux\ abonnés | nur\ für\ abonnenten
    | (solo|exclusivo)\ para\ suscriptores"""
_CONSENT = r"""we\ (and\ our\ (\d+\ )?partners|use\ cookies|value\ your\ privacy)
    | (accept|reject)\ all\b | before\ you\ continue | wir\ (verwenden|nutzen)\ cookies
    | nous\ utilisons\ des\ cookies | (usamos|utilizamos)\ cookies"""

# Each with the most characters that it has. A longer text may well be about such things.
_FAULTS = [("an error page", _ERROR, 500), ("a bot check", _BOT_CHECK, 500)]
_WALLS = [("a paywall or a sign-in", _PAYWALL, 1000), ("a request for consent", _CONSENT, 2500)]


def stand_in_for_article(page: Document) -> str | None:
    """Say what the page seems to be instead, if anything."""
    return _first_match(page, _FAULTS + _WALLS, 1)


def stand_in_for_terms(page: Document, reads_as_terms: bool) -> str | None:
    """Terms speak of cookies and subscribers themselves, so they get the benefit of the doubt."""
    return (
        _first_match(page, _FAULTS, 2)
        if reads_as_terms
        else _first_match(page, _FAULTS + _WALLS, 6)
    )


def _first_match(page: Document, kinds: list[tuple[str, str, int]], stretch: int) -> str | None:
    for name, pattern, longest in kinds:
        if len(page.text) < stretch * longest:
            shown = f"{page.title} {page.text}".replace("’", "'").lower()
            if re.search(pattern, shown, re.VERBOSE):
                return name
    return None
