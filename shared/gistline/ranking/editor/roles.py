"""The words that the editor looks out for."""

from functools import cache

from gistline.compiled import Keys
from gistline.text.stop_words import STOP_WORDS
from gistline.text.vocabulary import flag_table

# The first three may lean on an earlier sentence. Whether one does is learned.
PRONOUN, LINK, POINTER, GRAMMAR, SPEECH, DOUBT, SEQUEL, CLAIM = (1 << bit for bit in range(8))
CELL = 1 << 8  # Of any word before the bar that parts a table's cells.

_WORDS = {
    PRONOUN: "he him his she her hers they them their it its i me my we us our",
    LINK: """but and however still yet instead also too so then thus therefore meanwhile moreover
        furthermore nevertheless nonetheless besides additionally addition similarly likewise
        otherwise though although either neither nor or again later earlier afterward afterwards
        there here others another other such similar same both further even plus indeed rather
        contrast example instance result added adds continued else elsewhere separately because
        now next more course some many most each""",
    POINTER: "the this that these those",
    GRAMMAR: " ".join(STOP_WORDS)
    + """ has could may might must said says monday tuesday
        wednesday thursday friday saturday sunday january february june july september october
        november december""",
    SPEECH: "said says say told tells added adds wrote writes according asked explained tweeted",
    # Openings and words that follow on from something, but are too rare to be learned.
    SEQUEL: """of_course in_short in_sum in_other in_fact in_turn in_response in_return in_doing
        in_so in_any in_either speaking_of after_all as_such even_so if_so if_not which_is
        which_means not_so case_in by_comparison on_top for_one for_starters referring alluding""",
    # A sentence may deny another if it has one of these early, or beside a CLAIM. Pairs count only
    # as its opening.
    DOUBT: """true untrue false fake faked hoax myth myths misleading wrong incorrect inaccurate
        fabricated fabrication baseless unfounded bogus debunked satire doctored exaggerated denied
        denies retracted turns none_of that_never this_never it_never the_claim the_claims
        the_rumor the_rumour viral_claim what_was what_they we_rate""",
    CLAIM: """claim claims rumor rumors rumour rumours story stories post posts video photo image
        report reports figure figures account accounts belief idea announcement statement""",
}


@cache
def editor_roles() -> Keys:
    return flag_table(_WORDS)
