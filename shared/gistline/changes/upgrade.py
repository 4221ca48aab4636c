"""Compares across readers: for the same page, release 0.1 stored other text than is read today."""

from gistline.changes.edits import find_edits
from gistline.changes.matching import Edit
from gistline.changes.version import Version
from gistline.messages import Rereading


def edits_that_were_made(
    edits: list[Edit], old: Version, new: Version, rereading: Rereading
) -> list[Edit]:
    """Keep the edits that also show when both versions are read in the old way."""
    stored, reread = Version.pair(old.text, rereading.text)
    doubtful = {
        clause for start, end in rereading.doubtful for clause in reread.clauses_within(start, end)
    }
    known, gone, came = set(stored.keys), set[int](), set[str]()
    for edit in find_edits(stored, reread):
        was, now = stored.key_of(edit.old), reread.key_of(edit.new)
        # Release 0.1 also skipped what it had read before.
        unsure = {each for each in edit.new if each in doubtful or reread.keys[each] in known}
        if was not in now or not unsure.issuperset(edit.new):
            gone.update(stored.spans[clause][0] for clause in edit.old)
            came.update(reread.keys[each] for each in edit.new if was or each not in unsure)
    return [
        edit
        for edit in edits
        if any(old.spans[clause][0] in gone for clause in edit.old)
        or any(new.keys[clause] in came for clause in edit.new)
    ]
