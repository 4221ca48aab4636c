"""The words that tell where a sentence does or doesn't end."""

from functools import cache

from gistline.compiled import Keys
from gistline.text.vocabulary import flag_table

TITLE = 1  # Its full stop never ends a sentence.
ABBREVIATION = 2  # Its full stop ends a sentence only before a STARTER.
NUMBERED = 4  # A number after it is part of the sentence.
STARTER = 8  # With a capital, it opens a sentence far more often than a name.
LINK = 16  # Opens a clause: a place to cut an endless sentence.
DANGLING = 32  # A line that ends with it goes on.
SPEECH = 64  # Says who spoke a quotation.
BEFORE_ORDINAL = 128  # In German, a full stop after the next number only makes it an ordinal.
SHORT_NAME = 256  # An abbreviation with a capital, and a word without, like "Mass." and "mass".
MONTH = 512  # In German, whose dates are like "13. September".

_WORDS = {
    TITLE: """ee rt mr mrs ms mx messrs mme mlle dr prof rev fr gen gov sen rep lt col maj capt
        cmdr sgt cpl pvt pfc spc adm brig det insp supt hon pres atty vs cf viz bzw vgl sra srta
        sres dra dott avv mmes mlles hrn mevr dhr smt pr msgr amb supv cllr asst""",
    ABBREVIATION: """inc ltd co corp llc llp plc bros jr sr esq st mt ft ave blvd rd dept univ assn
        etc al approx est natl intl assoc govt admin mfg inst maint engr elec uu acct dist twp hwy
        pkwy cir ctr bldg apt cía avda misc incl excl ext tel lb lbs oz hr hrs min mins sq reps
        sens govs jan feb apr jun jul aug sep sept oct nov dec tues thurs fri ph pty pte ala ariz
        calif colo conn fla ga ky md mich minn neb nev okla pa tenn va vt wis wyo usw ca nr str ggf
        evtl inkl mio mrd гг ул им тыс млн руб""",
    NUMBERED: """no nos pp art arts sec secs para paras fig figs vol ch chap pt ref reg op mar
        section clause article paragraph chapter step version page part schedule abs""",
    STARTER: """a after all also although an and any as at because before both but by despite did
        do does during each even for from he her here his how however i if in it its many meanwhile
        most my no now on once one our please she since so some still such that the their then
        there these they this those though to today under unless we what when where which while who
        why with yet you your""",
    LINK: """and but or so because which while although though unless whereas provided including
        except if when where then however now""",
    DANGLING: "a an the of to in on at by for from with into than that as is are was were",
    SHORT_NAME: """ill mass miss wash ore ind mo la ark del kan kans mont tex wisc ont que eng comm
        soc sci hosp gral ing lic sig""",
    MONTH: """januar jänner februar märz april mai juni juli august september oktober november
        dezember""",
    BEFORE_ORDINAL: "am vom zum im beim der den dem die das zur",
    SPEECH: "said says asked asks wrote added replied shouted told tweeted",
}


@cache
def role_table() -> Keys:
    return flag_table(_WORDS)
