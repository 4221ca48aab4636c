"""The manual says what the product does."""

import re
import shlex
from doctest import ELLIPSIS, OutputChecker

import pytest
import yaml
from markdown_it import MarkdownIt

from gistline_services.settings import Settings
from support.processes import run
from support.texts import ROOT

PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/*.md")),
    ROOT / "shared/gistline/models/README.md",
]
TOKENS = {page: MarkdownIt().enable("table").parse(page.read_text("utf-8")) for page in PAGES}
SESSIONS = [
    session.split("\n", 1)
    for tokens in TOKENS.values()
    for token in tokens
    if token.info == "console"
    for session in re.split(r"(?m)^\$ gistline ", token.content)[1:]
]
OPERATIONS = (ROOT / "docs/operations.md").read_text("utf-8")


def links_in(page):
    inline = [child for token in TOKENS[page] for child in token.children or ()]
    return filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline))


def anchors_in(page):
    tokens = TOKENS[page]
    titles = [tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in links_in(page) if "://" not in link]
    assert len(links) > 100
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link in links_in(ROOT / "README.md")}
    assert set(ROOT.glob("docs/*.md")) <= listed


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_a_command_prints_what_is_shown(command, shown):
    printed = run(*shlex.split(command), cwd=ROOT).stdout.strip()
    expected = re.sub(r"(?m)^ *…$", "...", shown.strip())
    assert OutputChecker().check_output(expected, printed, ELLIPSIS), printed


def test_every_setting_and_alert_is_explained():
    rules = yaml.safe_load((ROOT / "monitoring/prometheus/alerts.yml").read_text("utf-8"))
    alerts = [rule["alert"] for group in rules["groups"] for rule in group["rules"]]
    names = [*map(str.upper, Settings.model_fields), *alerts]
    assert [name for name in names if f"`{name}`" not in OPERATIONS] == []
