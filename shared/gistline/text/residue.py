"""Blanks the Markdown and HTML that people leave in plain text, keeping every offset."""

import html
import re

from gistline.text.characters import with_plain_spaces
from gistline.text.icons import icon_text

FRONT_MATTER = re.compile(r"\A\ufeff?---\r?\n[a-z_][\w-]*:(?s:.{0,5000}?)\n---[ \t]*\r?\n")
ADDRESS = re.compile(r"http(?i:s?)://[^\s<>\[\]()|]*[^\s<>\[\]()|.,;:!?\"'”’*_\\`]")

_PLACE = (
    r"(?:<[^<>\n]{0,2000}>|(?>(?:[^()\\\s]|\\.|\([^()\s]{0,200}\)){0,20000})"
    r"|(?:https?:|mailto:|tel:|[/#])(?>(?:[^()\\\n]|\\.|\([^()\n]{0,200}\)){0,2000}))"
)
_TARGET = rf"""\(\s*{_PLACE}(?:\s+(?:"(?>(?:[^"\\]|\\.){{0,2000}})"|'[^']{{0,2000}}'))?\s*\)"""
_TAG_NAMES = """a abbr b big blockquote br center code del details div em font h[1-6] hr i img ins
    kbd li mark ol p pre s section small span strike strong sub summary sup table tbody td th thead
    tr u ul"""
_IMAGE = re.compile(rf"!\[((?>(?:[^\]\\\n]|\\.){{0,500}}))\]({_TARGET})")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}\d{0,2}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_DEFINITION = re.compile(r"\n\[([^\]\n]{1,100})\]: +<?(?:https?:|mailto:|[/#]).*")
_REFERENCE = re.compile(r"\]\[([^\]\n]{1,100})\]")
# Each starts with a literal, which is far quicker to search for than a choice.
_MARKUP = [
    re.compile(pattern)
    for pattern in (
        FRONT_MATTER,
        r"~~(?<![\\~]~~)(?![\s~])(?>(?:[^~\n]|\n(?!\s*\n)){1,5000})(?<!\s)~~",
        r"<(del|s|strike)>[^<]{0,5000}+</\1>",
        rf"\]{_TARGET}",
        _DEFINITION,
        r"_(?:(?<![^\W_]_)(?<!\\_)|(?![^\W_]))",
        r"```(?<![^\n]```)\w+(?=\r?\n)",
        r"<(?:!--(?s:.{0,2000}?)--"
        rf"|/?(?i:{'|'.join(_TAG_NAMES.split())})(?: +[\w-]+=[^<>]{{0,2000}}| */?))>",
    )
]
_RARE_LINE_END = re.compile(r"[\r\v\f\x85\u2028\u2029](?<!\r(?=\n))")
_AUTOLINK = re.compile(r"<((?:https?://|[\w.+-]{1,64}@)[^\s<>]{1,2000})>")


def blank_markup(text: str) -> str:
    """Keep only what the text would show if it were rendered."""
    text = _IMAGE.sub(_image, _RARE_LINE_END.sub("\n", text))
    if names := set(map(str.lower, _DEFINITION.findall(text))):
        text = _REFERENCE.sub(lambda use: _blanks(use) if use[1].lower() in names else use[0], text)
    for pattern in _MARKUP:
        text = pattern.sub(_blanks, text)
    text = _AUTOLINK.sub(r" \1 ", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).ljust(len(entity[0])), text)
    return with_plain_spaces(text)


def blank_addresses(text: str) -> str:
    """For the classifier, which would take a web address's parts for words."""
    return ADDRESS.sub(_blanks, text)


def _image(image: re.Match[str]) -> str:
    line_so_far = image.string[max(0, image.start() - 500) : image.start()].rpartition("\n")[2]
    shown = icon_text(image[1], image[2], "", in_cell="|" in line_so_far)
    return f"  {shown}".ljust(len(image[0])) if shown else _blanks(image)


def _blanks(match: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in match[0].split("\n"))
