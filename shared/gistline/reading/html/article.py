"""Finds the article on a news page: where its prose is densest, and the parts that go with that."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from heapq import nlargest
from typing import Any, cast

from turbohtml import Element, Text

from gistline.reading.html.blocks import BLOCKS, HEADINGS, LEAVE_OUT, Block, blocks_of
from gistline.reading.html.furniture import Furniture, is_named_as_body
from gistline.reading.html.visibility import HIDDEN, unseen

_PARAGRAPHS = frozenset({"p", "li", "ul", "ol", "blockquote", "pre", "dd", "dl", *HEADINGS})
_CONTAINERS = BLOCKS - _PARAGRAPHS | {"a", "html"}
_SHORTEST_RUN = 40  # Characters between two tags. Menus and labels have fewer.
_RUNS = f".//text()[string-length(.) > {_SHORTEST_RUN}]"
_ENDS_SENTENCE = re.compile(r"[.!?。！？؟।][\"'”’»)\]]*\s*\Z")

_SHARED_UPWARDS = (1, 0.6, 0.3)  # With a paragraph's container, and the two around that.
_IF_UNLIKELY = 0.25  # What hidden prose and teasers count for. A script may reveal the first.
_LONGEST_TEASER = 500  # Characters.
_IN_LIST = 0.5  # Teasers come in lists.
_MOST_RIVALS, _IF_NAMED = 5, 0.5  # The bonus for a name such as "article-body".
_FARTHEST_PART = 5  # Levels above the densest part.
_LARGE_PART = 0.25  # Of the densest part's prose.
_MOST_LEADS = 3
_LONGEST_REFRAIN = 80  # Characters. A longer block that stands twice is said once.
_SHORTEST_LEAD, _LONGEST_LEAD = 50, 700  # Characters.


def article_blocks(body: Element, struck: str) -> list[Block]:
    """Return the article's blocks, or none if the page has no prose."""
    furniture = Furniture()
    parts = _Prose(body, furniture).parts()
    if not parts:
        return []
    around = {ancestor for part in parts for ancestor in part.ancestors}
    root = _common_ancestor(parts)
    verdicts = unseen(root, struck, keeps_clauses=False)
    verdicts |= dict.fromkeys(cast(set[Element], around.union(parts)), 0)

    def judge(element: Element) -> int:
        if (verdict := verdicts.get(element)) is not None:
            return verdict
        if len(parts) > 1 and element.parent in around and element.tag not in _PARAGRAPHS:
            return LEAVE_OUT
        return LEAVE_OUT if furniture.worth(element) < 1 and not _is_text_anyway(element) else 0

    blocks, seen = [], set[str]()
    for block in blocks_of(root, judge):
        if block.text not in seen and not _only_links(block):
            blocks.append(block)
            if len(block.text) > _LONGEST_REFRAIN:  # A lead may be there once for each screen size.
                seen.add(block.text)
    while blocks and blocks[-1].element.tag in HEADINGS:  # Of something that was left out.
        blocks.pop()
    for block in blocks:
        block.text = block.text.lstrip("| ")  # Here, empty cells are only spacing.
    return blocks


