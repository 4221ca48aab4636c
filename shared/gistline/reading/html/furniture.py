"""Tells from its tag and names whether an element is likely to stand around an article."""

import re

from turbohtml import Element

# What prose counts for there. Not nothing, since a wrapper of the whole page may have such a name.
_IN_FURNITURE, _IN_DISCUSSION = 0.25, 0.02

_TAG_NAMES = "aside button dialog figcaption footer form h1 label menu nav select textarea time"
_NAMES = """ad ads advert advertisement adsense affiliate author banner bio breadcrumb breadcrumbs
    byline caption captions carousel categories consent cookie cookies copyright credit credits cta
    date dateline disclaimer disclosure footer gallery hidden menu meta metadata modal nav
    navigation newsletter nocontent none outbrain pager pagination popular popup promo recirc
    recirculation recommendations recommended related relatedposts reply respond share sharedaddy
    sharing sidebar signup slideshow social sponsor sponsored subscribe subscription taboola tags
    timestamp toolbar ticker trending widget"""
_TAGS = frozenset(_TAG_NAMES.split())
_DISCUSSION = frozenset({"comment", "comments", "commentlist", "disqus"})
_FURNITURE = _DISCUSSION.union(_NAMES.split())
_BODY = re.compile(r"(?:article|story|entry|post)[-_]*(?:body|content|text)", re.IGNORECASE)
_NAMING = ("class", "id", "itemprop")
_WORD = re.compile(r"[A-Z]?[a-z]+")
# These tell of a post's subjects or of styling, not of what the element is.
_BESIDE_THE_POINT = re.compile(
    r"(?<!\S)(?:(?:tag|category|has|with|no|is|overflow|list|max|float)-|\S*[:\[])\S+"
)


class Furniture:
    """Judges one page's elements. Their names repeat, so each is read once."""

    def __init__(self) -> None:
        self._worths: dict[tuple[str | None, str | None], float] = {(None, None): 1}

    def worth(self, element: Element) -> float:
        """Return 1, or less if it is furniture."""
        tag = element.tag
        if tag in _TAGS or (tag == "figure" and not element.select_one("table, blockquote, pre")):
            return _IN_FURNITURE
        names = element.attr("class"), element.attr("id")
        if names not in self._worths:
            self._worths[names] = _worth_of(f"{names[0] or ''} {names[1] or ''}")
        return self._worths[names]


def is_named_as_body(element: Element) -> bool:
    return _BODY.search(" ".join(filter(None, map(element.attr, _NAMING)))) is not None


def _worth_of(names: str) -> float:
    if _FURNITURE.isdisjoint(map(str.lower, _WORD.findall(names))):
        return 1
    words = set(map(str.lower, _WORD.findall(_BESIDE_THE_POINT.sub("", names))))
    return _IN_DISCUSSION if words & _DISCUSSION else _IN_FURNITURE if words & _FURNITURE else 1
