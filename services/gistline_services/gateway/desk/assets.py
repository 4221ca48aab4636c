"""Serves the page's own files."""

import json
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request, Response

from gistline_services.exports import CAVEAT

_PAGE = Path(__file__).parents[1] / "page"
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # So the browser itself refuses to make markup of text.
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # Or an upgrade could mix old modules with new.
}


def serve_assets(app: FastAPI) -> None:
    files = {
        file.relative_to(_PAGE).as_posix(): file.read_bytes()
        for file in _PAGE.rglob("*")
        if file.suffix in _MEDIA_TYPES
    }
    files["wording.js"] = f"export const CAVEAT = {json.dumps(CAVEAT)};".encode()
    for name, content in files.items():
        answer = partial(_answer, content, _MEDIA_TYPES[Path(name).suffix])
        app.add_route(f"/{name}".removesuffix("index.html"), answer, include_in_schema=False)


async def _answer(content: bytes, media_type: str, _: Request) -> Response:
    return Response(content, headers=_HEADERS, media_type=media_type)
