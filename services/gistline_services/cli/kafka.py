"""`gistline service`, `send`, `tail`, `topics` and `replay`"""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Annotated, Any

from typer import Argument, Exit, Option
lazy from aiokafka.errors import KafkaConnectionError

from gistline import wire
from gistline.errors import GistlineError, InputError
from gistline.messages import Document
from gistline.options import Options, StoryOptions
from gistline.ranking.methods import method_named
from gistline_services.cli import options, views
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.launch import run_process
from gistline_services.cli.terminal import complain, note, print_table, with_progress
lazy from gistline_services.kafka import reader, tools
lazy from gistline_services.kafka.clients import BROKER_FAULTS, LOCAL_BROKER
lazy from gistline_services.kafka.dead_letters import place_of
lazy from gistline_services.kafka.replay import replay as replay_letters
lazy from gistline_services.kafka.run import run_services
lazy from gistline_services.kafka.topics import ensure_topics, message_type
lazy from gistline_services.settings import Settings


def service(
    names: Annotated[
        list[str], Argument(help="ingest, embed, rank, evaluate, changes or stories.")
    ],
    kafka: options.Kafka = None,
    port: options.Port = None,
    host: options.Host = None,
    prefix: options.Prefix = None,
    method: options.Method = None,
    sentences: options.Sentences = None,
    words: options.Words = None,
    baseline: Annotated[
        list[str] | None,
        Option(help="A method for rank to run as well, for comparison. Repeatable."),
    ] = None,
    model: options.Model = None,
    rules: options.Rules = None,
    encoder: options.Encoder = None,
    device: options.Device = "auto",
    quiet_days: options.QuietDays = StoryOptions.quiet_days,
) -> None:
    """Run one stage, or several in one process, on Kafka."""
    settings = Settings.of(
        kafka=kafka,
        port=port,
        host=host,
        prefix=prefix,
        method=method,
        sentences=sentences,
        words=words,
        baselines=baseline,
        model=model,
        rules=rules,
        encoder=encoder,
        device=device,
        quiet_days=quiet_days,
    )
    run_process(run_services(names, settings))


def send(
    inputs: options.Inputs,
    kafka: options.Kafka = None,
    prefix: options.Prefix = None,
    method: options.Method = None,
    sentences: options.Sentences = None,
    words: options.Words = None,
    kind: options.Kind = None,
) -> None:
    """Put documents on the documents topic."""
    settings, defaults = Settings.of(kafka=kafka, prefix=prefix), Options(method, sentences, words)
    if method:
        method_named(method)
    documents = Inputs(inputs)

    def with_defaults(document: Document) -> Document:
        document.sentences, document.words = defaults.length_for(document)
        document.method, document.kind = document.method or method, document.kind or kind
        return document

    filled = map(with_defaults, with_progress(documents, "Sending"))
    count = _run(tools.send_all(settings, filled, documents.report), settings)
    note(f"Sent {count:,} to {settings.topic('documents')}.")
    documents.exit_if_failed()


def tail(
    topic: Annotated[str, Argument(help="Such as summaries, with or without the prefix.")],
    kafka: options.Kafka = None,
    prefix: options.Prefix = None,
    from_beginning: Annotated[
        bool, Option("--from-beginning", help="Print all, not only each partition's last ten.")
    ] = False,
    follow: Annotated[bool, Option(help="Wait for new messages.")] = True,
    count: Annotated[int | None, Option(min=1, help="Stop after this many.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a topic's messages as they arrive."""
    settings = Settings.of(kafka=kafka, prefix=prefix)
    name = topic.removeprefix(settings.topic(""))
    expected = message_type(name)

    async def print_records() -> None:
        await ensure_topics(settings, [name])
        printed, last = 0, None if from_beginning else 10
        async with reader.positioned(settings, [name], last) as consumer:
            async for record in consumer if follow else reader.records_so_far(consumer):
                if record.value is None:
                    continue
                try:
                    _print(record.value, expected, as_json)
                except InputError as error:
                    complain(f"{place_of(record)}: {error}")
                if (printed := printed + 1) == count:
                    return

    _run(print_records(), settings)


def topics(kafka: options.Kafka = None, prefix: options.Prefix = None) -> None:
    """Create the topics that are missing, and list them all."""
    settings = Settings.of(kafka=kafka, prefix=prefix)
    rows = _run(tools.describe_topics(settings), settings)
    print_table("", ["topic", "partitions", "messages"], rows)


def replay(kafka: options.Kafka = None, prefix: options.Prefix = None) -> None:
    """Send the dead letters since the last replay through again, with their origins."""
    settings = Settings.of(kafka=kafka, prefix=prefix)
    count, problems = _run(replay_letters(settings), settings)
    for problem in problems:
        complain(problem)
    note(f"Replayed {count:,}.")
    raise Exit(1 if problems else 0)


def _print(value: bytes, expected: type, as_json: bool) -> None:
    if as_json:
        sys.stdout.buffer.write(wire.encode(wire.parse_object(value)) + b"\n")
    else:
        views.show(wire.decode(value, expected))
    sys.stdout.flush()


def _run[Result](job: Coroutine[Any, Any, Result], settings: Settings) -> Result:
    kafka = f"Kafka at {settings.kafka or LOCAL_BROKER}"
    try:
        return asyncio.run(job)
    except BrokenPipeError:
        raise
    except KafkaConnectionError:
        hint = "" if settings.kafka else ". Start it with `make up`, or name yours with --kafka"
        raise GistlineError(f"can't reach {kafka}{hint}") from None
    except TimeoutError:
        raise GistlineError(f"{kafka} didn't answer in time") from None
    except BROKER_FAULTS as error:
        raise GistlineError(f"{kafka}: {error!r}") from None
