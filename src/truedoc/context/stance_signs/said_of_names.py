"""What a sentence says of the very name or path that it holds. Each takes a plain sentence, in which that is `IT`."""

from __future__ import annotations

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.model import Sign
from truedoc.context.stance_signs.tenses import is_set_in_the_past
from truedoc.text.regex import regex

_AND = r"(?:,? (?:and|or) |, | ?/ ?)"
_LINKING = (
    r"(?:of|to|in|into|by|from|with|on|at|under|inside|via|using|and|or|that|which|if|when|as|for|but|than|sure"
    r"|is|are|was|were|be|been|IT|CODE)\b"
)
_NOUN = rf"(?!{_LINKING})[\w-]+"
_ARTICLE = r"(?:(?:the|an?|its|our) )?"
_OBJECT = rf"{_ARTICLE}(?:{_NOUN} )?(?:CODE{_AND}){{0,8}}IT\b"
"""`IT` after a verb: "the option CODE and IT"."""
_NAME = rf"{_ARTICLE}(?:CODE{_AND}){{0,8}}IT\b"
_SUBJECT = rf"\bIT(?:{_AND}CODE){{0,8}}(?: {_NOUN}){{0,2}}?(?: \([^()]*\))?(?:,? which)?"
"""`IT` before a verb: "IT and CODE options"."""
_GOVERNED = regex(rf"\b(?:to|in|into|by|from|with|on|at|under|inside|via|using|of) {_NAME}")
"""`IT` after a preposition, and so no subject: "items passed to IT were removed"."""
_ADVERB = r"(?: (?:now|also|since|both|all|been|\w+ly)){0,2}"
_WAS = rf" (?:was|were|has|have|got|is now|are now|will be){_ADVERB}"
_IS = rf" (?:is|are|was|were|has|have|will be|gets?){_ADVERB}"
_REMARK = r"(?: ?[(:]| [-–—]+) ?"
"""What sets off a remark on a name: "IT (deprecated)"."""

