"""Reads markup as release 0.1 did, so that the versions which it stored can still be compared."""

from collections.abc import Iterable, Iterator

from turbohtml import Element, Node, Text

from gistline.messages import Rereading
from gistline.reading.html.blocks import BLOCKS, Block
from gistline.reading.html.visibility import HIDDEN
from gistline.text.texts import collapse

_MOSTLY_WORDS = 0.15  # The share of a paragraph that may be links.


def verbatim_text(*parts: Element) -> str:
    """Return all the text: hidden, struck out or not, and without icons."""
    return "\n\n".join(text for part in parts for text, _ in _blocks(part))


def reread_page(body: Element, article: Iterable[Block]) -> Rereading:
    """Release 0.1 took terms as an article, so it is only sure to have seen plain paragraphs."""
    plain = {
        block.element
        for block in article
        if block.element.tag in ("p", "li")
        and block.linked < _MOSTLY_WORDS * len(block.text)
        and not block.element.closest(f"details, {HIDDEN}")
    }
    texts, doubtful, start = [], [], 0
    for text, element in _blocks(body):
        texts.append(text)
        if element not in plain:
            doubtful.append((start, start + len(text)))
        start += len(text) + 2
    return Rereading("\n\n".join(texts), doubtful)


def _blocks(root: Element) -> Iterator[tuple[str, Element]]:
    runs: list[tuple[list[str], Element]] = [([], root)]

    def add(nodes: Iterable[Node], block: Element) -> None:
        for node in nodes:
            if type(node) is Text:
                runs[-1][0].append(node.data)
            elif type(node) is not Element or node.tag == "svg":
                continue
            elif node.attr("data-cfemail"):
                runs[-1][0].append("[email protected]")  # What stood there before it was decoded.
            elif node.tag in ("td", "th"):
                runs[-1][0].append(" ")
                add(node, block)
            elif node.tag in BLOCKS:
                runs.append(([], node))
                add(node, node)
                runs.append(([], block))
            else:
                add(node, block)

    add(root, root)
    return ((text, block) for pieces, block in runs if (text := collapse("".join(pieces))))
