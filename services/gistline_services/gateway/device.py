"""Stops the server once its GPU has failed, since only a new process can use that again."""

import asyncio

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

from gistline.errors import DeviceError


async def stop_on_device_fault(app: FastAPI, stopping: asyncio.Event) -> None:
    """A job that ends with the fault, if a request meets one."""
    faults: list[Exception] = []

    async def give_up(_: Request, fault: Exception) -> Response:
        faults.append(fault)
        stopping.set()
        return JSONResponse({"detail": str(fault)}, 503)

    app.add_exception_handler(DeviceError, give_up)
    await stopping.wait()
    if faults:
        raise faults[0]
