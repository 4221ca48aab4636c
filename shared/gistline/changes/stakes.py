"""Finds what no rewording can alter and still say the same: amounts, periods and negation."""

import re

_CURRENCIES = {
    "$": r"usd|us(?= ?\$)|(?:u ?s )?dollars?",
    "€": "eur|euros?",
    "£": "gbp|pounds?",
    "%": "percent",
}
_NAMED = {sign: re.compile(rf"\b(?:{names})(?![a-z])") for sign, names in _CURRENCIES.items()}
_SIGN = r"[$€£¥₹₩₽%円元]|\b(?:chf|cad|aud|jpy|inr|brl|sek|nok|dkk|pln|kr|zł|cents?)\b"
# English, then French, German, Spanish, Portuguese, Italian, Dutch, Russian, Chinese and Japanese.
_UNIT = (
    r"(?:minute|hour|day|week|month|year|heure|jour|semaine|mois|an(?=s?\b)|stunde|tag|woche|monat"
    r"|jahr|hora|d[ií]a|semana|mes|año|ano|ore|giorn|settiman|ann[oi]|uur|dag|weken|maand|jaar"
    r"|час|дн|месяц|лет)(?=[a-zа-я]{0,2}\b)|[天日年]|[个ヶか]月"
)
_NUMBER = r"(?<![\d.,])\d[\d.,]{0,20}+"
_STAKE = re.compile(
    rf"(?P<sign>{_SIGN}) ?(?P<amount>{_NUMBER})|(?P<sum>{_NUMBER}) ?(?P<after>{_SIGN})"
    rf"|(?<!vor )(?<!hace )(?<!y a )(?P<count>{_NUMBER}) ?(?:(?:calendar|consecutive) )?"
    rf"(?P<unit>(?:business |working )?(?:{_UNIT}))(?!s? ago)"
    rf"|\b(?:age of|aged?|under|at least|older than|younger than) (?P<age>\d\d)\b"
    rf"(?![.,]| ?(?:{_UNIT}))"
    rf"|(?:(?P<each>{_NUMBER}) ?)?(?:\b(?:per|each|any) |/ ?|(?<=\d )an? )"
    r"(?P<rate>hour|day|week|month|year)\b"
)
_NEGATION = re.compile(
    r"\b(?:not(?! limited to| only)|no(?! \d)|never|none|nobody|nothing|neither|non|unable"
    r"|without(?! limit)|pas|jamais|aucune?|sans|nicht|kein\w{0,2}|nie|niemals|ohne|nunca|sin|sem"
    r"|não|nenhuma?|ning[uú]n[oa]?|senza|nessun[oa]?|niet|geen|nooit|zonder|inte|ikke|ej|не|без)\b"
    r"|[不无無未않없]|ない|ません"
)
_NEGATING_PREFIX = re.compile(r"\A(?:un|non|in|im|ir|il|dis)(?=\w{4})")


def figures_in(words: list[str]) -> list[str]:
    """Return the prices, shares, periods and ages, of words that are `with_currency_signs`."""
    text = " ".join(words)
    if not any(map(str.isdecimal, text)):
        return []
    return list(dict.fromkeys(map(_figure, _STAKE.finditer(text))))


def with_currency_signs(words: list[str]) -> list[str]:
    """Turn "usd 5" and "us $5" into "$5"."""
    text = " ".join(words)
    for sign, names in _NAMED.items():
        text = names.sub(sign, text)
    return re.sub(r"\$ ?\$? ?(?=\d)|\$ ?\$", "$", text).split()


def is_negated(old: list[str], new: list[str]) -> bool:
    """Say whether one has a denial that the other lacks, or a word turned into its opposite."""
    before, after = (len(_NEGATION.findall(" ".join(words))) for words in (old, new))
    gone, came = set(old).difference(new), set(new).difference(old)
    turned = sum(_NEGATING_PREFIX.sub("", word) in came for word in gone)
    turned -= sum(_NEGATING_PREFIX.sub("", word) in gone for word in came)
    return before + turned != after


def _figure(match: re.Match[str]) -> str:
    if match["age"]:
        return f"{match['age']} year"
    number = match["amount"] or match["sum"] or match["count"] or match["each"] or "a"
    return f"{number} {match['sign'] or match['after'] or match['unit'] or match['rate']}"
