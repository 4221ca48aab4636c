"""Every error that Gistline raises on purpose.

GistlineError
    InputError          a document, file or message can't be used; others are unaffected
        TooLargeError   it is past a limit
        OvertakenError  a later version of it is known already
    SettingError        an option is wrong, so nothing would work
        ModelError      a model can't be opened, or doesn't fit the job
    DeviceError         the GPU has failed, and stays so for the rest of the process
"""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any


class GistlineError(Exception):
    """The base of Gistline's errors. The message names the cause."""


class InputError(GistlineError, ValueError):
    """A document, file or message can't be used."""


class TooLargeError(InputError):
    """An input is past a limit."""


class OvertakenError(InputError):
    """A version of a tracked document came after a later one."""


class SettingError(GistlineError, ValueError):
    """An option is wrong."""


class ModelError(SettingError):
    """A model can't be opened, or doesn't fit the job."""


class DeviceError(GistlineError):
    """The GPU has failed. No document is to blame, and only a new process can use it again."""


def check_version(what: str, version: int, newest: int, error: type[GistlineError]) -> None:
    """Refuse a message or a file that a later release wrote."""
    if version > newest:
        raise error(f"{what} is {version}, and this release reads up to {newest}: upgrade Gistline")


@contextmanager
def as_setting_error(problem: str) -> Iterator[None]:
    """Blame a setting, such as a folder or a port, for what the system refuses."""
    try:
        yield
    except OSError as error:
        raise SettingError(f"{problem}: {error.strerror}") from None


@contextmanager
def reading_as(what: str) -> Iterator[None]:
    """Blame the one document for whatever a reader's library raises."""
    try:
        yield
    except GistlineError:
        raise
    except Exception as error:
        raise InputError(f"it can't be read as {what}: {type(error).__name__}: {error}") from error


def import_extra(module: str, extra: str) -> Any:
    """Import an optional library, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise SettingError(
            f'this needs {module.split(".")[0]}: in your clone, run pip install -e ".[{extra}]"'
        ) from error
