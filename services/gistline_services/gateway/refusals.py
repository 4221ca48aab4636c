"""Errors as answers. Each is `{"detail": "the cause"}`."""

from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from gistline import wire
from gistline.errors import GistlineError, TooLargeError
from gistline_services.kafka.outlet import BrokerError
from gistline_services.store.archive import NotStoredError
from gistline_services.store.database import StateError

_STATUSES: dict[type, int] = {
    NotStoredError: 404,
    TooLargeError: 413,
    BrokerError: 503,
    StateError: 503,
}


@dataclass
class Refusal:
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Bad input (422), too large (413), or unknown (404)"},
    "503": {"model": Refusal, "description": "Kafka is away, or the disk is full"},
}


def answer_errors(app: FastAPI) -> None:
    app.add_exception_handler(GistlineError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)


async def _refuse(_: Request, error: Exception) -> Response:
    cause = wire.problems_of(error) if isinstance(error, RequestValidationError) else str(error)
    detail = cause.encode(errors="backslashreplace").decode()  # It may quote half a surrogate pair.
    return JSONResponse({"detail": detail}, _STATUSES.get(type(error), 422))
