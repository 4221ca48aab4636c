"""The file that lists what to watch, and whom to tell."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

import httpx
import turbohtml
from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from gistline.errors import InputError, SettingError
from gistline.reading.content import decode
from gistline.wire import problems_of
from gistline_services.alerts.channels import AppriseChannel, Receiver, Webhook, signing_key
from gistline_services.secrecy import MASK, expanded, hider, masked_url, sift_query, with_password
from gistline_services.store.search import digest_of
from gistline_services.web import TIMEOUT_S, parse_url, shown_address

_EVENTS = ("major", "minor", "source-down")


def _checked_selector(selector: str) -> str:
    try:
        turbohtml.parse("").select(selector)
    except ValueError as error:
        raise ValueError(f"it is not a CSS selector: {error}") from None
    return selector


def _checked_event(written: str) -> str:
    if (event := written.lower().replace("_", "-")) not in _EVENTS:
        raise ValueError(f"choose from {', '.join(_EVENTS)}")
    return event


def _checked_url(url: str, key: str) -> httpx.URL:
    with suppress(InputError):  # Its error would quote the URL, secrets and all.
        return parse_url(url)
    raise ValueError(f"`{key}` is not an http or https URL")


Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Setting = Annotated[str, AfterValidator(expanded)]
Selector = Annotated[Setting, AfterValidator(_checked_selector)]
OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)


class _Table(BaseModel):
    # A misspelt key is refused, since it would otherwise be a setting silently lost.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _ignore_case(cls, table: Any) -> Any:
        if isinstance(table, dict):
            return {key.lower().replace("-", "_"): value for key, value in table.items()}
        return table


class Source(_Table):
    url: str
    name: Setting = ""
    vendor: Setting = ""
    every_seconds: Seconds

    _address: str
    _masks: dict[str, str]
    _given: set[str]

    @model_validator(mode="after")
    def _hide_secrets(self) -> Self:
        self._given = {name for name in ("name", "vendor") if getattr(self, name)}
        self.url = with_password(self.url)
        masked, self._masks = masked_url(self.url)
        self.url = expanded(self.url)
        url, shown = _checked_url(self.url, "url"), _checked_url(masked, "url")
        self._address = shown_address(shown)
        self._masks |= sift_query(url.query.decode())[1]
        for password in (url.password, url.userinfo.decode().partition(":")[2]):
            self._masks[password] = MASK
        if shown_address(url) != self._address:
            self._masks[shown_address(url)] = self._address
        self.name = self.name or shown.host + shown.path.rstrip("/")
        self.vendor = self.vendor or shown.host
        return self

    @property
    def address(self) -> str:
        """Its URL without secrets, as it is shown."""
        return self._address

    @property
    def masks(self) -> dict[str, str]:
        return self._masks

    @property
    def given(self) -> set[str]:
        """Which of `name` and `vendor` the file gives."""
        return self._given

    @property
    def key(self) -> str:
        """Its name in the state file. With a new `selector` or `remove`, a page is read anew."""
        used = {"remove"} if getattr(self, "remove", None) else set()
        return self.model_dump_json(include={"url", "selector", *used})


class FeedSource(Source):
    every_seconds: Seconds = 600


class TermsSource(Source):
    every_seconds: Seconds = 6 * 3600
    selector: Selector | None = None
    remove: Annotated[list[Selector], OneOrMore] = Field([])


class Notify(_Table):
    webhook: str | None = None
    apprise: str | None = None
    secret: Setting | None = Field(None, min_length=1)
    name: Setting | None = None
    on: Annotated[list[Annotated[str, AfterValidator(_checked_event)]], OneOrMore] = Field(
        ["major", "source-down"]
    )

    @model_validator(mode="after")
    def _check_channel(self) -> Self:
        if bool(self.webhook) == bool(self.apprise):
            raise ValueError("give one of `webhook` and `apprise`")
        if self.apprise and self.secret:
            raise ValueError("only a `webhook` can have a `secret`")
        if isinstance(self.channel, AppriseChannel):
            self.channel.opened()
        else:
            _checked_url(self.channel.url, "webhook")
        return self

    @cached_property
    def channel(self) -> Webhook | AppriseChannel:
        url = expanded(with_password(self.webhook or self.apprise or ""))
        if self.webhook:
            return Webhook(url, signing_key(self.secret) if self.secret else None)
        return AppriseChannel(url)

    def label(self, number: int) -> str:
        return self.name or f"notify {number}"

    def receivers(self, number: int) -> Iterator[Receiver]:
        """An address from a variable is known by that, so a new token loses no alert."""
        written = self.webhook or self.apprise or ""
        by_variable = digest_of(written).hex() if written != self.channel.url else None
        label, name, whole = self.label(number), self.name or by_variable, self.channel
        channels: Sequence[Webhook | AppriseChannel] = (
            whole.by_recipient() if isinstance(whole, AppriseChannel) else [whole]
        )
        for place, channel in enumerate(channels, 1):
            own = f", recipient {place}" if len(channels) > 1 else ""
            known_as = name + own if name and place > 1 else name
            yield Receiver(label + own, known_as, frozenset(self.on), channel)


class Sources(_Table):
    feeds: list[FeedSource] = Field([], validation_alias=AliasChoices("feed", "feeds"))
    terms: list[TermsSource] = []
    notify: Annotated[list[Notify], OneOrMore] = []
    private_hosts: list[Setting] = []
    pace_seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 1
    timeout_seconds: Seconds = TIMEOUT_S
    down_after_seconds: Seconds = 3600

    @model_validator(mode="after")
    def _check_sources(self) -> Self:
        if not (self.all or self.notify):
            raise ValueError("it lists no [[feed]], no [[terms]] and no [[notify]]")
        if twice := _repeated((source.name, source.url) for source in self.all):
            raise ValueError(f"the URL of {twice} is listed twice")
        if twice := _repeated((source.name, source.address) for source in self.terms):
            raise ValueError(
                f"the URL of {twice} differs from another only in a secret, so they would share "
                "an id: end one with a #fragment"
            )
        tables = [(table.label(at), table.channel.url) for at, table in enumerate(self.notify, 1)]
        if twice := _repeated(tables):
            raise ValueError(f"the address of {twice} is listed twice: give one of them both `on`s")
        if twice := _repeated((label, label) for label, _ in tables):
            raise ValueError(f"two receivers are named {twice}")
        return self

    @property
    def all(self) -> list[FeedSource | TermsSource]:
        return [*self.feeds, *self.terms]

    @property
    def receivers(self) -> list[Receiver]:
        return [each for at, table in enumerate(self.notify, 1) for each in table.receivers(at)]

    @property
    def listed_hosts(self) -> set[str]:
        return {*map(str.lower, self.private_hosts), *(parse_url(s.url).host for s in self.all)}

    @property
    def masks(self) -> dict[str, str]:
        return {secret: mask for source in self.all for secret, mask in source.masks.items()}

    @cached_property
    def hide(self) -> Callable[[str], str]:
        return hider(self.masks)

    def id_of(self, source: Source) -> str:
        """A feed's leaves out the whole query, where private feeds have tokens of any name."""
        if isinstance(source, TermsSource):
            return source.address
        bare = source.address.partition("?")[0]
        twins = [each.url for each in self.feeds if each.address.partition("?")[0] == bare]
        place = twins.index(source.url) + any(each.address == bare for each in self.terms)
        return f"{bare}#{place + 1}" if place else bare


def _repeated(pairs: Iterable[tuple[str, str]]) -> str | None:
    """Return the name of the first whose value an earlier one has."""
    seen = set()
    for name, value in pairs:
        if value in seen:
            return name
        seen.add(value)
    return None


def _tables_in(text: str) -> dict[str, Any]:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    # TOML refuses the no-break spaces of text pasted from a page, and old Mac line ends.
    return tomllib.loads(text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n"))


def read_sources(path: Path) -> Sources:
    try:
        return Sources.model_validate(_tables_in(decode(path.read_bytes())))
    except ValidationError as error:
        raise SettingError(f"{path}: {problems_of(error)}") from None
    except (OSError, InputError, tomllib.TOMLDecodeError) as error:
        raise SettingError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
