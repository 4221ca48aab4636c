"""The words that the editor looks out for."""

from functools import cache

from gistline.compiled import Keys
from gistline.text.stop_words import STOP_WORDS
from gistline.text.vocabulary import flag_table

# The first three may lean on an earlier sentence. Whether one does is learned.
PRONOUN, LINK, POINTER, GRAMMAR, SPEECH, DOUBT, SEQUEL = (1 << bit for bit in range(7))
CELL = 1 << 7  # Of any word before the bar that parts a table's cells.

_WORDS = {
    PRONOUN: "he him his she her hers they them their it its i me my we us our",
    LINK: """but and however still yet instead also too so then thus therefore meanwhile moreover
        furthermore nevertheless nonetheless besides additionally addition similarly likewise
        otherwise though although either neither nor or again later earlier afterward afterwards
        there here others another other such similar same both further even plus indeed rather
        contrast example instance result added adds continued else elsewhere separately because
        now next more course some many most each""",
    POINTER: "the this that these those",
    GRAMMAR: " ".join(STOP_WORDS) + " has could may might must said says",
    SPEECH: "said says say told tells added adds wrote writes according asked explained tweeted",
    # Openings that always follow on from something, but are too rare to be learned.
    SEQUEL: """of_course in_short in_sum in_other in_fact in_turn in_response in_return in_doing
        in_so in_any in_either speaking_of after_all as_such even_so if_so if_not which_is
        which_means not_so case_in by_comparison on_top for_one for_starters""",
    DOUBT: """true untrue false falsely fake faked hoax myth myths misleading wrong incorrect
        inaccurate fabricated baseless unfounded bogus debunked claim claimed rumor rumour
        happened happen evidence satire doctored exaggerated denied denies retracted fabrication
        record turns turned""",
}


@cache
def editor_roles() -> Keys:
    return flag_table(_WORDS)
