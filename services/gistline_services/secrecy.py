"""`${VARIABLES}` in the sources file, and keeping secrets out of all that is shown."""

import logging
import os
import re
import traceback
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote, unquote_plus

MASK = "***"

_VARIABLE = re.compile(r"\$\{(\w*)(\}?)")
_PASSWORD_VARIABLE = re.compile(r"(\w+://[^/?#:]*:)(\$\{\w+\})(?=@)")
_ORIGIN = re.compile(r"\w+://[^/?#]*/?")
_SECRET_NAME = re.compile(
    r"token$|secret$|passw(?:or)?d$|signature$|credentials?$|(?:api|access|auth|private)[-_]?key$"
    r"|(?:^|[-_])(?:auth|authorization|jwt|pass|pwd?|sig)$",
    re.IGNORECASE,
)
_PLAIN_KEY = re.compile(r"[a-z_-]{0,24}")  # As in ?key=privacy-policy, which names a page.
_SHORTEST_SOUGHT = 8  # Characters. A shorter secret would be found in honest text too.


def expanded(text: str) -> str:
    return _VARIABLE.sub(_value_of, text)


def with_password(url: str) -> str:
    """Put in a variable that stands for the password, where a `/` or `#` would end the host."""
    if not (password := _PASSWORD_VARIABLE.match(url)):
        return url
    return password[1] + quote(expanded(password[2]), safe="") + url[password.end() :]


def _value_of(variable: re.Match[str]) -> str:
    name, closing = variable.groups()
    if not (name and closing):
        raise ValueError("write a variable as ${NAME}")
    if not (value := os.environ.get(name, "").strip()):
        raise ValueError(f"the environment variable {name} is not set")
    return value


def masked_url(template: str) -> tuple[str, dict[str, str]]:
    """Put `$NAME` for what a variable gives after the host. Also return what stands for what."""
    origin = _ORIGIN.match(expanded(template))
    host_end = origin.end() if origin else 0
    masks: dict[str, str] = {}

    def mask(variable: re.Match[str]) -> str:
        value, start = _value_of(variable), len(expanded(template[: variable.start()]))
        kept = value[: max(0, host_end - start)]
        if hidden := value[len(kept) :]:
            parts = [part for part in re.split("[/?&=]", hidden) if re.search(r"\d", part)]
            masks.update(dict.fromkeys([hidden, *parts], f"${variable[1]}"))
        return kept + masks.get(hidden, "")

    return _VARIABLE.sub(mask, template), masks


def sift_query(query: str) -> tuple[str, dict[str, str]]:
    """Return a URL's query without its tokens, and a mask for each of them."""
    kept: list[str] = []
    masks: dict[str, str] = {}
    for pair in query.split("&"):
        name, _, value = pair.partition("=")
        is_key = name.lower() == "key" and not _PLAIN_KEY.fullmatch(value)
        if is_key or _SECRET_NAME.search(name):
            masks |= {value: MASK, unquote_plus(value): MASK}
        else:
            kept.append(pair)
    return "&".join(kept), masks


def hider(masks: Mapping[str, str], shortest: int = _SHORTEST_SOUGHT) -> Callable[[str], str]:
    """Return a function that masks these secrets wherever they stand in a text."""
    sought = sorted((secret for secret in masks if len(secret) >= shortest), key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, sought)) or "(?!)")
    return lambda text: pattern.sub(lambda found: masks[found[0]], text)


def without_any_of(url: str, text: str) -> str:
    """Any part of a receiver's URL may be its secret, and a library's error may quote any."""
    parts = re.split(r"[:/@?&=#,\s]", url.partition("://")[2])
    return hider(dict.fromkeys([*parts, *map(unquote, parts)], MASK), shortest=3)(text)


class LogMask(logging.Filter):
    """Masks the secrets that it has been told of, in tracebacks too."""

    def __init__(self) -> None:
        super().__init__()
        self._masks: dict[str, str] = {}
        self.add({})

    def add(self, masks: Mapping[str, str]) -> None:
        self._masks |= masks
        self._hide = hider(self._masks)

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._hide(record.getMessage()), None
        if record.exc_info:
            lines = traceback.format_exception(*record.exc_info)
            record.exc_text = self._hide("".join(lines).rstrip())
        return True


def silence(*loggers: str) -> None:
    """For libraries that log the URLs which they are given."""
    for name in loggers:
        logger = logging.getLogger(name)
        logger.addHandler(logging.NullHandler())
        logger.propagate = False
