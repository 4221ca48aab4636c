"""What the routes share: strict queries in, and JSON or an export out."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import BaseModel, BeforeValidator, model_validator

from gistline import wire
from gistline.findings.vendors import VendorTable
from gistline.messages import Changes
from gistline_services.exports import export

AnswerFormat = Literal["json", "csv", "markdown"]

_FILES = {"csv": ("text/csv", "csv"), "markdown": ("text/markdown", "md")}
EXPORTS: dict[int | str, dict[str, Any]] = {
    200: {"content": {media_type: {} for media_type, _ in _FILES.values()}}
}


def _with_plus(written: object) -> object:
    """A zone's `+` arrives as a space, unless the caller has escaped it."""
    if isinstance(written, str):
        return re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", written)
    return written


QueryTime = Annotated[datetime | None, BeforeValidator(_with_plus)]


class StrictQuery(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, given: dict[str, Any]) -> dict[str, Any]:
        """An ignored parameter would give a wrong answer that looks right."""
        if unknown := given.keys() - cls.model_fields.keys():
            known = ", ".join(cls.model_fields) or "none"
            raise ValueError(f"there is no parameter `{min(unknown)}`; this request takes {known}")
        return given


class ExportQuery(StrictQuery):
    format: AnswerFormat = "json"


def as_json(message: object, status: int = 200) -> Response:
    return Response(wire.encode(message), status, media_type="application/json")


def in_format(subject: Changes | VendorTable, format: AnswerFormat) -> Response:
    if format == "json":
        return as_json(subject)
    media_type, suffix = _FILES[format]
    name = "changes" if isinstance(subject, Changes) else "vendors"
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.{suffix}"',
        "X-Content-Type-Options": "nosniff",
    }
    return Response(export(subject, format), headers=headers, media_type=media_type)
