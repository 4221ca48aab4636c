"""Every setting of a long-running process. Each is also an environment variable, GISTLINE_NAME."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    FilePath,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from gistline.batches import BATCH_COUNT
from gistline.embedding.encoder import Device
from gistline.errors import SettingError
from gistline.options import Options, StoryOptions
from gistline.pipeline.model import load_model
from gistline.pipeline.stages import Setup

ENV_PREFIX = "GISTLINE_"
USUAL_PORT = 8000  # Of `serve`, and of every process in the Docker image.


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=ENV_PREFIX, env_ignore_empty=True, frozen=True)

    kafka: Annotated[str, Field(pattern=r"^[^\s,/]+:\d{1,5}(,[^\s,/]+:\d{1,5})*$")] | None = None
    kafka_session_timeout_ms: PositiveInt = 10_000
    kafka_request_timeout_ms: Annotated[int, Field(ge=1000, lt=2**31)] = 30_000
    kafka_security_protocol: Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"] = "PLAINTEXT"
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = "PLAIN"
    kafka_sasl_username: str | None = None
    kafka_sasl_password: SecretStr | None = None
    kafka_ssl_cafile: FilePath | None = None
    kafka_ssl_certfile: FilePath | None = None
    kafka_ssl_keyfile: FilePath | None = None
    kafka_ssl_key_password: SecretStr | None = None

    prefix: Annotated[str, Field(pattern=r"^[A-Za-z0-9._-]{1,200}$")] = "gistline"
    partitions: PositiveInt = 6
    replication: PositiveInt | None = None
    retention_hours: PositiveFloat | None = None
    max_message_bytes: Annotated[int, Field(ge=16_384)] = 32 << 20

    batch_count: PositiveInt = BATCH_COUNT
    batch_bytes: PositiveInt = 1 << 20
    stage_timeout_s: PositiveFloat = 120

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] | None = None
    token: SecretStr | None = None
    state: Path | None = None
    keep_days: PositiveFloat = 30

    method: str | None = None
    sentences: int | None = None
    words: int | None = None
    digest_words: int = StoryOptions.words
    quiet_days: float = StoryOptions.quiet_days
    baselines: Annotated[list[str], NoDecode] = []
    model: Path | None = None
    rules: Path | None = None
    encoder: str | None = None
    device: Device = "auto"

    @classmethod
    def of(cls, **options: Any) -> Settings:
        """Read the environment, with the command's own options on top."""
        try:
            return cls(
                **{name: value for name, value in options.items() if value not in (None, [])}
            )
        except ValidationError as error:
            # Pydantic's own message quotes its input, which may hold a password.
            problems = [
                "".join(f"{ENV_PREFIX}{name}: ".upper() for name in problem["loc"][:1])
                + problem["msg"]
                for problem in error.errors()
            ]
            raise SettingError("; ".join(problems)) from None

    @field_validator("port", mode="before")
    @classmethod
    def _undo_service_link(cls, value: object) -> object:
        """For a Service named gistline, Kubernetes puts its address over the image's port."""
        return USUAL_PORT if isinstance(value, str) and value.startswith("tcp://") else value

    @field_validator("baselines", mode="before")
    @classmethod
    def _split_names(cls, value: str | list[str]) -> list[str]:
        joined = value if isinstance(value, str) else ",".join(value)
        return list(dict.fromkeys(joined.replace(",", " ").split()))

    @model_validator(mode="after")
    def _check_security(self) -> Self:
        """Credentials that would be silently unused are a mistake too."""
        protocol = self.kafka_security_protocol
        credentials = [self.kafka_sasl_username, self.kafka_sasl_password]
        if not all(credentials) if "SASL" in protocol else any(credentials):
            raise ValueError(
                "GISTLINE_KAFKA_SASL_USERNAME, GISTLINE_KAFKA_SASL_PASSWORD and a "
                "GISTLINE_KAFKA_SECURITY_PROTOCOL of SASL_SSL or SASL_PLAINTEXT go together"
            )
        if (self.kafka_ssl_cafile or self.kafka_ssl_certfile) and "SSL" not in protocol:
            raise ValueError(
                "certificates need a GISTLINE_KAFKA_SECURITY_PROTOCOL of SSL or SASL_SSL"
            )
        return self

    def topic(self, name: str) -> str:
        return f"{self.prefix}.{name}"

    def state_for(self, sources: Path | None) -> Path | None:
        return self.state or (sources.with_suffix(".sqlite") if sources else None)

    def setup(self) -> Setup:
        model = load_model(self.model, self.encoder, self.device, self.rules)
        options = Options(self.method, self.sentences, self.words)
        stories = StoryOptions(self.digest_words, self.quiet_days)
        return Setup(model, options, self.baselines, is_tracked=True, stories=stories)
