"""The file that lists what to watch."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Self

import turbohtml
from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from gistline.errors import SettingError
from gistline.reading.content import decode
from gistline.wire import problems_of
from gistline_services.web import TIMEOUT_S, parse_url

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class _Table(BaseModel):
    # A misspelt key is refused, since it would otherwise be a setting silently lost.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _ignore_case(cls, table: Any) -> Any:
        if isinstance(table, dict):
            return {key.lower().replace("-", "_"): value for key, value in table.items()}
        return table


class Source(_Table):
    url: str
    name: str = ""
    every_seconds: Seconds

    @model_validator(mode="after")
    def _check_url(self) -> Self:
        url = parse_url(self.url)
        # The name appears in logs and metrics, so it leaves out any password or query.
        self.name = self.name or url.host + url.path.rstrip("/")
        return self

    @property
    def key(self) -> str:
        """Its name in the state file. With a new selector, a page is read anew."""
        return self.model_dump_json(include={"url", "selector"})


class FeedSource(Source):
    every_seconds: Seconds = 600


class TermsSource(Source):
    every_seconds: Seconds = 6 * 3600
    selector: str | None = None

    @field_validator("selector")
    @classmethod
    def _check_selector(cls, selector: str) -> str:
        try:
            turbohtml.parse("").select(selector)
        except ValueError as error:
            raise ValueError(f"it is not a CSS selector: {error}") from None
        return selector


class Sources(_Table):
    feeds: list[FeedSource] = Field([], validation_alias=AliasChoices("feed", "feeds"))
    terms: list[TermsSource] = []
    private_hosts: list[str] = []
    pace_seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 1
    timeout_seconds: Seconds = TIMEOUT_S

    @model_validator(mode="after")
    def _check_sources(self) -> Self:
        urls = [source.url for source in self.all]
        if not urls:
            raise ValueError("it lists no [[feed]] and no [[terms]]")
        if twice := [source.name for source in self.all if urls.count(source.url) > 1]:
            raise ValueError(f"the URL of {twice[0]} is listed twice")
        return self

    @property
    def all(self) -> list[FeedSource | TermsSource]:
        return [*self.feeds, *self.terms]

    @property
    def listed_hosts(self) -> set[str]:
        return {*map(str.lower, self.private_hosts), *(parse_url(s.url).host for s in self.all)}


def read_sources(path: Path) -> Sources:
    try:
        return Sources.model_validate(tomllib.loads(decode(path.read_bytes())))
    except ValidationError as error:
        raise SettingError(f"{path}: {problems_of(error)}") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise SettingError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
