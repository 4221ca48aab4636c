"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gistline import messages
from gistline.embedding import encoder
from gistline.pipeline.model import ENCODERS
from gistline.ranking.methods import METHODS

METHOD_NAMES = ", ".join(METHODS)

Inputs = Annotated[list[str], Argument(help="Files, folders, URLs, or - for standard input.")]
Method = Annotated[
    str | None, Option(help=f"{METHOD_NAMES}. By default offset, or plain for terms.")
]
Sentences = Annotated[int | None, Option(help="The summary's length in sentences.")]
Words = Annotated[int | None, Option(help="The summary's length in words.")]
Kind = Annotated[messages.Kind | None, Option(help="Detected by default.")]
Seed = Annotated[int, Option(min=0, help="Seeds whatever is random.")]
Model = Annotated[
    Path | None, Option(envvar="GISTLINE_MODEL", help="A folder that `gistline train` wrote.")
]
Rules = Annotated[
    Path | None,
    Option(envvar="GISTLINE_RULES", help="A TOML file with your own rules and ratings for terms."),
]
Encoder = Annotated[
    str | None, Option(envvar="GISTLINE_ENCODER", help=f"Instead of the model's own: {ENCODERS}.")
]
Device = Annotated[
    encoder.Device, Option(envvar="GISTLINE_DEVICE", help="Where a transformer encoder runs.")
]
QuietDays = Annotated[
    float,
    Option(envvar="GISTLINE_QUIET_DAYS", help="A story closes after so many days without news."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]

TextColumn = Annotated[str | None, Option(help="The column with the documents.")]
ReferenceColumn = Annotated[str | None, Option(help="The column with the human summaries.")]

Kafka = Annotated[str | None, Option(metavar="HOST:PORT", help="The brokers, separated by commas.")]
Prefix = Annotated[str | None, Option(help="Of topics and consumer groups. By default gistline.")]
Host = Annotated[str | None, Option(help="The address to listen on. By default 127.0.0.1.")]
Port = Annotated[int | None, Option(help="The port to listen on.")]
