"""Serves the page's own files."""

import json
from pathlib import Path

from fastapi import FastAPI, Request, Response

from gistline.messages import revision_of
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
}
_FOR_GOOD = "max-age=31536000, immutable"


def serve_assets(app: FastAPI) -> None:
    """The files' folder is named for their contents, so a browser can keep them for good."""
    files = {
        file.relative_to(_PAGE).as_posix(): file.read_text("utf-8")
        for file in sorted(_PAGE.rglob("*"))
        if file.suffix in _MEDIA_TYPES
    }
    files["wording.js"] = f"export const CAVEAT = {json.dumps(CAVEAT)};"
    folder, index = f"assets/{revision_of(''.join(files.values()))}/", files.pop("index.html")
    # Or each level of imports would wait for the one before.
    preloads = "".join(
        f'<link rel="modulepreload" href="{folder}{name}">'
        for name in files
        if name.endswith(".js")
    )
    index = index.replace("assets/", folder).replace("</head>", f"{preloads}</head>")
    _serve(app, "/", index, "text/html", "no-cache")
    for name, content in files.items():
        _serve(app, f"/{folder}{name}", content, _MEDIA_TYPES[Path(name).suffix], _FOR_GOOD)


def _serve(app: FastAPI, path: str, content: str, media_type: str, caching: str) -> None:
    async def answer(_: Request) -> Response:
        return Response(content, 200, {**_HEADERS, "Cache-Control": caching}, media_type)

    app.add_route(path, answer, include_in_schema=False)
