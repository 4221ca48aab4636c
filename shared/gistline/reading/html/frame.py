"""Reads a page of terms: everything but the site's own frame.

Losing a clause is far worse than keeping a menu. So a name such as "sharing" proves nothing, and
what stands between the first paragraph and the last is kept.
"""

from turbohtml import Element

from gistline.reading.html.blocks import FIRST_FREE_MARK, LEAVE_OUT, Block, blocks_of
from gistline.reading.html.visibility import speaks_as_terms, unseen

_IN_MARGIN, _IN_POPUP, _IN_MENU, _IN_MAIN = (FIRST_FREE_MARK << bit for bit in range(4))
_MARKS = {
    _IN_MENU: "nav, [role=navigation], [role=menu], [role=menubar], [role=search]",
    _IN_MARGIN: """:is(header, footer):not(article *, section *), [role=banner], [role=contentinfo],
        :is([id*=footer i], [class*=footer i], [id*=navbar i], [class*=navbar i]):not(:has(h1))""",
    _IN_POPUP: """dialog, [role=dialog], [role=alertdialog], [id^=onetrust], [id^=CybotCookie],
        [class*=announcement-bar], [class*=promo-bar], [class*=cart-drawer],
        :is([id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i]):is(
            [id*=banner i], [class*=banner i], [class*=-bar i], [class*=popup i], [class*=modal i]
        )""",
    _IN_MAIN: "main, [role=main], article",
    LEAVE_OUT: "select",
}
_SHORTEST_PROSE = 60  # Characters.


def unframed_blocks(body: Element, struck: str) -> list[Block]:
    verdicts = unseen(body, struck, keeps_clauses=True)
    for mark, selector in _MARKS.items():
        for element in body.select(selector):
            verdicts[element] = verdicts.get(element, 0) | mark
    blocks = blocks_of(body, lambda element: verdicts.get(element, 0))

    prose = [at for at, block in enumerate(blocks) if _is_prose(block)]
    own = [at for at in prose if not _is_frame(blocks[at])]
    if 2 * _length(blocks, own) < _length(blocks, prose):  # In a dialog, or an unclosed header.
        own = prose
    if not own:
        return [block for block in blocks if not _is_frame(block)]
    first, last = own[0], own[-1]
    parents = {blocks[at].element.parent for at in own}

    def is_kept(at: int, block: Block) -> bool:
        if block.marks & _IN_MENU and block.is_links:
            return False
        if first <= at <= last or _is_clause_in_margin(block):
            return True
        is_beside_prose = block.element.parent in parents or bool(block.marks & _IN_MAIN)
        return not _is_frame(block) and (is_beside_prose or not block.is_links)

    return [block for at, block in enumerate(blocks) if is_kept(at, block)]


def _is_prose(block: Block) -> bool:
    return len(block.text) - block.linked >= _SHORTEST_PROSE


def _is_clause_in_margin(block: Block) -> bool:
    """Recognize "* After the trial we charge $9." in a footer, or a summary under the title."""
    is_sentence = block.text.endswith(".") and not block.is_links and "©" not in block.text
    in_margin = block.marks & (_IN_MARGIN | _IN_POPUP) == _IN_MARGIN
    return in_margin and is_sentence and speaks_as_terms(block.text)


def _is_frame(block: Block) -> bool:
    return bool(block.marks & (_IN_MARGIN | _IN_POPUP | _IN_MENU)) and not block.marks & _IN_MAIN


def _length(blocks: list[Block], places: list[int]) -> int:
    return sum(len(blocks[at].text) for at in places)
