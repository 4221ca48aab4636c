"""`gistline stories`"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from typer import Option

from gistline.library import group_stories
from gistline.messages import Document
from gistline.options import StoryOptions
from gistline.reading.tables import Columns
from gistline_services.cli import options, views
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.terminal import note, print_json, with_progress

DigestWords = Annotated[
    int, Option("--words", envvar="GISTLINE_DIGEST_WORDS", help="A digest's length in words.")
]


def stories(
    inputs: options.Inputs,
    words: DigestWords = StoryOptions.words,
    quiet_days: options.QuietDays = StoryOptions.quiet_days,
    one_story: Annotated[
        bool, Option("--one-story", help="Take it all as one story, and write only its digest.")
    ] = False,
    kind: options.Kind = None,
    as_json: options.AsJson = False,
    model: options.Model = None,
    text_column: options.TextColumn = None,
) -> None:
    """Group news into stories, with a digest of each."""
    documents = Inputs(inputs, Columns(text_column) if text_column else None)
    terms: list[Document] = []

    def with_kind() -> Iterator[Document]:
        for document in with_progress(documents, "Grouping"):
            yield replace(document, kind=kind) if kind and not document.kind else document

    found = group_stories(
        with_kind(),
        words,
        quiet_days=quiet_days,
        one_story=one_story,
        on_error=documents.report,
        on_terms=lambda document: terms.append(replace(document, text="")),
        model=model,
    )
    for story in found:
        (print_json if as_json else views.show)(story)
    if terms:
        note(f"Left out {len(terms):,} as terms, such as {terms[0].id}. If news: --kind news.")
    documents.exit_if_failed()