class _Prose:
    """Where a page's running text is."""

    def __init__(self, body: Element, furniture: Furniture) -> None:
        self._furniture, self._unlikely = furniture, {*body.select(HIDDEN), *_teasers(body)}
        # Whatever its name, what holds the headline is no furniture.
        headlines = [body, *(h1 for h1 in body.find_all("h1", limit=2) if not h1.closest(HIDDEN))]
        self._trusts: dict[object, float] = {up: 1 for each in headlines for up in _line_of(each)}
        # By container, in the page's order.
        self._lengths: dict[Element, float] = defaultdict(float)
        for run in cast(list[Any], body.xpath(_RUNS, smart_strings=True)):
            if (length := len(run.strip())) > _SHORTEST_RUN:
                container = run.getparent()
                share = 1.0
                while type(container) is not Element or container.tag not in _CONTAINERS:
                    share = _IN_LIST if getattr(container, "tag", None) == "li" else share
                    container = container.parent
                if container.tag != "a":
                    self._lengths[container] += share * length

    def parts(self) -> list[Element]:
        """Return the densest container, those that adverts cut off, and a lead outside them."""
        scores: dict[Element, float] = defaultdict(float)
        for container, length in self._lengths.items():
            worth = length * self._trust(container)
            for share, element in zip(_SHARED_UPWARDS, _line_of(container), strict=False):
                scores[element] += share * worth
        if not scores:
            return []
        rivals = nlargest(_MOST_RIVALS, scores, key=scores.__getitem__)
        core = max(rivals, key=lambda each: scores[each] * (1 + _IF_NAMED * is_named_as_body(each)))
        reach = _line_of(core)[: _FARTHEST_PART + 1][-1]
        story, neighbours = core.closest("article"), set(_line_of(core)[:3])
        inside = [each for each in self._lengths if each == core or core in each.ancestors]
        model = max(inside, key=self._lengths.__getitem__)
        large = _LARGE_PART * sum(map(self._lengths.__getitem__, inside))

        classes_of = cache(lambda element: set((element.attr("class") or "").split()))
        parts, before, is_before = [core], [], True
        for container, length in self._lengths.items():
            is_before &= container != inside[0]
            if self._trust(container) < self._trust(core):
                continue
            line = _line_of(container)
            if (
                core in line
                or reach not in line
                or container.closest("article") not in (story, None)
            ):
                continue
            is_near = not neighbours.isdisjoint(line[:3]) and container.find("p") is not None
            is_part = _look_alike(container, model, classes_of) or (is_near and length > large)
            if is_part and (story is None or story in line):
                parts.append(container)
            elif is_before and _SHORTEST_LEAD < length < _LONGEST_LEAD:
                before.append(container)
        return parts + [each for each in before[-_MOST_LEADS:] if _is_lead(each, reach)]

    def _trust(self, element: Any) -> float:
        if element not in self._trusts:
            worth = self._furniture.worth(element) if type(element) is Element else 1
            worth *= _IF_UNLIKELY if element in self._unlikely else 1
            self._trusts[element] = worth * self._trust(element.parent)
        return self._trusts[element]


def _teasers(body: Element) -> Iterator[Element]:
    """Find the cards that lead to other articles: a linked heading, and a few words."""
    links = body.select(":is(h2, h3, h4) > a:not([href^='#'])")
    for card in {link.parent.parent for link in links if link.parent}:
        if type(card) is Element and len(card) < 20 and len(card.text.strip()) < _LONGEST_TEASER:
            yield card


def _line_of(element: Element) -> list[Element]:
    return [element, *[each for each in element.ancestors if type(each) is Element]]


def _common_ancestor(parts: list[Element]) -> Element:
    shared = set.intersection(*(set(_line_of(part)) for part in parts))
    return next(each for each in _line_of(parts[0]) if each in shared)


def _look_alike(one: Element, other: Element, classes_of: Callable[[Element], set[str]]) -> bool:
    """Compare classes, or where there are none, the containers' own containers."""
    for left, right in zip(_line_of(one), _line_of(other), strict=False):
        classes, others = classes_of(left), classes_of(right)
        if left == right or left.tag != right.tag or classes or others:
            is_alike = 3 * len(classes & others) >= len(classes) + len(others)  # Half are shared.
            return is_alike and left.tag == right.tag != "body"
    return False


def _is_lead(container: Element, reach: Element) -> bool:
    """Recognize whole sentences between the headline and the body."""
    headline = reach.find("h1")
    if headline is None or not _ENDS_SENTENCE.search(container.text):
        return False
    return container in headline.ancestors or container in headline.following


def _is_text_anyway(element: Element) -> bool:
    """An embedded post is part of the article, and so is a date or a name in running text."""
    if element.tag in BLOCKS:
        return element.tag == "div" and element.select_one(":scope > blockquote") is not None
    if len(element.text) > _SHORTEST_RUN:
        return False
    beside = (element.previous_sibling, element.next_sibling)
    return any(type(node) is Text and not node.data.isspace() for node in beside)


def _only_links(block: Block) -> bool:
    """Recognize "Read more: …", but not a sentence that happens to be mostly a link."""
    return block.is_links and not (
        block.linked < len(block.text) - 10 and _ENDS_SENTENCE.search(block.text)
    )
