"""Decides who may call the API."""

import base64
import secrets
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Request

from gistline.errors import SettingError
from gistline_services.settings import Settings

_SHORTEST_TOKEN = 12


def check_exposure(settings: Settings) -> None:
    token = settings.token.get_secret_value() if settings.token else ""
    if not _is_loopback(settings.host) and len(token) < _SHORTEST_TOKEN:
        raise SettingError(
            f"to listen on {settings.host}, set GISTLINE_TOKEN to a secret of at least "
            f"{_SHORTEST_TOKEN} characters"
        )


def admit_caller(request: Request, settings: Settings) -> None:
    if settings.token:
        # Feed readers know only passwords. A browser would resend one, so nothing else takes it.
        is_feed = request.scope["path"].endswith(".atom")
        given = _token_in(request.headers.get("authorization", ""), is_feed)
        if not secrets.compare_digest(given, settings.token.get_secret_value().encode()):
            raise HTTPException(
                401,
                "send the token, as `Authorization: Bearer TOKEN`",
                {"WWW-Authenticate": 'Basic realm="Gistline"' if is_feed else "Bearer"},
            )
        return
    # Any web page can make a browser call loopback, directly or under a name that it controls.
    host = request.headers.get("host", "")
    is_own_page = request.headers.get("origin", f"http://{host}") == f"http://{host}"
    if not (is_own_page and _names_loopback(host)):
        raise HTTPException(403, "without GISTLINE_TOKEN, only this machine's own pages may call")


def _token_in(authorization: str, may_be_password: bool) -> bytes:
    scheme, _, given = authorization.partition(" ")
    if may_be_password and scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(given).partition(b":")[2]
    return given.encode("latin-1") if scheme.lower() == "bearer" else b""


@lru_cache(8)
def _names_loopback(host_header: str) -> bool:
    try:
        return _is_loopback(urlsplit(f"//{host_header}").hostname or "")
    except ValueError:
        return False


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
