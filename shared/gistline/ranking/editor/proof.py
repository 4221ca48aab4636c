"""One text, as the rules for unusual kinds of text see it."""

from typing import NamedTuple

from gistline.compiled import Records


class Proof(NamedTuple):
    title: str
    sentences: list[str]
    remarks: Records  # A view of the batch's, which the rules change in place.
    first: int  # The number of its first sentence in the batch.

    def line_openers(self) -> list[tuple[int, str]]:
        return [(at, self.sentences[at]) for at in self.remarks["opens_line"].nonzero()[0].tolist()]
