"""Takes in requests' bodies, so that neither stalled nor large ones use up the memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from gistline.errors import TooLargeError
from gistline.limits import LARGEST_FILE

_LARGE = 1 << 20  # Bytes. A larger body waits on disk.
_MOST_LARGE = 2  # In hand at once.
_STALLED_S = 60


class Bodies:
    def __init__(self) -> None:
        self._large_turns = asyncio.Semaphore(_MOST_LARGE)

    @asynccontextmanager
    async def of(self, request: Request) -> AsyncIterator[bytes]:
        """Do the request's work inside, since a large one has its turn only for so long."""
        file = SpooledTemporaryFile(_LARGE)  # noqa: SIM115
        try:
            await _receive(request, file)
            async with self._large_turns if file.tell() > _LARGE else nullcontext():
                file.seek(0)
                yield file.read()
        finally:
            with suppress(OSError):  # Closing retries a write that a full disk has refused.
                file.close()


async def _receive(request: Request, file: IO[bytes]) -> None:
    _check_size(int(request.headers.get("content-length", 0)))
    chunks = request.stream()
    try:
        while True:
            async with asyncio.timeout(_STALLED_S):
                chunk = await anext(chunks, None)
            if chunk is None:
                return file.flush()
            _check_size(file.tell() + len(chunk))
            file.write(chunk)
    except ClientDisconnect:
        raise HTTPException(400, "the client hung up") from None
    except TimeoutError:
        stalled = f"no more of the request came for {_STALLED_S} s"
        raise HTTPException(408, stalled, {"Connection": "close"}) from None
    except OSError as error:
        raise HTTPException(503, f"a temporary file can't be written: {error.strerror}") from None


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise TooLargeError(f"the request is larger than the limit of {LARGEST_FILE >> 20} MB")
