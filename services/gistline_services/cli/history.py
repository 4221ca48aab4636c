"""`gistline history` and `gistline table`. Except to delete, they only read, so `serve` may run."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import gistline
from gistline.errors import SettingError
from gistline.pipeline.model import load_model
from gistline_services.cli import options
from gistline_services.cli.exports import FormatOption, print_report
from gistline_services.cli.inputs import Inputs
from gistline_services.cli.terminal import note, out, print_json, text, with_progress
lazy from gistline.findings.vendors import ExplainedTerms, host_in, tabulate, vendor_in
lazy from gistline_services.cli.history_views import print_documents, print_versions
lazy from gistline_services.settings import Settings
lazy from gistline_services.store.archive import Archive
lazy from gistline_services.store.database import open_state, read_state
lazy from gistline_services.store.erasure import erase

State = Annotated[Path | None, Option(help="The state file of `serve`. Also GISTLINE_STATE.")]
Sources = Annotated[Path | None, Option(help="A sources file, whose state file is beside it.")]
Vendors = Annotated[list[str] | None, Option("--vendor", help="Only this vendor. Repeatable.")]
VERSION = "A revision, a number from 1, or latest."


def history(
    id: Annotated[str | None, Argument(help="A document: list its versions.")] = None,
    version: Annotated[str | None, Argument(help=f"Print this version. {VERSION}")] = None,
    other: Annotated[str | None, Argument(help="Compare that version with this one.")] = None,
    state: State = None,
    sources: Sources = None,
    vendors: Vendors = None,
    as_json: options.AsJson = False,
    format: FormatOption = None,
    delete: Annotated[
        bool, Option("--delete", help="Delete this id's whole history. Stop `serve` first.")
    ] = False,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """List the stored terms, or one document's versions; read a version; or compare two."""
    if delete:
        if id is None or version is not None:
            raise SettingError("--delete takes one id and no version: it deletes them all")
        _delete(id, _state_path(state, sources))
        return
    if other is None and format in ("csv", "markdown"):
        raise SettingError("--format exports a comparison: give an id and two versions")
    as_json = as_json or format == "json"
    with _archive(state, sources, model, rules) as archive:
        _check_vendors(archive, vendors)
        if id is None:
            entries = archive.documents(vendors or ())
            print_documents(list(archive.with_findings(entries)) if as_json else entries, as_json)
        elif other is not None:
            print_report(archive.compare(id, version, other), as_json, format)
        elif version is None:
            archive.find(id, "latest")
            print_versions(archive, id, as_json)
        elif as_json:
            print_json(archive.read(id, archive.find(id, version)))
        else:
            words = archive.text(id, archive.find(id, version).revision)
            print(text(words).plain if out.is_terminal else words)


def table(
    inputs: Annotated[
        list[str] | None, Argument(help="Files, folders, URLs, or - for standard input.")
    ] = None,
    state: State = None,
    sources: Sources = None,
    vendors: Vendors = None,
    as_json: options.AsJson = False,
    format: FormatOption = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Set vendors against the key statements, with quotes: from files, or from the stored terms."""
    if not (inputs or Settings.of(state=state).state_for(sources)):
        raise SettingError("give files of terms, or the --state or --sources of `serve`")
    if not inputs:
        with _archive(state, sources, model, rules) as archive:
            _check_vendors(archive, vendors)
            print_report(archive.table(vendors or ()), as_json, format)
        return
    if state or sources or vendors:
        raise SettingError("give inputs, or --state, --sources and --vendor, not both")
    documents = Inputs(inputs)
    if explained := list(_explained(documents, model, rules)):
        catalogue = load_model(model, rules=rules).classifier.catalogue
        print_report(tabulate(explained, catalogue), as_json, format)
    documents.exit_if_failed()


def _explained(
    documents: Inputs, model: Path | None, rules: Path | None
) -> Iterator[ExplainedTerms]:
    """Each file is a vendor, unless it names one. Pages of one host are one vendor's."""
    plain = (
        replace(each, kind="terms", method="plain") for each in with_progress(documents, "Reading")
    )
    for summary in gistline.summarize_many(
        plain, on_error=documents.report, model=model, rules=rules
    ):
        vendor = vendor_in(summary) or host_in(summary.id) or summary.id
        name = summary.title or summary.id
        yield ExplainedTerms(vendor, summary.id, name, summary.findings, summary.notice)


@contextmanager
def _archive(
    state: Path | None, sources: Path | None, model: Path | None, rules: Path | None
) -> Iterator[Archive]:
    with closing(read_state(_state_path(state, sources))) as database:
        yield Archive(database, load_model(model, rules=rules))


def _state_path(state: Path | None, sources: Path | None) -> Path:
    if (path := Settings.of(state=state).state_for(sources)) is None:
        raise SettingError("say where the history is, with the --state or --sources of `serve`")
    return path


def _check_vendors(archive: Archive, vendors: Sequence[str] | None) -> None:
    """A misspelt one would be left out in silence."""
    for vendor in vendors or ():
        if not archive.documents([vendor]):
            raise SettingError(f"there is no vendor {vendor!r}; `gistline history` lists them")


def _delete(id: str, path: Path) -> None:
    read_state(path).close()  # It refuses what is no state file, where opening would make one.
    with closing(open_state(path)) as database:
        count = erase(database, id)
    note(f"Deleted the history of {id}: {count:,} version{'s' * (count != 1)}.")