_IS_GONE = regex(
    rf"{_SUBJECT}(?:{_WAS} {any_of(words.TAKEN_AWAY)}|{_IS} {any_of(words.OUT_OF_USE)}(?! yet)"
    rf"|(?:{_IS})? no longer {any_of(words.NO_LONGER)}|(?: is| are)? {any_of(words.TAKEN_AWAY)} (?:in|since) v?\d"
    rf"| (?:does|do|did) not (?:exist|work any)| used to\b| became\b| (?:is|are) now (?:called |named )?CODE"
    rf"|(?<=^IT) ?(?:->|→|=>) ?CODE\W*$"
    rf"|{_REMARK}(?:now )?(?:{any_of(words.OUT_OF_USE)}|(?:removed|renamed)(?: in| to|\W*$|\))))"
)
_WAS_CALLED = regex(
    rf"(?:(?<!plain )(?<!good ){any_of(words.OLD)} (?:{_NOUN} )?(?:CODE{_AND}){{0,8}}IT\b"
    rf"|(?:{any_of(words.FORMERLY)}|\bwas|\bwere)(?: be)?(?: called| named| known as| spelled| spelt) {_NAME}"
    rf"|(?:{any_of(words.FORMERLY)}|\(was)(?: be)?:? {_NAME}"
    rf"|(?<!is )(?<!are )(?<!be )(?<!\b[Aa]s ){any_of(words.FORMERLY)}"
    rf"(?: be| live| reside|(?: be)? {any_of(words.PLACED)})? (?:in|at|under|inside) {_OBJECT}"
    rf"|{any_of(words.TAKEN_AWAY)} from {_NAME}|(?:^\W*|\b(?:we|have|has|and) ){any_of(words.TAKEN_AWAY)}:? {_OBJECT}"
    rf"|\b(?:replaces|supersedes|replacement for|successor (?:of|to)|removal of) {_OBJECT}"
    rf"|\b(?:replace|rename|change|(?:migrat|switch|upgrad)\w* from) {_NAME} (?:with|by|to) {_ARTICLE}CODE"
    rf"|\bno longer (?:has|have|\w+s) {_OBJECT})"
)
_IS_TO_COME = regex(
    rf"{_SUBJECT}(?:(?: is | are |{_REMARK}){any_of(words.NOT_YET)}| (?:will|may|might|could) be (?:added|introduced))"
)
_IS_PROPOSED = regex(
    rf"\b(?:the|an?) {any_of(words.PLANNED)} (?:{_NOUN} )?IT\b"
    rf"|(?<!you)(?<!user)(?<!users) should (?:provide|offer|gain) (?:an? {_NOUN} )?IT\b"
    rf"|\b(?:(?:could|might|may|plan to|propose to|going to|let's|let us|we will) (?:add|introduce|gain|implement)"
    rf"|propos(?:e|es|ing)(?: adding)?|we (?:have )?considered(?: adding)?) {_ARTICLE}(?:new )?{_OBJECT}"
)
_IS_DENIED = regex(
    rf"{any_of(words.CONTRASTS)} (?:(?:using|calling|running|writing|such as|like) )?{_NAME}"
    rf"|\b(?:does|do) not (?:have|provide|offer|accept|take|support|define) {_OBJECT}"
)
_IS_WRONG = regex(
    rf"{_SUBJECT}(?:{_IS} (?:{any_of(words.WRONG)}|an? (?:error|typo|mistake))"
    rf"| (?:will|would) (?:fail|not work|be (?:an error|rejected))|(?: will| would)? raises? (?:an? )?ERROR\W*$"
    rf"| do(?:es)? not (?:work\W*$|make (?:\w+ )?sense)| fails(?: with\b|\W*$))"
)
_IS_COINED = regex(
    rf"\b(?:an?|new|your) (?:{_NOUN} ){{1,3}}(?:called|named) IT\b|\b(?:call|name) (?:it|this|them) IT\b"
    rf"|{any_of(words.SUPPOSES)}(?: that)?(?: (?:you|we) (?:have|had|wrote|define))? an? (?:{_NOUN} ){{0,3}}IT\b"
    rf"|\b(?:replace|substitute) {_NAME}(?:{_AND}CODE){{0,8}}(?: \w+)? (?:with|by|for) "
    r"(?:your|the (?:name|path|actual))"
    rf"|\bof your (?:own )?cho(?:ice|osing),? \(?{any_of(words.FOR_EXAMPLE)},? IT\b"
    rf"|\bwhere IT (?:is|stands for) (?:your|the (?:name|path))|\bIT (?:is (?:just |only )?a placeholder|stands for)"
)
_INTO = r"(?:as|to|in|into|at|under)"
_PATH_IS_MADE = regex(
    rf"{any_of(words.MAKES)} {_ARTICLE}(?:{_NOUN} ){{0,3}}(?:CODE{_AND}){{0,8}}IT\b"
    rf"|\b(?:save|write|download|export|output|generate|copy|rename|extract)s? (?:[\w-]+ ){{1,5}}"
    rf"(?:as|to|into) {_OBJECT}"
    rf"|{any_of(words.MADE)}(?: \w+ly)? {_INTO} {_OBJECT}|\b(?:add|put|place) (?:an?|your) (?:{_NOUN} ){{0,2}}IT\b"
    rf"|\b(?:new|generated|resulting) (?:{_NOUN} ){{0,2}}IT\b|\b(?:create|add) an? (?:{_NOUN} ){{1,3}}(?:at |\()IT\b"
    rf"|(?:{'|'.join(words.MAKES_IN_TRANSLATION)})[^，。,]{{0,20}}IT"
)
_PATH_APPEARS = regex(rf"{_SUBJECT}(?:{_IS} (?:auto-?)?{any_of(words.MADE)}(?! in\b)| will (?:appear|contain))")
_PATH_IS_AN_EXAMPLE = regex(
    rf"{any_of(words.FOR_EXAMPLE)}[,:]? ?(?:in )?{_NAME}|\byour (?:[\w'-]+ ){{0,2}}IT\b"
    rf"|{any_of(words.SUPPOSES)} (?:[\w-]+ ){{0,6}}IT\b|\bIT(?: {_NOUN})? (?:in|of) your\b"
)


def said_to_be_absent(sentence: str) -> Sign | None:
    """The sign that a sentence calls `IT` gone or still to come, as "IT was removed" does."""
    is_subject = not _GOVERNED.search(sentence)
    if _WAS_CALLED.search(sentence) or (is_subject and _IS_GONE.search(sentence)):
        return Sign("past", "the text says that it is old or gone")
    if _IS_PROPOSED.search(sentence) or (is_subject and _IS_TO_COME.search(sentence)):
        return Sign("future", "the text says that it is still to come")
    return None


def said_in_passing(sentence: str) -> Sign | None:
    """The sign that a sentence names `IT` only as what not to write, or in a clause about how things were."""
    if _IS_DENIED.search(sentence) or (_IS_WRONG.search(sentence) and not _GOVERNED.search(sentence)):
        return Sign("counter-example", "the text names it as what not to write")
    if is_set_in_the_past(sentence, sentence.find("IT")):
        return Sign("past", "its sentence tells how things were")
    return None


def said_to_be_the_readers(sentence: str, *, is_path: bool) -> Sign | None:
    """The sign that a sentence makes the name `IT` up, or has the reader or a program create the path `IT`.

    Creating counts only for a path: "Create a `Cart`" makes an instance, and the class must exist.
    """
    if _IS_COINED.search(sentence):
        return Sign("stand-in", "the text makes the name up")
    if is_path and (_PATH_IS_MADE.search(sentence) or _PATH_APPEARS.search(sentence)):
        return Sign("future", "the text says that the reader or a program creates it")
    return None


def said_to_be_an_example(sentence: str) -> Sign | None:
    """The sign that a sentence offers the path `IT` as one that the reader might have: "such as IT", "your IT"."""
    return Sign("stand-in", "the text gives it as an example") if _PATH_IS_AN_EXAMPLE.search(sentence) else None
